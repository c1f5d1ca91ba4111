"""Extract the bundles of one release, each when it is first asked for."""

import copy
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.tasks.api import Api
from apigym.tasks.bundle import Bundle, Example, Origin, outline
from apigym.tasks.bundles import examples
from apigym.tasks.bundles.examples import Candidate, Validated
from apigym.tasks.bundles.implementation import Implementation, clean_source
from apigym.tasks.bundles.recorded.examples import in_tests
from apigym.tasks.bundles.recorded.project import Project
from apigym.tasks.releases.catalogue import Catalogue, catalogue_key, catalogue_of
from apigym.tasks.releases.declarations import Declarations
from apigym.tasks.releases.release import Release
from apigym.tasks.suite import Knowledge

_EXAMPLES_IN_A_BUNDLE = 3
_MOST_REMEMBERED = 4096


class _Source(BaseModel):
    text: str


class Extractor:
    """The source of a release's bundles. It holds no lock: threads that race compute the same values.

    Args:
        written: Examples and prose from a suite's `knowledge/`. They come before the library's own.
        folder: A checkout of documentation or client code to take more examples from.
        project: The tests to run and the pages to read, which come last. Only a build has them.
        gaps_only: Take what is `written` only for an API with no docstring, or where it is a whole imported bundle.
    """

    def __init__(
        self,
        release: Release,
        written: Iterable[Knowledge] = (),
        folder: str | os.PathLike[str] | None = None,
        project: Project | None = None,
        gaps_only: bool = False,
    ) -> None:
        self.release, self._gaps_only = release, gaps_only
        self._written = [entry for entry in written if entry.api.partition(".")[0] == release.library.partition(".")[0]]
        self._files = examples.read_folder(folder) if folder else {}
        self._files_digest = digest(self._files)
        self._project = project or Project()
        self._pages_digest = digest(self._project.pages)
        self._catalogue: Catalogue | None = None
        self._probed: dict[str, Api | None] = {}
        self._bundles: dict[tuple[str, frozenset[str]], Bundle] = {}
        self._described: dict[str, Bundle | None] = {}
        self._tried: dict[str, dict[str, Validated]] = {}

    @property
    def catalogue(self) -> Catalogue:
        if self._catalogue is None:
            self._catalogue = catalogue_of(self.release)
        return self._catalogue

    @property
    def digest(self) -> str:
        """Changes whenever a bundle may."""
        written = [entry.model_dump() for entry in self._written]
        tests = self._project.tests and self._project.tests.digest
        return digest(self._key, written, self._gaps_only, self._files_digest, self._pages_digest, tests)

    def knowing(self, entry: Knowledge) -> "Extractor":
        """An extractor that also has this written knowledge."""
        other = copy.copy(self)
        other._written, other._bundles, other._described = [*self._written, entry], {}, {}
        return other

    def find(self, path: str) -> Api | None:
        """The API at a path or alias. One that the catalogue lacks is looked up by import."""
        if api := self.catalogue.get(path):
            return api
        if not re.fullmatch(r"\w+(\.\w+)+", path):
            return None
        if path in self._probed:
            return self._probed[path]
        for probed in self.release.probe([path]).apis:
            api = self.catalogue.same_as(probed) or Declarations(self.release.library, {}).complete(probed)
        if api or len(self._probed) < _MOST_REMEMBERED:
            self._probed[path] = api
        return api

    def public_with(self, paths: Iterable[str]) -> list[Api]:
        """The public APIs and those at `paths`, by path. One that only an import finds has that path as an alias."""
        apis = {api.path: api for api in self.catalogue.public}
        for path in sorted(set(paths)):
            if found := self.find(path):
                api = apis.setdefault(found.path, found)
                if path not in api.paths:
                    apis[api.path] = api.model_copy(update={"aliases": (*api.aliases, path)})
        return [apis[path] for path in sorted(apis)]

    def bundle(self, path: str, leave_out: Collection[str] = ()) -> Bundle | None:
        """The whole bundle, less the examples whose id, or a call's, is in `leave_out`. None for an unknown API."""
        if (api := self.find(path)) is None:
            return None
        key = (api.path, frozenset(leave_out))
        if key not in self._bundles and (
            whole := next((each for each in self._written_for(api) if each.surface), None)
        ):
            self._bundles[key] = self._imported(api, whole)
        if key not in self._bundles:
            allowed = (
                each for each in self.examples(path) if not (leave_out and examples.fingerprints(each.code) & key[1])
            )
            parts = {
                "examples": tuple(islice(allowed, _EXAMPLES_IN_A_BUNDLE)),
                "source": cached("sources", digest(self._key, api.path), _Source, lambda: self._source(api)).text,
            }
            self._bundles[key] = self._describe(api).model_copy(update=parts)
        return self._bundles[key]

    def described(self, path: str) -> Bundle | None:
        """The bundle, which may lack E and C. Those take runs in the sandbox."""
        if (api := self.find(path)) is None:
            return None
        if api.path not in self._described:
            is_imported = any(each.surface for each in self._written_for(api))
            self._described[api.path] = self.bundle(path) if is_imported else self._describe(api)
        return self._described[api.path]

    def examples(self, path: str, keywords: Sequence[str] = (), wide: bool = True) -> Iterator[Example]:
        """Every validated example, best first. Each place is searched only when those before it run out.

        Args:
            keywords: Beyond the API's own docstring, take only calls that pass one of these.
            wide: Whether to search the rest of the library, which is the slow part.
        """
        if (api := self.find(path)) is None:
            return
        written = [[code] for entry in self._written_for(api) for code in entry.examples]
        tests = self._project.tests
        recorded: Callable[[], Sequence[list[Candidate]]] = cache(
            lambda: in_tests(api, self.catalogue, tests, keywords) if tests else [[], []]
        )
        places: list[tuple[Origin, object, Callable[[], list[Candidate]]]] = [
            ("written", written, lambda: written),
            ("docstring", api.doc, lambda: examples.in_docstring(api, self.catalogue)),
            (
                "folder",
                self._files and [self._files_digest, *keywords],
                lambda: examples.in_folder(api, self.catalogue, self._files, keywords),
            ),
            (
                "library",
                wide and [True, *keywords],
                lambda: examples.in_library(api, self.catalogue, self.release, keywords),
            ),
            ("library", wide and tests and ["calls", tests.digest, *keywords], lambda: recorded()[0]),
            ("library", wide and tests and ["whole tests", tests.digest, *keywords], lambda: recorded()[1]),
            (
                "library",
                wide and self._project.pages and [self._pages_digest, *keywords],
                lambda: examples.in_files(api, self.catalogue, self._project.pages, keywords),
            ),
        ]
        seen = set()
        for origin, content, candidates in places:
            for example in self._validated(api, origin, content, candidates) if content else ():
                if example.id not in seen:
                    seen.add(example.id)
                    yield example

    def faults(self, path: str) -> list[str]:
        """What the programs did that were tried so far as an API's examples, if none of them worked."""
        tried = list(self._tried.get(path, {}).values())
        faults = dict.fromkeys(fault for each in tried for fault in each.faults)
        return [] if any(each.examples for each in tried) else list(faults)

    @property
    def _key(self) -> str:
        return digest(catalogue_key(self.release), code_digest(__name__))

    def _validated(
        self, api: Api, origin: Origin, content: object, candidates: Callable[[], list[Candidate]]
    ) -> list[Example]:
        def compute() -> Validated:
            found = examples.validate(self.release, api, candidates(), origin)
            found.faults += self._project.tests.faults.get(api.path, []) if self._project.tests else []
            return found

        key = digest(self._key, api.path, origin, content)
        found = cached("examples", key, Validated, compute)
        self._tried.setdefault(api.path, {})[key] = found
        return found.examples

    def _describe(self, api: Api) -> Bundle:
        bundle = outline(api)
        prose = [bundle.mechanism, *(entry.mechanism.strip() for entry in self._written_for(api))]
        return bundle.model_copy(update={"mechanism": "\n\n".join(filter(None, prose))})

    def _imported(self, api: Api, whole: Knowledge) -> Bundle:
        """An imported bundle is given as it came, less the examples that don't run here."""
        written = [[code] for code in whole.examples]
        ran = self._validated(api, "written", written, lambda: written) if written else []
        parts = {"surface": whole.surface, "examples": tuple(ran), "mechanism": whole.mechanism, "source": whole.source}
        return outline(api).model_copy(update=parts)

    def _written_for(self, api: Api) -> list[Knowledge]:
        allowed = (entry for entry in self._written if entry.surface or not (self._gaps_only and api.doc))
        return [entry for entry in allowed if (found := self.find(entry.api)) and found.path == api.path]

    def _source(self, api: Api) -> _Source:
        found = Implementation.model_validate(self.release.ask("source", path=api.path))
        return _Source(text=clean_source(found, self.catalogue))
