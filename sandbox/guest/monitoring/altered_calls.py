"""Make a call of the target with its output altered and its effects on its arguments withheld.

Beside the ways of `alter`, `swallow` drops only the call's exceptions, `replace` gives a bare object for one of the
library's, and `keep` gives the true output. A call that does no work can be spared, so that nothing depends on it.
"""

from __future__ import annotations

import copy
import inspect
import math
from collections import abc
from itertools import chain, islice
from typing import Any, Callable, Dict, Iterable

from ..values.arrays import is_a
from ..values.encoder import Encoder, attributes
from .alterations import alter, alter_class, is_decoration
from .arguments import describe, leaves_of, shape_of

_MOST_COMPARED = 5000

Invoke = Callable[[Iterable[Any], Dict[str, Any]], Any]


def call_altered(
    alteration: dict[str, Any],
    function: Any,
    invoke: Invoke,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    bound: dict[str, Any],
    held: list[Any],
) -> Any:
    """`invoke` calls `function`. `bound` has its arguments by name, and `held` the values that they were made from."""
    how, returns, spare = alteration["how"], alteration["returns"], alteration["spare"]
    if how == "swallow":
        return _without_refusal(invoke, args, kwargs)
    if how == "withhold":
        if alteration["returned"] in bound:
            return bound[alteration["returned"]]
        if returns == "nothing" or _is_procedure(function):
            return None
        if returns == "code" and is_decoration(args, kwargs):
            return args[0]
    output = seen = _on_copies(invoke, args, kwargs)
    if alteration["constants"] and describe(output)["digest"] in alteration["constants"]:
        return invoke(args, kwargs)
    if spare and isinstance(output, abc.Iterator) and not attributes(output):
        head = _head(output, [*bound.values(), *held])
        output, seen = (chain(head, output), head) if head else (output, None)
    if "echo" in spare and _echoes(seen, bound, held):
        return output
    option = alteration["parameter"] if "option" in spare and _is_comparable(seen) else None
    if option and _is_same_without(option, seen, invoke, args, kwargs, bound):
        return output
    if how == "keep":
        return output
    if how == "replace":
        return output if type(output).__module__ == "builtins" or shape_of(output) else object()
    if isinstance(output, type) and not any(output is each for each in bound.values()):
        return alter_class(output, how)
    return alter(output, how)


def _on_copies(invoke: Invoke, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return invoke(map(_copy, args), {name: _copy(value) for name, value in kwargs.items()})


def _copy(value: Any) -> Any:
    """A copy of an argument, so that the call's in-place effects miss the original."""
    if inspect.isroutine(value) or isinstance(value, (type, abc.Iterator)):
        return value
    try:
        if is_a(type(value), "torch", "Tensor"):
            return value.clone()
        # A bare object() is a sentinel, which only its identity gives meaning.
        return value if type(value) is object else copy.deepcopy(value)
    except Exception:
        return value


def _is_procedure(function: Any) -> bool:
    """Whether a function declares that it returns nothing, as the twin of a decorator may."""
    try:
        declared = inspect.signature(function).return_annotation
    except Exception:
        return False
    return (declared is None or declared == "None") and not inspect.iscoroutinefunction(function)


def _without_refusal(invoke: Invoke, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A TypeError is let through, since an answer may fall back on its own code after a wrong call."""
    try:
        return invoke(args, kwargs)
    except TypeError:
        raise
    except Exception:
        return None


def _head(items: Any, arguments: Iterable[Any]) -> list[Any]:
    """Enough of an iterator's items to tell whether it only repeats a list that it was given."""
    longest = max((len(each) for each in arguments if type(each) in (list, tuple)), default=0)
    return list(islice(items, longest + 1)) if longest else []


def _echoes(output: Any, bound: dict[str, Any], held: list[Any]) -> bool:
    """Whether the answer already had the output: as an argument, as the only table in one, or in a `held` variable.

    A number or a text counts only as the first argument, since an output may equal an option by chance, as a bound.
    """
    first = [value for name, value in bound.items() if name not in ("self", "cls")][:1]
    given = [*bound.values(), *held]
    given += [each[0] for each in given if type(each) in (list, tuple) and len(each) == 1 and shape_of(each[0])]
    given = first + [each for each in given if not isinstance(each, (int, float, str))]
    distinct = {id(each): each for each in given if each is not bound.get("out")}
    return _is_comparable(output) and any(_is_alike(output, each) for each in distinct.values())


def _is_same_without(
    name: str, output: Any, invoke: Invoke, args: tuple[Any, ...], kwargs: dict[str, Any], bound: dict[str, Any]
) -> bool:
    """Only a keyword, or the last argument by position, can be left out."""
    if name not in kwargs and list(bound).index(name) != len(args) - 1:
        return False
    others = {key: value for key, value in kwargs.items() if key != name}
    try:
        return _is_alike(output, _on_copies(invoke, args if name in kwargs else args[:-1], others))
    except Exception:
        return False


def _is_comparable(value: Any) -> bool:
    has_equality = any("__eq__" in vars(kind) for kind in type(value).__mro__[:-1])
    return value is not None and not callable(value) and has_equality


def _is_alike(output: Any, other: Any) -> bool:
    """Whether two values are known to be the same. A list of numbers is like an array, whatever its axes of one."""
    try:
        shapes = [shape_of(each) for each in (output, other)]
        if [size for size in shapes[0] if size != 1] != [size for size in shapes[1] if size != 1]:
            return False
        ours = _leaves(output)
        if "object" in ours:
            # An array of objects is like a list of them.
            by_item = shapes[0] and shapes[0] == shapes[1] and type(output) is not type(other)
            return all(map(_is_equal, output, other)) if by_item else _is_equal(output, other)
        if shapes[0] != shapes[1] and not all(type(leaf) is float for leaf in ours):
            return False
        theirs = _leaves(other)
        return len(ours) == len(theirs) and all(map(_is_close, ours, theirs))
    except Exception:
        return False


def _is_equal(one: Any, other: Any) -> bool:
    equal: Any = type(one) is type(other) and one == other
    return equal is True or (hasattr(type(equal), "dtype") and bool(equal.all()))


def _leaves(value: Any) -> list[Any]:
    """Reading a table of any library changes nothing, where reading another object might."""
    is_table = hasattr(type(value), "shape") and not is_a(type(value), "numpy", "ndarray")
    return leaves_of(Encoder(_MOST_COMPARED, passive=not is_table).encode(value))


def _is_close(one: Any, other: Any) -> bool:
    if type(one) is float and type(other) is float:
        return math.isclose(one, other, rel_tol=1e-5) or (one != one and other != other)
    return bool(one == other)
