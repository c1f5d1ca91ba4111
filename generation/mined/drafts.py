"""Turn a call site into a task of each difficulty, with a description that fixes the answer."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from apigym.generation.mined.goals import Goal
from apigym.generation.sites import CASES, FUNCTION, RESULT, Argument, Site, Step, reads, statements_of, variables
from apigym.generation.targets import Target
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import Difficulty, parse
from apigym.templates import renderer

render = renderer(__file__)

Observed = Literal["value", "use", "receiver"]

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True)
class Draft:
    """A task without scenarios.

    Attributes:
        with_steps: The answer also does the steps around the call.
        observed: What is compared: the value, what the example goes on to do with it, or the changed receiver.
    """

    site: Site
    difficulty: Difficulty
    with_steps: bool = False
    observed: Observed = "value"

    @property
    def before(self) -> tuple[Step, ...]:
        return self.site.preparation[1] if self.with_steps else ()

    @property
    def after(self) -> tuple[Step, ...]:
        return self.site.after if self.with_steps else ()

    def repeats(self, other: "Draft") -> bool:
        """Whether two drafts differ only in their data, or lead to the very same value."""
        goes_on = {bool(each.after) or each.observed == "use" for each in (self, other)}
        return self._shape == other._shape or (self.site == other.site and len(goes_on) == 1)

    @cached_property
    def _shape(self) -> tuple[object, ...]:
        data = variables(statements_of("\n".join(self.site.context)))
        options = {(each.parameter, "" if each.code in data else each.code) for each in self.site.arguments or ()}
        return self.difficulty == "hard", frozenset(options), tuple(each.code for each in self.before + self.after)

    @cached_property
    def inputs(self) -> list[str]:
        """The context's variables that the answer reads, in the context's order."""
        read = {name for step in self._steps for name in reads(step.code)}
        assigned = (sorted(variables([each])) for each in statements_of("\n".join(self._setting)))
        return list(dict.fromkeys(name for names in assigned for name in names if name in read))

    @property
    def closing(self) -> str:
        """The statement that gathers a hard task's inputs. A library usually rejects the cases of None."""
        if self.difficulty != "hard":
            return ""
        blank = _record(["None"] * len(self.inputs))
        return f"{CASES} = {{'unset': {blank}, 'sample': {_record(self.inputs)}, 'blank': {blank}}}"

    @property
    def context(self) -> str:
        return _lines([*self._setting, self.closing])

    @property
    def reference(self) -> str:
        *steps, last = self._steps
        if self.difficulty == "hard":
            values = {"inputs": ", ".join(self.inputs), "steps": steps, "last": last.code}
            return _lines([*self.site.imports, render("batch", function=FUNCTION, cases=CASES, **values)])
        return _lines([*self.site.imports, *steps, Step(last.code, "" if self.observed == "receiver" else RESULT)])

    @property
    def observe(self) -> str:
        if self.difficulty == "hard":
            return f"{FUNCTION}({CASES})"
        if self.observed == "use":
            *steps, last = self.site.after
            return _lines([*self.site.later, Step(RESULT, self.site.output), *steps, last.code])
        return RESULT if self.observed == "value" else str(self.site.receiver)

    def without(self, parameters: tuple[str, ...]) -> str:
        """The reference, with these parameters left at their defaults."""
        call = self.site.call
        return self.reference.replace(call, self.site.without(parameters).call)

    def describe(self, target: Target, goal: Goal, shown: str) -> str:
        """`shown` is the visible run's value, if it may be told."""
        site, after = self.site, list(self.after)
        if after:
            after[-1] = replace(after[-1], name="")
        return render(
            "mined",
            goal=goal,
            kind=target.api.kind,
            receiver=site.receiver,
            arguments=[_argument(each, index, goal) for index, each in enumerate(site.arguments or ())],
            has_defaults=len(target.api.parameters or ()) > len(site.arguments or ()),
            awaited=site.awaited,
            before=[_in_words(each) for each in self.before],
            output=site.output if after else "",
            after=[_in_words(each) for each in after],
            in_place=self.observed == "receiver",
            inputs=self.inputs if self.difficulty == "hard" else [],
            shown=shown,
            result=RESULT,
            function=FUNCTION,
            cases=CASES,
        )

    @property
    def _steps(self) -> list[Step]:
        return [*self.before, Step(self.site.call, self.site.output), *self.after]

    @cached_property
    def _setting(self) -> list[str]:
        """The context, less the data and the imported names that nothing here reads."""
        statements = statements_of("\n".join(self.site.preparation[0] if self.with_steps else self.site.context))
        steps = [*self._steps, *(self.site.after if self.observed == "use" else ())]
        needed = reads("\n".join([*self.site.later, *(each.code for each in steps)]))
        kept = []
        for statement in reversed(statements):
            uses = names_in(statement)
            is_plain = isinstance(statement, ast.Assign | ast.ImportFrom) and uses.binds - {"*"} and not uses.changes
            if uses.binds & needed or not is_plain:
                needed |= uses.reads
                kept.append(ast.unparse(statement))
        return kept[::-1]


def _lines(parts: Iterable[object]) -> str:
    return "".join(f"{part}\n" for part in parts if part)


def _record(values: list[str]) -> str:
    return values[0] if len(values) == 1 else f"({', '.join(values)})"


def _argument(argument: Argument, index: int, goal: Goal) -> str:
    role = goal.roles.get(argument.parameter or "")
    if role:
        return f'`{argument.code}` for the parameter described as "{role}"'
    if argument.by_keyword:
        return f"`{argument.code}` for the parameter `{argument.parameter}`."
    place = f"the {_ORDINALS[index]} argument" if index < len(_ORDINALS) else f"argument {index + 1}"
    return f"`{argument.code}` as {place}."


def _in_words(step: Step) -> str:
    statement = parse(step.code).body[0]
    assert isinstance(statement, ast.Expr)
    match statement.value:
        case ast.Attribute(ast.Name(owner), name):
            action = f"Take the attribute `{name}` of `{owner}`"
        case ast.Subscript(ast.Name(owner), ast.Constant(int(position))):
            action = f"Take item {position} of `{owner}`, counting from 0"
        case ast.Name(name):
            action = f"Take `{name}`"
        case _:
            action = f"Evaluate `{step.code}`"
    if "," in step.name:
        return f"{action}, and unpack that into `{step.name}`."
    return f"{action}, and call that `{step.name}`." if step.name else f"{action}."
