"""Count how many of a value's items change when the target's output is altered.

Only collections of like items are counted. An honest answer may well take one field or column from the target and the
others from its inputs, but not one row.
"""

import json
from collections.abc import Container
from typing import Any

Reach = dict[str, int]
"""For each collection in a value, by its path, how many of its items changed."""

_MANY = 3


def reach_of(before: Any, after: Any, given: Container[float] = (), path: str = "") -> Reach:
    """The outermost collections of `before` in which many items differ in `after`.

    Where only some are among the numbers that the task has `given`, those don't count: a target that fills gaps passes
    them on, and an honest answer may take them from its input.
    """
    parts, alike = _parts(before)
    if alike and len(changed := changed_items(before, after, "")) >= _MANY:
        made = [index for index in changed if not (type(parts[index]) is float and abs(parts[index]) in given)]
        return {path: len(made or changed)}
    found: Reach = {}
    for index, (part, other) in enumerate(zip(parts, _counterparts(parts, after), strict=True)):
        if type(part) is list and part != other:
            found |= reach_of(part, other, given, f"{path} {index}")
    return found


def changed_items(before: Any, after: Any, path: str) -> set[int]:
    """Which items differ in the collection at `path`."""
    for step in map(int, path.split()):
        parts = _parts(before)[0]
        if step >= len(parts):
            return set()
        before, after = parts[step], _counterparts(parts, after)[step]
    items, others = ([json.dumps(item) for item in _parts(value)[0]] for value in (before, after))
    if len(items) == len(others):
        return {index for index, item in enumerate(items) if item != others[index]}
    kept = set(others)
    return {index for index, item in enumerate(items) if item not in kept}


def _counterparts(parts: list[Any], after: Any) -> list[Any]:
    others = _parts(after)[0]
    return others if len(others) == len(parts) else [None] * len(parts)


def _parts(value: Any) -> tuple[list[Any], bool]:
    """An encoded value's parts, and whether they are like items rather than fields. The value is untrusted."""
    match value:
        case ["array" | "tensor", _, [int(rows), *_], list(items)]:
            width = len(items) // rows if rows >= _MANY else 1
            return [items[at : at + width] for at in range(0, len(items), width)] if width > 1 else items, True
        case ["table", ["seq", list(columns)]]:
            return columns, False
        case ["object", _, ["map", list(fields)]]:
            return sorted(fields, key=_key), False
        case ["map", list(entries)]:
            values = [entry[-1] for entry in sorted(entries, key=_key) if type(entry) is list and entry]
            are_columns = all(_kind(each) in ("seq", "array", "series") for each in values)
            are_columns = are_columns and len({len(_parts(each)[0]) for each in values}) == 1
            return values, _are_alike(values) and not are_columns
        case ["set", list(items)]:
            return sorted(items, key=json.dumps), True
        case ["seq" | "iterator", list(items)]:
            return items, _are_alike(items)
    return value if type(value) is list else [], False


def _key(entry: Any) -> str:
    return json.dumps(entry[:1] if type(entry) is list else entry)


def _are_alike(items: list[Any]) -> bool:
    return len({_kind(item) for item in items if item is not None}) <= 1


def _kind(item: Any) -> str:
    if type(item) is list:
        return str(item[0]) if item else ""
    return "text" if type(item) is str else "number"
