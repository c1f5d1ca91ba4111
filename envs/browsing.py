"""Three optional tools: list what a module or class holds, list what is new, and find a text in the documentation."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from apigym.envs.tools import Text, built_in
from apigym.retrieval.conditions import Condition
from apigym.retrieval.entries import STALE, Entry, Passage
from apigym.retrieval.lookup import ending_in
from apigym.retrieval.rendering import render

if TYPE_CHECKING:
    from apigym.envs.environment import NovelAPIEnv as Env
else:
    Env = Any

_LINE, _MOST_MATCHES = 100, 200
_NO_PATHS = "The names of APIs aren't available."


@built_in
def list_members(env: Env, path: Annotated[Text, Field(description="The dotted path of a module or class.")]) -> str:
    """List what a module or class holds, with a summary of each."""
    library = env.library
    if "S_name" not in library.condition:
        return _NO_PATHS
    path = library.spelt_out(path)
    path = path if path.partition(".")[0] == library.name else (ending_in(path, _apis(env)) or path).removeprefix(STALE)
    prefix, members, below = f"{path}.", dict[str, tuple[str, str]](), set[str]()
    for entry in _apis(env):
        for name in (each.removeprefix(prefix) for each in _paths(entry) if each.startswith(prefix)):
            if "." in name:
                below.add(name.partition(".")[0])
            else:
                members.setdefault(name, (entry.api, _line(name, entry, library.condition)))
    reply = env._listed([members[name] for name in sorted(members)], "Search for the rest.")
    modules = ", ".join(sorted(below - set(members))[:50])
    return f"{reply}\nModules: {modules}" if modules else reply


@built_in
def list_changes(
    env: Env, within: Annotated[str, Field(description="Only APIs whose path holds this text.")] = ""
) -> str:
    """List the APIs that were added or changed since the older release."""
    library = env.library
    if "S_name" not in library.condition:
        return _NO_PATHS
    part, lines = library.spelt_out(within).lower(), []
    for entry in sorted(_apis(env), key=lambda each: (each.api.count("."), each.api)):
        if entry.change and any(part in each.lower() for each in _paths(entry)):
            new = (
                f": {', '.join(entry.change.parameters)}"
                if entry.change.parameters and "S" in library.condition
                else ""
            )
            what = "added" if entry.change.change == "added" else f"changed{new}"
            lines.append((entry.api, _line(f"{entry.api} ({what})", entry, library.condition)))
    return env._listed(lines, "Narrow the list with `within`.")


@built_in
def grep(env: Env, text: Annotated[Text, Field(description="The exact text, in any case. Not a pattern.")]) -> str:
    """Find the lines of the documentation that hold a text."""
    wanted, condition = " ".join(text.lower().split()), env.library.condition
    matches = (match for entry in env.library.entries() if (match := _match(entry, wanted, condition)))
    return env._listed(list(islice(matches, _MOST_MATCHES)), "Try a longer text.")


def _match(entry: Entry, wanted: str, condition: Condition) -> tuple[str, str] | None:
    described = (each.description for each in entry.surface.parameters)
    # Rendering every entry would take a second.
    if wanted not in " ".join(" ".join([entry.api, entry.surface.signature, entry.doc, *described]).lower().split()):
        return None
    is_passage = isinstance(entry, Passage)
    for paragraph in (entry.doc if is_passage else render(entry, condition, scale=100)).split("\n\n"):
        line = " ".join(paragraph.split())
        if (start := line.lower().find(wanted)) >= 0:
            name = f"{entry.api.removeprefix(STALE)}: " if is_passage or "S_name" in condition else ""
            return entry.api, name + line[max(0, start - _LINE // 2) : start + len(wanted) + _LINE // 2]
    return None


def _apis(env: Env) -> Iterator[Entry]:
    return (each for each in env.library.entries() if not isinstance(each, Passage))


def _paths(entry: Entry) -> tuple[str, ...]:
    return entry.api.removeprefix(STALE), *entry.aliases


def _line(name: str, entry: Entry, condition: Condition) -> str:
    summary = " ".join(entry.summary.split())[:_LINE] if "M" in condition else ""
    return f"{name}: {summary}" if summary else name
