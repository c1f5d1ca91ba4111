"""Turn a call of an invented signature into the real call, and the real result into the invented one."""

from __future__ import annotations

import ast
import contextlib
import inspect
from collections.abc import Iterator
from typing import Any, Callable

from ..values.arrays import is_sparse
from .wording import Renaming, reword_parameters

Parameter = inspect.Parameter

_KINDS = {
    "positional-only": Parameter.POSITIONAL_ONLY,
    "positional or keyword": Parameter.POSITIONAL_OR_KEYWORD,
    "variadic positional": Parameter.VAR_POSITIONAL,
    "keyword-only": Parameter.KEYWORD_ONLY,
    "variadic keyword": Parameter.VAR_KEYWORD,
}


class _Shown(str):
    """A default that is known only as text."""

    __repr__ = str.__str__


def signature_of(change: dict[str, Any]) -> inspect.Signature:
    """The invented signature, without a receiver."""
    return inspect.Signature(
        [Parameter(each["name"], _KINDS[each["kind"]], default=_default(each)) for each in change["parameters"]]
    )


def _default(parameter: dict[str, Any]) -> Any:
    if parameter.get("default") is None:
        return Parameter.empty
    try:
        return ast.literal_eval(parameter["default"])
    except (ValueError, SyntaxError):
        return _Shown(parameter["default"])


def call_real(change: dict[str, Any], real: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call `real` as the invented API was called. `real` takes the arguments and the keywords."""
    if change.get("parameters"):
        args, kwargs = _real_arguments(change, _bind(change, args, kwargs))
    try:
        output = real(args, kwargs)
    except Exception as error:
        _reword(error, change)
        raise
    if "reverses" not in change or change["reverses"] != sequence_kind(output):
        return output
    return reversed(list(output)) if change["reverses"] == "iterator" else output[::-1]


def sequence_kind(output: Any) -> str | None:
    """What a result is, if its order can be reversed and then restored. A table counts as an array."""
    kind = type(output)
    if kind in (tuple, list):
        return kind.__name__
    if all(hasattr(kind, name) for name in ("shape", "__len__", "__getitem__")) and not is_sparse(kind):
        return "array" if output.shape else None
    return "iterator" if issubclass(kind, Iterator) else None


def _bind(change: dict[str, Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The values that the real API is to get, by its parameters' names."""
    name = change["paths"][0].rpartition(".")[2]
    for parameter in change["parameters"]:
        # `**kwargs` would let an old name through.
        if parameter.get("real") in kwargs:
            raise TypeError("{}() got an unexpected keyword argument {!r}".format(name, parameter["real"]))
    try:
        given = signature_of(change).bind(*args, **kwargs).arguments
    except TypeError as error:
        raise TypeError(f"{name}(): {error}") from None
    values = {}
    for parameter in change["parameters"]:
        if parameter["name"] in given:
            value = given[parameter["name"]]
        elif "real_default" in parameter:
            value = _default(parameter)
        else:
            continue
        values[parameter.get("real") or parameter["name"]] = _real_value(name, parameter, value)
    return values


def _real_value(api: str, parameter: dict[str, Any], value: Any) -> Any:
    if parameter.get("inverted") and value is not None:
        return not value
    options = parameter.get("options", {})
    if type(value) is str and value in options:
        choices = ", ".join(map(repr, options.values()))
        raise ValueError("{}(): {!r} is not a valid {}. Choose from {}.".format(api, value, parameter["name"], choices))
    return next((old for old, new in options.items() if type(value) is str and value == new), value)


def _real_arguments(change: dict[str, Any], values: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Required values go by position, since compiled code may take no keywords, whatever its signature says."""
    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    leading = True
    spare = any(each["kind"] == "variadic positional" and each["name"] in values for each in change["real_parameters"])
    for parameter in change["real_parameters"]:
        name, kind = parameter["name"], parameter["kind"]
        if name not in values:
            leading = False
        elif kind == "variadic positional":
            args += values[name]
        elif kind == "variadic keyword":
            kwargs.update(values[name])
        elif kind == "positional-only" or (
            leading and kind != "keyword-only" and (spare or "default" not in parameter)
        ):
            args.append(values[name])
        else:
            kwargs[name], leading = values[name], False
    return tuple(args), kwargs


def _reword(error: Exception, change: dict[str, Any]) -> None:
    """The library's own message names the real API and its real parameters. A KeyError's is the program's data."""
    if len(error.args) == 1 and type(error.args[0]) is str and isinstance(error, (TypeError, ValueError)):
        text = Renaming([change]).reword(error.args[0], change["paths"][0])
        with contextlib.suppress(Exception):
            error.args = (reword_parameters(text, change, everywhere=True),)
