"""The APIs whose old calls a release may have broken. These are only suspicions: running calls decides."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.generation.changed.mapping import breaks_calls
from apigym.tasks import Discovery
from apigym.tasks.api import Api
from apigym.tasks.bundles.programs import Definition
from apigym.tasks.bundles.snippets import body_of
from apigym.tasks.releases.catalogue import Catalogue, catalogue_key, catalogue_of
from apigym.tasks.releases.release import Release

_RETIRING_WORDS = ("deprecat", "Deprecat", "DEPRECAT", "FutureWarning", "RemovedIn")
_RETIRING = "|".join(_RETIRING_WORDS)
_NOTE = re.compile(rf"^.*(?:{_RETIRING}).*(?:\n *\S.*){{0,3}}", re.MULTILINE)
_CALLED = re.compile(r"\b(\w+)\(")
_DECORATOR = re.compile(r"@(?:\w+\.)*(\w+)")
_MOST_MARKED_LINES = 3


@dataclass(frozen=True)
class Suspect:
    """An API of the old release.

    Attributes:
        new: What the new release has at one of its paths, or else what it moved to.
        vacated: Its paths that the new release has dropped or deprecated.
        notes: What the docstrings and source of either release say of deprecation, and the other's don't.
    """

    old: Api
    new: Api | None
    vacated: tuple[str, ...] = ()
    notes: str = ""

    @property
    def names(self) -> set[str]:
        return self.old.names | (self.new.names if self.new else set())

    @property
    def paths(self) -> tuple[str, ...]:
        return self.old.paths + (self.new.paths if self.new else ())

    @property
    def retired(self) -> list[str]:
        """The vacated paths that users were likely to write: the documented one, and one for each name that went."""
        kept = {path.rpartition(".")[2] for path in self.old.paths if path not in self.vacated}
        by_name = {path.rpartition(".")[2]: path for path in reversed(self.vacated)}
        return [path for name, path in by_name.items() if path == self.old.path or name not in kept]


def find_suspects(found: Discovery) -> Iterator[tuple[Suspect, bool]]:
    """Each public API of the old release, and whether anything suggests that it changed."""
    assert found.old
    before, after = catalogue_of(found.old), catalogue_of(found.new)
    marks = _marks(found.old, before), _marks(found.new, after)
    moves = {each.previous: each.api for each in found.changes if each.previous}
    apis = [api for api in before.apis if not api.private and not api.name.startswith("_")]
    # A catalogue lists a method under the class that defines it, so one that went up to a base has to be looked up.
    unlisted = [path for api in apis if api.is_member for path in api.paths if not after.get(path)]
    inherited = {api.path: after.same_as(api) or api for api in found.new.probe(unlisted).apis}
    for api in apis:
        owners = {path.rpartition(".")[0] for path in api.paths}
        if api.is_member and not any(map(after.get, owners)):
            # Its class went or moved, and stands for it.
            continue
        now = {path: after.get(path) or inherited.get(path) for path in api.paths}
        vacated = tuple(path for path, each in now.items() if each is None or (each.deprecated and not api.deprecated))
        moved = next((after.get(moves[path]) for path in api.paths if path in moves), None)
        new = next((each for path, each in now.items() if path not in vacated), moved) or now[api.path]
        suspect = Suspect(api, new, vacated, "\n".join(sorted(_notes(api, marks[0]) ^ _notes(new, marks[1]))))
        yield suspect, bool(suspect.retired or suspect.notes or (new and breaks_calls(api, new)))


def _notes(api: Api | None, marks: dict[str, list[str]]) -> set[str]:
    if api is None:
        return set()
    found = [*(_NOTE.findall(api.doc) if _speaks_of_retiring(api.doc) else ()), *marks.get(_defined_as(api), ())]
    return {" ".join(note.split()) for note in found}


def _defined_as(api: Api) -> str:
    """The name within its module, since a library may give its functions another module than their file's."""
    return ".".join(api.origin.split(".")[-2 if api.is_member else -1 :])


class _Marks(BaseModel):
    lines: dict[str, list[str]]


def _marks(release: Release, catalogue: Catalogue) -> dict[str, list[str]]:
    key = digest(catalogue_key(release), code_digest(__name__))
    return cached("deprecations", key, _Marks, lambda: _Marks(lines=_read_marks(release, catalogue))).lines


def _read_marks(release: Release, catalogue: Catalogue) -> dict[str, list[str]]:
    """By definition, the lines that speak of deprecation, or that use a decorator or a private helper that does."""
    files = release.ask("texts", usage=False, pattern=_RETIRING)
    definitions = [each for text in files.values() for each in _definitions(text)]
    warning = {name.rpartition(".")[2] for name, text in definitions if _speaks_of_retiring(text)}
    public = {api.name for api in catalogue.apis if not api.private}
    helpers = {name for name in warning - public if not name.endswith("__")}
    more = release.ask("texts", usage=False, pattern=rf"@(?:\w+\.)*(?:{'|'.join(warning)})\b") if warning else {}
    definitions += [each for name in sorted(more.keys() - files.keys()) for each in _definitions(more[name])]
    marks: dict[str, list[str]] = {}
    for name, text in definitions:
        used = helpers.intersection(_CALLED.findall(text)) | warning.intersection(_DECORATOR.findall(text))
        used -= {name.rpartition(".")[2]}
        if used or _speaks_of_retiring(text):
            lines = text.split("\n")
            marks.setdefault(name, []).extend(
                _statement_from(lines[number : number + _MOST_MARKED_LINES])
                for number, line in enumerate(lines)
                if _speaks_of_retiring(line) or any(each in line for each in used)
            )
    return marks


def _speaks_of_retiring(text: str) -> bool:
    return any(word in text for word in _RETIRING_WORDS)


def _statement_from(lines: list[str]) -> str:
    """The first line, and those that it needs to close its brackets."""
    texts = list(accumulate(lines))
    return next((text for text in texts if text.count("(") <= text.count(")")), texts[-1])


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    """Functions and methods with their text. A class has that of its decorators and constructors."""
    lines = text.split("\n")

    def source(node: Definition) -> str:
        first = min(each.lineno for each in [node, *node.decorator_list])
        return "\n".join(lines[first - 1 : node.lineno if isinstance(node, ast.ClassDef) else node.end_lineno])

    for node in (each for each in body_of(text) if isinstance(each, Definition)):
        yield node.name, source(node)
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(member, Definition):
                is_constructor = member.name in ("__init__", "__new__", "__post_init__")
                yield node.name if is_constructor else f"{node.name}.{member.name}", source(member)
