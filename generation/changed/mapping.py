"""Map one signature's parameters onto another's, and lay out a call's arguments for a signature."""

import ast
import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from apigym.generation.sites import Argument
from apigym.tasks import Parameter
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.task import parse

Arguments = tuple[Argument, ...]

_ALIKE = 0.75


@lru_cache(maxsize=4096)
def parameters_of(api: Api) -> dict[str, Parameter]:
    """The named parameters with their descriptions, and those that only the docstring names for `**kwargs`."""
    known = [*(api.parameters or ()), *outline(api).surface.parameters]
    return {each.name: each for each in known if not each.variadic}


def breaks_calls(old: Api, new: Api) -> bool:
    """Whether some call that the old signature takes is refused by the new one, or means something else to it."""
    if old.is_opaque or new.is_opaque or old.declared != new.declared:
        # Stubs and docstrings are loose about the kinds and names of parameters.
        return False
    before, after = ({each.name: each for each in api.parameters or () if not each.private} for api in (old, new))
    kinds = {each.kind for each in after.values()}
    by_position = zip(old.positional, [*new.positional, *[None] * len(before)], strict=False)
    return (
        any(each.kind not in kinds for each in before.values() if each.variadic)
        or any(was != now and (now is None or before[was].kind != "positional-only") for was, now in by_position)
        or any(
            name not in after or after[name].kind == "positional-only"
            for name, each in before.items()
            if each.kind in ("positional or keyword", "keyword-only")
        )
        or any(each.required and name in before and not before[name].required for name, each in after.items())
        or sum(each.required for each in after.values()) > sum(each.required for each in before.values())
    )


def successor_names(name: str, old: Api, new: Api, hints: str) -> list[tuple[str, bool]]:
    """The parameters that `name` may have become, likeliest first, each with whether the library's words say so."""
    before, after = parameters_of(old), parameters_of(new)
    passages = [passage for passage in hints.split("\n") if says(passage, name)]
    place = old.positional.index(name) if name in old.positional else None
    found = []
    for other, each in after.items():
        is_fresh = other not in before
        told = any(says(passage, other) for passage in passages)
        alike = is_fresh and (
            _alike(name, other) or (name in before and _alike(before[name].description, each.description))
        )
        in_place = is_fresh and place is not None and new.positional[place : place + 1] == [other]
        if other != name and (told or is_fresh):
            found.append(((not (told and is_fresh), not alike, not told, not in_place), other, told or alike))
    return [(other, attested) for _, other, attested in sorted(found)]


def says(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", text))


def is_text(argument: Argument) -> bool:
    return argument.code.startswith(("'", '"'))


def literal_default(parameter: Parameter) -> str | None:
    """The default as code that a caller could write, if it is a literal."""
    try:
        # Given text, literal_eval would parse it outside the lock that threads need.
        [statement] = parse(parameter.default or "...").body
        is_literal = isinstance(statement, ast.Expr) and ast.literal_eval(statement.value) is not ...
    except (ValueError, TypeError, SyntaxError):
        return None
    return parameter.default if is_literal else None


def laid_out(arguments: Iterable[Argument], api: Api, by_position: int | None = None) -> Arguments | None:
    """The arguments as `api` takes them, with as little change as can be. None if it can't take them.

    `by_position` is how many of them to pass by position, which otherwise are those that are now and still can be.
    """
    arguments, order = list(arguments), api.positional
    named = {each.parameter: each for each in arguments if each.parameter}
    spare = [each for each in arguments if each.parameter is None]
    if len(named) + len(spare) < len(arguments):
        return None
    if api.is_opaque:
        return tuple(sorted(arguments, key=lambda each: each.by_keyword))
    parameters = parameters_of(api)
    bound = [name for name in order if name in named and (spare or parameters[name].kind == "positional-only")]
    fewest = order.index(bound[-1]) + 1 if bound else 0
    if by_position is None:
        kept = [name in named and not named[name].by_keyword for name in order]
        by_position = max(fewest, [*kept, False].index(False))
    if not fewest <= by_position <= len(order):
        return None
    leading = []
    for name in order[:by_position]:
        code = named.pop(name).code if name in named else literal_default(parameters[name])
        if code is None:
            return None
        leading.append(Argument(code, name, False))
    return (*leading, *spare, *(replace(each, by_keyword=True) for each in named.values()))


def _alike(first: str, second: str) -> bool:
    if not (first and second):
        return False
    return difflib.SequenceMatcher(None, first[:200], second[:200], autojunk=False).ratio() >= _ALIKE
