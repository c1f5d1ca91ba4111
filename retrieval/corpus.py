"""What is searched besides, or instead of, the installed library: the baseline's documentation, and a user's pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from apigym.cache import digest
from apigym.errors import InputError
from apigym.retrieval.entries import STALE, Entry, Passage
from apigym.retrieval.pages import Pages
from apigym.tasks import Bundle, Task
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.extraction import Extractor

LIBRARY, BASELINE = "library", "baseline"


@dataclass(frozen=True)
class Corpus:
    """What the `corpus` setting names."""

    library: bool
    baseline: bool
    pages: tuple[Pages, ...]

    @classmethod
    def of(cls, names: Sequence[str]) -> "Corpus":
        places = (name for name in dict.fromkeys(names) if name not in (LIBRARY, BASELINE))
        return cls(LIBRARY in names, BASELINE in names, tuple(map(Pages.at, places)))


class Extras:
    """The entries of a corpus that aren't the installed library's, by id. `old` reads the baseline, if it is wanted."""

    def __init__(self, corpus: Corpus, old: Extractor | None) -> None:
        self._corpus, self._old = corpus, old
        # A page that can't be read is refused now, and not at an agent's first search.
        self._passages = [each for pages in corpus.pages for each in pages.passages]

    @cached_property
    def entries(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for api in sorted(self._old.catalogue.public, key=lambda api: api.path) if self._old else ():
            entries[STALE + api.path] = Entry(**{**dict(outline(api)), "api": STALE + api.path}, doc=api.doc)
        for passage in self._passages:
            if entries.setdefault(passage.api, passage) != passage:
                raise InputError(f"Two corpora have a page {passage.page}. Give their folders different names.")
        return entries

    @cached_property
    def digest(self) -> str:
        texts = [(each.api, each.doc) for each in self._passages]
        return digest(self._corpus.library, self._old and self._old.digest, texts)

    def bundle(self, name: str, task: Task | None) -> Bundle | None:
        """The page with an id, or a path in the baseline."""
        if not name.startswith(STALE):
            return self.entries.get(name)
        found = self._old and self._old.bundle(name.removeprefix(STALE), task.mined_from if task else ())
        return found.model_copy(update={"api": STALE + found.api}) if found else None

    def onwards(self, name: str) -> list[Passage]:
        """A page's passages: all for its name or the end of its name, or from the one with an id on."""
        page = name.rpartition("#")[0] or name
        meant = next((each.page for each in self._passages if f"/{each.page}".endswith(f"/{page}")), None)
        passages = [each for each in self._passages if each.page == meant]
        return passages[
            next((place for place, each in enumerate(passages) if f"/{each.api}".endswith(f"/{name}")), 0) :
        ]
