"""Turn texts into unit vectors, with a sentence-transformers model or a user's function."""

import io
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import ArrayLike, NDArray

from apigym.cache import cache_dir, digest
from apigym.errors import InputError
from apigym.plugins import load_callable
from apigym.records import write_atomically
from apigym.retrieval.once import Once

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

Embedder = Callable[[list[str]], ArrayLike]
"""Takes texts and returns one vector for each."""

_log = logging.getLogger(__name__)
_MODELS: Once[Any] = Once()
_SAMPLE = "Sort the rows of a table, then join them to another."


def load_embedder(embedder: str | Embedder | None) -> Embedder:
    """From a function, `file.py:name`, `module:name`, or a model's name or folder. A model loads on first use."""
    if callable(embedder):
        return embedder
    name = embedder or DEFAULT_MODEL
    if ":" in name and not os.path.isdir(name):
        function: Embedder = load_callable(name, "embedder")
        return function

    def encode(texts: list[str]) -> Any:
        model = _MODELS.get(name, lambda: _load_model(name))
        # A tokenizer can't serve two threads at once.
        with _MODELS.lock(name):
            return model.encode(texts, batch_size=64, show_progress_bar=False)

    return encode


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
    sample = embed(embedder, [_SAMPLE, texts[0]])
    path = cache_dir("indexes") / f"{digest(texts, (np.round(sample, 2) + 0.0).tolist())}.npy"
    with FileLock(path.with_suffix(".lock")):
        try:
            vectors: NDArray[np.float32] = np.load(path)
        except (OSError, ValueError, EOFError):
            _log.info("Embedding %d passages for search. The vectors are kept for later runs.", len(texts))
            vectors, buffer = embed(embedder, texts), io.BytesIO()
            np.save(buffer, vectors)
            write_atomically(path, buffer.getvalue())
    return vectors


def _load_model(name: str) -> Any:
    _log.info("Loading the embedder %s (the retriever bm25 needs none)", name)
    # This import takes several seconds.
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging as transformers_logging

    transformers_logging.disable_progress_bar()
    reason = None
    # Asking the hub first would cost a request for each file on every start, and a long wait when offline.
    for local in (True, False):
        if not local and not os.path.isdir(name):
            _log.info("Downloading %s%s", name, ", about 90 MB" if name == DEFAULT_MODEL else "")
        try:
            return SentenceTransformer(name, device="cpu", local_files_only=local)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
    raise InputError(f"Can't load the embedding model {name!r}. Check its name, and the network on first use. {reason}")


def _after_fork() -> None:
    """OpenMP's threads don't survive a fork, and torch would wait for them for ever."""
    if "sentence_transformers" in sys.modules and "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
