"""The second moments of a layer's keys over general text, which say what an edit must leave alone."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from apigym.agents.models.edits import Tensor
from apigym.training.editing.layers import trace
from apigym.training.editing.storage import cached_tensors


def second_moments(
    model: Any, passages: Sequence[list[int]], layers: Sequence[int], progress: Callable[[str], None]
) -> dict[int, Tensor]:
    """For each layer, the mean of k kᵀ over the passages' tokens, on the CPU. They are computed once and cached."""

    def compute() -> dict[str, Tensor]:
        count, width = sum(map(len, passages)), model.config.intermediate_size
        progress(f"Taking second moments over {count:,} tokens")
        totals = {layer: torch.zeros(width, width, device=model.device) for layer in layers}
        for traces in trace(model, passages, layers):
            for layer, total in totals.items():
                total.addmm_(traces[layer].keys.T, traces[layer].keys)
        return {str(layer): total / count for layer, total in totals.items()}

    moments = cached_tensors("moments", model, [passages, list(layers)], __name__, compute)
    return {layer: moments[str(layer)] for layer in layers}
