"""An invented release's documentation, made from the real release's as it is asked for."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.retrieval.entries import Entry
from apigym.sandbox.invented import InventedRelease
from apigym.tasks import Bundle, Change, Example, Task
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import example_id, why_not_an_example
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.invented.changes import Changes, changes_of
from apigym.tasks.invented.code import Untranslatable, translate
from apigym.tasks.invented.documentation import docstring, invented_outline, invented_source
from apigym.tasks.invented.uses import Tracer

_COMMENT = re.compile(r"(?m)(?:^|\s)# .*$")


class _Translated(BaseModel):
    code: str | None


@dataclass(frozen=True)
class InventedDocumentation:
    """It holds no text of its own, so a process can have any number of them."""

    extractor: Extractor
    release: InventedRelease

    @property
    def changes(self) -> Changes:
        return changes_of(self.release)

    def find(self, path: str) -> Api | None:
        """The real API that is now at `path`."""
        changes, real = self.changes, self.changes.real_path(path)
        api = self.extractor.find(real) if real else None
        if api and real not in api.paths and (change := changes.at(api.path)) and change.name:
            # An inherited method, or a private path, was asked for by its real name.
            return api if changes.at(real) else None
        return api or self._inherited(path)

    def invented(self, path: str) -> Api | None:
        """The API at `path`, with the paths, docstring and parameters that this release gives it."""
        if (real := self.find(path)) is None:
            return None
        found, change = invented_outline(outline(real), self.changes), self.changes.at(real.path)
        parameters = found.surface.parameters if change and change.parameters else real.parameters
        update = {"path": found.api, "aliases": found.aliases, "doc": docstring(found), "parameters": parameters}
        return real.model_copy(update=update)

    def bundle(self, path: str, task: Task | None) -> Bundle | None:
        api = self.find(path)
        return _bundle(self, api.path, task.mined_from if task else ()) if api else None

    def described(self, path: str) -> Bundle | None:
        api = self.find(path)
        return _described(self, api.path) if api else None

    def entry(self, real: Entry) -> Entry:
        """What is indexed of an API. It is `real` itself unless the API or its class has changed."""
        if not self.changes.at(real.api) and self.changes.new_path(real.api) == real.api:
            return real
        invented = invented_outline(real, self.changes)
        return Entry(**{**dict(invented), "doc": docstring(invented)})

    def novelties(self) -> dict[str, Change]:
        """The changes, as a comparison with the real release would find them."""
        return {
            each.new_paths[0]: Change(
                api=each.new_paths[0],
                kind=each.kind,
                change="added" if each.name else "modified",
                parameters=tuple(
                    one.name for one in each.parameters if one.real or one.real_default or one.inverted or one.options
                ),
            )
            for each in self.changes.changes
        }

    def docstrings(self) -> list[dict[str, Any]]:
        """For `help`: the docstrings that differ from the real ones, as the sandbox takes them."""
        return _docstrings(self)

    def example(self, example: Example, api: Api) -> Example | None:
        """The example translated, if it still runs and calls the API."""
        changes, real = self.changes, self.extractor.release
        if changes.renaming.by_name.keys().isdisjoint(re.findall(r"\w+", example.code)):
            return example
        invented = replace(real, spec=replace(real.spec, invented=self.release))

        def run() -> _Translated:
            uses = _tracer(self).trace([example.code], [[0]], [real.library])[0]
            try:
                code = translate(example.code, uses, changes)
            except Untranslatable:
                return _Translated(code=None)
            code = _COMMENT.sub(lambda comment: changes.renaming.reword(comment.group(), api.path), code)
            fault = why_not_an_example(invented, api.model_copy(update={"path": changes.new_path(api.path)}), code)
            return _Translated(code=None if fault else code)

        key = digest(real.sandbox.identity(invented.spec), api.path, example.code, code_digest(__name__))
        code = cached("invented-examples", key, _Translated, run).code
        return example.model_copy(update={"code": code, "id": example_id(code)}) if code else None

    def _inherited(self, path: str) -> Api | None:
        """A renamed method, asked for on a class that isn't listed as having it."""
        owner, _, name = path.rpartition(".")
        real_owner = self.changes.real_path(owner)
        for change in (each for each in self.changes.changes if each.name == name and real_owner):
            api = self.extractor.find(f"{real_owner}.{change.api.rpartition('.')[2]}")
            if api and api.is_member and api.path == change.api:
                return api
        return None


@lru_cache(maxsize=512)
def _bundle(documentation: InventedDocumentation, path: str, leave_out: tuple[str, ...]) -> Bundle | None:
    real, api = documentation.extractor.bundle(path, leave_out), documentation.extractor.find(path)
    if real is None or api is None:
        return None
    examples = filter(None, (documentation.example(each, api) for each in real.examples))
    parts = {"examples": tuple(examples), "source": invented_source(real.source, path, documentation.changes)}
    return invented_outline(real, documentation.changes).model_copy(update=parts)


@lru_cache(maxsize=512)
def _described(documentation: InventedDocumentation, path: str) -> Bundle | None:
    real = documentation.extractor.described(path)
    return real and invented_outline(real.model_copy(update={"examples": (), "source": ""}), documentation.changes)


@lru_cache(maxsize=4)
def _tracer(documentation: InventedDocumentation) -> Tracer:
    extractor = documentation.extractor
    changed = (path for change in documentation.changes.changes for path in change.paths)
    return Tracer(extractor.release, extractor.public_with(changed))


@lru_cache(maxsize=4)
def _docstrings(documentation: InventedDocumentation) -> list[dict[str, Any]]:
    changes = documentation.changes
    found = []
    for api in _tracer(documentation).apis:
        mentions = not changes.renaming.by_name.keys().isdisjoint(re.findall(r"\w+", api.doc))
        if changes.at(api.path) or (mentions and _is_outdated(api, changes)):
            text = docstring(invented_outline(outline(api), changes))
            paths = [changes.new_path(path) for path in api.paths]
            found.append({"paths": list(api.paths), "new_paths": paths, "kind": api.kind, "doc": text})
    return found


def _is_outdated(api: Api, changes: Changes) -> bool:
    """Whether a docstring names a renamed API, or calls any changed one."""
    calls = re.findall(r"((?:\w+\.)*)(\w+)\(", api.doc)
    is_changed = any(changes.renaming.meant(owner.split(".")[:-1], name, api.path) for owner, name in calls)
    return is_changed or changes.renaming.reword(api.doc, api.path) != api.doc
