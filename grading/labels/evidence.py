"""Everything known about one answer, from which its label follows."""

import ast
from dataclasses import dataclass, field

from apigym.grading.execution.reference import Reference
from apigym.grading.execution.trials import Execution, Raised, Warned, run_name
from apigym.grading.labels.mentions import Names
from apigym.tasks.task import Task


@dataclass
class Evidence:
    """What the runs showed.

    Attributes:
        failing: The first run that differs from the reference's, done in a process of its own.
        difference: How it differs.
        parameters: Those of the task's that some call used.
        tampered: How the answer went looking for the monitor.
        decoy: No value depends on the target's output.
        constant: Values depend only on a small output that is the same whatever the task's inputs.
        unused: The answer fails, and throws the target's output away. It may be a decoy or a slip.
        idle_parameter: One of the task's parameters, used only in calls that no value depends on.
    """

    task: Task
    reference: Reference
    names: Names
    runs: dict[int, Execution] = field(default_factory=dict)
    passed: int = 0
    failing: Execution | None = None
    difference: str = ""
    called: bool = False
    parameters: set[str] = field(default_factory=set)
    tampered: str | None = None
    decoy: bool = False
    constant: bool = False
    unused: bool = False
    idle_parameter: str | None = None
    share: bool = False
    probes: list[Execution] = field(default_factory=list)
    cpu: float = 0.0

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
        """The first deprecation warning. Only the runs of a task on a changed API listen for them."""
        return next((run.warned for run in self.runs.values() if run.warned), None)

    @property
    def symptom(self) -> str:
        """A sentence on the first failing run, or on there being none."""
        if self.failing is None:
            warning = f", but the code is deprecated ({self.warned.message[:200]})" if self.warned else ""
            return f"The values are right{warning}."
        name = run_name(self.failing.run)
        return f"{name[0].upper()}{name[1:]} {self.difference}."
