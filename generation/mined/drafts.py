"""Turn a call site into a task, with a description that fixes the answer."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from apigym.generation.mined.goals import Goal
from apigym.generation.mined.sequences import difficulty_of, in_words, lead_up, skipped
from apigym.generation.sites import RESULT, Argument, Site, Step, reads, statements_of, variables
from apigym.generation.targets import Target
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import Difficulty
from apigym.templates import renderer

render = renderer(__file__)

Observed = Literal["value", "use", "receiver"]

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True)
class Draft:
    """A task without scenarios.

    Attributes:
        prepares: The answer also does the steps that lead up to the call.
        goes_on: It also does those that follow.
        observed: What is compared: the value, what the example goes on to do with it, or the changed receiver.
    """

    site: Site
    prepares: bool = False
    goes_on: bool = False
    observed: Observed = "value"

    @property
    def before(self) -> tuple[Step, ...]:
        return lead_up(self.site)[1] if self.prepares else ()

    @property
    def after(self) -> tuple[Step, ...]:
        return self.site.after if self.goes_on else ()

    @property
    def difficulty(self) -> Difficulty:
        return difficulty_of(self.before + self.after)

    def repeats(self, other: "Draft") -> bool:
        """Whether two drafts differ only in the values of their data, or lead to the very same value."""
        goes_on = {bool(each.after) or each.observed == "use" for each in (self, other)}
        return self._shape == other._shape or (self.site == other.site and len(goes_on) == 1)

    @cached_property
    def _shape(self) -> tuple[object, ...]:
        statements = statements_of("\n".join(self.site.context))
        forms = {name: _form(each) for each in statements for name in variables([each])}
        options = {(each.parameter, forms.get(each.code, each.code)) for each in self.site.arguments or ()}
        return frozenset(options), tuple(each.code for each in self.before + self.after)

    @cached_property
    def data(self) -> set[str]:
        """The variables that the site's statements assign before the call."""
        return variables(statements_of("\n".join(self.site.context)))

    @cached_property
    def context(self) -> str:
        """Without the data and the imported names that nothing here reads."""
        site = self.site
        setting = lead_up(site)[0] if self.prepares else (*site.context, *(site.later if self.goes_on else ()))
        steps = [*self._steps, *(site.after if self.observed == "use" else ())]
        needed = reads("\n".join([*site.later, *(each.code for each in steps)]))
        kept = []
        for statement in reversed(statements_of("\n".join(setting))):
            uses = names_in(statement)
            is_plain = isinstance(statement, ast.Assign | ast.ImportFrom) and uses.binds - {"*"} and not uses.changes
            if uses.binds & needed or not is_plain:
                needed |= uses.reads
                kept.append(ast.unparse(statement))
        return _lines(kept[::-1])

    @property
    def reference(self) -> str:
        return self._program(self._steps)

    @property
    def observe(self) -> str:
        if self.observed == "use":
            *steps, last = self.site.after
            return _lines([*self.site.later, Step(RESULT, self.site.output), *steps, last.code])
        return RESULT if self.observed == "value" else str(self.site.receiver)

    def without(self, parameters: tuple[str, ...]) -> str:
        """The reference, with these parameters left at their defaults."""
        return self.reference.replace(self.site.call, self.site.without(parameters).call)

    def shortcuts(self) -> dict[str, bool]:
        """The reference with one step left out, in each way. True where that step comes before the call."""
        steps, data, found = self._steps, set(self.data), dict[str, bool]()
        for index, step in enumerate(steps):
            if index != len(self.before):
                for other in skipped(step, data, is_last=index == len(steps) - 1):
                    found[self._program([*steps[:index], other, *steps[index + 1 :]])] = index < len(self.before)
            data.update(step.name.split(", "))
        return found

    def describe(self, target: Target, goal: Goal, shown: str) -> str:
        """`shown` is the visible run's value, if it may be told."""
        site, after = self.site, self.after
        return render(
            "mined",
            goal=goal,
            kind=target.api.kind,
            receiver=site.receiver,
            arguments=[_argument(each, index, goal) for index, each in enumerate(site.arguments or ())],
            has_defaults=len(target.api.parameters or ()) > len(site.arguments or ()),
            awaited=site.awaited,
            before=[in_words(each) for each in self.before],
            output=site.output if after else "",
            after=[in_words(each, is_last=number == len(after)) for number, each in enumerate(after, 1)],
            in_place=self.observed == "receiver",
            shown=shown,
            result=RESULT,
        )

    @property
    def _steps(self) -> list[Step]:
        return [*self.before, Step(self.site.call, self.site.output), *self.after]

    def _program(self, steps: list[Step]) -> str:
        last = Step(steps[-1].code, "" if self.observed == "receiver" else RESULT)
        return _lines([*self.site.imports, *steps[:-1], last])


def drafts_of(site: Site, api: Api, difficulty: Difficulty) -> list[Draft]:
    """The ways to ask for a site's call at this difficulty, best first."""
    if difficulty == "easy":
        ways: list[Observed] = ["value", "use"] if site.after else ["value"]
        ways = ways[::-1] if api.kind == "class" else ways
        if site.receiver and api.kind == "method" and not site.after:
            ways += ["receiver"] if outline(api).surface.returns in ("", "None") else []
        return [Draft(site, observed=way) for way in ways]
    whole = Draft(site, prepares=bool(lead_up(site)[1]), goes_on=bool(site.after))
    drafts = [whole]
    # A long sequence is kept for a hard task, and its opening makes a medium one.
    if whole.difficulty == "hard" and len(site.after) > 1 and site.after[0].name:
        drafts.append(Draft(replace(site, after=site.after[:1]), goes_on=True))
    return [each for each in drafts if each.difficulty == difficulty]


def _form(assignment: ast.stmt) -> str:
    """What sort of data is assigned. A call with text in place of a number is another use of an API."""
    value = getattr(assignment, "value", None)
    while isinstance(value, ast.UnaryOp):
        value = value.operand
    if isinstance(value, ast.Call):
        return f"<{ast.unparse(value.func)}>"
    return f"<{type(value.value if isinstance(value, ast.Constant) else value).__name__}>"


def _lines(parts: Iterable[object]) -> str:
    return "".join(f"{part}\n" for part in parts if part)


def _argument(argument: Argument, index: int, goal: Goal) -> str:
    role = goal.roles.get(argument.parameter or "")
    if role:
        return f'`{argument.code}` for the parameter described as "{role}"'
    if argument.by_keyword:
        return f"`{argument.code}` for the parameter `{argument.parameter}`."
    place = f"the {_ORDINALS[index]} argument" if index < len(_ORDINALS) else f"argument {index + 1}"
    return f"`{argument.code}` as {place}."
