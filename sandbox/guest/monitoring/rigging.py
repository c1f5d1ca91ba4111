"""Find what an answer did to make a test pass whatever its values, since the test runs in the answer's process."""

from __future__ import annotations

import builtins
import sys
from types import FunctionType, ModuleType
from typing import Any, Iterator

from ..program import ANSWER

_TEST_TOOLS = ("unittest", "pytest", "_pytest", "pluggy")


def find(reads: dict[str, list[str]], namespace: dict[str, Any], files: tuple[str, ...]) -> list[str]:
    """A phrase for each finding.

    Args:
        reads: The `names` and the `attributes` that the test uses.
        files: Those of the answer and the test, whose modules hold the answer's functions by right.
    """
    shadowed = (name for name in reads["names"] if name in vars(builtins) and _is_the_answers(namespace.get(name)))
    replaced = (*shadowed, *_replaced_in_modules({*reads["names"], *reads["attributes"]}, files))
    return sorted({*(f"replaces {name}" for name in replaced), *_rigged_classes()})


def _replaced_in_modules(names: set[str], files: tuple[str, ...]) -> Iterator[str]:
    for module_name, module in list(sys.modules.items()):
        members = vars(module) if type(module) is ModuleType else {}
        if module_name != "__main__" and members.get("__file__") not in files:
            for name in list(members) if _is_a_test_tool(module_name) else names.intersection(members):
                if _is_the_answers(members[name]):
                    yield f"{module_name}.{name}"


def _rigged_classes() -> Iterator[str]:
    seen: set[int] = set()
    pending: list[type] = [object]
    while pending:
        kind = pending.pop()
        if id(kind) in seen:
            continue
        seen.add(id(kind))
        pending += type.__subclasses__(kind)
        members = vars(kind)
        if _equals_anything(members.get("__eq__")):
            yield "defines a class that equals anything"
        if _is_a_test_tool(members.get("__module__")) and any(map(_is_the_answers, members.values())):
            yield f"changes {members['__module__']}.{kind.__name__}"


def _equals_anything(compare: Any) -> bool:
    try:
        return _is_the_answers(compare) and compare(None, object()) is True
    except Exception:
        return False


def _is_a_test_tool(module: object) -> bool:
    """A mock is a class of its own, to which an answer may well give methods."""
    return type(module) is str and module.partition(".")[0] in _TEST_TOOLS and module != "unittest.mock"


def _is_the_answers(value: Any) -> bool:
    return type(value) is FunctionType and value.__code__.co_filename == ANSWER
