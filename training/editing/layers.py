"""Run only the layers of a model that are needed: those up to an edit, or those above it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import torch

from apigym.agents.models.edits import Tensor, down_projection

BATCH = 8


@dataclass(frozen=True)
class Trace:
    """What one layer did with a text, a row for each token, in 32-bit floats.

    Attributes:
        keys: The inputs of its down projection.
        values: That projection's outputs.
        states: The whole layer's outputs.
    """

    keys: Tensor
    values: Tensor
    states: Tensor


def trace(model: Any, texts: Sequence[list[int]], layers: Sequence[int]) -> Iterator[dict[int, Trace]]:
    """For each text, its trace in each of `layers`."""
    for first in range(0, len(texts), BATCH):
        batch = texts[first : first + BATCH]
        seen = _record(model, padded([torch.tensor(text, device=model.device) for text in batch]), layers)
        for row, text in enumerate(batch):
            yield {layer: Trace(*(part[row, : len(text)].float() for part in seen[layer])) for layer in layers}


def run_above(model: Any, layer: int, states: Tensor, **inputs: Any) -> Tensor:
    """The model's last hidden states, if `layer` had put out `states`."""
    states = states.to(model.dtype)
    # The first layer always runs, since transformers reads the length of the past from that layer's cache.
    with (
        _skipping(model, range(1, layer + 1)),
        model.model.layers[layer].register_forward_hook(lambda *_: states),
    ):
        return model.model(inputs_embeds=torch.zeros_like(states), **inputs).last_hidden_state


def padded(rows: Sequence[Tensor], value: int = 0, left: bool = False) -> Tensor:
    """Padding on the right needs no mask, since no token looks ahead."""
    if left:
        return padded([row.flip(0) for row in rows], value).flip(1)
    return torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=value)


def _record(model: Any, tokens: Tensor, layers: Sequence[int]) -> dict[int, list[Tensor]]:
    seen: dict[int, list[Tensor]] = {layer: [] for layer in layers}
    with torch.no_grad(), _skipping(model, range(max(layers) + 1, len(model.model.layers))), ExitStack() as hooks:
        for layer, parts in seen.items():
            projection, whole = down_projection(model, layer), model.model.layers[layer]
            hooks.enter_context(projection.register_forward_hook(lambda _, x, y, to=parts: to.extend([x[0], y])))
            hooks.enter_context(whole.register_forward_hook(lambda _, x, y, to=parts: to.append(y)))
        model.model(input_ids=tokens, use_cache=False)
    return seen


@contextmanager
def _skipping(model: Any, numbers: Iterable[int]) -> Iterator[None]:
    """The layers stay in their places, where the model's own code finds each one's mask and cache."""
    layers = [model.model.layers[number] for number in numbers]
    for layer in layers:
        layer.forward = lambda hidden_states, *_, **__: hidden_states
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward
