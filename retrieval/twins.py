"""Find APIs that are one thing offered twice, such as a method and its async form."""

import re
from collections import defaultdict
from collections.abc import Sequence

from apigym.retrieval.entries import STALE, Entry, Passage

# More APIs than this that are alike follow an interface, as every estimator's `fit` does, and each needs its own place.
_MOST = 4
_ASYNC = re.compile(r"^async_|_async$|^Async")
_IDLE_WORDS = ("a", "an", "the", "async", "asynchronously", "synchronously", "series", "expression", "column")
_WORDS_COMPARED = 12


def twins_of(entries: Sequence[Entry]) -> dict[int, list[int]]:
    """For each row that has twins, the rows of its group."""
    groups = defaultdict(list)
    for row, entry in enumerate(entries):
        if not isinstance(entry, Passage) and not entry.api.startswith(STALE) and (key := _likeness(entry)):
            groups[key].append(row)
    return {row: rows for rows in groups.values() if 1 < len(rows) <= _MOST for row in rows}


def _likeness(entry: Entry) -> tuple[object, ...] | None:
    """Twins have one name, one list of parameters and one summary, but for the words that tell them apart."""
    *_, owner, name = ["", *entry.api.split(".")]
    words = [word for word in re.findall(r"\w+", entry.summary.lower()) if word not in (owner.lower(), *_IDLE_WORDS)]
    if not words:
        return None
    place = entry.api.partition(".")[0] if entry.kind in ("method", "property") else entry.api.rpartition(".")[0]
    # An async method may have an `a` before its name. Dropping it from both needs no telling which is which.
    stem = _ASYNC.sub("", name).lstrip("a")
    return place, entry.kind, stem, tuple(each.name for each in entry.surface.parameters), *words[:_WORDS_COMPARED]
