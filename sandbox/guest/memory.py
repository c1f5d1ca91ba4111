"""Lay out a large library's memory so that forks of its server are cheap. Nothing here changes what code does.

The kernel forks and releases huge pages faster than small ones. One needs 2 MB of unbroken addresses, and Python's
arenas would lie scattered among the compiled modules. A kernel that has no huge pages to give refuses the advice.
"""

from __future__ import annotations

import contextlib
import ctypes
import sys
from collections import Counter
from typing import Iterator

_HUGE_PAGE, _SMALLEST_ARENA, _LARGEST_BLOCK = 2 << 20, 256 << 10, 512
_MADV_COLLAPSE = 25
_MANY_MODULES, _RESERVE = 40, 32 << 20
_MOST_HOLES = 5000
_HEADER = sys.getsizeof(b"")

_libc = ctypes.CDLL(None)
_fillers: list[bytes] = []


@contextlib.contextmanager
def compact_imports() -> Iterator[None]:
    """It does nothing for a few modules, which add little to a fork."""
    if sys.platform != "linux":
        yield
        return
    start, arenas = _end_of_heap(), _Arenas()
    sys.meta_path.insert(0, arenas)
    yield
    with contextlib.suppress(ValueError):
        sys.meta_path.remove(arenas)
    if arenas.pins:
        _fill_holes()
        # Python gives back the arenas that only a pin held.
        arenas.pins.clear()
        for page in arenas.pages.union(range(start // _HUGE_PAGE, _end_of_heap() // _HUGE_PAGE)):
            _libc.madvise(ctypes.c_void_p(page * _HUGE_PAGE), ctypes.c_size_t(_HUGE_PAGE), _MADV_COLLAPSE)


class _Arenas:
    """Counts imports, as a finder that finds nothing. Once there are many, it has Python map arenas side by side."""

    def __init__(self) -> None:
        self._imports = 0
        self.pins: list[bytes] = []
        self.pages: set[int] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self._imports += 1
        if self._imports == _MANY_MODULES:
            self._reserve()

    def _reserve(self) -> None:
        # A list that grew would be mapped in between.
        blocks = [b""] * (_RESERVE // _LARGEST_BLOCK)
        for index in range(len(blocks)):
            blocks[index] = bytes(_LARGEST_BLOCK - _HEADER)
        # Python fills the fullest arena first, so each must keep as many pins for them to be filled in order.
        pins = {id(block) // _SMALLEST_ARENA: block for block in blocks[::8]}
        # The first arenas fall into gaps, where they cover no whole huge page.
        parts = _HUGE_PAGE // _SMALLEST_ARENA
        self.pages = {page for page, count in Counter(place // parts for place in pins).items() if count == parts}
        self.pins = [pin for place, pin in pins.items() if place // parts in self.pages]


def _fill_holes() -> None:
    """A child's new objects would go into the holes that imports leave, and it would copy a page for each.

    A size has no holes left once its blocks follow each other for a stretch. Those past the largest are `malloc`'s.
    """
    for size, stretch in [(_LARGEST_BLOCK + 16, 65536), *((size, 3500) for size in range(48, _LARGEST_BLOCK + 1, 16))]:
        last = unbroken = 0
        for _ in range(_MOST_HOLES):
            _fillers.append(bytes(size - _HEADER))
            unbroken = unbroken + size if 0 < id(_fillers[-1]) - last <= size + 16 else 0
            last = id(_fillers[-1])
            if unbroken > stretch:
                break


def _end_of_heap() -> int:
    _libc.sbrk.restype = ctypes.c_void_p
    return int(_libc.sbrk(ctypes.c_long(0)))
