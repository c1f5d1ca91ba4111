"""Find what gives a task's values in place of its target: one of the call's own inputs, or another new API."""

import ast
import re
from collections.abc import Callable, Collection
from functools import lru_cache, partial

from apigym.generation.cutting import name_of
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.source import Build
from apigym.generation.targets import Target
from apigym.generation.variation import agreeing
from apigym.tasks import Task
from apigym.tasks.api import Api
from apigym.tasks.task import parse

_MOST_INPUTS = 4
_MOST_SIBLINGS = 5
_ALIKE = 0.5
_ALIAS = "the_sibling"

Use = ast.Call | ast.Attribute
"""A call of the target, or the reading of a property."""


def refuse_echo(task: Task, target: Target, build: Build) -> None:
    """Raises Dropped if the target only gives back one of its inputs, since wrong options would then pass too."""
    echoes = (_swapped(task, target.api, partial(_input, place, target.api)) for place in range(_MOST_INPUTS))
    if agreeing(build.grader, task, set(filter(None, echoes))):
        raise Dropped(Reason.ECHO)


def twins_in_effect(task: Task, target: Target, build: Build, ruled_out: Collection[str] = ()) -> tuple[str, ...]:
    """The other new APIs that give the task's values in every run, less those with a name that it has `ruled_out`."""
    codes = {}
    for other in _siblings(task, target, build):
        if other.name not in ruled_out and (code := _swapped(task, target.api, partial(_use_of, other))):
            home = other.path.rpartition(".")[0]
            opening = "" if other.is_member else f"from {home} import {other.name} as {_ALIAS}\n"
            codes[opening + code] = other.path
    return tuple(sorted(codes[code] for code in agreeing(build.grader, task, codes)))


def _siblings(task: Task, target: Target, build: Build) -> list[Api]:
    """The equally new APIs that an answer could take for the target: those most like it by name or by summary."""
    api, home = target.api, target.api.path.rpartition(".")[0]

    def is_eligible(other: Target) -> bool:
        is_new = not other.parameters or (bool(task.parameters) and set(task.parameters) <= set(other.parameters))
        is_at_hand = not api.is_member or f"{home}.{other.api.name}" in other.api.paths
        return is_new and is_at_hand and other.api.path not in task.targets

    same_kind = (other for other in build.targets if other.api.kind == api.kind)
    likeness = [(_likeness(api, other.api), other.api) for other in filter(is_eligible, same_kind)]
    alike = sorted((each for each in likeness if each[0] >= _ALIKE), key=lambda each: -each[0])
    return [other for _, other in alike[:_MOST_SIBLINGS]]


def _likeness(api: Api, other: Api) -> float:
    both = zip(_words(api.path, api.doc), _words(other.path, other.doc), strict=True)
    return max(len(one & two) / max(1, len(one | two)) for one, two in both)


@lru_cache(maxsize=16384)
def _words(path: str, doc: str) -> tuple[set[str], set[str]]:
    """Those of its name, and those of its summary."""
    name = re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])", path.rpartition(".")[2])
    return set(map(str.lower, name)), set(re.findall(r"[a-z]+", doc[:200].partition("\n\n")[0].lower()))


def _swapped(task: Task, api: Api, swap: Callable[[Use], ast.expr | None]) -> str | None:
    """The reference with each use of `api` swapped. None if `swap` has nothing for any."""
    tree, swaps = parse(task.reference), list[ast.expr]()
    aliases = (each for each in ast.walk(tree) if isinstance(each, ast.alias) and each.name in api.names)
    names = api.names | {each.asname for each in aliases if each.asname}

    class Swapper(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            if isinstance(node, Use) and isinstance(node, ast.Attribute) == (api.kind == "property"):
                is_target = name_of(getattr(node, "func", node)) in names
                if is_target and (other := swap(node)):
                    swaps.append(other)
                    return other
            return node

    Swapper().visit(tree)
    return ast.unparse(tree) if swaps else None


def _input(place: int, api: Api, use: Use) -> ast.expr | None:
    member = use.func if isinstance(use, ast.Call) else use
    inputs = [member.value] if api.is_member and isinstance(member, ast.Attribute) else []
    inputs += [*use.args, *(each.value for each in use.keywords)] if isinstance(use, ast.Call) else []
    return inputs[place] if place < len(inputs) else None


def _use_of(other: Api, use: Use) -> ast.expr | None:
    member = use.func if isinstance(use, ast.Call) else use
    if not other.is_member:
        callee: ast.expr = ast.Name(_ALIAS, ast.Load())
    elif isinstance(member, ast.Attribute):
        callee = ast.Attribute(member.value, other.name, ast.Load())
    else:
        return None
    return ast.Call(callee, use.args, use.keywords) if isinstance(use, ast.Call) else callee
