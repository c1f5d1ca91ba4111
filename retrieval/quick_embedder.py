"""The default embedder: all-MiniLM-L6-v2 with 8-bit weights, run by ONNX Runtime.

Every worker of a trainer embeds queries. torch would cost each of them seconds to start, and hundreds of megabytes.
"""

import logging
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apigym.errors import InputError
from apigym.retrieval.once import Once
from apigym.telemetry import stop_telemetry
from apigym.threads import map_in_order

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_WINDOW_TOKENS = 256
_MANY = 64

_log = logging.getLogger(__name__)
_LOADED: Once[tuple[Any, Any]] = Once()


def embed_quickly(texts: list[str]) -> NDArray[np.float32]:
    """Each text is run alone, since a batch is quantised as a whole, and a vector would depend on its neighbours."""
    _LOADED.get(DEFAULT_MODEL, _load)
    vectors = map(_embed, texts) if len(texts) < _MANY else map_in_order(_embed, texts, os.cpu_count() or 1)
    return np.array(list(vectors), dtype=np.float32)


def _embed(text: str) -> NDArray[np.float32]:
    """A text that is longer than the model takes is embedded in windows."""
    tokenizer, session = _LOADED.get(DEFAULT_MODEL, _load)
    first, states = tokenizer.encode(text), []
    for window in (first, *first.overflowing):
        tokens = np.array([window.ids], dtype=np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        states.append(session.run(None, inputs)[0][0])
    return np.asarray(np.vstack(states).mean(axis=0))


def _load() -> tuple[Any, Any]:
    stop_telemetry()
    import onnxruntime
    import tokenizers

    onnxruntime.disable_telemetry_events()
    tokenizer = tokenizers.Tokenizer.from_file(_fetch("tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_WINDOW_TOKENS)
    options = onnxruntime.SessionOptions()
    # A pool of threads wouldn't survive a fork, and workers already fill the cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    # Without this, 8-bit products overflow on processors that lack VNNI, and rankings differ between machines.
    options.add_session_config_entry("session.x64quantprecision", "1")
    model = _fetch("onnx/model_quantized.onnx")
    return tokenizer, onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _fetch(file: str) -> str:
    """A pinned revision that is in the hub's cache needs no request."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(DEFAULT_MODEL, file, revision=_REVISION), str):
        return path
    _log.info("Downloading %s of the embedder %s, 23 MB in all (the retriever bm25 needs none)", file, DEFAULT_MODEL)
    try:
        return str(hf_hub_download(DEFAULT_MODEL, file, revision=_REVISION))
    # The hub's client passes on the errors of its HTTP library.
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"Can't download the embedding model {DEFAULT_MODEL!r}, which the first search needs. Check the network, "
            f"or give --embedder a model that you have, or use --retriever bm25. {reason}"
        ) from None
