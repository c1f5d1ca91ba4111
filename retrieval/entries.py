"""What a retriever is built from, and what it gives back."""

from dataclasses import dataclass
from typing import Protocol

from pydantic import Field

from apigym.tasks import Bundle, Change

# It opens the id of an API as the baseline documents it, which may stand beside the same path in the library.
STALE = "baseline:"


class Entry(Bundle):
    """What is indexed of an API: a bundle with S and M, the docstring that they were read from, and what is new."""

    doc: str = ""
    change: Change | None = None
    code_words: str = Field("", description="With no docstring, the names and texts in its code.")

    @property
    def text(self) -> str:
        """The entry in brief, as a hit carries it."""
        return f"{self.api.removeprefix(STALE)}{self.surface.signature}\n{self.summary}".strip()


class Passage(Entry):
    """A part of a page. Its `api` is an id such as `wiki/dates.md#2`, and its `doc` and `mechanism` are its text."""

    headings: tuple[str, ...] = Field((), description="The page's name, and the headings that its text is under.")
    title: str = ""

    @property
    def text(self) -> str:
        return self.doc

    @property
    def page(self) -> str:
        return self.api.rpartition("#")[0]


@dataclass(frozen=True)
class Hit:
    """An API or a passage that a search found. A higher score is a better match.

    Attributes:
        text: The passage, or the API's signature and summary. apigym fills it in if a retriever doesn't.
        twins: Other APIs that share this place, such as the same method of an async class.
    """

    api: str
    score: float
    text: str = ""
    twins: tuple[str, ...] = ()


class Retriever(Protocol):
    """What a search needs. It is built by calling it, or a function, with a list of entries."""

    def search(self, query: str, k: int) -> list[Hit]:
        """At most `k` hits, best first."""
