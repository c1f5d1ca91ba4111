"""GRACE (Hartvigsen et al., 2023): a codebook of keys and values on one late layer. No weight changes.

An entry mends one prediction. So a fact has an entry at the question's last token, and one at each later token of the
answer that the model would get wrong.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from apigym.agents.models.edits import Codebook, Edit, Tensor
from apigym.training.editing.layers import Trace, run_above, trace
from apigym.training.editing.questions import Exchange
from apigym.training.editing.values import Goal, Optimisation, optimise

_KNOWN = 0.9
# As shares of a new entry's radius: the room left around a key that an entry grows to cover, and the distance below
# which two keys differ only by rounding.
_MARGIN, _SAME = 0.1, 1e-3


class Entries:
    """A codebook that is being written. Each entry has a label: the token that it stands for."""

    def __init__(self, radius: float, key: Tensor, value: Tensor) -> None:
        """`key` and `value` show the sizes, and the device."""
        self._radius = radius
        self._labels: list[int] = []
        self.book = Codebook(key.new_zeros(0, len(key)), key.new_zeros(0), value.new_zeros(0, len(value)))

    def label_at(self, key: Tensor) -> int | None:
        entry = int(self.book.look_up(key))
        return self._labels[entry] if entry >= 0 else None

    def learn(self, key: Tensor, value: Tensor, label: int) -> bool:
        """Make `key` lead to `label`, by a new entry, a wider one or a split. False if that changes nothing."""
        keys, radii, radius = self.book.keys, self.book.radii, self._radius
        if self._labels:
            distance, nearest = (each.item() for each in (keys - key).norm(dim=1).min(dim=0))
            if distance <= radii[nearest] + radius:
                if self._labels[nearest] == label:
                    # Rounding may have hidden from the look-up an entry that covers this key already.
                    if is_outside := bool(distance > radii[nearest]):
                        radii[nearest] = distance + _MARGIN * radius
                    return is_outside
                if distance <= _SAME * radius:
                    return False
                radii[nearest], radius = min(radii[nearest], distance / 2), min(radius, distance / 2)
        self._labels.append(label)
        self.book = Codebook(
            torch.cat([keys, key[None]]),
            torch.cat([radii, radii.new_tensor([radius])]),
            torch.cat([self.book.values, value[None]]),
        )
        return True


def grace(
    model: Any,
    layer: int,
    exchanges: Sequence[Exchange],
    radius: float,
    optimisation: Optimisation,
    progress: Callable[[str], None],
) -> Edit:
    """A key doesn't depend on the values of its own layer, so all entries are placed first and optimised together."""
    traces = [each[layer] for each in trace(model, [each.inputs for each in exchanges], [layer])]
    book = _place_entries(model, layer, exchanges, traces, radius)
    progress(f"The codebook has {len(book.keys)} entries")
    goals = []
    for exchange, seen in zip(exchanges, traces, strict=True):
        sites = book.look_up(seen.keys)
        goals.append(Goal(exchange, seen.states - seen.values.masked_fill((sites < 0)[:, None], 0), sites))
    values = optimise(model, layer, goals, book.values, optimisation, progress)
    edit = Edit()
    edit.make(model, layer, Codebook(book.keys, book.radii, values))
    return edit


def _place_entries(
    model: Any, layer: int, exchanges: Sequence[Exchange], traces: Sequence[Trace], radius: float
) -> Codebook:
    predictions: list[tuple[Tensor, Tensor, int, bool]] = []
    for exchange, seen in zip(exchanges, traces, strict=True):
        parts = (seen.keys[exchange.asked :], seen.values[exchange.asked :], exchange.answer)
        predictions += zip(*parts, _known(model, layer, exchange, seen), strict=True)
    usual_length = float(torch.stack([key for key, *_ in predictions]).norm(dim=1).median())
    entries = Entries(radius * usual_length, traces[0].keys[0], traces[0].values[0])
    # A later entry can shrink an earlier one's radius, or cover a token that was right, so this repeats until settled.
    changed = True
    while changed:
        changed = False
        for key, value, label, known in predictions:
            found = entries.label_at(key)
            if found != label and not (known and found is None):
                changed |= entries.learn(key, value, label)
    return entries.book


def _known(model: Any, layer: int, exchange: Exchange, seen: Trace) -> list[bool]:
    """Which of the answer's tokens the model is sure of already."""
    with torch.no_grad():
        last = run_above(model, layer, seen.states[None], use_cache=False)[0, exchange.asked :]
        chances = model.lm_head(last).float().softmax(dim=-1)
    return list((chances[range(len(chances)), exchange.answer] >= _KNOWN).tolist())
