"""The gates on a task's reference: it passes on the task's release, and not on the one before."""

from dataclasses import replace

from apigym.errors import Fault
from apigym.grading.execution.reference import task_modules
from apigym.grading.execution.trials import SetupFailed
from apigym.grading.grader import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Task


def reference_passes(grader: Grader, task: Task) -> str | None:
    """Recording the reference also runs it twice, watched and unwatched, and requires the same values."""
    # A verdict wouldn't say whether an error is the task's or the environment's.
    grader.reference(task)
    verdict = grader.grade(task, kind_of(task).right_reply(task))
    if verdict.status == "error":
        raise Fault(verdict.evidence)
    return f"The reference is graded {verdict.label}: {verdict.evidence}" if verdict.status == "fail" else None


def baseline_fails(grader: Grader, task: Task) -> str | None:
    # Code that allows for an invented default is right for the real one too. There, the real reference must fail.
    if not grader.suite.environments[task.environment].baseline or task.change == "behaviour":
        return None
    spec = grader.suite.spec(task.environment, baseline=True)
    harness = replace(grader.harness(task), spec=spec, preload=task_modules(task))
    try:
        if kind_of(task).accepts(harness, grader.reference(task), task.reference):
            return f"The reference also passes on the baseline, {spec}, so it needs nothing new."
    except SetupFailed:
        # Even the context needs the newer release.
        return None
    return None
