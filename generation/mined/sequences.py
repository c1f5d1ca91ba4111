"""The steps around a call that an answer can be asked to do, and how to say them."""

import ast
from collections.abc import Sequence
from functools import lru_cache

from apigym.generation.sites import LONGEST_STEP, Site, Step, reads, statements_of, variables
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import Difficulty, parse

_MOST_BEFORE = 3
_CALLS_IN_A_HARD_TASK = 3
_COLLECTIONS = ("list", "tuple", "set", "dict")


@lru_cache(maxsize=1024)
def lead_up(site: Site) -> tuple[tuple[str, ...], tuple[Step, ...]]:
    """The context, less the last calls that make or change the target's inputs, and those calls."""
    context, steps = [parse(each).body[0] for each in (*site.context, *site.later)], list[Step]()
    wanted = reads(site.call)
    for index in reversed(range(len(site.context))):
        statement, data = context[index], variables(context[:index])
        uses, rest = names_in(statement), [names_in(each) for each in context[index + 1 :]]
        match statement:
            case ast.Assign([ast.Name(name)], value) if name not in data and _calls(value):
                step, touched = Step(ast.unparse(value), name), {name}
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name))) as value) if name in data:
                step, touched = Step(ast.unparse(value)), uses.changes & data
            case _:
                continue
        if (
            len(steps) < _MOST_BEFORE
            and len(step.code) <= LONGEST_STEP
            and "`" not in step.code
            and name in wanted
            and uses.reads & data
            and not any(touched & (each.reads | each.binds) for each in rest)
            and not any(uses.reads & (each.binds | each.changes) for each in rest)
        ):
            steps.insert(0, step)
            wanted |= uses.reads
            del context[index]
    return tuple(map(ast.unparse, context)), tuple(steps)


def difficulty_of(steps: Sequence[Step]) -> Difficulty:
    """Of an answer that does these steps besides its call of the target."""
    calls = 1 + sum(_calls(statement) for step in steps for statement in statements_of(step.code))
    if len(steps) > 1 and calls >= _CALLS_IN_A_HARD_TASK:
        return "hard"
    return "medium" if steps else "easy"


def skipped(step: Step, data: set[str], is_last: bool) -> list[Step]:
    """The ways to leave a step out: it hands on one of the variables in `data` as it is, or does nothing."""
    if not step.name and not is_last:
        return [Step("pass")]
    return [Step(name, step.name) for name in sorted(reads(step.code) & data) if name != step.code]


def in_words(step: Step, is_last: bool = False) -> str:
    """The last step's value is the answer, so it needs no name."""
    match statements_of(step.code):
        case [ast.Expr(value)] if "\n" not in step.code:
            action = _action(value, "Evaluate" if step.name or is_last else "Run")
        case _:
            return f"Run this:\n```python\n{step}\n```"
    if is_last or not step.name:
        return f"{action}."
    return f"{action}, and {'unpack that into' if ',' in step.name else 'call that'} `{step.name}`."


def _action(value: ast.expr, verb: str) -> str:
    match value:
        case ast.Attribute(ast.Name(owner), name):
            return f"Take the attribute `{name}` of `{owner}`"
        case ast.Subscript(ast.Name(owner), ast.Constant(int(position))):
            return f"Take item {position} of `{owner}`, counting from 0"
        case ast.Name(name):
            return f"Take `{name}`"
        case ast.Call(ast.Name(kind), [ast.Name(name)], []) if kind in _COLLECTIONS:
            return f"Make a {kind} of `{name}`"
    return f"{verb} `{ast.unparse(value)}`"


def _calls(node: ast.AST) -> int:
    return sum(isinstance(each, ast.Call) for each in ast.walk(node))
