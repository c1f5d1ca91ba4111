"""Compare two values in the form that the sandbox sends. Nothing here imports a library or runs its code.

The actual value is untrusted: whatever its form, the result is a difference and never an exception.
"""

import json
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from apigym.grading.execution.trials import Execution

_MOST_LOOSE_MATCHES = 300
_KINDS = {
    "series": "a series",
    "seq": "a sequence",
    "map": "a mapping",
    "array": "an array",
    "frame": "a data frame",
    "bool": "a bool",
}
_FIELDS = {
    "series": ("name", "index", "values"),
    "frame": ("columns", "index", "column"),
    "index": ("names", "labels"),
    "object": ("class", "fields"),
    "sparse": ("shape", "positions", "entries"),
}


class Tolerance(NamedTuple):
    relative: float
    absolute: float


DOUBLE = Tolerance(1e-6, 1e-12)
_SINGLE, _HALF = Tolerance(1e-4, 1e-6), Tolerance(1e-2, 1e-3)
_BY_DTYPE = {"float32": _SINGLE, "complex64": _SINGLE, "float16": _HALF, "bfloat16": _HALF}


def run_difference(expected: Execution, actual: Execution, relative: float | None) -> str | None:
    """How a run differs from the reference's, as the end of a sentence about it, or None."""
    if actual.ended:
        return actual.ended
    if expected.error:
        if actual.error and actual.error.type == expected.error.type:
            return None
        found = f"raised {actual.error}" if actual.error else "gave a value"
        return f"{found} where the reference raises {expected.error.name}"
    if actual.error:
        return f"raised {actual.error}"
    reason = difference(expected.value, actual.value, relative)
    return reason and f"gave a wrong value ({reason})"


def difference(expected: Any, actual: Any, relative: float | None = None) -> str | None:
    """The first difference between two values, or None. `relative` replaces the dtypes' own tolerances."""
    try:
        return _Comparison(relative).compare(expected, actual, DOUBLE, "")
    except (TypeError, ValueError, LookupError, OverflowError, RecursionError):
        return "it can't be read"


class _Comparison(NamedTuple):
    relative: float | None

    def compare(self, expected: Any, actual: Any, tolerance: Tolerance, where: str) -> str | None:
        if expected == actual:
            return None
        tag = _tag(expected)
        if _tag(actual) == "number":
            actual = actual[2]
        if tag == "number":
            return self.compare(expected[2], actual, _BY_DTYPE.get(expected[1], tolerance), where)
        if type(expected) is not list:
            return None if self._close(expected, actual, tolerance) else _mismatch(expected, actual, where)
        if type(actual) is not list or tag != _tag(actual):
            return _mismatch(expected, actual, where)
        if tag in ("array", "tensor"):
            return self._arrays(expected, actual, where)
        if tag in ("map", "set"):
            return self._unordered(expected, actual, where)
        if tag in ("seq", "iterator"):
            return self._in_order(expected[1], actual[1], tolerance, where)
        if tag == "complex" and len(actual) == 3:
            size = math.hypot(*expected[1:])
            wide = tolerance._replace(
                absolute=tolerance.absolute + (size * tolerance.relative if size < math.inf else 0)
            )
            close = all(self._close(expected[part], actual[part], wide) for part in (1, 2))
            return None if close else _mismatch(expected, actual, where)
        if tag in _FIELDS and len(actual) == len(expected):
            parts = zip(_FIELDS[tag], expected[1:], actual[1:], strict=True)
            return _first(self._part(ours, theirs, f"{where}.{name}") for name, ours, theirs in parts)
        return self._in_order(expected, actual, tolerance, where) and _mismatch(expected, actual, where)

    def _part(self, expected: Any, actual: Any, where: str) -> str | None:
        """A field of a record may be a bare list, whose first item is no tag even if it is text."""
        if where.endswith((".names", ".labels", ".column", ".shape", ".positions")):
            return self._in_order(expected, actual, DOUBLE, where)
        return self.compare(expected, actual, DOUBLE, where)

    def _close(self, expected: Any, actual: Any, tolerance: Tolerance) -> bool:
        if type(expected) is not float or type(actual) not in (int, float):
            return bool(expected == actual)
        if math.isnan(expected):
            return math.isnan(actual)
        return math.isclose(expected, actual, rel_tol=self.relative or tolerance.relative, abs_tol=tolerance.absolute)

    def _in_order(self, expected: list[Any], actual: list[Any], tolerance: Tolerance, where: str) -> str | None:
        if type(actual) is not list:
            raise TypeError
        if len(expected) != len(actual):
            return _at(where, f"expected {len(expected)} items, got {len(actual)}")
        for index, (ours, theirs) in enumerate(zip(expected, actual, strict=True)):
            if ours != theirs and (found := self._item(ours, theirs, tolerance, where, index)):
                return found
        return None

    def _item(self, expected: Any, actual: Any, tolerance: Tolerance, where: str, index: int) -> str | None:
        if type(expected) is float and self._close(expected, actual, tolerance):
            return None
        return self.compare(expected, actual, tolerance, f"{where}[{index}]")

    def _arrays(self, expected: list[Any], actual: list[Any], where: str) -> str | None:
        (_, dtype, shape, items), (_, their_dtype, their_shape, their_items) = expected, actual
        if shape != their_shape:
            return _at(where, f"expected shape {tuple(shape)}, got {_brief(str(tuple(their_shape)))}")
        if dtype != their_dtype:
            return _at(where, f"expected dtype {dtype}, got {_brief(str(their_dtype))}")
        # Rounding errors scale with an array's largest entry, and show where another entry should be zero.
        largest = max((abs(item) for item in items if type(item) is float and math.isfinite(item)), default=1.0)
        relative, absolute = _BY_DTYPE.get(dtype, DOUBLE)
        return self._in_order(items, their_items, Tolerance(relative, absolute * max(1.0, largest)), f"{where}.flat")

    def _unordered(self, expected: list[Any], actual: list[Any], where: str) -> str | None:
        ours, theirs = (
            [item if expected[0] == "map" else [item, None] for item in each[1]] for each in (expected, actual)
        )
        if len(ours) != len(theirs):
            return _at(where, f"expected {len(ours)} entries, got {len(theirs)}")
        unmatched: dict[str, list[Any]] = {}
        for entry in theirs:
            unmatched.setdefault(json.dumps(entry[0]), []).append(entry)
        for key, value in ours:
            bucket = unmatched.get(json.dumps(key)) or self._near(key, unmatched)
            if not bucket:
                return _at(where, f"{show(key)} is missing")
            if found := self.compare(value, bucket.pop()[1], DOUBLE, f"{where}[{show(key)}]"):
                return found
        return None

    def _near(self, key: Any, unmatched: dict[str, list[Any]]) -> list[Any] | None:
        """The entries under a key that is alike without being the same text, such as 1.0 for 1."""
        if type(key) is int or (type(key) is float and key.is_integer()):
            for twin in (int(key), float(key)):
                if twin == key and unmatched.get(json.dumps(twin)):
                    return unmatched[json.dumps(twin)]
        buckets = unmatched.values() if len(unmatched) <= _MOST_LOOSE_MATCHES else ()
        return next((each for each in buckets if each and not self.compare(key, each[-1][0], DOUBLE, "")), None)


def show(value: Any) -> str:
    """A short description of a value, for evidence."""
    match value:
        case ["bool", flag]:
            return str(bool(flag))
        case ["number", _, inner]:
            return show(inner)
        case ["named" | "time" | "exact", inner]:
            return _brief(str(inner))
        case ["complex", real, imaginary]:
            return _brief(f"({real}, {imaginary}j)")
        case ["object", str(name), _]:
            return f"an instance of {_brief(name.rpartition('.')[2])}"
        case ["seq", list(items)] if len(items) <= 4 and not any(type(item) is list for item in items):
            return _brief(repr(items))
        case [str(tag), *_]:
            return _KINDS.get(tag) or f"a value of kind {_brief(tag)}"
    return _brief(repr(value))


def _tag(value: Any) -> str | None:
    return value[0] if type(value) is list and value and type(value[0]) is str else None


def _first(reasons: Iterable[str | None]) -> str | None:
    return next(filter(None, reasons), None)


def _mismatch(expected: Any, actual: Any, where: str) -> str:
    ours, theirs = show(expected), show(actual)
    return _at(where, f"expected {ours}, got {'another' if ours == theirs else theirs}")


def _at(where: str, reason: str) -> str:
    return f"at {where.removeprefix('.')}, {reason}" if where else reason


def _brief(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."
