"""The gates that keep out a task on which an empty answer, a constant or a decoy would pass."""

from apigym.grading.execution.compare import run_difference
from apigym.grading.grader import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Task


def empty_answer_fails(grader: Grader, task: Task) -> str | None:
    if kind_of(task).accepts(grader.harness(task), grader.reference(task), ""):
        return "An empty answer gives the right values."
    return None


def constant_fails(grader: Grader, task: Task) -> str | None:
    visible, *hidden = grader.reference(task).runs
    if not any(run_difference(run, visible, task.tolerance) for run in hidden):
        return "The visible value as a constant is right in every run. Add a scenario that gives another value."
    return None


def decoy_fails(grader: Grader, task: Task) -> str | None:
    if not all(grader.reference(task).effects.values()):
        return "A decoy would pass: no observed value changes when the target's output is altered."
    return None
