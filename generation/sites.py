"""One call of a target, with what comes before it, its arguments, and what follows."""

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from apigym.tasks import Example
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import parse

RESULT = "result"

LONGEST_STEP = 100


@dataclass(frozen=True)
class Argument:
    """`code` is a variable of the context, or an option's value. `parameter` is None if the signature doesn't tell."""

    code: str
    parameter: str | None
    by_keyword: bool

    def __str__(self) -> str:
        return f"{self.parameter}={self.code}" if self.by_keyword else self.code


@dataclass(frozen=True)
class Step:
    """An expression, and the variables that take its value, if any do."""

    code: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} = {self.code}" if self.name else self.code


@dataclass(frozen=True)
class Site:
    """One call of the target.

    Attributes:
        excerpt: The call as the example has it.
        context: The statements before the call, with every input in a variable.
        imports: The imports that name the target, which only the reference may have.
        receiver: The object or class of a method or property.
        arguments: None for a property.
        output: The variables that take the call's value.
        later: Statements after the call that `after` needs, and that don't depend on the call.
        awaited: The call gives a coroutine, and its value is what that returns.
    """

    example: Example
    excerpt: str
    context: tuple[str, ...]
    imports: tuple[str, ...]
    callee: str
    receiver: str | None
    arguments: tuple[Argument, ...] | None
    output: str
    after: tuple[Step, ...]
    later: tuple[str, ...]
    awaited: bool = False

    @property
    def call(self) -> str:
        call = self.callee if self.arguments is None else f"{self.callee}({', '.join(map(str, self.arguments))})"
        return f"asyncio.run({call})" if self.awaited else call

    def passing(self, parameter: str, code: str) -> "Site":
        return replace(self, arguments=(*(self.arguments or ()), Argument(code, parameter, True)))

    def without(self, parameters: Collection[str]) -> "Site":
        kept = tuple(each for each in self.arguments or () if each.parameter not in parameters)
        return replace(self, arguments=kept)


@lru_cache(maxsize=4096)
def statements_of(code: str) -> tuple[ast.stmt, ...]:
    """Parsed once, so that what is known of each is remembered too. They must not be edited."""
    return tuple(parse(code).body)


def reads(code: str) -> set[str]:
    return {name for statement in statements_of(code) for name in names_in(statement).reads}


def variables(statements: Iterable[ast.stmt]) -> set[str]:
    """The names that hold data, as against modules, functions and classes."""
    assignments = (each for each in statements if isinstance(each, ast.Assign | ast.AnnAssign))
    return {name for each in assignments for name in names_in(each).binds}
