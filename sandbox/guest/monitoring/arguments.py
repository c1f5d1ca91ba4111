"""Describe the arguments of a call, so that the host can compare an answer's calls with the reference's."""

from __future__ import annotations

import inspect
import re
from collections import deque
from enum import Enum
from types import BuiltinFunctionType, FunctionType
from typing import Any
from zlib import crc32

from ..values.arrays import is_a, is_sparse
from ..values.encoder import Encoder

_MOST_ITEMS = 20_000
_SMALLEST_TABLE = 16
_MOST_LITERALS = 4
_TABLE_TAGS = ("series", "frame", "index", "map", "set")
_SIMPLE = (type(None), bool, int, float, str)
_CONTAINERS = (list, tuple, dict, set, frozenset, range, deque)
_FRESH_ID = re.compile(r"[0-9a-f]{8}-?[0-9a-f]{4}-?[47][0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}")


def describe(value: Any) -> dict[str, Any]:
    """Whether a value is data or an option, its type and shape, and a digest of its content (None if too large)."""
    kind = type(value)
    if kind in _SIMPLE:
        text = repr(value) if kind is not int or value.bit_length() < 1000 else hex(value)
        leaves = leaves_of(Encoder().encode(value))
        facts = {"data": False, "type": kind.__name__, "shape": [], "digest": _digest(leaves), "text": text[:60]}
        return {**facts, "trivial": _trivial(leaves)}
    name, shape, layout, trivial = "class" if issubclass(kind, type) else kind.__name__[:60], [], None, None
    try:
        shape = shape_of(value)
        if _is_array(kind):
            name = f"{name} of {getattr(value, 'dtype', 'columns')}"
        encoded = Encoder(_MOST_ITEMS, passive=True).encode(value)
        leaves = leaves_of(encoded)
        digest, trivial = _digest(_without_fresh_ids(leaves)), _trivial(leaves)
        flat = kind is tuple and all(type(item) in _SIMPLE for item in value)
        if hasattr(kind, "_fields") and "named" in leaves:
            # A named tuple with a callback is an object of settings, not a row of data.
            shape = []
        layout = "flat" if flat else _digest([_layout(encoded)])
    except Exception:
        # Looking at an argument must never break the call.
        digest = None
    data = bool(shape) or (not issubclass(kind, (str, bytes, type)) and hasattr(kind, "__iter__"))
    text = repr(value)[:60] if layout == "flat" else _name_of(value) or name
    facts = {"data": data, "type": name, "shape": shape, "digest": digest, "layout": layout, "text": text}
    return {**facts, "trivial": trivial}


def read_signature(function: Any) -> dict[str, Any]:
    """The names that positional arguments bind to, and the digests of the defaults."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        parameters = []
    return {
        "positional": [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD],
        "defaults": {
            each.name: describe(each.default)["digest"] for each in parameters if each.default is not each.empty
        },
    }


def bind(signature: dict[str, Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    names = signature["positional"]
    bound = {names[index] if index < len(names) else f"#{index + 1}": value for index, value in enumerate(args)}
    return {**bound, **kwargs}


def is_default(signature: dict[str, Any], name: str, digest: str | None) -> bool:
    """A parameter that the signature gives no default, such as one taken by `**kwargs`, is unused when it is None."""
    return digest is not None and digest == signature["defaults"].get(name, _digest(None))


def _name_of(value: Any) -> str | None:
    """What to call a value that is chosen by its name."""
    kind = type(value)
    if issubclass(kind, (type, FunctionType, BuiltinFunctionType)):
        return str(value.__name__)[:60]
    return str(value)[:60] if issubclass(kind, Enum) or is_a(kind, "numpy", "dtype") else None


def _is_array(kind: type) -> bool:
    return (
        is_a(kind, "numpy", "ndarray")
        or is_a(kind, "pandas", "Series", "DataFrame", "Index")
        or is_a(kind, "torch", "Tensor")
        or is_sparse(kind)
    )


def shape_of(value: Any) -> list[int]:
    """The shape of an array or of nested containers. Anything else has none."""
    if not issubclass(type(value), _CONTAINERS):
        return [int(size) for size in value.shape] if _is_array(type(value)) else []
    shape = [len(value)]
    while type(value) in (list, tuple) and value and type(value[0]) in (list, tuple) and len(shape) < 32:
        value = value[0]
        shape.append(len(value))
    return shape


def leaves_of(encoded: Any) -> list[Any]:
    """The leaves of an encoded value, so that a nested list and an array of the same numbers have one digest."""
    if type(encoded) is not list:
        return [float(encoded) if type(encoded) in (int, bool) else encoded]
    tag = encoded[0] if encoded and type(encoded[0]) is str else None
    parts = encoded[-1:] if tag in ("seq", "array", "tensor", "bool", "number") else encoded
    return [leaf for part in parts for leaf in leaves_of(part)]


def _without_fresh_ids(leaves: list[Any]) -> list[Any]:
    """Objects that draw a UUID as they are made would differ in every run, though they are the same input."""
    if "object" not in leaves:
        return leaves
    return [_FRESH_ID.sub("", leaf) if type(leaf) is str else leaf for leaf in leaves]


def _trivial(leaves: list[Any]) -> list[str] | None:
    """The distinct leaves of a value that anyone could write down: a few whole numbers, or fewer of another kind."""
    if "object" in leaves or "named" in leaves or leaves == [None]:
        return None
    content = [leaf for leaf in leaves if leaf is not None and leaf not in _TABLE_TAGS]
    distinct = set(content)
    whole = all(type(leaf) is float and leaf.is_integer() for leaf in distinct)
    if len(distinct) > 1 and len(content) > (_SMALLEST_TABLE - 1 if whole else _MOST_LITERALS):
        return None
    return sorted(repr(leaf)[:60] for leaf in distinct)


def _layout(encoded: Any) -> Any:
    """An encoded value without its content: only the kinds, dtypes and shapes of its parts."""
    if type(encoded) is not list:
        return type(encoded).__name__
    if encoded and encoded[0] in ("array", "tensor"):
        return encoded[:3]
    return [_layout(part) for part in encoded]


def _digest(value: Any) -> str:
    leaves = value if type(value) is list else leaves_of(Encoder().encode(value))
    return format(crc32(ascii(leaves).encode()), "x")
