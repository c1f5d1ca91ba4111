"""The gates that a task must pass to be worth grading against."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from apigym.errors import Fault
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import task_modules
from apigym.grading.execution.trials import Harness, SetupFailed
from apigym.grading.kinds.script.control import Control
from apigym.grading.kinds.script.grader import passes_empty
from apigym.tasks import Task

if TYPE_CHECKING:
    from apigym.grading.grader import Grader

Gate = Callable[["Grader", Task], str | None]
"""Says why a task is rejected, or gives None."""


def name_is_hidden(grader: Grader, task: Task) -> str | None:
    for api in task.targets:
        name = api.rpartition(".")[2]
        spellings = "|".join(map(re.escape, {name, name[0].upper() + name[1:]}))
        for part, text in (("description", task.description), ("context", task.context)):
            if re.search(rf"(?<!\w)({spellings})(?!\w)", text):
                return f"The {part} gives away the target's name, {name}."
        words = re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])", name)
        if words and re.search(rf"(?<![a-z\d]){'[-_ .]?'.join(words).lower()}(?![a-z\d])", task.id.lower()):
            return f"The id gives away the target's name, {name}."
    return None


def reference_passes(grader: Grader, task: Task) -> str | None:
    """Recording the reference also runs it twice, watched and unwatched, and requires the same values."""
    # A verdict wouldn't say whether an error is the task's or the environment's.
    grader.reference(task)
    verdict = grader.grade(task, task.reference)
    if verdict.status == "error":
        raise Fault(verdict.evidence)
    return f"The reference is graded {verdict.label}: {verdict.evidence}" if verdict.status == "fail" else None


def empty_answer_fails(grader: Grader, task: Task) -> str | None:
    if _gives_expected_values(grader, grader.harness(task), ""):
        return "An empty answer gives the right values."
    return None


def empty_program_fails(grader: Grader, task: Task) -> str | None:
    control = grader.reference(task)
    assert isinstance(control, Control)
    passes = passes_empty(grader.sandbox, grader.suite, task, control)
    return "The test passes with no answer." if passes else None


def constant_fails(grader: Grader, task: Task) -> str | None:
    visible, *hidden = grader.reference(task).runs
    if not any(run_difference(run, visible, task.tolerance) for run in hidden):
        return "The visible value as a constant is right in every run. Add a scenario that gives another value."
    return None


def decoy_fails(grader: Grader, task: Task) -> str | None:
    if not all(grader.reference(task).effects.values()):
        return "A decoy would pass: no observed value changes when the target's output is altered."
    return None


def baseline_fails(grader: Grader, task: Task) -> str | None:
    if not grader.suite.environments[task.environment].baseline:
        return None
    spec = grader.suite.spec(task.environment, baseline=True)
    try:
        if _gives_expected_values(
            grader, replace(grader.harness(task), spec=spec, preload=task_modules(task)), task.reference
        ):
            return f"The reference also passes on the baseline, {spec}, so it needs nothing new."
    except SetupFailed:
        # Even the context needs the newer release.
        return None
    return None


GATES: list[Gate] = [
    reference_passes,
    name_is_hidden,
    empty_answer_fails,
    constant_fails,
    decoy_fails,
    baseline_fails,
]


def _gives_expected_values(grader: Grader, harness: Harness, code: str) -> bool:
    expected = grader.reference(harness.task).runs
    return not any(run_difference(run, harness.alone(code, run.run), harness.task.tolerance) for run in expected)
