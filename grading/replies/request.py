"""What a task asks a reply for. It is all that a reading knows of the task: no scenario, value or target."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from apigym.grading.replies.statements import (
    BUILTINS,
    FUNCTIONS,
    Statement,
    describe,
    dotted,
    follow_calls,
    in_scope,
    names_read,
    root,
)
from apigym.tasks.task import Task, parse


@dataclass(frozen=True, eq=False)
class Request:
    """The code that a reply continues, and where its work must end up.

    Attributes:
        observed: The names that the answer must bind for the visible run.
        asked: Those, and the others that the description asks for.
        objects: The context's objects that the answer must change, such as an app that gets a route.
        redefined: The context's names that the answer may bind afresh, which are therefore no inputs.
        uses: The names that a solution may well read.
        kept: What counts as work here although it usually doesn't: `print`, and the exceptions that are asked for.
        only_defines: Whether the task is to define functions or classes, and to do nothing with them.
    """

    context: tuple[Statement, ...] = ()
    observed: frozenset[str] = frozenset()
    asked: frozenset[str] = frozenset()
    objects: frozenset[str] = frozenset()
    redefined: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    kept: frozenset[str] = frozenset()
    only_defines: bool = False

    @cached_property
    def imported(self) -> frozenset[str]:
        return frozenset().union(*(each.binds for each in self.context if each.is_import))

    @cached_property
    def given(self) -> frozenset[str]:
        """The names that the context binds, other than by importing them."""
        return frozenset().union(*(each.binds for each in self.context if not each.is_import))

    @cached_property
    def inputs(self) -> frozenset[str]:
        return self.given - self.redefined

    @cached_property
    def functions(self) -> frozenset[str]:
        return frozenset(each.node.name for each in self.context if isinstance(each.node, FUNCTIONS))

    @cached_property
    def helpers(self) -> frozenset[str]:
        """The context's functions that are only there to try a solution out."""
        return self.functions - self.uses

    def is_effect(self, statement: Statement) -> bool:
        """Whether the task is to change the context's objects, and the statement may do so."""
        if not self.objects or statement.is_repeat:
            return False
        if statement.binds & self.objects and statement.reads - self.imported - BUILTINS:
            return True
        if statement.changes & self.helpers:
            return bool(statement.changes & self.objects)
        if (statement.changes | statement.passes) & self.given:
            return True
        stores_a_value = bool(statement.binds) and not statement.is_definition
        calls = [node for node in in_scope([statement.node]) if isinstance(node, ast.Call)]
        return stores_a_value and any(root(part) & self.objects for call in calls for part in [call.func, *call.args])


def request_of(task: Task) -> Request:
    return request_for(task.context, task.reference, task.observe or "", task.description)


@lru_cache(maxsize=4096)
def request_for(context: str, reference: str, check: str, description: str) -> Request:
    """`check` is the code that looks at the answer in the visible run. Of `reference`, only the names are used."""
    given = _statements(context)
    repeated = {ast.dump(each.node) for each in given}
    own = [each for each in _statements(reference) if ast.dump(each.node) not in repeated]
    follow_calls(own)
    work = [each for each in own if not each.is_import]
    base = Request(tuple(given))

    looked_at = _looked_at(check, given)
    named = set(re.findall(r"`(\w+)", description))
    bound = set().union(*(each.binds for each in work))
    observed = bound & looked_at
    changed = set().union(*(each.changes for each in work)) & base.given
    passed = set().union(*(each.passes for each in work)) & base.given
    defined = set().union(*(each.binds for each in work if each.is_definition))
    parts = list(in_scope(each.node for each in work))
    kept = {dotted(part.func) for part in parts if isinstance(part, ast.Call)} & {"print"}
    kept.update(re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b", description))
    kept.update(*(root(part.exc) for part in parts if isinstance(part, ast.Raise) and part.exc))
    if any(isinstance(part, ast.Assert) for part in parts):
        kept.add("AssertionError")
    return Request(
        context=base.context,
        observed=frozenset(observed),
        asked=frozenset(observed.union(*(each.replaces & named for each in work))),
        objects=frozenset(changed & looked_at if observed else changed or passed),
        redefined=base.given & set().union(*(each.replaces - each.reads for each in work)),
        uses=frozenset().union(*(each.reads for each in work)),
        kept=frozenset(kept),
        only_defines=bool(observed) and observed <= defined and work[-1].is_definition and not changed,
    )


def _statements(code: str) -> list[Statement]:
    try:
        return [describe(node) for node in parse(code).body]
    except SyntaxError:
        return []


def _looked_at(check: str, context: list[Statement]) -> set[str]:
    """The names that the check reads, itself or through the context's functions."""
    try:
        tree = parse(check)
    except SyntaxError:
        return set(re.findall(r"\w+", check))
    names = names_read(tree)
    # A test file imports what it checks.
    names.update(alias.name for node in tree.body if isinstance(node, ast.ImportFrom) for alias in node.names)
    return names.union(*(each.reads for each in context if each.is_definition))
