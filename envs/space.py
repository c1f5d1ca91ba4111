"""A Gymnasium space of strings. Gymnasium's own `Text` has a fixed alphabet and can't cross shared memory."""

import multiprocessing
import struct
from collections.abc import Sequence
from typing import Any

import gymnasium
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

_SAMPLED = 'abcdefghijklmnopqrstuvwxyz0123456789 \n{}":,é语'
_LENGTH = struct.Struct("I")


class Strings(gymnasium.Space[str]):
    """Any text of up to `max_length` characters."""

    def __init__(self, max_length: int, seed: int | None = None) -> None:
        super().__init__(seed=seed)
        self.max_length = max_length

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        length = self.np_random.integers(1, min(self.max_length, 40) + 1)
        return "".join(_SAMPLED[index] for index in self.np_random.integers(len(_SAMPLED), size=length))

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strings) and other.max_length == self.max_length

    def __hash__(self) -> int:
        return hash(self.max_length)

    def __repr__(self) -> str:
        return f"Strings({self.max_length})"


class _SharedStrings(Sequence[str]):
    """A live view. `AsyncVectorEnv` makes one at its start and returns a deep copy of it at each step."""

    def __init__(self, slots: list[Any]) -> None:
        self._slots = slots

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index] if isinstance(index, slice) else _read(self._slots[index])

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


def _read(slot: Any) -> str:
    end = _LENGTH.size + _LENGTH.unpack_from(slot)[0]
    return bytes(memoryview(slot)[_LENGTH.size : end]).decode(errors="surrogatepass")


@create_shared_memory.register(Strings)
def _create(space: Strings, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return [ctx.RawArray("B", _LENGTH.size + 4 * space.max_length) for _ in range(n)]


@read_from_shared_memory.register(Strings)
def _view(space: Strings, shared_memory: Any, n: int = 1) -> Any:
    return _SharedStrings(shared_memory)


@write_to_shared_memory.register(Strings)
def _write(space: Strings, index: int, value: str, shared_memory: Any) -> None:
    data = value.encode(errors="surrogatepass")
    memoryview(shared_memory[index]).cast("B")[: _LENGTH.size + len(data)] = _LENGTH.pack(len(data)) + data
