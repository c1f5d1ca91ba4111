"""Cache tensors that were computed from a model."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load, save

from apigym.agents.models.edits import Tensor
from apigym.cache import cache_dir, code_digest, digest, locked
from apigym.records import write_atomically

_SAMPLED_WEIGHTS = 1024


def cached_tensors(
    kind: str, model: Any, inputs: object, source: str, compute: Callable[[], dict[str, Tensor]]
) -> dict[str, Tensor]:
    """Read tensors from the cache, or compute and store them. They come back on the CPU.

    Args:
        inputs: All else that they depend on, in a form that JSON can hold.
        source: The module whose code computes them.
    """
    path = cache_dir(kind) / f"{digest(fingerprint(model), inputs, code_digest(source))}.safetensors"
    with locked(path.with_suffix(".lock")):
        with suppress(FileNotFoundError, SafetensorError):
            return dict(load(path.read_bytes()))
        tensors = {name: tensor.cpu().contiguous() for name, tensor in compute().items()}
        write_atomically(path, save(tensors))
        return tensors


def fingerprint(model: Any) -> str:
    """A model's name says too little, since a folder can be trained again."""
    summary = hashlib.sha256()
    for tensor in [*model.parameters(), *model.buffers()]:
        flat = tensor.detach().flatten()
        # An odd stride visits every column of a matrix whose width is a power of two.
        summary.update(flat[:: len(flat) // _SAMPLED_WEIGHTS | 1].float().cpu().numpy().tobytes())
    return summary.hexdigest()
