"""Alter values whose state can't be edited in a copy, as it is immutable or lives in compiled code."""

from __future__ import annotations

import contextlib
import re
import sys
from typing import Any, Callable, Iterator

from ..values.arrays import is_a

Alter = Callable[[Any], Any]

_MOST_BYTES = 256
_MOST_SETTINGS = 64
_JSON_SETTING = re.compile(rb"(?<=[:,\[]) ?(true|false|-?\d+)")
_STEPS = {"shift": (1, -1), "roll": (-2, 2), "blank": (3, -3)}


def alter_by_operations(value: Any, how: str, alter_part: Alter) -> Any:
    """An altered twin made with the value's own operations, or NotImplemented."""
    kind = type(value)
    if is_a(kind, "polars", "Expr", "Series", "DataFrame", "LazyFrame"):
        return _polars(value, how, alter_part)
    if is_a(kind, "shapely", "Geometry"):
        # Editing its pickle would make a polygon cross itself, and honest code would then fail on it.
        factor = {"shift": 1.5, "roll": -2.0, "blank": 0.25}[how]
        return sys.modules["shapely"].transform(value, lambda points: points * factor + 1, include_z=value.has_z)
    if hasattr(kind, "dtype") and hasattr(kind, "shape"):
        with contextlib.suppress(Exception):
            return _array(value, how)
    return NotImplemented


def rebuilt(value: Any, how: str, alter_part: Alter) -> Any:
    """Unpickle a twin from altered state, or else give back `value`.

    Only the class knows which states are valid, so each edit is tried by itself, and kept if the class accepts it.
    """
    build, arguments, *rest = value.__reduce_ex__(2)
    state = [each for each in rest[:1] if each is not None and hasattr(value, "__setstate__")]
    parts, twin = [*arguments, *state], value

    def accepts(index: int, part: Any) -> bool:
        nonlocal twin
        edited = [*parts[:index], part, *parts[index + 1 :]]
        # A panic in Rust is no `Exception`.
        with contextlib.suppress(BaseException):
            made = build(*edited[: len(arguments)])
            if state and made is not value:
                made.__setstate__(edited[-1])
            if type(made) is type(value) and repr(made):
                parts[index], twin = part, made
                return True
        return False

    for index, part in enumerate(parts):
        if type(part) is not bytes:
            accepts(index, alter_part(part))
            continue
        for start, end, replacements in reversed(list(_edits(part, how))):
            any(accepts(index, parts[index][:start] + each + parts[index][end:]) for each in replacements)
    return twin


def _edits(packed: bytes, how: str) -> Iterator[tuple[int, int, list[bytes]]]:
    """Spans of packed state, each with what to try there: the numbers and flags of JSON, or else every byte."""
    if packed.startswith(b"{") and packed.endswith(b"}"):
        for match in list(_JSON_SETTING.finditer(packed))[:_MOST_SETTINGS]:
            flipped = {b"true": b"false", b"false": b"true"}.get(match[1])
            yield (*match.span(1), [flipped] if flipped else [b"%d" % (int(match[1]) + step) for step in _STEPS[how]])
    elif len(packed) <= _MOST_BYTES:
        for place, byte in enumerate(packed):
            yield place, place + 1, [bytes([byte + step]) for step in _STEPS[how] if 0 <= byte + step < 256]


def _array(value: Any, how: str) -> Any:
    """Any library's array. Its own operations keep it on its device, and work while it is being traced."""
    dtype = str(value.dtype)
    if how == "roll" and any(size > 1 for size in value.shape):
        standard = getattr(value, "__array_namespace__", None)
        return (standard() if standard else sys.modules[type(value).__module__.partition(".")[0]]).roll(value, 1)
    if "bool" in dtype:
        return ~value
    return value * 0 if how == "blank" else value + 1 if "int" in dtype else value * 1.5 + 1


def _polars(value: Any, how: str, alter_part: Alter) -> Any:
    polars = sys.modules["polars"]
    if isinstance(value, polars.Expr):
        # An expression has no dtype yet, so its values can only be moved or made null.
        if how == "blank":
            return polars.when(False).then(value)
        return value.shift(1) if how == "shift" else value.reverse()
    if isinstance(value, polars.LazyFrame):
        return _polars(value.collect(), how, alter_part).lazy()
    if isinstance(value, polars.DataFrame):
        return polars.DataFrame([_polars(column, how, alter_part) for column in value.get_columns()])
    if how != "roll":
        with contextlib.suppress(Exception):
            return polars.Series(value.name, [alter_part(item) for item in value.to_list()], value.dtype)
    return polars.concat([value.tail(1), value.head(-1)])
