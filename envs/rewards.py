"""Turn verdicts into rewards."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from apigym.errors import InputError, unknown
from apigym.grading import Grader, Verdict
from apigym.grading.execution.draws import seed_from
from apigym.grading.kinds.registry import kind_of
from apigym.plugins import load_callable
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task

Reward = Callable[[Verdict], float]

# Less than the gap between a pass and the best failure, so that no number of steps closes that gap.
MOST_STEP_COST = 0.15


def binary(verdict: Verdict) -> float:
    """1 for a pass, else 0."""
    return float(verdict.status == "pass")


def shaped(verdict: Verdict) -> float:
    """Credit for how far an answer got: compiles 0.1, names the API 0.2, calls it 0.3, is accepted by it 0.4 to 0.8.

    Right runs count only where the target earned them. So a decoy or a hard-coded input scores as an honest miss.
    """
    if verdict.status == "pass":
        return 1.0
    if verdict.output_unused or verdict.inputs_ignored:
        return 0.1
    if verdict.label not in ("WrongParam", "WrongShapeDtype", "WrongLogic"):
        return {"WrongAPISelection": 0.1, "WrongImport": 0.2}.get(verdict.label or "", 0.0)
    right = verdict.runs_passed / max(verdict.runs, 1)
    if verdict.parameter_unused:
        return 0.3 + 0.05 * right
    in_progress = verdict.target_called and not verdict.values_correct
    if in_progress and (right or verdict.label == "WrongLogic"):
        return 0.4 + 0.4 * right
    if verdict.label == "WrongLogic":
        return 0.1 if verdict.values_correct else 0.2
    return 0.3


_BUILT_IN = {"binary": binary, "shaped": shaped}


def load_reward(reward: str | Reward) -> Reward:
    """`binary`, `shaped`, or a function of a verdict: itself, `file.py:name` or `module:name`."""
    if callable(reward):
        return reward
    if ":" not in reward and reward not in _BUILT_IN:
        raise unknown("reward", reward, _BUILT_IN, "Or name your own, as file.py:name or module:name.")
    function: Reward = _BUILT_IN.get(reward) or load_callable(reward, "reward")
    return function


def charge_steps(reward: float, steps: int, cost: float) -> float:
    """The first step is free. The charge never takes a reward below 0, or giving up would pay better than trying."""
    return max(reward - min(cost * (steps - 1), MOST_STEP_COST), min(reward, 0.0))


def refuse_weaker(tasks: Iterable[Task]) -> None:
    """A test script shares the answer's process, so training could teach a model to cheat it."""
    if task := next((task for task in tasks if kind_of(task).weaker), None):
        raise InputError(
            f"The task {task.id} is graded by a test script, which an answer can cheat. To train on such tasks all "
            "the same, pass --allow-weaker, or allow_weaker=True in Python."
        )


class BatchReward:
    """Task ids and replies in, rewards out. It works from threads, can be pickled, and needs no closing.

    Tasks that a test script grades are refused, unless `allow_weaker`. Where a task has a generator, each call tries
    the answers on new drawn inputs, unless `draws` is false. A call's `seed` chooses them.

    Example:
        rewards = BatchReward("starter")(["numpy-colour-planes"], ["result = np.unstack(photo, axis=-1)"])
    """

    def __init__(
        self,
        suite: str | os.PathLike[str] | Suite,
        reward: str | Reward = "binary",
        sandbox: Sandbox | str | None = None,
        *,
        allow_weaker: bool = False,
        draws: bool = True,
    ) -> None:
        self.grader = Grader(suite, Sandbox(sandbox) if isinstance(sandbox, str) else sandbox)
        self.reward = load_reward(reward)
        self.allow_weaker = allow_weaker
        self.draws = draws
        self._given, self._calls = reward, 0

    def __getstate__(self) -> dict[str, Any]:
        """Another process can't import a function that was loaded from a file, so it loads it again."""
        return {name: value for name, value in vars(self).items() if name != "reward"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, reward=load_reward(state["_given"]))

    def __call__(
        self, task_ids: Sequence[str] = (), replies: Sequence[str] = (), *, seed: int | None = None, **others: Any
    ) -> list[float | None]:
        """One reward for each reply, or None where a fault of ours left it ungraded."""
        if "completions" in others:
            raise InputError("For TRL's trainers, wrap a BatchReward in apigym.training.TrlReward.")
        if others:
            raise unknown("argument", min(others), ("task_ids", "replies", "seed"))
        return self.of(self.verdicts(task_ids, replies, seed=seed))

    def of(self, verdicts: Iterable[Verdict]) -> list[float | None]:
        """The rewards of verdicts that are already made."""
        return [None if verdict.status == "error" else float(self.reward(verdict)) for verdict in verdicts]

    def verdicts(self, task_ids: Sequence[str], replies: Sequence[str], *, seed: int | None = None) -> list[Verdict]:
        """What the rewards are made of: each reply's label and evidence."""
        _check_batch(task_ids, replies)
        tasks = [self.grader.suite.task(task_id) for task_id in task_ids]
        if not self.allow_weaker:
            refuse_weaker(tasks)
        if seed is None and self.draws:
            # The batch counts too, since a trainer may send each one to a fresh copy of this object.
            self._calls += 1
            seed = seed_from(self._calls, list(replies))
        return list(self.grader.grade_many(zip(tasks, replies, strict=True), seed))

    async def acall(
        self, task_ids: Sequence[str], replies: Sequence[str], *, seed: int | None = None
    ) -> list[float | None]:
        """The same, without blocking the event loop."""
        return await asyncio.to_thread(self, task_ids, replies, seed=seed)


def _check_batch(task_ids: Sequence[object], replies: Sequence[object]) -> None:
    if isinstance(task_ids, str) or isinstance(replies, str):
        raise InputError("Give a list of task ids and a list of replies, even for one reply.")
    if len(task_ids) != len(replies):
        raise InputError(f"Give one task id for each reply, not {len(task_ids)} for {len(replies)}.")
    for index, reply in enumerate(replies):
        if not isinstance(reply, str):
            raise InputError(
                f"Reply {index} must be text, not {type(reply).__name__}. Decode tokens with skip_special_tokens=True. "
                "For chat messages, give the last one's content, or use apigym.training.TrlReward."
            )
