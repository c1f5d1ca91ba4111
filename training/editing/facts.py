"""One short fact for each API: from what it does, to its path and call form."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from pydantic import BaseModel, ConfigDict, Field

from apigym.errors import InputError
from apigym.retrieval.invented import InventedDocumentation
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.releases.release import Release

_MOST_WORDS = 20
_MOST_ARGUMENTS = 3
_DANGLING = frozenset("a an and as at by for from if in into is of on or that the to which with".split())


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True)

    api: str
    library: str
    subject: str = Field(description="What the API does.")
    answer: str = Field(description="Its path and call form.")


def facts_for(suite: Suite, tasks: Sequence[Task], sandbox: Sandbox) -> list[Fact]:
    """A fact for each API that the tasks target. No two of a library have the same subject."""
    by_api: dict[str, list[Task]] = {}
    for task in tasks:
        if task.api:
            by_api.setdefault(task.api, []).append(task)
    if not by_api:
        raise InputError(f"No chosen task of {suite.name} names an API, so there is no fact to write into the model.")
    environments = {task.environment for uses in by_api.values() for task in uses}
    releases = Counter(filter(None, (suite.environments[name].invented_from for name in environments)))
    if several := sorted(name for name, count in releases.items() if count > 1):
        raise InputError(
            f"The chosen tasks are on several invented releases of {several[0]}, whose facts contradict each other. "
            "Choose the tasks of one release."
        )
    finders = {name: _finder(suite, name, sandbox) for name in environments}
    facts = []
    for path, uses in by_api.items():
        if (api := finders[uses[0].environment](path)) is None:
            raise InputError(f"The task {uses[0].id} targets {path}, which its environment doesn't have.")
        written = [entry.mechanism for entry in suite.knowledge if entry.api == path]
        subject = next(filter(None, map(shorten, [outline(api).summary, *written, uses[0].description])), api.name)
        answer = path + call_form(api, [name for task in uses for name in task.parameters])
        library = suite.environments[uses[0].environment].library
        facts.append(Fact(api=path, library=library, subject=subject, answer=answer))
    return told_apart(facts)


def _finder(suite: Suite, environment: str, sandbox: Sandbox) -> Callable[[str], Api | None]:
    spec = suite.spec(environment)
    extractor = Extractor(Release(suite.environments[environment].library, spec.real, sandbox))
    return InventedDocumentation(extractor, spec.invented).invented if spec.invented else extractor.find


def shorten(prose: str) -> str:
    """The first sentence, without markup or closing punctuation, and cut if it is long."""
    text = re.sub(r"\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])|:[\w:]+:(?=`)|[`*~\"]", lambda found: found[1] or "", prose)
    words = re.split(r"(?<!\b[a-z])[.!?](?:\s|$)", text.strip(), maxsplit=1)[0].split()
    if len(words) > _MOST_WORDS:
        del words[_MOST_WORDS:]
        while len(words) > 1 and words[-1] in _DANGLING:
            words.pop()
    return " ".join(words).rstrip(".,:;")


def call_form(api: Api, new: Sequence[str] = ()) -> str:
    """The first required parameters, and those that are `new`."""
    if api.kind == "property":
        return ""
    parameters = api.parameters or ()
    required = [each for each in parameters if each.required and each.name not in new]
    by_position = {each.name for each in parameters if each.kind == "positional-only"}
    parts = [each.name for each in required if each.kind != "keyword-only"]
    parts += [f"*{each.name}" for each in parameters if each.kind == "variadic positional" and not parts]
    parts += [f"{each.name}=..." for each in required if each.kind == "keyword-only"]
    has_more = len(parts) > _MOST_ARGUMENTS or (api.parameters is None and not new)
    shown = [*parts[:_MOST_ARGUMENTS], "..."] if has_more else parts
    added = [name if name in by_position else f"{name}=..." for name in dict.fromkeys(new)]
    return f"({', '.join(shown + added)})"


def told_apart(facts: Sequence[Fact]) -> list[Fact]:
    """One question can't have two answers, so a subject that is shared gains the end of its API's path."""
    shared = Counter((fact.library, fact.subject.lower()) for fact in facts)
    return [
        fact.model_copy(update={"subject": f"{fact.subject}, as {fact.api.partition('.')[2]} does"})
        if shared[fact.library, fact.subject.lower()] > 1
        else fact
        for fact in facts
    ]
