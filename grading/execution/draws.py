"""Hidden inputs that a task's generator draws from a seed. They are tried on an answer that passes its scenarios.

What is known of a draw is kept in memory alone, and for a limited number of seeds, since training never repeats one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral

from apigym.cache import digest
from apigym.errors import InputError
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import BrokenTask, Reference, record_reference
from apigym.grading.execution.trials import Execution, Harness, SetupFailed
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Scenario, Task

DRAWS = 3

# The context may have an `rng` of its own, which the answer must get back.
_GIVEN = """\
_own = {{"rng": rng}} if "rng" in globals() else {{}}
rng = __import__("random").Random("{seed} {number}")
{generator}
del rng
globals().update(_own)
"""


def checked_seed(seed: object) -> int | None:
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, Integral)):
        raise InputError(f"seed must be a whole number, not {seed!r}.")
    return None if seed is None else int(seed)


def seed_from(*parts: object) -> int:
    """A seed that follows from JSON-serialisable values, and is unlike that of any others."""
    return int(digest(*parts), 16) % 2**31


def drawn_scenarios(task: Task, seed: int, count: int = DRAWS) -> tuple[Scenario, ...]:
    givens = (_GIVEN.format(seed=seed, number=number, generator=task.generator) for number in range(count))
    return tuple(Scenario.model_construct(given=given) for given in givens)


def run_draws(harness: Harness, code: str, draws: Sequence[Scenario], share: bool) -> list[Execution]:
    """A program's run on each of `draws`, which stand in for the task's scenarios.

    With `share`, as many as can be are in one process.
    """
    harness = replace(harness, task=harness.task.model_copy(update={"scenarios": tuple(draws)}))
    runs: list[Execution] = []
    while waiting := harness.indexes[1 + len(runs) :]:
        try:
            runs += harness.run(code, waiting if share else waiting[:1]).runs.values()
        except SetupFailed as failure:
            runs.append(Execution(run=waiting[0], ended=f"never started ({failure})"))
    return runs


def telling_draws(harness: Harness, reference: Reference, code: str, seed: int) -> Iterator[tuple[Task, Reference]]:
    """For each draw on which `code` seems to be wrong, the task with that as its last scenario, and its reference.

    Grading the answer on that task settles it, with the same care and the same labels as for any other scenario.
    """
    sandbox, spec, task, share = harness.sandbox, harness.spec, harness.task, reference.shareable
    expected = _valid_draws(sandbox, spec, task, tuple(harness.preload), share, seed)
    try:
        runs = zip(expected, run_draws(harness, code, list(expected), share), strict=True)
        suspects = [draw for draw, run in runs if run_difference(expected[draw], run, task.tolerance)]
    except SandboxDied:
        suspects = list(expected)
    for draw in suspects:
        extended = task.model_copy(update={"scenarios": (*task.scenarios, draw)})
        if recorded := _reference_if_valid(sandbox, spec, extended):
            yield extended, recorded


@lru_cache(maxsize=256)
def _valid_draws(
    sandbox: Sandbox, spec: EnvironmentSpec, task: Task, preload: tuple[str, ...], share: bool, seed: int
) -> dict[Scenario, Execution]:
    """The draws on which the reference gives a value, each with that run."""
    draws = drawn_scenarios(task, seed)
    runs = run_draws(Harness(sandbox, spec, task, preload, sandbox.limits), task.reference, draws, share)
    return {draw: run for draw, run in zip(draws, runs, strict=True) if run.gave_value}


@lru_cache(maxsize=64)
def _reference_if_valid(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> Reference | None:
    try:
        reference = record_reference(sandbox, spec, task)
    except (BrokenTask, SetupFailed):
        return None
    return reference if reference.runs[-1].gave_value else None
