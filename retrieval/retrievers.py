"""Rank bundles for a query: by meaning, by words, or by both."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import Stemmer

from apigym.retrieval.embedding import Embedder, embed, embed_cached
from apigym.tasks import Bundle

_DEPTH = 100
_CHUNK, _OVERLAP = 512, 64
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


@dataclass(frozen=True)
class Hit:
    """An API that a search found. A higher score is a better match."""

    api: str
    score: float


class Retriever(Protocol):
    """What a search needs. It is built by calling it, or a function, with a list of bundles that have S and M."""

    def search(self, query: str, k: int) -> list[Hit]:
        """At most `k` hits, best first."""


class Dense:
    """Exact cosine similarity, in a FAISS index, between the query and each API's name and summary."""

    def __init__(self, bundles: Sequence[Bundle], embedder: Embedder) -> None:
        import faiss

        passages = [(bundle.api, text) for bundle in bundles for text in self.passages(bundle)]
        self._apis, self._embedder = [api for api, _ in passages], embedder
        self._spare_rows = len(passages) - len(bundles)
        vectors = embed_cached(embedder, [text for _, text in passages])
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def passages(self, bundle: Bundle) -> list[str]:
        """The texts that stand for an API. It is ranked by the best of them."""
        return [f"{' '.join(_WORD.findall(_short_path(bundle)))}: {bundle.summary[:300]}"]

    def search(self, query: str, k: int) -> list[Hit]:
        import faiss

        vector = embed(self._embedder, [query])
        # One query needs no threads, and FAISS's would hang after a fork or clash with torch's.
        threads = faiss.omp_get_max_threads()
        faiss.omp_set_num_threads(1)
        try:
            scores, rows = self._index.search(vector, min(k + self._spare_rows, len(self._apis)))
        finally:
            faiss.omp_set_num_threads(threads)
        best: dict[str, float] = {}
        for score, row in zip(scores[0], rows[0], strict=True):
            if row >= 0:
                best.setdefault(self._apis[row], float(score))
        return [Hit(api, score) for api, score in best.items()][:k]


class Chunks(Dense):
    """NovelAPIBench's recipe, as a baseline: an API's whole text, in chunks of 512 words that overlap by 64."""

    def passages(self, bundle: Bundle) -> list[str]:
        surface = bundle.surface
        parameters = " ".join(f"{each.name}: {each.description}" for each in surface.parameters)
        words = f"{bundle.api}{surface.signature} {bundle.mechanism} {parameters} {surface.returns}".split()
        starts = range(0, max(1, len(words) - _OVERLAP), _CHUNK - _OVERLAP)
        return [" ".join(words[start : start + _CHUNK]) for start in starts]


class Lexical:
    """BM25 over each API's names, prose and parameters."""

    def __init__(self, bundles: Sequence[Bundle]) -> None:
        import bm25s

        # bm25s turns its own logger up to DEBUG.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._apis = [bundle.api for bundle in bundles]
        self._stopwords = set(bm25s.stopwords.STOPWORDS_EN_PLUS)
        self._index = bm25s.BM25()
        self._index.index([self._terms(_text(bundle)) or ["_"] for bundle in bundles], show_progress=False)

    def search(self, query: str, k: int) -> list[Hit]:
        terms = list(dict.fromkeys(self._terms(query)))
        scores = self._index.get_scores(terms) if terms else np.zeros(0)
        return [
            Hit(self._apis[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:k] if scores[row]
        ]

    def _terms(self, text: str) -> list[str]:
        words = [word for word in map(str.lower, _WORD.findall(text)) if word not in self._stopwords]
        # A stemmer can't be shared between threads, and is cheap to make.
        stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
        return stems


class Hybrid:
    """The default: `Dense` and `Lexical`, fused. A query that is an API's name finds that API first."""

    def __init__(self, bundles: Sequence[Bundle], embedder: Embedder) -> None:
        self._retrievers: list[Retriever] = [Dense(bundles, embedder), Lexical(bundles)]
        self._by_name: dict[str, list[str]] = {}
        for bundle in bundles:
            for path in (bundle.api, *bundle.aliases):
                self._by_name.setdefault(path.rpartition(".")[2], []).append(bundle.api)

    def search(self, query: str, k: int) -> list[Hit]:
        scores: dict[str, float] = {}
        for retriever in self._retrievers:
            hits = retriever.search(query, max(k, _DEPTH))
            # The two score on different scales, so each is spread over 0 to 1.
            floor = hits[-1].score if len(hits) >= _DEPTH else min([0.0, *(hit.score for hit in hits)])
            for hit in hits:
                share = (hit.score - floor) / ((hits[0].score - floor) or 1.0)
                scores[hit.api] = scores.get(hit.api, 0.0) + share / len(self._retrievers)
        if match := re.fullmatch(r"\W*((?:\w+\.)*)(\w+)\W*", query):
            for api in set(self._by_name.get(match[2], [])):
                below_root = match[1].partition(".")[2] + match[2]
                scores[api] = scores.get(api, 0.0) + (2.0 if api.partition(".")[2] == below_root else 1.0)
        ranked = sorted(scores, key=lambda api: (-scores[api], api))
        return [Hit(api, round(scores[api], 4)) for api in ranked[:k]]


def _short_path(bundle: Bundle) -> str:
    """The library's name is in every path, so it tells nothing."""
    return bundle.api.partition(".")[2]


def _text(bundle: Bundle) -> str:
    names = " ".join(sorted({path.rpartition(".")[2] for path in (bundle.api, *bundle.aliases)}))
    parameters = " ".join(f"{each.name} {each.description[:200]}" for each in bundle.surface.parameters)
    # Repeating a field gives it weight.
    heading = f"{_short_path(bundle)} {names} {bundle.summary[:300]} " * 2
    return f"{heading} {bundle.mechanism[:1000]} {parameters[:1500]} {bundle.surface.returns[:300]}"
