"""Draw the tasks that GRPO can learn from: those on which a group of episodes has both passes and failures."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.special import betaln

from apigym.errors import InputError, unknown
from apigym.tasks import Task

# The share of earlier results that is kept when new ones come, for a task and for the tasks that are like it.
_KEPT_OF_TASK, _KEPT_OF_LIKE = 0.5, 0.9
# The tasks that are like a task count as this many of its own episodes.
_PRIOR = 2.0
# No task is given up, since the model changes.
_LEAST_WEIGHT = 0.02


class Curriculum:
    """Weighs each task by the chance that `samples` episodes of it aren't all passes or all failures.

    That chance follows from its recent results, which all invented variants of a task share. A task that has few is
    judged by others of its library, difficulty and change.
    """

    def __init__(self, tasks: Sequence[Task], samples: int = 8) -> None:
        if not tasks or samples < 2:
            raise InputError("A curriculum needs a task, and groups of at least 2 samples.")
        self._tasks, self._samples = {task.id: task for task in tasks}, samples
        self._counts: dict[Hashable, tuple[float, float]] = defaultdict(lambda: (0.0, 0.0))

    def record(self, task_id: str, passes: int, failures: int) -> None:
        """Take in a group's results. Leave out the episodes that ended in an error."""
        if task_id not in self._tasks:
            raise unknown("task", task_id, self._tasks)
        task = self._tasks[task_id]
        for key, kept in ((_own(task), _KEPT_OF_TASK), (_like(task), _KEPT_OF_LIKE)):
            passed, failed = self._counts[key]
            self._counts[key] = kept * passed + passes, kept * failed + failures

    def chances(self) -> dict[str, float]:
        """Each task's chance of being drawn."""
        own, like = (np.array([self._counts[key(task)] for task in self._tasks.values()]) for key in (_own, _like))
        good, bad = (own + _PRIOR * (like + 1) / (like.sum(axis=1, keepdims=True) + 2)).T
        # The pass rate has a beta distribution, whose moments give the chance that all are alike.
        all_pass, all_fail = betaln(good + self._samples, bad), betaln(good, bad + self._samples)
        weights = np.maximum(1 - np.exp(np.logaddexp(all_pass, all_fail) - betaln(good, bad)), _LEAST_WEIGHT)
        return dict(zip(self._tasks, (weights / weights.sum()).tolist(), strict=True))

    def draw(self, seed: int | None = None) -> str:
        """A task's id."""
        chances = self.chances()
        return list(chances)[np.random.default_rng(seed).choice(len(chances), p=list(chances.values()))]


def _own(task: Task) -> Hashable:
    return task.invented_from or task.id


def _like(task: Task) -> Hashable:
    return (task.subject or "").partition(".")[0], task.kind, task.difficulty, task.change, task.hops
