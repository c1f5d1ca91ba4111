"""What each check of an answer finds."""

from dataclasses import dataclass, field

from apigym.grading.execution.trials import Execution, Trial, Warned


@dataclass(frozen=True)
class Values:
    """How the runs compare with the reference's.

    `failing` is the first that differs, and `difference` says how. `shared` is whether they can share one process.
    """

    runs: dict[int, Execution]
    passed: int = 0
    failing: Execution | None = None
    difference: str = ""
    trials: list[Trial] = field(default_factory=list)
    shared: bool = False

    @property
    def warned(self) -> Warned | None:
        """The first deprecation warning. Only the runs of a task on a changed API listen for them."""
        return next((run.warned for run in self.runs.values() if run.warned), None)


@dataclass(frozen=True)
class Use:
    """Whether the target was called, with which of the task's parameters, and how the answer sought the monitor."""

    called: bool = False
    parameters: frozenset[str] = frozenset()
    tampered: str | None = None


@dataclass(frozen=True)
class Dependence:
    """How the values fall short of depending on the target. With no field set, they don't.

    Attributes:
        decoy: No value depends on the target's output.
        constant: Values depend only on a small output that is the same whatever the task's inputs.
        unused: The answer fails, and throws the target's output away. It may be a decoy or a slip.
        idle_parameter: One of the task's parameters, used only in calls that no value depends on.
    """

    decoy: bool = False
    constant: bool = False
    unused: bool = False
    idle_parameter: str | None = None
