"""Run code on either side of a change: on the task's release, and on its baseline."""

from functools import lru_cache

from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import Reference, task_modules
from apigym.grading.execution.trials import Execution, Harness, run_name
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.tasks import Task


def on_release(harness: Harness, reference: Reference, code: str) -> str | None:
    """Why `code` is wrong for the task's release: it fails, gives another value, or is deprecated. None if it isn't."""
    for expected in reference.runs:
        run = _run(harness.sandbox, harness.spec, _program(harness.task), tuple(harness.preload), code, expected.run)
        if reason := run_difference(expected, run, harness.task.tolerance) or (run.warned and run.warned.message):
            return f"{run_name(run.run)} {reason}"
    return None


def on_baseline(harness: Harness, baseline: EnvironmentSpec, reference: Reference, code: str) -> str | None:
    """Why `code` doesn't give the expected values on the baseline, where it is free to warn. None if it does."""
    preload = tuple(task_modules(harness.task))
    for expected in reference.runs:
        run = _run(harness.sandbox, baseline, _program(harness.task), preload, code, expected.run)
        if reason := run_difference(expected, run, harness.task.tolerance):
            return f"{run_name(run.run)} {reason}"
    return None


def _program(task: Task) -> Task:
    """What a pair's three tasks share."""
    return task.model_copy(update={"id": "", "kind": "use", "description": "", "difficulty": None, "options": ()})


# Models repeat the legacy call to the letter, and the gates try it for each of the three kinds.
@lru_cache(maxsize=1024)
def _run(
    sandbox: Sandbox, spec: EnvironmentSpec, task: Task, preload: tuple[str, ...], code: str, index: int
) -> Execution:
    return Harness(sandbox, spec, task, preload, sandbox.limits, strict=True).alone(code, index)
