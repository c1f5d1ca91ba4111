"""Compare two releases. The catalogues propose each change, and an import in the other release confirms it."""

import difflib
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from apigym.cache import cached, code_digest, digest
from apigym.tasks.api import Api, Kind
from apigym.tasks.releases.bodies import with_portable_bodies
from apigym.tasks.releases.catalogue import Catalogue, catalogue_key, catalogue_of
from apigym.tasks.releases.release import Release
from apigym.tasks.releases.signatures import compare_signatures

Reason = Literal["private", "deprecated", "undocumented", "unconfirmed"]

_Vacated = dict[tuple[str, ...], dict[int, Api]]
"""APIs that are gone or deprecated, by each of their marks and then by their order."""

_SAME_TEXT = 0.8
_FEWEST_WORDS = 8


class Change(BaseModel):
    """What happened to one API between two releases."""

    model_config = ConfigDict(frozen=True)

    api: str = Field(description="The documented public path: in the new release, unless the API was removed.")
    aliases: tuple[str, ...] = ()
    kind: Kind
    change: Literal["added", "modified", "moved", "removed"]
    skipped: Reason | None = Field(None, description="Why it is no target for a task.")
    parameters: tuple[str, ...] = Field((), description="The new parameters of a modified API.")
    details: tuple[str, ...] = Field((), description="How a modified API's signature differs.")
    previous: str | None = Field(None, description="The path in the old release, where it differs.")

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.api, *self.aliases)


class Comparison(BaseModel):
    """The changes, by path, and the submodules of each release that couldn't be imported."""

    changes: list[Change]
    old_failures: dict[str, str] = {}
    new_failures: dict[str, str] = {}

    @property
    def novel(self) -> list[Change]:
        """The added and modified APIs that aren't skipped."""
        return [each for each in self.changes if each.change in ("added", "modified") and not each.skipped]


def compare(old: Release | None, new: Release) -> Comparison:
    """With no old release, every API is added."""
    key = digest(old and catalogue_key(old), catalogue_key(new), code_digest(__name__))
    return cached("comparisons", key, Comparison, lambda: _compare(old, new))


def _compare(old: Release | None, new: Release) -> Comparison:
    after = catalogue_of(new)
    if old is None:
        return Comparison(changes=[_change(api, change="added") for api in after.apis], new_failures=after.failures)
    before = catalogue_of(old)
    changes = sorted(_changes(_View(old, before, after), _View(new, after, before)), key=lambda each: each.api)
    return Comparison(changes=changes, old_failures=before.failures, new_failures=after.failures)


class _View:
    """A release's catalogue, and what it has at the paths that only the other release lists."""

    def __init__(self, release: Release, catalogue: Catalogue, other: Catalogue) -> None:
        self.release, self.catalogue = release, catalogue
        self.python = release.sandbox.lock(release.spec).python
        self._probed: dict[str, Api] = {}
        self._data: set[str] = set()
        self._failed: set[str] = set()
        self.look_up([path for api in other.apis if not catalogue.get(api.path) for path in (*api.paths, *api.hidden)])

    def look_up(self, paths: list[str]) -> None:
        unlisted = {path for path in paths if not self.catalogue.get(path)}
        # Importing a module that failed, hung or crashed would only do so again.
        broken = tuple(f"{name.removesuffix('.*')}." for name in self.catalogue.failures)
        self._failed |= {path for path in unlisted if path.startswith(broken)}
        found = self.release.probe(unlisted - self._failed)
        self._probed |= {api.path: self.catalogue.same_as(api) or api for api in found.apis}
        self._data |= set(found.others)
        self._failed |= set(found.failures)

    def get(self, path: str) -> Api | None:
        return self.catalogue.get(path) or self._probed.get(path)

    def has(self, path: str) -> bool:
        return path in self._data or self.get(path) is not None

    def is_unsure(self, api: Api) -> bool:
        return api.path in self._failed


def _changes(old: _View, new: _View) -> Iterator[Change]:
    gone = [api for api in old.catalogue.apis if not any(map(new.has, api.paths))]
    shells = [api for api in old.catalogue.apis if (now := new.get(api.path)) and _is_shell(now, api)]
    left, newcomers = gone + shells, [api for api in new.catalogue.apis if not any(map(old.has, api.paths))]
    if left and old.python != new.python:
        left, newcomers = with_portable_bodies(old.release, left), with_portable_bodies(new.release, newcomers)
    comparable = {api.path: api for api in newcomers}
    vacated: _Vacated = {}
    for place, api in enumerate(left):
        for mark in _marks(api) if not api.name.startswith("_") else ():
            vacated.setdefault(mark, {})[place] = api
    # A member that went up to an old base is new there. One that went up to a new base is only where it always was.
    forwarded = {
        now.path: api.path
        for api in old.catalogue.apis
        if (now := new.get(api.path)) and not (api.is_member and old.has(now.path.rpartition(".")[0]))
    }
    formerly: dict[str, str] = {}
    # Classes go first, so that the members of one that moved are looked for under its old path.
    for members in (False, True):
        apis = [api for api in new.catalogue.apis if api.is_member == members]
        old.look_up([path for api in apis if (path := _on_old_class(api, formerly))])
        old.look_up([path for api in apis for path in _new_names(api, old)])
        for api in apis:
            inherited = _on_old_class(api, formerly)
            previous = next((path for path in (*api.paths, inherited) if path and old.has(path)), None)
            previous = previous or forwarded.get(api.path)
            previous = previous or _hidden_path(api, old, new) or _predecessor(comparable[api.path], vacated)
            if previous is None:
                yield _change(api, change="added", unsure=old.is_unsure(api))
                continue
            if not old.has(api.path):
                formerly[api.path] = previous
            if change := _change_since(api, previous, old):
                yield change
    moved = set(formerly.values())
    lost = {api.path for api in gone}
    for api in gone:
        # The record of a class that moved or went stands for its members too.
        if not moved & set(api.paths) and api.path.rpartition(".")[0] not in lost:
            yield _change(api, change="removed", unsure=new.is_unsure(api))


def _is_shell(now: Api, was: Api) -> bool:
    """Whether an old name was kept only to forward to its successor."""
    return (now.deprecated and not was.deprecated) or 2 * len(now.doc) < len(was.doc)


def _hidden_path(api: Api, old: _View, new: _View) -> str | None:
    """An old path of the same object, through a module that still holds it without offering it."""
    for path in api.hidden:
        was = old.get(path)
        if was and was.kind == api.kind and was.origin.startswith(f"{api.path.partition('.')[0]}."):
            # The module may have imported a namesake, which is still an API of its own.
            now = new.get(was.path)
            if now is None or now.path == api.path or now.origin == api.origin:
                return was.path
    return None


def _change_since(api: Api, previous: str, old: _View) -> Change | None:
    """The change to an API that the old release has at `previous`, if there is one."""
    was = old.get(previous)
    # A method that went up to a base class, or moved with its class, is still where callers look for it.
    stayed = previous == api.path or (api.is_member and previous.endswith(f".{api.name}"))
    elsewhere = None if previous == api.path else previous
    if was and (signature := compare_signatures(was, api)).details:
        return _change(
            api, change="modified", parameters=signature.new_parameters, details=signature.details, previous=elsewhere
        )
    if not stayed:
        return _change(api, change="moved", previous=previous)
    if fresh := next((path for path in _new_names(api, old) if not old.has(path)), None):
        aliases = tuple(path for path in api.paths if path != fresh)
        return _change(api.model_copy(update={"path": fresh, "aliases": aliases}), change="moved", previous=api.path)
    return None


def _new_names(api: Api, old: _View) -> list[str]:
    """The aliases that bear a name which the old release didn't list for the API."""
    was = old.catalogue.get(api.path)
    return [path for path in api.aliases if was and path.rpartition(".")[2] not in was.names | {api.name}]


def _on_old_class(api: Api, formerly: dict[str, str]) -> str | None:
    owner = formerly.get(api.path.rpartition(".")[0])
    return owner and f"{owner}.{api.name}"


def _predecessor(api: Api, vacated: _Vacated) -> str | None:
    """The path of an API, now gone or deprecated, of which this one is the same thing under another path."""
    alike = {place: old for mark in _marks(api) for place, old in vacated.get(mark, {}).items()}
    for _, old in sorted(alike.items()):
        same_code = bool(api.body) and api.body == old.body
        same_parameters = [each.name for each in api.parameters or ()] == [each.name for each in old.parameters or ()]
        if old.name == api.name:
            same_opening = api.doc.partition("\n")[0] == old.doc.partition("\n")[0]
            matches = same_code or (same_opening and (same_parameters or bool(api.doc))) or _reads_alike(api, old)
        else:
            matches = same_code or (same_parameters and _summary(api) == _summary(old) and _reads_alike(api, old))
        if matches:
            return old.path
    return None


def _marks(api: Api) -> list[tuple[str, ...]]:
    """An API shares one of these with its predecessor. Trying every pair would take minutes in a vast library."""
    scope = (api.kind, api.path.rpartition(".")[0] if api.is_member else "")
    facts = {"name": api.name, "code": api.body, "summary": api.doc and f"{_summary(api)}."}
    return [(*scope, what, fact) for what, fact in facts.items() if fact]


def _summary(api: Api) -> str:
    return " ".join(api.doc.replace(api.name, "").partition("\n\n")[0].split())


def _reads_alike(new: Api, old: Api) -> bool:
    """Whether two docstrings are one text. Siblings share most of theirs, but not the summary."""
    first, second = (api.doc.replace(api.name, "").split()[:200] for api in (new, old))
    if len(first) < _FEWEST_WORDS or first[:_FEWEST_WORDS] != second[:_FEWEST_WORDS]:
        return len(first) >= 3 and first == second
    return difflib.SequenceMatcher(None, first, second, autojunk=False).ratio() >= _SAME_TEXT


def _change(api: Api, unsure: bool = False, **fields: object) -> Change:
    reasons = {"private": api.private, "deprecated": api.deprecated, "unconfirmed": unsure, "undocumented": not api.doc}
    skipped = next((reason for reason, applies in reasons.items() if applies), None)
    return Change.model_validate(
        {"api": api.path, "aliases": api.aliases, "kind": api.kind, "skipped": skipped, **fields}
    )
