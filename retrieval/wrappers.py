"""Retrievers that wrap another: one that reorders its hits, and one that rewrites its queries."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from apigym.errors import InputError
from apigym.retrieval.embedding import cross_encoder
from apigym.retrieval.entries import Hit, Retriever
from apigym.templates import renderer

DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

Scorer = Callable[[str, list[str]], ArrayLike]

_render = renderer(__file__)
# The usual constant of reciprocal rank fusion.
_DAMPING = 60
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


class NoModel(InputError):
    """A retriever asked for the run's model, and there is none."""


@dataclass
class Account:
    """An episode's model, whose use is recorded where it is called, and what other models used in its searches."""

    model: Any = None
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


_ACCOUNT: ContextVar[Account | None] = ContextVar("account", default=None)


@contextmanager
def charging(account: Account) -> Iterator[None]:
    """Searches made meanwhile are for the episode that has this account."""
    token = _ACCOUNT.set(account)
    try:
        yield
    finally:
        _ACCOUNT.reset(token)


def ask_model(prompt: str, model: Any = None) -> str:
    """For a retriever: the reply of a LangChain chat model, by default the run's. Its use is charged to the episode."""
    account = _ACCOUNT.get() or Account()
    if model is None and account.model is None:
        raise NoModel("The retriever asks the run's model, which only `apigym run --model` has. Or give it its own.")
    reply = (account.model if model is None else model).invoke(prompt)
    if model is not None:
        used = reply.usage_metadata or {}
        account.calls += 1
        account.input_tokens += used.get("input_tokens", 0)
        account.output_tokens += used.get("output_tokens", 0)
    return str(reply.text)


class Reranker:
    """Reorders the first `depth` hits of `retriever`, whose hits must carry their text.

    Args:
        model: A sentence-transformers cross-encoder, or a function of a query and texts that gives each a score.
        fuse: Combine the two orders by reciprocal rank, which keeps what the first knew, such as what is new.
    """

    def __init__(
        self, retriever: Retriever, model: str | Scorer = DEFAULT_RERANKER, depth: int = 30, fuse: bool = False
    ) -> None:
        self._retriever, self._depth, self._fuse = retriever, depth, fuse
        self._score = cross_encoder(model) if isinstance(model, str) else model

    def search(self, query: str, k: int) -> list[Hit]:
        if not (hits := self._retriever.search(query, max(k, self._depth))):
            return []
        scores = np.asarray(self._score(query, [hit.text or hit.api for hit in hits]), dtype=float)
        if scores.shape != (len(hits),):
            raise InputError(f"A re-ranker must give one score a text, but gave shape {scores.shape} for {len(hits)}.")
        ranked = [replace(hits[row], score=float(scores[row])) for row in np.argsort(-scores, kind="stable")]
        return (fused([hits, ranked]) if self._fuse else ranked)[:k]


class Rewriter:
    """Searches `retriever` for the query and for up to `queries` that a model makes of it, and fuses the results.

    Args:
        model: A LangChain chat model. By default, the run's.
    """

    def __init__(self, retriever: Retriever, model: Any = None, queries: int = 2) -> None:
        self._retriever, self._model, self._queries = retriever, model, queries

    def search(self, query: str, k: int) -> list[Hit]:
        reply = ask_model(_render("rewrite", query=query, count=self._queries), self._model)
        queries = dict.fromkeys([query, *queries_in(reply)[: self._queries]])
        return fused([self._retriever.search(each, k) for each in queries])[:k]


def queries_in(reply: str) -> list[str]:
    """The lines of a model's list, without its reasoning, bullets, quotes or introduction."""
    lines = (_BULLET.sub("", line).strip(" \t\"'`*") for line in reply.rpartition("</think>")[2].splitlines())
    return list(dict.fromkeys(line for line in lines if re.search(r"\w", line) and not line.endswith(":")))


def fused(rankings: Sequence[Sequence[Hit]]) -> list[Hit]:
    """Several rankings as one, by reciprocal rank."""
    scores, first = defaultdict[str, float](float), dict[str, Hit]()
    for hits in rankings:
        for rank, hit in enumerate(hits, 1):
            scores[hit.api] += 1 / (_DAMPING + rank)
            first.setdefault(hit.api, hit)
    return sorted((replace(hit, score=scores[api]) for api, hit in first.items()), key=lambda hit: -hit.score)
