"""Everything known about one answer, from which its label follows."""

import ast
from dataclasses import dataclass, field
from functools import cached_property

from apigym.grading.execution.findings import Dependence, Use, Values
from apigym.grading.execution.reference import Reference
from apigym.grading.execution.trials import Execution, Raised, Warned, run_name
from apigym.grading.labels.mentions import Names
from apigym.grading.labels.options import Options
from apigym.tasks.task import Task, parse


@dataclass(frozen=True)
class Evidence:
    """An answer's names, and what the checks found."""

    task: Task
    reference: Reference
    names: Names
    values: Values
    use: Use
    dependence: Dependence = field(default_factory=Dependence)

    @property
    def failing(self) -> Execution | None:
        return self.values.failing

    @property
    def called(self) -> str:
        """The target, or those of its twins that were called instead."""
        return " and ".join(self.use.called)

    @cached_property
    def options(self) -> tuple[Options, Options]:
        """What the answer's source passes to the target, and what the reference's does."""
        try:
            reference = parse(self.task.reference)
        except SyntaxError:
            # With a test, the reference may only finish the context.
            reference = ast.Module([], [])
        return Options(self.names), Options(Names(reference, "", self.reference.plans))

    @property
    def tree(self) -> ast.Module:
        tree = self.names.nodes[0]
        assert isinstance(tree, ast.Module)
        return tree

    @property
    def error(self) -> Raised | None:
        return self.failing.error if self.failing else None

    @property
    def warned(self) -> Warned | None:
        return self.values.warned

    @property
    def symptom(self) -> str:
        """A sentence on the first failing run, or on there being none."""
        if self.failing is None:
            warning = f", but the code is deprecated ({self.warned.message[:200]})" if self.warned else ""
            return f"The values are right{warning}."
        name = run_name(self.failing.run)
        return f"{name[0].upper()}{name[1:]} {self.values.difference}."
