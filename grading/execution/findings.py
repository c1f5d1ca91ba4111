"""What each check of an answer finds."""

from dataclasses import dataclass, field
from typing import Literal

from apigym.grading.execution.trials import Execution, Trial, Warned

TokenUse = Literal["decoy", "constant", "echo", "few items"]
"""No value depends on the target; or only on a constant from it; or on what the answer already had; or few do."""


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
    """Which of the target and its twins were called, with which parameters, and how the answer sought the monitor."""

    called: tuple[str, ...] = ()
    parameters: frozenset[str] = frozenset()
    tampered: str | None = None


@dataclass(frozen=True)
class Dependence:
    """How the values fall short of depending on the target. With no field set, they don't.

    Attributes:
        token_use: How the answer calls the target for show.
        idle_parameter: One of the task's parameters, used only where it makes no difference.
        unused: The answer fails, and makes nothing of the target's output. It may be a decoy or a slip.
        inputs_ignored: The answer fails, and gives the target the same arguments whatever the task's inputs.
    """

    token_use: TokenUse | None = None
    idle_parameter: str | None = None
    unused: bool = False
    inputs_ignored: bool = False
