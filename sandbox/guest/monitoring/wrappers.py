"""Recognise the library's own thin wrappers of a target: code that only passes its caller's arguments on to it."""

from __future__ import annotations

import inspect
import re
import sys
from functools import partial
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, Callable, Iterator

_MOST_FRAMES = 12
# A wrapper that warns is an old name, which takes no knowledge of the target.
_WARNS = re.compile("warn|deprecat", re.IGNORECASE)


def holders(target: Any, package: str) -> list[tuple[str, str]]:
    """Where `package` keeps wrappers that were built around the target itself, as `lazy(target)` is."""
    return [
        (module_name, key)
        for module_name, module in list(sys.modules.items())
        if module_name.partition(".")[0] == package and type(module) is ModuleType
        for key, value in list(vars(module).items())
        if _holds(value, target)
    ]


def redirect(wrapper: Any, target: Any, proxy: Any) -> None:
    """Make one of the `holders` call `proxy` in place of the target."""
    if type(wrapper) is partial:
        wrapper.__setstate__((proxy, wrapper.args, wrapper.keywords, vars(wrapper)))  # type: ignore[attr-defined]
    for cell in list(_cells(wrapper, target)):
        cell.cell_contents = proxy


def only_wrappers(caller: FrameType, is_answer: Callable[[FrameType], bool], plan: dict[str, Any]) -> bool:
    """Whether the answer called a forwarding function, or a namesake of the target, that led to `caller`."""
    codes: list[CodeType] = []
    frame: FrameType | None = caller
    while frame and not is_answer(frame) and len(codes) < _MOST_FRAMES:
        codes.append(frame.f_code)
        frame = frame.f_back
    if frame is None or not is_answer(frame):
        return False
    for code in reversed(codes):
        if code.co_name in plan["names"] or not _forwards(code, plan):
            return code.co_name in plan["names"] and not _warns(code)
    return not any(map(_warns, codes))


def _forwards(code: CodeType, plan: dict[str, Any]) -> bool:
    """It takes `**kwargs`, and either has no parameters of its own or names nothing but the target."""
    own = set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]) - {"self", "cls"}
    known = {part for path in plan["paths"] for part in path.split(".")}
    return bool(code.co_flags & inspect.CO_VARKEYWORDS) and (not own or known.issuperset(code.co_names))


def _warns(code: CodeType) -> bool:
    return any(map(_WARNS.search, code.co_names + code.co_freevars))


def _holds(value: Any, target: Any) -> bool:
    if type(value) is partial:
        return value.func is target
    wraps = type(value) is FunctionType and vars(value).get("__wrapped__") is target
    return wraps and not _warns(value.__code__)


def _cells(holder: Any, target: Any, depth: int = 3) -> Iterator[Any]:
    """The closure cells that hold the target, in a function or in the functions and classes that it encloses."""
    if depth and type(holder) is type:
        for member in vars(holder).values():
            yield from _cells(member, target, depth - 1)
    elif depth and type(holder) is FunctionType:
        for cell in holder.__closure__ or ():
            try:
                content = cell.cell_contents
            except ValueError:
                continue
            yield from [cell] if content is target else _cells(content, target, depth - 1)
