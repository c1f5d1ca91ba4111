"""The default retriever: a weighted sum of a few signals for each API."""

import copy
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from apigym.retrieval.embedding import IN_FORCE, Embedder, load_embedder
from apigym.retrieval.entries import STALE, Entry, Hit, Passage
from apigym.retrieval.retrievers import Dense, Lexical, Novelties, Scores, names
from apigym.retrieval.twins import twins_of

# Fitted to the tasks of `starter` and `core` outside its test split, as `benchmarks/recall.py --fit` does. Every target
# there is new, so `meaning` is kept higher than the fit, or it would hide the old APIs that an agent also needs.
WEIGHTS = {
    "meaning": 0.7,
    "meaning_of_novelty": 0.8,
    "words": 0.85,
    "named_owner": 0.35,
    "typical": -0.3,
    "depth": -0.95,
    "not_a_function": -0.65,
    "added": 3.0,
    "new_parameters": 1.7,
    "member_of_new_class": -0.8,
    "internal": -0.5,
}
_INTERNAL = re.compile(r"\.(internals?|impl|compat|backends?|utils?|helpers|testing|tests|externals?|vendor(ed)?)\.")
_IDENTIFIER = re.compile(r"\W*((?:\w+\.)*)(\w+)\W*")
# A query of at most so many words may name a parameter among others. A longer one is a task, with variables of its own.
_SHORT_QUERY = 12


class Hybrid:
    """The default retriever: `Dense` and `Lexical` fused, with a lean to what is new and near at hand.

    A name finds its API first, and then those that have a parameter of that name. Twins share one place.

    Args:
        embedder: By default, that of the `embedder` setting.
    """

    def __init__(self, entries: Sequence[Entry], embedder: str | Embedder | None = None) -> None:
        self._embedder = load_embedder(embedder or IN_FORCE.get())
        self._dense, self._lexical = Dense(entries, self._embedder), Lexical(entries)
        # An API that is like all the others is close to every query.
        self._typical = _standardised((self._dense.vectors * self._dense.vectors.mean(axis=0)).sum(axis=1))
        self._describe(entries)

    def revised(self, entries: Sequence[Entry], rows: Sequence[int]) -> Self:
        """A retriever of `entries`, which differ from this one's in `rows` alone. It shares this one's indexes."""
        other = copy.copy(self)
        other._dense, other._lexical = self._dense.revised(entries, rows), self._lexical.revised(entries, rows)
        other._describe(entries)
        return other

    def _describe(self, entries: Sequence[Entry]) -> None:
        self._entries, self._twins = entries, twins_of(entries)
        self._novel = [row for row, entry in enumerate(entries) if entry.change]
        self._novelties = Novelties([entries[row] for row in self._novel], self._embedder) if self._novel else None
        self._by_name = _rows_by_key(map(names, entries))
        self._by_owner = _rows_by_key(map(_owners, entries))
        self._by_parameter = _rows_by_key({each.name for each in entry.surface.parameters} for entry in entries)
        libraries = ["" if isinstance(each, Passage) else _path(each).partition(".")[0].lower() for each in entries]
        self._by_library = _rows_by_key({name} for name in libraries) if len(set(libraries) - {""}) > 1 else {}
        added = {entry.api for entry in entries if entry.change and entry.change.change == "added"}
        traits = [_traits(entry, added) for entry in entries]
        self._traits = {name: np.array([each[name] for each in traits], dtype=float) for name in traits[0]}
        self._traits["typical"] = self._typical

    def signals(self, query: str) -> dict[str, Scores]:
        """The values that `WEIGHTS` multiplies, one for each API."""
        vector, of_novelty = self._dense.vector(query), np.zeros(len(self._entries))
        if self._novelties:
            of_novelty[self._novel] = _standardised(self._novelties.nearness(vector))
        return {
            "meaning": _standardised(self._dense.nearness(vector)),
            "meaning_of_novelty": of_novelty,
            "words": _standardised(self._lexical.scores(query)),
            "named_owner": self._named(self._by_owner, query),
            **self._traits,
        }

    def search(self, query: str, k: int) -> list[Hit]:
        scores = self._named(self._by_library, query.lower())
        for name, values in self.signals(query).items():
            scores += WEIGHTS[name] * values
        scores += (np.ptp(scores) + 1) * self._exact_matches(query.partition("\n")[0])
        hits, shown = list[Hit](), set[int]()
        for row in np.argsort(-scores, kind="stable").tolist():
            if len(hits) == k:
                break
            if row not in shown:
                shown.update(group := self._twins.get(row, []))
                entry, twins = self._entries[row], tuple(self._entries[each].api for each in group if each != row)
                hits.append(Hit(entry.api, round(float(scores[row]), 4), entry.text, twins))
        return hits

    def _exact_matches(self, line: str) -> Scores:
        """The tier of each API, where the query is a name or spells out a parameter's. Scores order a tier."""
        tiers, match, words = np.zeros(len(self._entries)), _IDENTIFIER.fullmatch(line), re.findall(r"\w+", line)
        spelt = [word for word in words if "_" in word.strip("_") and word not in self._by_name]
        for name in [match[2]] if match else spelt if len(words) <= _SHORT_QUERY else []:
            for row in self._by_parameter.get(name, []):
                change = self._entries[row].change
                tiers[row] = max(tiers[row], 2 if change and name in change.parameters else 1)
        if match:
            # The path may start with an alias of the library, as in np.linalg.norm.
            below_root = match[1].partition(".")[2] + match[2]
            for row in self._by_name.get(match[2], []):
                path = _path(self._entries[row])
                is_exact = path.partition(".")[2] in (below_root, match[1] + match[2])
                tiers[row] = 3 + [is_exact, path.endswith(f".{match[1]}{match[2]}")].count(True)
        return tiers

    def _named(self, groups: Mapping[str, list[int]], query: str) -> Scores:
        """For the APIs of each group that the query names, how far that narrows the search."""
        scores = np.zeros(len(self._entries))
        for rows in filter(None, map(groups.get, set(re.findall(r"\w+", query)))):
            scores[rows] = np.maximum(scores[rows], math.log(len(scores) / len(rows)))
        return scores


def _traits(entry: Entry, added: set[str]) -> dict[str, float]:
    """What makes an API a likelier answer, whatever the query."""
    # An invented change has no details, and may touch no parameter.
    is_member, change = entry.kind in ("method", "property"), entry.change
    modules = min(path.count(".") for path in (entry.api, *entry.aliases)) - (1 if is_member else 0)
    return {
        "depth": 0 if isinstance(entry, Passage) else math.log(max(1, modules)),
        "not_a_function": entry.kind in ("class", "property"),
        "added": entry.api in added,
        "new_parameters": bool(change and change.change == "modified" and (change.parameters or not change.details)),
        # One new class brings many members, few of which are the point of it.
        "member_of_new_class": entry.api.rpartition(".")[0] in added,
        "internal": not isinstance(entry, Passage) and all(map(_INTERNAL.search, (entry.api, *entry.aliases))),
    }


def _path(entry: Entry) -> str:
    return entry.api.removeprefix(STALE)


def _owners(entry: Entry) -> set[str]:
    """The names of the classes and submodules that hold an API."""
    paths = () if isinstance(entry, Passage) else (entry.api, *entry.aliases)
    return {path.split(".")[-2] for path in paths if path.count(".") > 1}


def _rows_by_key(keys: Iterable[set[str]]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, of_row in enumerate(keys):
        for key in of_row:
            rows[key].append(row)
    return dict(rows)


def _standardised(scores: NDArray[np.floating[Any]]) -> Scores:
    """In standard deviations from the mean, so that the weights suit any embedder and any length of query."""
    return np.asarray((scores - scores.mean()) / max(float(scores.std()), 1e-6), dtype=np.float64)
