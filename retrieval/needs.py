"""Tell which of the APIs that a task needs a search result documents."""

import re
from collections.abc import Sequence

from apigym.retrieval.entries import STALE, Hit, Passage
from apigym.retrieval.knowledge import KnowledgeBase
from apigym.tasks import Task

_FEWEST_WORDS = 4


class Needs:
    """What must be looked up for a task, in order: its target, for which any twin will do, and each further hop."""

    def __init__(self, base: KnowledgeBase, task: Task) -> None:
        self._base, self._parameters = base, task.parameters
        groups = [task.targets, *([api] for api in task.lookups)] if task.api else []
        self.paths = [{*group, *map(base.canonical, group)} for group in groups]

    def met_by(self, name: str) -> set[int]:
        """The needs that the API or the passage with this id documents. A stale entry does only if it still holds."""
        if isinstance(passage := self._base.extras.entries.get(name), Passage):
            met = {place for place, paths in enumerate(self.paths) if any(self._tells(passage, api) for api in paths)}
            tells_parameters = all(re.search(rf"\b{each}\b", passage.doc) for each in self._parameters)
            return met if tells_parameters else met - {0}
        if name.startswith(STALE) and not self._base.is_current(name):
            return set()
        path = self._base.canonical(name.removeprefix(STALE))
        return {place for place, paths in enumerate(self.paths) if path in paths}

    def _tells(self, passage: Passage, api: str) -> bool:
        """A page that was written for the real release doesn't document an API that an invented one changed."""
        if not _documents(passage, api):
            return False
        words = self._base.words_of_change(api)
        return not words or any(re.search(rf"\b{re.escape(word)}", passage.doc, re.IGNORECASE) for word in words)

    def ranks(self, hits: Sequence[Hit]) -> list[int | None]:
        """For each need, the place from 1 of the first hit that meets it."""
        met = [set[int]().union(*map(self.met_by, (hit.api, *hit.twins))) for hit in hits]
        return [
            next((rank for rank, each in enumerate(met, 1) if need in each), None) for need in range(len(self.paths))
        ]


def rank_of_all(ranks: Sequence[int | None]) -> int | None:
    """The rank by which every need is met."""
    return None if None in ranks else max(filter(None, ranks), default=None)


def is_about(passage: Passage, api: str) -> bool:
    """Whether a passage so much as names an API, or is in a section or page that does."""
    return names(passage.doc, api, False) or _is_under(passage, api)


def _documents(passage: Passage, api: str) -> bool:
    """A name by itself, as in a list of contents, tells nothing of the API."""
    lines = (line for line in passage.doc.split("\n") if names(line, api, False))
    is_used = f"{api.rpartition('.')[2]}(" in passage.doc
    return is_used or _is_under(passage, api) or any(len(line.split()) >= _FEWEST_WORDS for line in lines)


def _is_under(passage: Passage, api: str) -> bool:
    paths = (re.sub(r"\(.*", "", heading).strip("`* ") for heading in passage.headings)
    return any(path.rpartition(".")[2] == api.rpartition(".")[2] for path in paths)


def names(text: str, api: str, is_its_own: bool) -> bool:
    """In the text of another API, a name that is a plain word counts only as code, and `str.lstrip` doesn't."""
    owner, name = map(re.escape, ["", *api.split(".")][-2:])
    is_word = name.isalpha() and name[1:].islower()
    as_code = rf"\b{name}\(|`{name}`|\b{owner}\.{name}\b"
    return bool(re.search(as_code if is_word and not is_its_own else rf"\b{name}\b", text))
