"""Turn texts into unit vectors, with the default model, a sentence-transformers one, or a user's function."""

import io
import logging
import math
import os
import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from apigym.cache import cache_dir, digest, locked
from apigym.errors import InputError
from apigym.plugins import load_callable
from apigym.records import write_atomically
from apigym.retrieval.once import Once
from apigym.retrieval.quick_embedder import DEFAULT_MODEL, embed_quickly
from apigym.telemetry import stop_telemetry

Embedder = Callable[[list[str]], ArrayLike]
"""Takes texts and returns one vector for each. If it has a method `queries`, that embeds queries in the same way."""

# The `embedder` setting, while a user's retriever is built. A built-in one that it wraps takes it from here.
IN_FORCE: ContextVar[Embedder | None] = ContextVar("embedder", default=None)

_log = logging.getLogger(__name__)
_MODELS: Once[Any] = Once()
_SAMPLE = "Sort the rows of a table, then join them to another."
_PROMPT_NAMES = {"query": ("query",), "document": ("document", "passage", "corpus")}
# These families were trained with prompts that their files don't declare.
_UNDECLARED_PROMPTS = {
    r"e5-(small|base|large)(-v2)?$": {"query": "query: ", "document": "passage: "},
    r"bge-(small|base|large)-en": {"query": "Represent this sentence for searching relevant passages: "},
    r"nomic-embed-text": {"query": "search_query: ", "document": "search_document: "},
}
# For the special tokens, and for a word that takes more tokens once it is split between two windows.
_SPARE_TOKENS = 8


def load_embedder(embedder: str | Embedder | None) -> Embedder:
    """From a function, `file.py:name`, `module:name`, or a model's name or folder. A model loads on first use."""
    if callable(embedder):
        return embedder
    name = os.path.expanduser(embedder or DEFAULT_MODEL)
    if name == DEFAULT_MODEL:
        return embed_quickly
    if ":" in name and not os.path.isdir(name):
        function: Embedder = load_callable(name, "embedder")
        return function
    return _SentenceModel(name)


def cross_encoder(name: str) -> Callable[[str, list[str]], ArrayLike]:
    """What scores texts against a query, by a sentence-transformers cross-encoder. It loads on first use."""

    def score(query: str, texts: list[str]) -> ArrayLike:
        model = _MODELS.get(("cross", name), lambda: _load_model(name, "CrossEncoder"))
        with _MODELS.lock(("cross", name)):
            scores: ArrayLike = model.predict([(query, text) for text in texts], show_progress_bar=False)
        return scores

    return score


class _SentenceModel:
    """A text that is longer than the model takes is embedded in windows, whose vectors are averaged by length."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, texts: list[str]) -> ArrayLike:
        return self._encode(texts, "document")

    def queries(self, texts: list[str]) -> ArrayLike:
        return self._encode(texts, "query")

    def _encode(self, texts: list[str], role: str) -> ArrayLike:
        model = _MODELS.get(self._name, lambda: _load_model(self._name))
        prompt = self._prompt(model, role)
        encode = model.encode_query if role == "query" else model.encode_document
        # A tokenizer can't serve two threads at once.
        with _MODELS.lock(self._name):
            windows = [_windows(model, text, prompt or "") for text in texts]
            every = [window for each in windows for window in each]
            vectors = encode(every, prompt=prompt, batch_size=64, show_progress_bar=False, normalize_embeddings=True)
        weights = np.array([[len(window) or 1] for window in every])
        return np.add.reduceat(vectors * weights, np.cumsum([0, *map(len, windows[:-1])]))

    def _prompt(self, model: Any, role: str) -> str | None:
        if any(model.prompts.values()):
            return next(filter(None, map(model.prompts.get, _PROMPT_NAMES[role])), None)
        name = self._name.lower().rstrip("/")
        return next((each.get(role) for family, each in _UNDECLARED_PROMPTS.items() if re.search(family, name)), None)


def _windows(model: Any, text: str, prompt: str) -> list[str]:
    """`text` in the fewest parts of equal length that the model takes whole."""
    # No token is shorter than a byte.
    if len(f"{prompt}{text}".encode()) + _SPARE_TOKENS <= (model.max_seq_length or math.inf):
        return [text]
    room = model.max_seq_length - len(model.tokenizer.tokenize(prompt)) - _SPARE_TOKENS
    spans = model.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)[
        "offset_mapping"
    ]
    count = math.ceil(len(spans) / max(1, room))
    edges = [0, *(spans[len(spans) * part // count][0] for part in range(1, count)), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]


def embed_query(embedder: Embedder, query: str) -> NDArray[np.float32]:
    return embed(getattr(embedder, "queries", embedder), [query])


def embed(embedder: Embedder, texts: list[str]) -> NDArray[np.float32]:
    output = embedder(texts)
    try:
        vectors = np.asarray(output, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"The embedder must return one vector of numbers for each text: {error}") from error
    if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
        raise InputError(
            f"The embedder must return one finite vector a text, but gave shape {vectors.shape} for {len(texts)}."
        )
    return np.ascontiguousarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))


def embed_cached(embedder: Embedder, texts: list[str]) -> NDArray[np.float32]:
    """Embed a corpus, or read its vectors from the cache."""
    # An embedder is known by what it does: a function's name, or a folder's, would outlive a change to it.
    sample = embed(embedder, [_SAMPLE, max(texts, key=len)])
    path = cache_dir("indexes") / f"{digest(texts, (np.round(sample, 2) + 0.0).tolist())}.npy"
    with locked(path.with_suffix(".lock")):
        try:
            vectors: NDArray[np.float32] = np.load(path)
        except (OSError, ValueError, EOFError):
            _log.info("Embedding %d passages for search. The vectors are kept for later runs.", len(texts))
            vectors, buffer = embed(embedder, texts), io.BytesIO()
            np.save(buffer, vectors)
            write_atomically(path, buffer.getvalue())
    return vectors


def _load_model(name: str, kind: str = "SentenceTransformer") -> Any:
    _log.info("Loading the embedder %s (the retriever bm25 needs none)", name)
    stop_telemetry()
    # This import takes several seconds.
    import sentence_transformers
    from transformers.utils import logging as transformers_logging

    transformers_logging.disable_progress_bar()
    reason = None
    # Asking the hub first would cost a request for each file on every start, and a long wait when offline.
    for local in (True, False):
        if not local and not os.path.isdir(name):
            _log.info("Downloading %s", name)
        try:
            return getattr(sentence_transformers, kind)(name, device="cpu", local_files_only=local)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
    raise InputError(f"Can't load the embedding model {name!r}. Check its name, and the network on first use. {reason}")


def _after_fork() -> None:
    """OpenMP's threads don't survive a fork, and torch would wait for them for ever."""
    if "sentence_transformers" in sys.modules and "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
