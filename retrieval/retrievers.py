"""Rank bundles for a query: by meaning, or by words."""

import copy
import logging
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Self

import numpy as np
import Stemmer
from numpy.typing import NDArray
from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.retrieval.embedding import Embedder, embed_cached, embed_query
from apigym.retrieval.entries import Entry, Hit, Passage

Scores = NDArray[np.float64]

_SUMMARY_WORDS, _QUESTION_WORDS, _PASSAGE_WORDS = 30, 45, 150
_NOVELTY_CHARACTERS = 500
_CHUNK, _OVERLAP = 512, 64
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_NUMBERED = re.compile(r"\b[A-Za-z]+\d[A-Za-z\d]*")
_CODE = re.compile(r"^(?:```|>>> |import \w|from [\w.]+ import |(?:def|class) \w+[(:]|\w+(?:, \w+)* = )", re.MULTILINE)


class Dense:
    """Exact cosine similarity, in a FAISS index, between the query's prose and each API's name and summary."""

    def __init__(self, entries: Sequence[Entry], embedder: Embedder) -> None:
        import faiss

        passages = [(row, text) for row, entry in enumerate(entries) for text in self.passages(entry)]
        self._entries, self._embedder = entries, embedder
        self._rows = np.array([row for row, _ in passages])
        # Vectors are cached by library, so that a search of several reuses those of each.
        libraries = groupby(passages, lambda passage: _source(entries[passage[0]]))
        self.vectors = np.vstack([embed_cached(embedder, [text for _, text in group]) for _, group in libraries])
        self._index = faiss.IndexFlatIP(self.vectors.shape[1])
        self._index.add(self.vectors)
        self._revision: tuple[Sequence[int], Dense] | None = None

    def revised(self, entries: Sequence[Entry], rows: Sequence[int]) -> Self:
        """A retriever of `entries`, which differ from this one's in `rows` alone. It shares this one's index."""
        other = copy.copy(self)
        other._entries = entries
        other._revision = (rows, type(self)([entries[row] for row in rows], self._embedder)) if rows else None
        return other

    def passages(self, entry: Entry) -> list[str]:
        """The texts that stand for an API. It is ranked by the best of them."""
        return [
            f"{entry.title}: {_opening(entry.doc, _PASSAGE_WORDS)}" if isinstance(entry, Passage) else _heading(entry)
        ]

    def question(self, query: str) -> str:
        """What is embedded of a query. Code would drown its meaning, and time grows with length."""
        return _opening(_CODE.split(query, maxsplit=1)[0].strip() or query, _QUESTION_WORDS)

    def scores(self, query: str) -> Scores:
        """One for each entry, in their order."""
        return self.nearness(self.vector(query))

    def vector(self, query: str) -> NDArray[np.float32]:
        return embed_query(self._embedder, self.question(query))

    def nearness(self, vector: NDArray[np.float32]) -> Scores:
        scores = self._similarities(vector)
        if self._revision:
            rows, revised = self._revision
            scores[rows] = revised._similarities(vector)
        return scores

    def _similarities(self, vector: NDArray[np.float32]) -> Scores:
        import faiss

        # One query needs no threads, and FAISS's would hang after a fork or clash with torch's.
        threads = faiss.omp_get_max_threads()
        faiss.omp_set_num_threads(1)
        try:
            similarities, passages = self._index.search(vector, len(self._rows))
        finally:
            faiss.omp_set_num_threads(threads)
        best = np.full(len(self._entries), -1.0)
        np.maximum.at(best, self._rows[passages[0]], similarities[0])
        return best

    def search(self, query: str, k: int) -> list[Hit]:
        return top_hits(self._entries, self.scores(query), k)


class Novelties(Dense):
    """Of APIs that are new or changed: what is new in each, at more length than all APIs could be embedded at."""

    def passages(self, entry: Entry) -> list[str]:
        new = entry.change.parameters if entry.change else ()
        told = [
            f"{each.name.replace('_', ' ')}: {each.description}"
            for each in entry.surface.parameters
            if each.name in new
        ]
        return [" ".join(told or [_heading(entry), entry.mechanism[len(entry.summary) :]])[:_NOVELTY_CHARACTERS]]


class Chunks(Dense):
    """NovelAPIBench's recipe, as a baseline: the whole query against chunks of 512 words that overlap by 64."""

    def passages(self, entry: Entry) -> list[str]:
        words = _full_text(entry).split()
        starts = range(0, max(1, len(words) - _OVERLAP), _CHUNK - _OVERLAP)
        return [" ".join(words[start : start + _CHUNK]) for start in starts]

    def question(self, query: str) -> str:
        return query


class _Terms(BaseModel):
    lines: list[str]


class Lexical:
    """BM25 over each API's names, signature and docstring."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        import bm25s

        # bm25s turns its own logger up to DEBUG.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._entries = entries
        self._stopwords = set(bm25s.stopwords.STOPWORDS_EN_PLUS)
        # Docstrings differ in length a hundredfold, so length counts for more than it usually does.
        self._index = bm25s.BM25(k1=2.0, b=0.9)
        whole = list(map(_indexed_text, entries))
        key = digest(whole, code_digest(__name__))
        found = cached("terms", key, _Terms, lambda: _Terms(lines=[" ".join(self._terms(each)) for each in whole]))
        texts = [line.split() or ["_"] for line in found.lines]
        self._index.index(texts, show_progress=False)
        self._usual_length = sum(map(len, texts)) / len(texts)
        self._holders = Counter(term for text in texts for term in set(text))
        self._revision: dict[int, Counter[str]] = {}

    def revised(self, entries: Sequence[Entry], rows: Sequence[int]) -> Self:
        """A retriever of `entries`, which differ from this one's in `rows` alone. It shares this one's index."""
        other = copy.copy(self)
        other._entries = entries
        other._revision = {row: Counter(self._terms(_indexed_text(entries[row]))) for row in rows}
        return other

    def scores(self, query: str) -> Scores:
        """One for each entry, in their order."""
        terms = list(dict.fromkeys(self._terms(query)))
        scores = np.asarray(self._index.get_scores(terms) if terms else np.zeros(len(self._entries)), dtype=float)
        for row, counts in self._revision.items():
            scores[row] = sum(self._weight(term, counts) for term in terms if term in counts)
        return scores

    def _weight(self, term: str, counts: Counter[str]) -> float:
        """What the index would have given a term of a revised entry."""
        holders = max(1, self._holders[term])
        rarity = math.log(1 + (len(self._entries) - holders + 0.5) / (holders + 0.5))
        length = 1 - self._index.b + self._index.b * counts.total() / self._usual_length
        return float(rarity * counts[term] / (counts[term] + self._index.k1 * length))

    def search(self, query: str, k: int) -> list[Hit]:
        return [hit for hit in top_hits(self._entries, self.scores(query), k) if hit.score]

    def _terms(self, text: str) -> list[str]:
        words = map(str.lower, _WORD.findall(text) + _NUMBERED.findall(text))
        kept = [word for word in words if len(word) > 1 and word not in self._stopwords]
        # A stemmer can't be shared between threads, and is cheap to make.
        stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(kept)
        return stems


def top_hits(entries: Sequence[Entry], scores: Scores, k: int) -> list[Hit]:
    rows = np.argsort(-scores, kind="stable")[:k]
    return [Hit(entries[row].api, round(float(scores[row]), 4), entries[row].text) for row in rows]


def names(entry: Entry) -> set[str]:
    """The last part of each of an API's paths."""
    return set() if isinstance(entry, Passage) else {path.rpartition(".")[2] for path in (entry.api, *entry.aliases)}


def _source(entry: Entry) -> str:
    return "pages" if isinstance(entry, Passage) else entry.api.partition(".")[0]


def _heading(entry: Entry) -> str:
    """The API's name and its class or module, as words, and its summary. The library's name would tell nothing."""
    if isinstance(entry, Passage):
        return entry.title
    words = _WORD.findall(" ".join(entry.api.split(".")[1:][-2:]))
    return f"{' '.join(words).lower()}: {_opening(entry.summary or entry.code_words.replace('_', ' '), _SUMMARY_WORDS)}"


def _indexed_text(entry: Entry) -> str:
    """Repeating the heading gives it weight."""
    return " ".join([*[_heading(entry)] * 2, *sorted(names(entry)), _full_text(entry)])


def _full_text(entry: Entry) -> str:
    # Some libraries describe parameters in their annotations.
    apart = [each.description for each in entry.surface.parameters if each.name not in entry.doc]
    return " ".join([entry.api + entry.surface.signature, entry.doc or entry.mechanism, entry.code_words, *apart])


def _opening(text: str, words: int) -> str:
    return " ".join(text.replace("`", "").split()[:words])
