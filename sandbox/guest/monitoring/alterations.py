"""Swap a target's output for another of the same type and shape, to see whether an answer's result depends on it.

No one alteration shows every dependence: an argmax survives `shift`, a sum survives `roll`, and so on. The host tries
them in turn. `withhold` leaves the output alone and drops only the call's effects.
"""

from __future__ import annotations

import contextlib
import copy
import datetime
import decimal
import enum
import fractions
import functools
import inspect
import pathlib
import sys
import types
from collections import abc
from typing import Any, AsyncIterator, Generator

from ..values.arrays import is_a, is_sparse
from ..values.encoder import attributes
from .compiled import alter_by_operations, rebuilt

_MOST_DEPTH = 6


def alter(value: Any, how: str, depth: int = 0) -> Any:
    """An altered copy of `value`, or `value` itself where there is no way to make one."""
    if how == "withhold":
        return _idle_decorator(value) if type(value) is types.FunctionType and not depth else value
    if value is None or depth > _MOST_DEPTH:
        return value
    try:
        for attempt in (_array_like, _scalar, _container, _behaviour, _by_operations):
            altered = attempt(value, how, depth)
            if altered is not NotImplemented:
                return altered
        twin = _copy(value) if attributes(value) else value
        if twin is value:
            return rebuilt(value, how, lambda part: alter(part, how, depth + 1))
        alter_state(twin, how, depth)
        return twin
    except Exception:
        return value


def alter_state(value: Any, how: str, depth: int = 0) -> None:
    """Alter an object's attributes: the public ones if it has any, as private ones often hold its machinery."""
    state = {name: item for name, item in attributes(value).items() if not name.startswith("__")}
    public = {name: item for name, item in state.items() if not name.startswith("_")}
    if not state:
        # A compiled class may show its state only to pickle, as the arguments that would build it again.
        with contextlib.suppress(Exception):
            build, arguments = value.__reduce__()
            if build is type(value):
                build.__init__(value, *alter(arguments, how, depth + 1))
    for name, item in (public if public and how == "shift" else state).items():
        altered = alter(item, how, depth + 2)
        if name in getattr(value, "__dict__", ()):
            vars(value)[name] = altered
        else:
            object.__setattr__(value, name, altered)


def alter_class(kind: Any, how: str) -> Any:
    """For a class that a factory made: a subclass whose instances are altered as they are built."""
    if how == "withhold" or not inspect.isfunction(kind.__init__):
        return kind

    def initialise(*args: Any, **kwargs: Any) -> None:
        kind.__init__(*args, **kwargs)
        alter_state(args[0], how)

    try:
        members = {"__init__": initialise, "__module__": kind.__module__}
        return types.new_class(kind.__name__, (kind,), exec_body=lambda body: body.update(members))
    except Exception:
        return kind


def is_decoration(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether a call has the form of a decorator's."""
    return len(args) == 1 and not kwargs and isinstance(args[0], (type, types.FunctionType))


def _idle_decorator(function: Any) -> Any:
    """A decorator may do all its work in place, as when it registers a function."""

    @functools.wraps(function)
    def idle(*args: Any, **kwargs: Any) -> Any:
        return args[0] if is_decoration(args, kwargs) else function(*args, **kwargs)

    return idle


def _copy(value: Any) -> Any:
    try:
        return copy.copy(value)
    except Exception:
        # A `__getattr__` that answers to every name, as an expression's does, defeats the copy module.
        twin = object.__new__(type(value))
        for name, item in attributes(value).items():
            object.__setattr__(twin, name, item)
        return twin


def _scalar(value: Any, how: str, depth: int) -> Any:
    if isinstance(value, enum.Enum):
        members = list(type(value))
        return members[members.index(value) - 1]
    if isinstance(value, bool):
        return not value
    if isinstance(value, (int, float, complex)):
        shifted = value + 1 if isinstance(value, int) else 1.0 if value != value else value * 1.5 + 1
        kind: Any = type(value)
        return kind({"shift": shifted, "roll": -value - 1, "blank": 0}[how])
    if isinstance(value, (decimal.Decimal, fractions.Fraction)):
        return {"shift": value + 1, "roll": -value - 1, "blank": value * 0}[how]
    if isinstance(value, pathlib.PurePath):
        return value.parent / alter(value.name, how)
    if isinstance(value, (str, bytes)):
        text: Any = value
        mark: Any = "x" if isinstance(value, str) else b"x"
        return {"shift": text + mark, "roll": text[1:] + text[:1], "blank": mark * len(text)}[how]
    if isinstance(value, (datetime.date, datetime.timedelta)):
        return value + datetime.timedelta(days=400 if how == "shift" else -45, hours=1)
    return NotImplemented


def _container(value: Any, how: str, depth: int) -> Any:
    if isinstance(value, dict):
        twin: Any = copy.copy(value)
        for key, item in value.items():
            dict.__setitem__(twin, key, alter(item, how, depth + 1))
        if how == "roll" and len(twin) > 1:
            # The keys may be all that is used, as with a graph's nodes. A subclass may refuse to move one.
            with contextlib.suppress(Exception):
                first = next(iter(twin))
                twin[first] = twin.pop(first)
        return twin
    if not isinstance(value, (list, tuple, set, frozenset)):
        return NotImplemented
    items = [alter(item, how, depth + 1) for item in value]
    if type(value) in (list, tuple) and how == "roll" and len({type(item) for item in value}) == 1:
        originals = list(value)
        items = originals[1:] + originals[:1] if len(originals) > 1 else items
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        twin = tuple.__new__(type(value), items)
        for name, item in attributes(value).items():
            vars(twin)[name] = alter(item, how, depth + 1)
        return twin
    return type(value)(items)


def _array_like(value: Any, how: str, depth: int) -> Any:
    kind = type(value)
    if is_a(kind, "numpy", "ndarray"):
        return _ndarray(value, how, depth)
    if is_a(kind, "numpy", "generic"):
        return kind(alter(value.item(), how)) if value.dtype.kind not in "Mm" else value + 1
    if is_a(kind, "numpy", "dtype"):
        return sys.modules["numpy"].dtype("U1" if value.kind in "TUSO" else "f2" if how == "shift" else "?")
    if is_sparse(kind):
        twin = value.tocoo(copy=True)
        twin.data = _ndarray(twin.data, how, depth)
        return twin.asformat(value.format)
    if is_a(kind, "pandas", "DataFrame"):
        twin = value.copy()
        for position in range(value.shape[1]):
            twin.isetitem(position, _column(value.iloc[:, position].array, how, depth))
        return twin
    if is_a(kind, "pandas", "Series"):
        return kind(_column(value.array, how, depth), index=value.index, name=value.name, dtype=value.dtype)
    if is_a(kind, "pandas", "Index"):
        return value[::-1] if value.nlevels > 1 else kind(_column(value.array, how, depth), name=value.name)
    if is_a(kind, "pandas.api.extensions", "ExtensionArray"):
        return _column(value, how, depth)
    return NotImplemented


def _ndarray(value: Any, how: str, depth: int) -> Any:
    numpy = sys.modules["numpy"]
    twin = value.copy()
    plain = numpy.asarray(twin)
    if how == "roll" and value.size > 1:
        plain[...] = numpy.roll(plain, 1)
    elif value.dtype.names:
        for name in value.dtype.names:
            plain[name] = _ndarray(plain[name], how, depth)
    elif how == "blank" and value.dtype.kind in "biufc":
        plain[...] = 0
    elif value.dtype.kind == "b":
        plain[...] = ~plain
    elif value.dtype.kind in "fc":
        plain[...] = numpy.nan_to_num(plain) * 1.5 + 1
    elif value.dtype.kind in "iuMm":
        plain[...] = plain + 1
    else:
        for index in numpy.ndindex(plain.shape):
            item = plain[index] if value.dtype.kind == "O" else plain.item(index)
            plain[index] = alter(item, how, depth + 1)
    return twin


def _column(array: Any, how: str, depth: int) -> Any:
    if how != "roll" and array.dtype.name != "category":
        try:
            items = [alter(item, how, depth + 1) for item in array.tolist()]
            return sys.modules["pandas"].array(items, dtype=array.dtype)
        except (TypeError, ValueError, OverflowError):
            how = "roll"
    return array.take([0 if how == "blank" else index - 1 for index in range(len(array))])


def _behaviour(value: Any, how: str, depth: int) -> Any:
    """Outputs that act later: functions, coroutines, iterators and context managers."""
    if isinstance(value, (type, types.ModuleType)):
        return value
    if inspect.isroutine(value) or isinstance(value, functools.partial):
        return _function(value, how)
    if isinstance(value, types.CoroutineType):
        return _awaited(value, how)
    if type(value).__module__ == "contextlib":
        return _EmptyBlock(value, how)
    if isinstance(value, abc.AsyncIterator):
        return _async_items(value, how)
    if isinstance(value, abc.Iterator) and not attributes(value):
        return _items(value, how)
    return NotImplemented


def _by_operations(value: Any, how: str, depth: int) -> Any:
    return alter_by_operations(value, how, lambda part: alter(part, how, depth + 1))


def _function(function: Any, how: str) -> Any:
    @functools.wraps(function)
    def altered(*args: Any, **kwargs: Any) -> Any:
        return alter(function(*args, **kwargs), how)

    @functools.wraps(function)
    async def altered_async(*args: Any, **kwargs: Any) -> Any:
        return alter(await function(*args, **kwargs), how)

    return altered_async if inspect.iscoroutinefunction(function) else altered


async def _awaited(coroutine: Any, how: str) -> Any:
    return alter(await coroutine, how)


def _items(iterator: Any, how: str) -> Generator[Any, Any, Any]:
    sent = None
    while True:
        try:
            item = next(iterator) if sent is None else iterator.send(sent)
        except StopIteration as stop:
            return stop.value
        sent = yield alter(item, how)


async def _async_items(iterator: Any, how: str) -> AsyncIterator[Any]:
    async for item in iterator:
        yield alter(item, how)


class _EmptyBlock:
    """Enters and leaves a context manager before the block, so that the block runs without its effect."""

    def __init__(self, manager: Any, how: str) -> None:
        self._manager, self._how = manager, how

    def __call__(self, function: Any) -> Any:
        return function

    def __enter__(self) -> Any:
        with self._manager as value:
            return alter(value, self._how)

    def __exit__(self, *exception: object) -> None:
        return None

    async def __aenter__(self) -> Any:
        async with self._manager as value:
            return alter(value, self._how)

    async def __aexit__(self, *exception: object) -> None:
        return None
