"""Put a task through the gates of its kind."""

from pydantic import BaseModel, Field

from apigym.errors import ApigymError
from apigym.grading.execution.reference import BrokenTask
from apigym.grading.execution.trials import SetupFailed
from apigym.grading.gates.generator import generator_works
from apigym.grading.grader import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.grading.verdict import Printable
from apigym.tasks import Task


class Check(BaseModel):
    """Whether a task passed the gates. If not, `gate` names the one that stopped it and `reason` says why."""

    task_id: str
    ok: bool
    reason: Printable | None = None
    gate: str | None = None
    fault: bool = Field(False, description="The gate couldn't be tried, as when an environment won't build.")


def verify_task(grader: Grader, task: str | Task) -> Check:
    """Put a task, or the task of an id, through the gates, up to the first that stops it."""
    task = grader.suite.task(task) if isinstance(task, str) else task
    for gate in (*kind_of(task).gates, generator_works):
        try:
            reason, fault = gate(grader, task), False
        except ApigymError as error:
            reason, fault = str(error), not isinstance(error, (BrokenTask, SetupFailed))
        if reason:
            return Check(task_id=task.id, ok=False, reason=reason, gate=gate.__name__, fault=fault)
    return Check(task_id=task.id, ok=True)
