"""The default retriever: a weighted sum of a few signals for each API."""

import copy
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apigym.retrieval.embedding import Embedder
from apigym.retrieval.retrievers import Dense, Entry, Hit, Lexical, Scores, names, top_hits
from apigym.tasks import Change

# Fitted to the train and memory splits of `core`, as `benchmarks/recall.py --fit` does, but for the two of novelty.
# Every target there is new, so a fit would hide the old APIs that an agent also needs.
WEIGHTS = {
    "meaning": 1.0,
    "words": 0.85,
    "named_owner": 0.45,
    "typical": -0.45,
    "depth": -0.9,
    "not_a_function": -0.9,
    "added": 3.0,
    "new_parameters": 1.5,
    "member_of_new_class": -1.0,
}


class Hybrid:
    """`Dense` and `Lexical` fused, with a lean to what is new and near at hand. A name finds its API first.

    Args:
        changes: What happened since the baseline, by path.
    """

    def __init__(self, entries: Sequence[Entry], embedder: Embedder, changes: Mapping[str, Change]) -> None:
        self._dense, self._lexical = Dense(entries, embedder), Lexical(entries)
        # An API that is like all the others is close to every query.
        self._typical = _standardised((self._dense.vectors * self._dense.vectors.mean(axis=0)).sum(axis=1))
        self._describe(entries, changes)

    def revised(self, entries: Sequence[Entry], rows: Sequence[int], changes: Mapping[str, Change]) -> "Hybrid":
        """A retriever of `entries`, which differ from this one's in `rows` alone. It shares this one's indexes."""
        other = copy.copy(self)
        other._dense, other._lexical = self._dense.revised(entries, rows), self._lexical.revised(entries, rows)
        other._describe(entries, changes)
        return other

    def _describe(self, entries: Sequence[Entry], changes: Mapping[str, Change]) -> None:
        self._apis = [entry.api for entry in entries]
        self._by_name = _rows_by_key(map(names, entries))
        self._by_owner = _rows_by_key(map(_owners, entries))
        self._by_library = _rows_by_key({api.partition(".")[0].lower()} for api in self._apis)
        traits = [_traits(entry, changes) for entry in entries]
        self._traits = {name: np.array([each[name] for each in traits], dtype=float) for name in traits[0]}
        self._traits["typical"] = self._typical

    def signals(self, query: str) -> dict[str, Scores]:
        """The values that `WEIGHTS` multiplies, one for each API."""
        return {
            "meaning": _standardised(self._dense.scores(query)),
            "words": _standardised(self._lexical.scores(query)),
            "named_owner": self._named(self._by_owner, query),
            **self._traits,
        }

    def search(self, query: str, k: int) -> list[Hit]:
        # Naming a library counts only where the index holds several.
        scores = self._named(self._by_library, query.lower())
        for name, values in self.signals(query).items():
            scores += WEIGHTS[name] * values
        if match := re.fullmatch(r"\W*((?:\w+\.)*)(\w+)\W*", query.partition("\n")[0]):
            # The path may start with an alias of the library, as in np.linalg.norm.
            below_root, lead = match[1].partition(".")[2] + match[2], np.ptp(scores) + 1
            for row in self._by_name.get(match[2], []):
                is_exact = self._apis[row].partition(".")[2] in (below_root, match[1] + match[2])
                is_suffix = self._apis[row].endswith(f".{match[1]}{match[2]}")
                scores[row] += lead * (1 + [is_exact, is_suffix].count(True))
        return top_hits(self._apis, scores, k)

    def _named(self, groups: Mapping[str, list[int]], query: str) -> Scores:
        """For the APIs of each group that the query names, how far that narrows the search."""
        scores = np.zeros(len(self._apis))
        for rows in filter(None, map(groups.get, set(re.findall(r"\w+", query)))):
            scores[rows] = np.maximum(scores[rows], math.log(len(scores) / len(rows)))
        return scores


def _traits(entry: Entry, changes: Mapping[str, Change]) -> dict[str, float]:
    """What makes an API a likelier answer, whatever the query."""
    is_member = entry.kind in ("method", "property")
    change, of_owner = changes.get(entry.api), changes.get(entry.api.rpartition(".")[0])
    modules = min(path.count(".") for path in (entry.api, *entry.aliases)) - (1 if is_member else 0)
    return {
        "depth": math.log(max(1, modules)),
        "not_a_function": entry.kind in ("class", "property"),
        "added": change is not None and change.change == "added",
        "new_parameters": change is not None and bool(change.parameters),
        # One new class brings many members, few of which are the point of it.
        "member_of_new_class": of_owner is not None and of_owner.change == "added",
    }


def _owners(entry: Entry) -> set[str]:
    """The names of the classes and submodules that hold an API."""
    return {path.split(".")[-2] for path in (entry.api, *entry.aliases) if path.count(".") > 1}


def _rows_by_key(keys: Iterable[set[str]]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, of_row in enumerate(keys):
        for key in of_row:
            rows[key].append(row)
    return dict(rows)


def _standardised(scores: NDArray[np.floating[Any]]) -> Scores:
    """In standard deviations from the mean, so that the weights suit any embedder and any length of query."""
    return np.asarray((scores - scores.mean()) / max(float(scores.std()), 1e-6), dtype=np.float64)
