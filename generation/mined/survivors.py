"""The gate that leaves no mutant of a mined task unaccounted for."""

from collections.abc import Sequence

from apigym.generation.reasons import Dropped, Reason
from apigym.generation.sites import Argument
from apigym.generation.source import Build
from apigym.generation.variation import agreeing
from apigym.grading import check_mutants
from apigym.tasks import Task
from apigym.tasks.task import EquivalentMutant

_SYMMETRIC = "The two arguments differ, and exchanging them gave the same value on every input that was tried."


def without_survivors(task: Task, arguments: Sequence[Argument], build: Build) -> Task:
    """Raises Dropped if a mutant survives, unless it only exchanges two of the target's `arguments` that differ."""
    survivors = check_mutants(build.grader, task).surviving
    placed = [each.code for each in arguments if not each.by_keyword]

    def ending_in(*last: str) -> str:
        return f"({', '.join([*placed[:-2], *last])}"

    for each in survivors:
        if len(placed) < 2 or ending_in(placed[-1], placed[-2]) not in each.code:
            raise Dropped(Reason.SURVIVOR, f"No scenario kills the mutant {each.name!r}.")
        doubled = [each.code.replace(ending_in(placed[-1], placed[-2]), ending_in(one, one)) for one in placed[-2:]]
        if len(agreeing(build.grader, task, doubled)) == len(doubled):
            raise Dropped(Reason.SURVIVOR, f"No scenario tells the two arguments of {each.name!r} apart.")
    listed = tuple(EquivalentMutant(mutant=each.name, reason=_SYMMETRIC) for each in survivors)
    return task.model_copy(update={"equivalent_mutants": listed})
