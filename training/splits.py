"""Choose a suite's splits, and measure how alike they are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from apigym.errors import InputError
from apigym.experiments.held_out import HELD_OUT, real_targets
from apigym.tasks import Selection, Suite, Task

NGRAM = 8

_TOKEN = re.compile(r"\w+|[^\w\s]")


class Overlap(BaseModel):
    """How much of a held-out split is also in the training tasks."""

    split: str
    tasks: int
    descriptions: float = Field(description="The share of the n-grams in its descriptions that training has too.")
    code: float = Field(description="The same for its contexts and references.")
    repeated: int = Field(description="Its tasks that have the context and the reference of a training task.")
    shared_apis: int = Field(description="Its targets that a training task has too.")

    def __str__(self) -> str:
        return (
            f"Overlap with {self.split} ({self.tasks} tasks): {self.descriptions:.1%} of {NGRAM}-grams in "
            f"descriptions, {self.code:.1%} in code; {self.repeated} repeated tasks; {self.shared_apis} shared APIs."
        )


def refuse_loose_selection(arguments: Mapping[str, Any]) -> None:
    """Point to `select` if one of its fields was given as an argument of its own."""
    if loose := {name: value for name, value in arguments.items() if name in Selection.model_fields}:
        raise InputError(f"Tasks are chosen by the argument select. Give select={loose!r}.")


def with_splits(suite: Suite, splits: dict[str, frozenset[str]]) -> Suite:
    return replace(suite, splits={**suite.splits, **splits})


def measure_overlap(suite: Suite, trained: Sequence[Task]) -> list[Overlap]:
    """Compare each of the suite's held-out splits with the tasks that are trained on."""
    programs = {(task.context, task.reference) for task in trained}
    apis = {api for task in trained for api in real_targets(task)}
    overlaps = []
    for name in (name for name in HELD_OUT if suite.splits.get(name)):
        tasks = [suite.tasks[task_id] for task_id in suite.splits[name]]
        descriptions, code = (
            _share([*map(part, tasks)], [*map(part, trained)])
            for part in (lambda task: task.description, lambda task: f"{task.context}\n{task.reference}")
        )
        overlaps.append(
            Overlap(
                split=name,
                tasks=len(tasks),
                descriptions=descriptions,
                code=code,
                repeated=sum((task.context, task.reference) in programs for task in tasks),
                shared_apis=len({task.real_api or task.api for task in tasks} & apis),
            )
        )
    return overlaps


def _share(texts: Sequence[str], trained: Sequence[str]) -> float:
    seen = {gram for text in trained for gram in _ngrams(text)}
    grams = [gram for text in texts for gram in _ngrams(text)]
    return sum(gram in seen for gram in grams) / len(grams) if grams else 0.0


def _ngrams(text: str) -> list[tuple[str, ...]]:
    tokens = _TOKEN.findall(text)
    return [tuple(tokens[start : start + NGRAM]) for start in range(len(tokens) - NGRAM + 1)]
