"""Read each prompt once. Importing this loads transformers.

A turn's prompt begins with the last turn's, and the samples of a task share theirs. So the keys and values of recent
prompts are kept, and only what follows the longest match is computed.
"""

from typing import Any

import torch
from transformers import DynamicCache
from transformers.cache_utils import DynamicLayer

from apigym.agents.models.chat_templates import shared_length
from apigym.agents.models.weights import cache_argument

_MOST_BYTES = 2 << 30
_SPARE_POSITIONS = 64

# The keys and the values of each layer, for one sequence.
States = list[tuple[Any, Any]]


def can_share(model: Any) -> bool:
    """Only full attention can: sliding and recurrent layers overwrite what they cache."""
    layers = DynamicCache(config=model.config).layers
    return bool(layers) and all(type(layer) is DynamicLayer for layer in layers)


class Prefixes:
    """The prompts that a model has lately read. It must be dropped when the model's weights change."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._kept: dict[tuple[int, ...], States] = {}

    def cache_for(self, prompts: list[list[int]]) -> dict[str, Any]:
        """The argument of `generate` that holds all but each prompt's last token, padded on the left."""
        if not can_share(self._model) or min(map(len, prompts)) < 2:
            return {}
        read = [self._read(tuple(prompt[:-1])) for prompt in prompts]
        cache = DynamicCache(config=self._model.config)
        cache.layers = [_RoomyLayer(rows) for rows in zip(*read, strict=True)]
        return {cache_argument(self._model): cache}

    def _read(self, tokens: tuple[int, ...]) -> States:
        model = self._model
        shared = {known: shared_length(known, tokens) for known in self._kept}
        nearest = max(shared, key=shared.__getitem__, default=())
        length, cache = shared.get(nearest, 0), DynamicCache(config=model.config)
        for layer, (keys, values) in enumerate(self._kept[nearest] if length else ()):
            cache.update(keys[:, :, :length], values[:, :, :length], layer)
        if length < len(tokens):
            rest = torch.tensor([tokens[length:]], device=model.device)
            model.base_model(input_ids=rest, use_cache=True, **{cache_argument(model): cache})
        if length == len(nearest):
            self._kept.pop(nearest, None)
        self._kept[tokens] = states = [(layer.keys, layer.values) for layer in cache.layers]
        while self._kept and self._size(states) * sum(map(len, self._kept)) > self._room():
            del self._kept[next(iter(self._kept))]
        return states

    @staticmethod
    def _size(states: States) -> int:
        """The bytes of one token."""
        return sum(int(part[:, :, 0].nbytes) for layer in states for part in layer)

    def _room(self) -> int:
        """On a GPU, the batch needs the memory more."""
        return _MOST_BYTES if self._model.device.type == "cpu" else min(_MOST_BYTES, torch.cuda.mem_get_info()[0] // 4)


class _RoomyLayer(DynamicLayer):  # type: ignore[misc]
    """transformers copies a layer's cache to add each token, which on a CPU takes longer than the model itself."""

    def __init__(self, rows: tuple[tuple[Any, Any], ...]) -> None:
        super().__init__()
        # This sets what the base class keeps of its tensors, which differs between releases of transformers.
        super().update(*(part[:, :, :1] for part in rows[0]))
        self._length = max(keys.shape[2] for keys, _ in rows)
        self._room = [
            part.new_zeros(len(rows), part.shape[1], self._length + _SPARE_POSITIONS, part.shape[3]) for part in rows[0]
        ]
        for row, parts in enumerate(rows):
            for room, part in zip(self._room, parts, strict=True):
                room[row, :, self._length - part.shape[2] : self._length] = part[0]
        self._show()

    def update(self, key_states: Any, value_states: Any, *_: Any, **__: Any) -> tuple[Any, Any]:
        start, self._length = self._length, self._length + key_states.shape[2]
        if (lack := self._length - self._room[0].shape[2]) > 0:
            self._room = [torch.nn.functional.pad(room, (0, 0, 0, lack + _SPARE_POSITIONS)) for room in self._room]
        for room, new in zip(self._room, (key_states, value_states), strict=True):
            room[:, :, start : self._length] = new
        self._show()
        return self.keys, self.values

    def reorder_cache(self, rows: Any) -> None:
        """The rows must rise, as they do when finished replies are dropped."""
        for new, old in enumerate(rows.tolist()):
            for room in self._room if new != old else ():
                room[new] = room[old]
        self._room = [room[: len(rows)] for room in self._room]
        self._show()

    def _show(self) -> None:
        self.keys, self.values = (room[:, :, : self._length] for room in self._room)
