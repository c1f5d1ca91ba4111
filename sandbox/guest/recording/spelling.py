"""Write a value that a test was given as code."""

from __future__ import annotations

import enum
import inspect
import sys
from typing import Any

_LONGEST = 600


def spell(value: Any, namespace: dict[str, Any]) -> dict[str, Any] | None:
    """The `code`, and the `names` in it with their modules. Other names are those of `namespace`. None if none does."""
    names: dict[str, str] = {}
    try:
        code = _code(value, namespace, names)
    except Exception:
        return None
    return {"code": code, "names": names} if len(code) <= _LONGEST else None


def _code(value: Any, namespace: dict[str, Any], names: dict[str, str]) -> str:
    kind = type(value)
    if value is None or kind in (bool, int, str, bytes):
        return repr(value)
    if kind is float:
        return repr(value) if value - value == 0 else f"float('{value}')"
    if kind in (list, tuple):
        items = "".join(f"{_code(each, namespace, names)}, " for each in value)
        return f"[{items}]" if kind is list else f"({items})"
    if kind is dict:
        pairs = (": ".join(_code(each, namespace, names) for each in pair) for pair in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, enum.Enum):
        return f"{_code(kind, namespace, names)}.{value.name}"
    if inspect.ismodule(value):
        home, _, name = value.__name__.rpartition(".")
        names[name] = home
        return str(name)
    if inspect.isclass(value) or inspect.isroutine(value):
        name = value.__qualname__.partition(".")[0]
        if "<" in value.__qualname__ or not hasattr(sys.modules[value.__module__], name):
            raise ValueError("it has no name to import")
        if value.__module__ != "builtins":
            names[name] = value.__module__
        return str(value.__qualname__)
    code = repr(value)
    if repr(eval(code, {kind.__name__: kind, **namespace})) != code:
        raise ValueError("its text makes another value")
    if code.startswith(f"{kind.__name__}(") and kind.__name__ not in namespace:
        _code(kind, namespace, names)
    return code
