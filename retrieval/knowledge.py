"""The knowledge base of one environment: its bundles, and the search over them."""

import logging
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import ApigymError, InputError, unknown
from apigym.retrieval.choices import INDEXES, WRAPPERS, RetrieverFactory, builder, identity
from apigym.retrieval.corpus import LIBRARY, Corpus, Extras
from apigym.retrieval.embedding import Embedder, load_embedder
from apigym.retrieval.entries import STALE, Entry, Hit, Passage, Retriever
from apigym.retrieval.hybrid import Hybrid
from apigym.retrieval.invented import InventedDocumentation
from apigym.retrieval.once import Once
from apigym.retrieval.quick_embedder import DEFAULT_MODEL
from apigym.retrieval.retrievers import Dense, Lexical
from apigym.sandbox import Limits, Sandbox
from apigym.sandbox.invented import InventedRelease
from apigym.tasks import Bundle, Change, Suite, Task
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.index import summaries
from apigym.tasks.invented.documentation import invented_outline
from apigym.tasks.releases.changes import compare
from apigym.tasks.releases.release import Release
from apigym.tasks.suite import knowledge_of
from apigym.text import clean

SCOPES = ("library", "novel")

_log = logging.getLogger(__name__)
_LONGEST_QUERY, _SUMMARY_CHARACTERS = 4000, 200
_BASES: Once["KnowledgeBase"] = Once()
_EXTRACTORS: Once[Extractor] = Once()
_ENTRIES: Once[list[Entry]] = Once()
_RETRIEVERS: Once[Retriever | None] = Once()


class _Settings(NamedTuple):
    scope: str
    retriever: str | RetrieverFactory
    embedder: str | Embedder
    corpus: Corpus
    written: bool


class _Outlines(BaseModel):
    bundles: list[Bundle]


class KnowledgeBase:
    """Get one from `knowledge_base`. Nothing is installed, surveyed or indexed until it is needed.

    Attributes:
        extras: What the corpus holds besides the installed library.
    """

    def __init__(self, suite: Suite, environment: str, sandbox: Sandbox, settings: _Settings) -> None:
        self._suite, self._environment, self.settings = suite, environment, settings
        place = suite.environments[environment]
        self._release = Release(place.library, suite.spec(environment).real, sandbox)
        packages = [place.library.partition(".")[0]]
        self._extractor = _EXTRACTORS.get(
            (suite, self._release, settings.written),
            lambda: Extractor(self._release, knowledge_of(suite, packages), gaps_only=not settings.written),
        )
        alike = {name for name in suite.environments if _real_name(suite, name) == _real_name(suite, environment)}
        self._targets = {
            path
            for task in summaries(suite.tasks)
            if task.environment in alike
            for path in ([task.real_api] if task.real_api else task.targets)
        }
        self._has_baseline = bool(place.baseline) and not place.invented_from
        self._build = builder(settings.retriever, load_embedder(settings.embedder))
        self._lacks_baseline = False
        if settings.corpus.baseline and not (place.baseline or place.invented_from):
            raise InputError(f"The corpus `baseline` needs a baseline, which the environment {environment!r} lacks.")
        self.extras = Extras(settings.corpus, Extractor(self._old_release) if settings.corpus.baseline else None)

    @property
    def digest(self) -> str:
        """Changes whenever a bundle or a search result may. Only a search shows that the baseline won't install."""
        baseline = None if self._lacks_baseline else self._suite.environments[self._environment].baseline
        plugins = [identity(each) for each in (self.settings.retriever, self.settings.embedder)]
        parts = self._extractor.digest, self.extras.digest, self.settings.scope, baseline, plugins
        return digest(*parts, code_digest(__name__))

    def search(self, query: str, k: int = 5) -> list[Hit]:
        """The `k` best matches of `query`. The first search builds the index, or loads it from the cache."""
        return search_together([self], query, k)

    def bundle(self, api: str, task: Task | None = None) -> Bundle | None:
        """The bundle at a path, alias or id, or None. With `task`, the examples that it was mined from are left out."""
        if found := self.extras.bundle(api, task):
            return found
        if not self._is_ours(api) and not (task and api in task.targets):
            return None
        return self._extractor.bundle(api, task.mined_from if task else ())

    def described(self, api: str) -> Bundle | None:
        """All of a bundle that a list of results shows with its path. It runs no examples."""
        return self.extras.entries.get(api) or (self._extractor.described(api) if self._is_ours(api) else None)

    def outline(self, api: str) -> Bundle | None:
        """S and M of an indexed API. Unlike `bundle`, it runs no examples."""
        found = self._extractor.catalogue.get(api)
        return outline(found) if found else None

    def summary(self, api: str) -> str:
        """The opening of an entry's text."""
        found = self.extras.entries.get(api) or self.outline(api)
        if isinstance(found, Passage):
            return textwrap.shorten(found.doc, _SUMMARY_CHARACTERS, placeholder=" ...")
        return found.summary if found else ""

    def is_current(self, stale: str) -> bool:
        """Whether the baseline's entry with this id says what the installed library's does."""
        old, new = self.extras.entries.get(stale), self.outline(stale.removeprefix(STALE))
        return bool(
            old and new and (STALE + new.api, new.surface, new.mechanism) == (stale, old.surface, old.mechanism)
        )

    def words_of_change(self, api: str) -> list[str]:
        """A page tells of an invented change to an API's calls only if it has a word that begins with one of these."""
        return []

    def canonical(self, api: str) -> str:
        """The path that an API's bundle and hits go by."""
        found = self._extractor.find(api)
        return found.path if found else api

    def among(self, apis: Iterable[str]) -> frozenset[str]:
        """The canonical paths of those of `apis` that are this library's."""
        return frozenset(self.canonical(api) for api in apis if self._is_ours(api))

    def _is_ours(self, api: str) -> bool:
        return api.partition(".")[0] == self._release.library.partition(".")[0] or api in self._targets

    @property
    def _old_release(self) -> Release:
        """The baseline of an invented release is the real one."""
        return replace(self._release, spec=self._suite.spec(self._environment, baseline=True).real)

    @cached_property
    def changes(self) -> dict[str, Change]:
        """The novel APIs by path. Empty with no baseline."""
        if not self._has_baseline:
            return {}
        try:
            return {change.api: change for change in compare(self._old_release, self._release).novel}
        except ApigymError as error:
            if self.settings.scope == "novel":
                raise
            self._lacks_baseline = True
            _log.warning("Search can't favour the new APIs of %s without its baseline. %s", self._environment, error)
            return {}

    @property
    def entries(self) -> list[Entry]:
        """What is indexed. Prose written for the suite only fills gaps, since it would make the targets stand out."""
        return _ENTRIES.get(self, lambda: [*self._own_entries(), *self.extras.entries.values()])

    def _own_entries(self) -> list[Entry]:
        if not self.settings.corpus.library:
            return []
        apis = {api.path: api for api in self._extractor.catalogue.public}
        if self.settings.scope == "novel" and self._has_baseline:
            apis = {path: apis[path] for path in self.changes}
        # Discovery may skip a target, as it does one with no docstring, and no search could then find it.
        apis |= {api.path: api for api in map(self._extractor.find, self._targets) if api}
        # A build stores in the suite what the documentation's pages say of an API that has no docstring.
        written = knowledge_of(self._suite, {path.partition(".")[0] for path in apis})
        paged = {entry.api: entry.mechanism.strip() for entry in written}
        told = [
            api if api.doc else api.model_copy(update={"doc": paged.get(path, "")})
            for path, api in sorted(apis.items())
        ]
        key = digest(self._extractor.digest, [api.path for api in told], paged, code_digest(__name__))
        outlines = cached("outlines", key, _Outlines, lambda: _Outlines(bundles=[*map(outline, told)])).bundles
        return [
            Entry(**dict(bundle), doc=api.doc, code_words=api.code_words, change=self.changes.get(api.path))
            for api, bundle in zip(told, outlines, strict=True)
        ]


class InventedKnowledgeBase(KnowledgeBase):
    """That of an invented release. All of a library's releases share the `real` one's catalogue, examples and index."""

    def __init__(self, real: KnowledgeBase, release: InventedRelease, settings: _Settings) -> None:
        self._real, self.settings, self._build, self.extras = real, settings, real._build, real.extras
        self.documentation = InventedDocumentation(real._extractor, release)

    @property
    def digest(self) -> str:
        return digest(self._real.digest, self.settings.scope, self.documentation.release.digest)

    def bundle(self, api: str, task: Task | None = None) -> Bundle | None:
        found = self.extras.bundle(api, task)
        return found or (self.documentation.bundle(api, task) if self._real._is_ours(api) else None)

    def described(self, api: str) -> Bundle | None:
        return self.extras.entries.get(api) or (self.documentation.described(api) if self._real._is_ours(api) else None)

    def outline(self, api: str) -> Bundle | None:
        found = self.documentation.find(api)
        return invented_outline(outline(found), self.documentation.changes) if found else None

    def words_of_change(self, api: str) -> list[str]:
        found = self.documentation.find(api)
        if not (change := self.documentation.changes.at(found.path if found else None)):
            return []
        new = [word for each in change.parameters for word in ([each.name] if each.real else each.options.values())]
        altered = [each.name for each in change.parameters if each.real_default or each.inverted]
        return new or altered + (["revers", "opposite"] if change.reverses else [])

    def canonical(self, api: str) -> str:
        found = self.documentation.find(api)
        return self.documentation.changes.new_path(found.path) if found else api

    def among(self, apis: Iterable[str]) -> frozenset[str]:
        """A real path stands for its API under any name, so one list serves every release."""
        changes = self.documentation.changes
        return frozenset(map(changes.new_path, self._real.among(changes.real_path(api) or api for api in apis)))

    @property
    def changes(self) -> dict[str, Change]:
        return self.documentation.novelties()

    @property
    def entries(self) -> list[Entry]:
        return _invented_entries(self)

    def _list_entries(self) -> list[Entry]:
        changes, extras, entries = self.changes, self.extras.entries, []
        for real in self._real.entries:
            entry = real if real.api in extras else self.documentation.entry(real)
            if entry.api in changes:
                entries.append(entry.model_copy(update={"change": changes[entry.api]}))
            elif self.settings.scope != "novel" or entry.api in extras:
                entries.append(entry)
        return entries

    def _revised_index(self) -> Retriever | None:
        """A built-in retriever rescores only the changed entries. A user's own is built anew for each release."""
        if self.settings.scope == "novel" or self.settings.retriever not in [*INDEXES, *WRAPPERS]:
            return _index([self])
        shared, entries = _retriever((self._real,)), self.entries
        assert isinstance(shared, Hybrid | Dense | Lexical)
        return shared.revised(entries, [row for row, real in enumerate(self._real.entries) if entries[row] is not real])


# A suite can have thousands of invented releases, so only the latest few are kept.
_invented_entries = lru_cache(maxsize=8)(InventedKnowledgeBase._list_entries)
_invented_index = lru_cache(maxsize=8)(InventedKnowledgeBase._revised_index)


def search_together(bases: Sequence[KnowledgeBase], query: str, k: int) -> list[Hit]:
    """Search one index of all `bases`, with the first one's retriever. Scores of separate indexes don't compare."""
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
    query, settings = clean(query[:_LONGEST_QUERY]).strip(), bases[0].settings
    if not query or (retriever := _retriever(tuple(bases))) is None:
        return []
    if isinstance(settings.retriever, str) and settings.retriever in WRAPPERS:
        retriever = WRAPPERS[settings.retriever](retriever)
    # What hasn't changed since the baseline would otherwise take two places.
    has_doubles = settings.corpus.library and settings.corpus.baseline and settings.scope == "library"
    found = retriever.search(query, 2 * k if has_doubles else k)
    try:
        hits = [_as_hit(each) for each in found]
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"A retriever's search must return a list of Hit(api, score): {error}") from error
    if has_doubles:
        first: dict[str, Hit] = {}
        for hit in (_as_current(each, bases) for each in hits):
            first.setdefault(hit.api, hit)
        hits = list(first.values())
    return [replace(hit, text=hit.text or _text(hit.api, bases)) for hit in hits[:k]]


def _as_hit(given: Hit) -> Hit:
    if not isinstance(given.api, str):
        raise TypeError(f"{given.api!r} is no path")
    return Hit(given.api, float(given.score), getattr(given, "text", ""), tuple(getattr(given, "twins", ())))


def _as_current(hit: Hit, bases: Sequence[KnowledgeBase]) -> Hit:
    is_current = hit.api.startswith(STALE) and any(base.is_current(hit.api) for base in bases)
    return replace(hit, api=hit.api.removeprefix(STALE)) if is_current else hit


def _text(api: str, bases: Sequence[KnowledgeBase]) -> str:
    found = (base.extras.entries.get(api) or base.outline(api) for base in bases)
    return next((each.text if isinstance(each, Entry) else Entry(**dict(each)).text for each in found if each), "")


def _retriever(bases: tuple[KnowledgeBase, ...]) -> Retriever | None:
    if len(bases) == 1 and isinstance(bases[0], InventedKnowledgeBase):
        return _invented_index(bases[0])
    return _RETRIEVERS.get(bases, lambda: _index(bases))


def _real_name(suite: Suite, environment: str) -> str:
    return suite.environments[environment].invented_from or environment


def _index(bases: Sequence[KnowledgeBase]) -> Retriever | None:
    entries = {entry.api: entry for base in bases for entry in base.entries}
    return bases[0]._build(list(entries.values())) if entries else None


def knowledge_base(
    suite: Suite,
    environment: str,
    sandbox: Sandbox,
    scope: str = "library",
    retriever: str | RetrieverFactory | None = None,
    embedder: str | Embedder | None = None,
    corpus: str | Sequence[str] = LIBRARY,
    written: bool = True,
) -> KnowledgeBase:
    """The knowledge base of one of a suite's environments. It is cheap, shared, and safe across threads and forks.

    Args:
        scope: `library` searches every public API, and `novel` those added or changed since the baseline.
        retriever: A built-in's name, or what builds one from entries: a callable, `file.py:name` or `module:name`.
        embedder: A sentence-transformers model, or a function from texts to vectors, given in the same three ways.
        corpus: `library`, `baseline`, or a folder or file of pages. Several are searched together.
        written: Whether bundles hold all of the suite's written knowledge, or only what fills a gap.
    """
    if environment not in suite.environments:
        raise unknown("environment", environment, suite.environments)
    if scope not in SCOPES:
        raise unknown("scope", scope, SCOPES)
    # The limits on answers must not decide which examples exist. The disk limit is kept, so that servers are shared.
    sandbox = replace(sandbox, limits=Limits(disk=sandbox.limits.disk))
    covered = Corpus.of([corpus] if isinstance(corpus, str) else corpus)
    settings = _Settings(scope, retriever or "hybrid", embedder or DEFAULT_MODEL, covered, written)
    key, release = (suite, environment, sandbox, settings), suite.spec(environment).invented
    if release is None:
        return _BASES.get(key, lambda: KnowledgeBase(*key))
    whole = settings._replace(scope="library")
    shared = ("real", suite, _real_name(suite, environment), sandbox, whole)
    real = _BASES.get(shared, lambda: KnowledgeBase(suite, environment, sandbox, whole))
    return _BASES.get(key, lambda: InventedKnowledgeBase(real, release, settings))
