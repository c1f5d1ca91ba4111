"""Keep what is held out away from training."""

import logging
import os
from collections.abc import Iterable
from typing import Any, cast

from apigym.envs.environment import Select, as_selection
from apigym.envs.rewards import refuse_weaker
from apigym.errors import InputError
from apigym.grading.kinds import Kind
from apigym.records import one_or_many
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task, load_suite
from apigym.tasks.index import Summary, summaries
from apigym.tasks.selection import selected_summaries

HELD_OUT = ("memory", "test", "held-out-library")

_log = logging.getLogger(__name__)


def held_out(suite: Suite) -> dict[str, str]:
    """The split of each task that is kept for testing, by the task's id."""
    return {task_id: name for name in _held_out_names(suite) for task_id in suite.splits[name]}


def _held_out_names(suite: Suite) -> list[str]:
    """Other benchmarks name their test splits as in `rq3_test`."""
    return [name for name in suite.splits if name.endswith(("_test", "-test"))] + [
        name for name in HELD_OUT if name in suite.splits
    ]


def refuse_held_out(suite: Suite, tasks: Iterable[Task | Summary]) -> None:
    splits = held_out(suite)
    if task := next((task for task in tasks if task.id in splits), None):
        raise InputError(
            f"The task {task.id} is in the {splits[task.id]} split of {suite.name}, and training on it would spoil "
            f"that test. Choose tasks outside these splits: {', '.join(dict.fromkeys(splits.values()))}."
        )


def load_split(suite: str | os.PathLike[str] | Suite, split: str, select: Select, sandbox: Sandbox | None) -> Suite:
    """Load a suite. A recipe is built until `split` alone fills the selection's limit, unless that names its own."""
    selection = as_selection(select)
    is_named = selection.task or selection.split
    return load_suite(suite, selection if is_named else selection.model_copy(update={"split": (split,)}), sandbox)


def training_tasks(suite: Suite, select: Select = None, allow_weaker: bool = False) -> list[Task]:
    """The selected tasks of the `train` split or, where there is none, of all that aren't held out.

    A held-out task is refused if it is asked for by its id or its split, or if the selection has no others.
    """
    selection = as_selection(select)
    matching = selected_summaries(suite, selection.model_copy(update={"limit": None}))
    kept = held_out(suite)
    is_named = bool(selection.task or selection.split)
    pool = suite.tasks if is_named else suite.splits.get("train", suite.tasks)
    tasks = [task for task in matching if task.id in pool and task.id not in kept]
    if selection.task or set(selection.split) & set(_held_out_names(suite)) or not tasks:
        refuse_held_out(suite, matching)
    if not tasks:
        raise InputError(f"None of the {len(matching)} selected tasks is in the train split of {suite.name}.")
    if not allow_weaker and (strong := [task for task in tasks if not cast(Kind, task.stored_kind).weaker]) != tasks:
        if selection.task or not strong:
            refuse_weaker(suite.tasks[task.id] for task in tasks)
        _log.info(
            "Leaving out %d tasks that a test script grades. --allow-weaker keeps them.", len(tasks) - len(strong)
        )
        tasks = strong
    return [suite.tasks[task.id] for task in tasks[: selection.limit]]


def hidden_apis(suite: Suite) -> tuple[str, ...]:
    """The targets that only held-out tasks have. A real path hides an API in every invented release."""
    kept, tasks = held_out(suite), summaries(suite.tasks)
    taught = {api for task in tasks if task.id not in kept for api in real_targets(task)}
    return tuple(sorted({api for task in tasks if task.id in kept for api in real_targets(task)} - taught))


def real_targets(task: Task | Summary) -> tuple[str, ...]:
    return (task.real_api, *task.also) if task.real_api else task.targets


def guarded(suite: Suite, rules: dict[str, Any]) -> dict[str, Any]:
    """`rules`, with the suite's test APIs hidden from searches."""
    return {**rules, "hidden_apis": (*one_or_many(rules.get("hidden_apis", ())), *hidden_apis(suite))}
