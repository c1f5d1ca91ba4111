"""The result of an adaptation study: pass@1 for each model, split and condition, and its change by training."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from apigym.experiments import Run
from apigym.records import known_format
from apigym.tasks import Task
from apigym.training.splits import Overlap

FORMAT = 1

UNTRAINED, CONTROL, MEMORY = "untrained", "control", "memory"

# Neither has an API that was trained on, so they are also scored as one.
_UNSEEN = ("test", "held-out-library")


class Score(BaseModel):
    """Shares run from 0 to 1. Intervals are at 95%, with the API as the unit, and need two APIs."""

    model: str
    split: str
    knowledge: str
    tasks: int = Field(description="Those that were scored, and so not the `errors`.")
    errors: int
    pass_rate: float | None = None
    low: float | None = None
    high: float | None = None
    change: float | None = Field(None, description="From the untrained model, on the same tasks.")
    change_low: float | None = None
    change_high: float | None = None


class Study(BaseModel):
    """The content of study.json."""

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    suite: str
    models: dict[str, str]
    splits: dict[str, list[str]] = Field(description="The ids of the tasks that were scored.")
    overlap: list[Overlap]
    scores: list[Score]


def score(
    runs: Mapping[str, Mapping[str, Run]], parts: Mapping[str, Sequence[Task]], learnt: Mapping[str, list[Task] | None]
) -> list[Score]:
    """Score each model on each of `parts`.

    Args:
        runs: Each model's runs: one on the tasks of `parts` for each condition, and one named `control`.
        learnt: The tasks that each model learnt from, where that is known.
    """

    def counted(model: str, split: str, tasks: Sequence[Task]) -> Sequence[Task]:
        """A model can't remember an API that its training never reached."""
        if split != MEMORY or model == UNTRAINED or (own := learnt[model]) is None:
            return tasks
        apis = {task.subject for task in own}
        return [task for task in tasks if task.subject in apis]

    if all(name in parts for name in _UNSEEN):
        parts = {**parts, "+".join(_UNSEEN): [task for name in _UNSEEN for task in parts[name]]}
    before = runs[UNTRAINED]
    groups = [(split, kind, tasks) for split, tasks in parts.items() for kind in before if kind != CONTROL]
    groups += [(CONTROL, CONTROL, list(before[CONTROL].tasks.values()))]
    return [
        _score(model, split, counted(model, split, tasks), own[kind], None if model == UNTRAINED else before[kind])
        for split, kind, tasks in groups
        for model, own in runs.items()
    ]


def _score(model: str, split: str, tasks: Sequence[Task], run: Run, untrained: Run | None) -> Score:
    from apigym.experiments.report.statistics import difference, rate

    now, before = _passes(run), _passes(untrained) if untrained else {}
    units = {task.id: task.subject or task.id for task in tasks if task.id in now}
    knowledge = run.manifest.arms[0].knowledge
    result = Score(model=model, split=split, knowledge=knowledge, tasks=len(units), errors=len(tasks) - len(units))
    if units:
        found = rate([now[each] for each in units], list(units.values()), len(units))
        result.pass_rate, result.low, result.high = found.value, found.low, found.high
    if both := [each for each in units if each in before]:
        found = difference([now[each] - before[each] for each in both], [units[each] for each in both])
        result.change, result.change_low, result.change_high = found.value, found.low, found.high
    return result


def _passes(run: Run) -> dict[str, int]:
    return {each.task_id: int(each.status == "pass") for each in run.episodes if each.status != "error"}
