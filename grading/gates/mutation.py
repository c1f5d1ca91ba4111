"""The mutation gate: which nearly right versions of a task's reference would its scenarios let through?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from apigym.cache import cached, code_digest, digest
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import Reference
from apigym.grading.execution.trials import Execution, Harness, read_trial, run_steps
from apigym.grading.gates.mutants import Mutant, mutants_of
from apigym.grading.grader import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Task

# A mutant that takes this much more processor time than the reference is taken to loop for ever.
_TIMES_THE_REFERENCE = 5
_SPARE_SECONDS = 0.5


class Survivor(BaseModel):
    """A mutant that gives the reference's values in every run. `line` counts within the reference."""

    name: str
    line: int
    code: str


class MutationReport(BaseModel):
    """What became of a task's mutants."""

    killed: int
    equivalent: int = Field(description="Not killed, and listed in the task's `equivalent_mutants`.")
    surviving: list[Survivor]
    wrongly_listed: dict[str, str] = Field(description="Entries of `equivalent_mutants`, and what is wrong with each.")

    @property
    def clean(self) -> bool:
        return not self.surviving and not self.wrongly_listed


class Killed(BaseModel):
    """The mutants that one run kills."""

    names: list[str]


def check_mutants(grader: Grader, task: str | Task) -> MutationReport:
    """Run a task's mutants, or recall what they did. Raises ApigymError if the task can't be graded."""
    task = grader.suite.task(task) if isinstance(task, str) else task
    mutants = mutants_of(task.reference, task.context) if kind_of(task).has_mutants else []
    living = living_mutants(grader, task, mutants)
    listed = [entry.mutant for entry in task.equivalent_mutants]
    names, alive = {mutant.name for mutant in mutants}, {mutant.name for mutant in living}
    return MutationReport(
        killed=len(mutants) - len(living),
        equivalent=len(alive.intersection(listed)),
        surviving=[
            Survivor(name=each.name, line=each.line, code=each.code) for each in living if each.name not in listed
        ],
        wrongly_listed={
            name: "is killed" if name in names else "matches no mutant" for name in listed if name not in alive
        },
    )


def living_mutants(grader: Grader, task: Task, mutants: Sequence[Mutant]) -> list[Mutant]:
    """Those that no run kills. Each run is cached by itself, so a scenario added at the end costs only its own."""
    reference, harness = grader.reference(task), grader.harness(task)
    program = task.model_dump(include={"context", "reference", "tolerance", "test", "test_setup", "test_module"})
    key = [grader.sandbox.identity(harness.spec), code_digest(__name__), grader.sandbox.limits.sizes, program]
    living = list(mutants)
    for index, steps in enumerate(run_steps(task) if kind_of(task).compares_values else [{}]):
        if living:
            attempt = partial(killed_by_run, harness, reference, index, living)
            killed = cached("mutants", digest(key, steps, living), Killed, attempt).names
            living = [mutant for mutant in living if mutant.name not in killed]
    return living


def killed_by_run(harness: Harness, reference: Reference, index: int, mutants: list[Mutant]) -> Killed:
    """The mutants that the run of `index` tells from the reference. Nothing is cached."""
    seconds = _SPARE_SECONDS + _TIMES_THE_REFERENCE * reference.cpu
    harness = replace(harness, limits=replace(harness.limits, cpu=2 + seconds, wall=4 + 2 * seconds))
    if not kind_of(harness.task).compares_values:
        return Killed(names=[each.name for each in mutants if _is_rejected(harness, reference, each.code)])
    expected, tolerance = reference.runs[index], harness.task.tolerance
    shared = _shared_runs(harness, expected, [each.code for each in mutants], seconds) if reference.shareable else None
    killed = []
    for position, mutant in enumerate(mutants):
        dead = shared and run_difference(expected, shared[position], tolerance)
        # An earlier program in the same process may have done for good what a dropped statement does.
        if not shared or (mutant.drops_statement and not dead):
            dead = run_difference(expected, next(_in_one_process(harness, index, [mutant.code], seconds)), tolerance)
        if dead:
            killed.append(mutant.name)
    return Killed(names=killed)


def _shared_runs(harness: Harness, expected: Execution, codes: list[str], seconds: float) -> list[Execution] | None:
    """Run many programs to a process. Gives None if one left behind what changes the reference's own value."""
    programs = [*codes, harness.task.reference]
    runs: list[Execution] = []
    while len(runs) < len(programs):
        runs += _in_one_process(harness, expected.run, programs[len(runs) :], seconds)
    return None if run_difference(expected, runs.pop(), harness.task.tolerance) else runs


def _in_one_process(harness: Harness, index: int, programs: list[str], seconds: float) -> Iterator[Execution]:
    """The runs of the first program and of as many more as the process lasted for."""
    job: dict[str, Any] = {"job": "mutants", "context": harness.task.context, "runs": [run_steps(harness.task)[index]]}
    job |= {"programs": programs, "seconds": seconds}
    outcome = harness.sandbox.run(harness.spec, job, harness.preload, harness.limits)
    for position, run in read_trial(outcome, range(len(programs)), harness.limits).runs.items():
        spoilt = (run.ended and outcome.limit) or (run.error and run.error.step == "context")
        if spoilt and position:
            # The programs before it may be to blame, so it goes first in the next process.
            return
        yield run


def _is_rejected(harness: Harness, reference: Reference, code: str) -> bool:
    try:
        return not kind_of(harness.task).accepts(harness, reference, code)
    except SandboxDied:
        return True
