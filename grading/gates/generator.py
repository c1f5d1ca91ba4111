"""The gate on a task's generator of inputs."""

from typing import TYPE_CHECKING

from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.draws import drawn_scenarios, run_draws
from apigym.tasks import Task

if TYPE_CHECKING:
    from apigym.grading.grader import Grader

_TRIED = 12


def generator_works(grader: "Grader", task: Task) -> str | None:
    """At least half of its draws are valid, a seed always gives the same values, and they differ between draws."""
    if not task.generator:
        return None
    harness, share, draws = grader.harness(task), grader.reference(task).shareable, drawn_scenarios(task, 0, _TRIED)
    runs, again = (run_draws(harness, task.reference, draws, share) for _ in range(2))
    valid = [run for run in runs if run.gave_value]
    if 2 * len(valid) < _TRIED:
        first = next(run.ended or f"raised {run.error}" for run in runs if not run.gave_value)
        return f"Only {len(valid)} of the generator's {_TRIED} draws are valid. The first run that failed {first}."
    if any(run_difference(run, again[run.run - 1], task.tolerance) for run in valid):
        return "The generator isn't repeatable. All that is random must come from `rng`."
    if not any(run_difference(valid[0], run, task.tolerance) for run in valid):
        return "Every draw of the generator gives the same value. It must replace the context's inputs, using `rng`."
    return None
