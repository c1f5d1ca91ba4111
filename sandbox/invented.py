"""An invented release as the sandbox needs it: changes that each job takes along, to put over the real library."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from apigym.errors import Fault

# With one of these, code can reach an API without writing its name.
_REFLECTIVE = frozenset(
    "__all__ __dict__ __doc__ __getattribute__ attrgetter dir eval exec getattr hasattr help importlib inspect "
    "methodcaller pydoc vars".split()
)
_STAR_IMPORT = re.compile(r"\bimport\s*\*")
_WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class InventedRelease:
    """A release's file, known by its digest. It is read when a job needs it, so that unused ones take no memory.

    Attributes:
        real_for_answer: The answer alone sees the real release. That is the invented one's baseline.
    """

    digest: str
    source: Path | bytes = field(compare=False, repr=False)
    real_for_answer: bool = False

    @classmethod
    def of(cls, source: Path | bytes) -> "InventedRelease":
        return cls(hashlib.sha256(_content(source)).hexdigest()[:24], source)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another machine may not have the file."""
        return InventedRelease, (self.digest, self.content(), self.real_for_answer)

    def content(self) -> bytes:
        content = _content(self.source)
        if InventedRelease.of(content).digest != self.digest:
            raise Fault(f"{self.source!s} has changed since its suite was loaded.")
        return content

    def added_to(self, job: dict[str, Any]) -> dict[str, Any]:
        """The job, with the changes that its code can reach. `documents` holds docstrings, as changes of their own."""
        library, changes, by_name = _index(self)
        text = "\n".join(_texts({**job, "documents": ()}))
        words = set(_WORD.findall(text))
        is_read = job["job"] == "console"
        reflective = is_read or not _REFLECTIVE.isdisjoint(words) or bool(_STAR_IMPORT.search(text))
        rows = range(len(changes)) if reflective else sorted({row for word in words for row in by_name.get(word, ())})
        chosen = {changes[row]["paths"][0]: {**changes[row], "shows_name": is_read} for row in rows}
        for document in job.get("documents", ()):
            chosen[document["paths"][0]] = {**document, **chosen.get(document["paths"][0], {})}
        release = {"library": library, "reflective": reflective, "real_for_answer": self.real_for_answer}
        return {**job, "documents": (), "release": {**release, "changes": list(chosen.values())}}


def _content(source: Path | bytes) -> bytes:
    try:
        return source if isinstance(source, bytes) else source.read_bytes()
    except OSError as error:
        raise Fault(f"Can't read the invented release {source!s}: {error.strerror}.") from None


@lru_cache(maxsize=8)
def _index(release: InventedRelease) -> tuple[str, list[dict[str, Any]], dict[str, list[int]]]:
    stored = json.loads(release.content())
    by_name: dict[str, list[int]] = {}
    for row, change in enumerate(stored["changes"]):
        for path in (*change["paths"], *change["new_paths"], *change.get("hidden", ())):
            by_name.setdefault(path.rpartition(".")[2], []).append(row)
    return stored["library"].partition(".")[0], stored["changes"], by_name


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
