"""A suite as a Hugging Face dataset, and its reward in the form that TRL calls."""

import os
import time
from collections.abc import Sequence
from typing import Any

from apigym.envs import BatchReward
from apigym.errors import InputError
from apigym.extras import require_extra
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, load_suite
from apigym.training.examples import Examples, guarded
from apigym.training.splits import Select, as_selection, training_tasks


def suite_dataset(
    suite: str | os.PathLike[str] | Suite,
    select: Select = None,
    *,
    held_out: bool = False,
    allow_weaker: bool = False,
    sandbox: Sandbox | None = None,
    **rules: Any,
) -> Any:
    """A `datasets.Dataset` of the suite's training tasks, with the columns `task_id` and `prompt`, a list of messages.

    Args:
        select: A `Selection`, or a dict of its fields.
        held_out: Allow any task and hide no API, for evaluation.
        allow_weaker: Keep the tasks that a test script grades.
        **rules: The environment's rules. By default, the prompt holds the target's Full bundle.
    """
    require_extra("train", "datasets")
    import datasets

    suite = load_suite(suite)
    tasks = as_selection(select).apply(suite) if held_out else training_tasks(suite, select, allow_weaker)
    examples = Examples(suite, rules if held_out else guarded(suite, rules), sandbox or Sandbox())
    return datasets.Dataset.from_list([examples.prompt(task) for task in tasks])


class TrlReward:
    """A batched reward as one of TRL's `reward_funcs`, for a dataset with a `task_id` column.

    Attributes:
        seconds: The time spent on grading so far.
    """

    __name__ = "apigym"

    def __init__(self, reward: BatchReward) -> None:
        self._reward, self.seconds = reward, 0.0

    def __call__(self, completions: Sequence[Any], task_id: Sequence[str] = (), **_: Any) -> list[float | None]:
        if not task_id:
            raise InputError("The dataset needs a task_id column, as those of suite_dataset() have.")
        started = time.perf_counter()
        replies = [each if isinstance(each, str) else each[-1].get("content") for each in completions]
        rewards = self._reward(task_id, replies)
        self.seconds += time.perf_counter() - started
        return rewards
