"""Alter values whose state lives in compiled code, where copying and editing attributes changes nothing."""

from __future__ import annotations

import contextlib
import json
import sys
from typing import Any, Callable

from ..values.arrays import is_a
from ..values.encoder import attributes

Alter = Callable[[Any], Any]


def alter_compiled(value: Any, how: str, alter_part: Alter) -> Any:
    """An altered twin of `value`, or NotImplemented. `alter_part` alters the plain values that it is made of."""
    kind = type(value)
    if is_a(kind, "jax", "Array") or is_a(kind, "jax.core", "Tracer"):
        return _jax_array(value, how)
    if is_a(kind, "polars", "Expr", "Series", "DataFrame", "LazyFrame"):
        return _polars(value, how, alter_part)
    if is_a(kind, "shapely", "Geometry"):
        factor = {"shift": 1.5, "roll": -2.0, "blank": 0.25}[how]
        return sys.modules["shapely"].transform(value, lambda points: points * factor + 1, include_z=value.has_z)
    return NotImplemented if attributes(value) else _rebuilt(value, alter_part)


def _jax_array(value: Any, how: str) -> Any:
    """Only JAX's own operations are used, so that this works inside `jit` and `grad` too."""
    if how == "roll" and value.size > 1:
        return sys.modules["jax.numpy"].roll(value, 1)
    if value.dtype == bool:
        return ~value
    return value * 0 if how == "blank" else value + 1 if value.dtype.kind in "iu" else value * 1.5 + 1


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


def _rebuilt(value: Any, alter_part: Alter) -> Any:
    """Unpickle a twin from altered settings, which are either arguments or one JSON object."""
    try:
        build, arguments = value.__reduce__()
    except Exception:
        return NotImplemented
    is_json = len(arguments) == 1 and isinstance(arguments[0], bytes) and arguments[0].startswith(b"{")
    settings = json.loads(arguments[0]) if is_json else dict(enumerate(arguments))
    twin = NotImplemented
    # In JSON, text is often a tag that names the class, and is checked only later.
    for name in [name for name, item in settings.items() if not (is_json and isinstance(item, str))]:
        # An option such as "left" has no neighbouring value, so each setting is tried by itself.
        with contextlib.suppress(Exception):
            altered = {**settings, name: alter_part(settings[name])}
            twin = build(json.dumps(altered).encode()) if is_json else build(*altered.values())
            settings = altered
    return twin
