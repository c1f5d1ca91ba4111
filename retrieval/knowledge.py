"""The knowledge base of one environment: its bundles, and the search over them."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from apigym.cache import code_digest, digest, source_digest
from apigym.errors import ApigymError, InputError, unknown
from apigym.plugins import load_callable, source_file
from apigym.retrieval.embedding import DEFAULT_MODEL, Embedder, load_embedder
from apigym.retrieval.hybrid import Hybrid
from apigym.retrieval.invented import InventedDocumentation
from apigym.retrieval.once import Once
from apigym.retrieval.retrievers import Chunks, Dense, Entry, Hit, Lexical, Retriever
from apigym.sandbox import Limits, Sandbox
from apigym.sandbox.invented import InventedRelease
from apigym.tasks import Bundle, Change, Suite, Task
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.invented.documentation import invented_outline
from apigym.tasks.releases.changes import compare
from apigym.tasks.releases.release import Release
from apigym.text import clean

SCOPES = ("library", "novel")

RetrieverFactory = Callable[[list[Bundle]], Retriever]

_Builder = Callable[[list[Entry], Embedder, Mapping[str, Change]], Retriever]

_log = logging.getLogger(__name__)
_BUILT_IN: dict[str, _Builder] = {
    "hybrid": Hybrid,
    "dense": lambda entries, embedder, _: Dense(entries, embedder),
    "chunks": lambda entries, embedder, _: Chunks(entries, embedder),
    "bm25": lambda entries, *_: Lexical(entries),
}
_LONGEST_QUERY = 4000
_BASES: Once["KnowledgeBase"] = Once()
_EXTRACTORS: Once[Extractor] = Once()
_ENTRIES: Once[list[Entry]] = Once()
_RETRIEVERS: Once[Retriever | None] = Once()


class KnowledgeBase:
    """Get one from `knowledge_base`. Nothing is installed, surveyed or indexed until it is needed."""

    def __init__(
        self,
        suite: Suite,
        environment: str,
        sandbox: Sandbox,
        scope: str,
        retriever: str | RetrieverFactory,
        embedder: str | Embedder,
    ) -> None:
        self._suite, self._environment, self._scope = suite, environment, scope
        place = suite.environments[environment]
        self._release = Release(place.library, suite.spec(environment).real, sandbox)
        self._extractor = _EXTRACTORS.get((suite, self._release), lambda: Extractor(self._release, suite.knowledge))
        self._targets = {
            path
            for task in suite.tasks.values()
            if _real_name(suite, task.environment) == _real_name(suite, environment)
            for path in ([task.real_api] if task.real_api else task.targets)
        }
        self._has_baseline = bool(place.baseline) and not place.invented_from
        self._plugins = (retriever, embedder)
        self._build, self._embedder = _builder(retriever), load_embedder(embedder)
        self._needs_baseline = scope == "novel" or retriever == "hybrid"
        self._lacks_baseline = False

    @property
    def digest(self) -> str:
        """Changes whenever a bundle or a search result may. Only a search shows that the baseline won't install."""
        uses_baseline = self._needs_baseline and not self._lacks_baseline
        baseline = self._suite.environments[self._environment].baseline if uses_baseline else None
        code = code_digest(__name__)
        return digest(self._extractor.digest, self._scope, baseline, [*map(_identity, self._plugins)], code)

    def search(self, query: str, k: int = 5) -> list[Hit]:
        """The `k` APIs that best match `query`. The first search builds the index, or loads it from the cache."""
        return search_together([self], query, k)

    def bundle(self, api: str, task: Task | None = None) -> Bundle | None:
        """The bundle at a path or alias, or None. With `task`, the examples that it was mined from are left out."""
        if not self._is_ours(api) and not (task and api in task.targets):
            return None
        return self._extractor.bundle(api, task.mined_from if task else ())

    def summary(self, api: str) -> str:
        """The opening of an indexed API's docstring. Unlike `bundle`, it runs no examples."""
        found = self._extractor.catalogue.get(api)
        return outline(found).summary if found else ""

    def canonical(self, api: str) -> str:
        """The path that an API's bundle and hits go by."""
        found = self._extractor.find(api)
        return found.path if found else api

    def among(self, apis: Iterable[str]) -> frozenset[str]:
        """The canonical paths of those of `apis` that are this library's."""
        return frozenset(self.canonical(api) for api in apis if self._is_ours(api))

    def _is_ours(self, api: str) -> bool:
        return api.partition(".")[0] == self._release.library.partition(".")[0] or api in self._targets

    def _changes(self) -> dict[str, Change]:
        """The novel APIs by path. Empty with no baseline, or if neither the scope nor the retriever asks for them."""
        if not self._needs_baseline or not self._has_baseline:
            return {}
        try:
            old = replace(self._release, spec=self._suite.spec(self._environment, baseline=True))
            return {change.api: change for change in compare(old, self._release).novel}
        except ApigymError as error:
            if self._scope == "novel":
                raise
            self._lacks_baseline = True
            _log.warning("Search can't favour the new APIs of %s without its baseline. %s", self._environment, error)
            return {}

    def contents(self) -> tuple[list[Entry], dict[str, Change]]:
        """What is indexed, and what of it is new. Prose written for the suite would make its targets stand out."""
        apis = {api.path: api for api in self._extractor.catalogue.public}
        changes = self._changes()
        if self._scope == "novel" and self._has_baseline:
            apis = {path: apis[path] for path in changes}
        # Discovery may skip a target, as it does one with no docstring, and no search could then find it.
        apis |= {api.path: api for api in map(self._extractor.find, self._targets) if api}
        return [Entry(**dict(outline(api)), doc=api.doc) for _, api in sorted(apis.items())], changes


class InventedKnowledgeBase(KnowledgeBase):
    """That of an invented release. All of a library's releases share the `real` one's catalogue, examples and index."""

    def __init__(self, real: KnowledgeBase, release: InventedRelease, scope: str) -> None:
        self._real, self._scope, self._plugins = real, scope, real._plugins
        self._build, self._embedder = real._build, real._embedder
        self.documentation = InventedDocumentation(real._extractor, release)

    @property
    def digest(self) -> str:
        return digest(self._real.digest, self._scope, self.documentation.release.digest)

    def bundle(self, api: str, task: Task | None = None) -> Bundle | None:
        return self.documentation.bundle(api, task) if self._real._is_ours(api) else None

    def summary(self, api: str) -> str:
        found = self.documentation.find(api)
        return invented_outline(outline(found), self.documentation.changes).summary if found else ""

    def canonical(self, api: str) -> str:
        found = self.documentation.find(api)
        return self.documentation.changes.new_path(found.path) if found else api

    def among(self, apis: Iterable[str]) -> frozenset[str]:
        """A real path stands for its API under any name, so one list serves every release."""
        changes = self.documentation.changes
        return frozenset(map(changes.new_path, self._real.among(changes.real_path(api) or api for api in apis)))

    def contents(self) -> tuple[list[Entry], dict[str, Change]]:
        entries, changes = list(map(self.documentation.entry, _entries(self._real))), self.documentation.novelties()
        return [entry for entry in entries if self._scope != "novel" or entry.api in changes], changes

    def revised_index(self) -> Retriever | None:
        """A built-in retriever rescores only the changed entries. A user's own is built anew for each release."""
        if self._scope == "novel" or self._plugins[0] not in list(_BUILT_IN):
            return _index([self])
        shared = _retriever((self._real,))
        assert isinstance(shared, Hybrid | Dense | Lexical)
        entries, changes = self.contents()
        rows = [row for row, real in enumerate(_entries(self._real)) if entries[row] is not real]
        return shared.revised(entries, rows, changes) if isinstance(shared, Hybrid) else shared.revised(entries, rows)


def search_together(bases: Sequence[KnowledgeBase], query: str, k: int) -> list[Hit]:
    """Search one index of all `bases`, with the first one's retriever. Scores of separate indexes don't compare."""
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
    query = clean(query[:_LONGEST_QUERY]).strip()
    retriever = _retriever(tuple(bases)) if query else None
    hits = retriever.search(query, k) if retriever is not None else []
    try:
        return [Hit(hit.api, float(hit.score)) for hit in hits][:k]
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"A retriever's search must return a list of Hit(api, score): {error}") from error


def _retriever(bases: tuple[KnowledgeBase, ...]) -> Retriever | None:
    if len(bases) == 1 and isinstance(bases[0], InventedKnowledgeBase):
        return _revised_index(bases[0])
    return _RETRIEVERS.get(bases, lambda: _index(bases))


# A suite can have thousands of invented releases, so only the latest few are kept.
_revised_index = lru_cache(maxsize=8)(InventedKnowledgeBase.revised_index)


def _entries(base: KnowledgeBase) -> list[Entry]:
    return _ENTRIES.get(base, lambda: base.contents()[0])


def _real_name(suite: Suite, environment: str) -> str:
    return suite.environments[environment].invented_from or environment


def _index(bases: Sequence[KnowledgeBase]) -> Retriever | None:
    contents = [base.contents() for base in bases]
    entries = {entry.api: entry for found, _ in contents for entry in found}
    changes = {path: change for _, found in contents for path, change in found.items()}
    if not entries:
        return None
    retriever = bases[0]._build([entries[path] for path in sorted(entries)], bases[0]._embedder, changes)
    if not callable(getattr(retriever, "search", None)):
        raise InputError(f"A retriever needs a method search(query, k), which {type(retriever).__name__} lacks.")
    return retriever


def knowledge_base(
    suite: Suite,
    environment: str,
    sandbox: Sandbox,
    scope: str = "library",
    retriever: str | RetrieverFactory | None = None,
    embedder: str | Embedder | None = None,
) -> KnowledgeBase:
    """The knowledge base of one of a suite's environments. It is cheap, shared, and safe across threads and forks.

    Args:
        scope: `library` searches every public API, and `novel` those added or changed since the baseline.
        retriever: `hybrid`, `dense`, `bm25`, `chunks`, or what builds one from bundles: a callable,
            `file.py:name` or `module:name`.
        embedder: A sentence-transformers model, or a function from texts to vectors, given in the same three ways.
    """
    if environment not in suite.environments:
        raise unknown("environment", environment, suite.environments)
    if scope not in SCOPES:
        raise unknown("scope", scope, SCOPES)
    # The limits on answers must not decide which examples exist. The disk limit is kept, so that servers are shared.
    sandbox = replace(sandbox, limits=Limits(disk=sandbox.limits.disk))
    settings = (suite, environment, sandbox, scope, retriever or "hybrid", embedder or DEFAULT_MODEL)
    release = suite.spec(environment).invented
    if release is None:
        return _BASES.get(settings, lambda: KnowledgeBase(*settings))
    shared = ("real", suite, _real_name(suite, environment), sandbox, *settings[4:])
    real = _BASES.get(shared, lambda: KnowledgeBase(suite, environment, sandbox, "library", *settings[4:]))
    return _BASES.get(settings, lambda: InventedKnowledgeBase(real, release, scope))


def _builder(retriever: str | RetrieverFactory) -> _Builder:
    if isinstance(retriever, str) and retriever in _BUILT_IN:
        return _BUILT_IN[retriever]
    factory: RetrieverFactory = retriever if callable(retriever) else load_callable(retriever, "retriever", _BUILT_IN)
    return lambda entries, *_: factory(list(entries))


def _identity(plugin: object) -> str:
    if not isinstance(plugin, str):
        return f"{plugin.__module__}:{getattr(plugin, '__qualname__', type(plugin).__qualname__)}"
    file = source_file(plugin)
    return f"{source_digest(file)}:{plugin.rpartition(':')[2]}" if file else plugin
