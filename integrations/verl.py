"""The reward function for verl, for rows that `apigym export --format verl` wrote. It imports nothing of verl's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from apigym.envs import BatchReward
from apigym.errors import Fault, InputError
from apigym.grading import FAILURE_LABELS

_ATTEMPTS = 2


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    reward: str = "binary",
    sandbox: str = "auto",
    **_: Any,
) -> dict[str, float]:
    """The `score` of one reply, with figures for the logs: `acc`, `stale`, and a 0 or 1 for each label.

    verl can't leave a reply out of its group, so a fault of ours that comes twice raises Fault, and is never a 0.
    """
    if not extra_info or not extra_info.get("suite"):
        raise InputError(f"A row of {data_source} lacks extra_info.suite. Write it with `apigym export --format verl`.")
    batch = _reward(str(extra_info["suite"]), reward, sandbox)
    for _attempt in range(_ATTEMPTS):
        (verdict,) = batch.verdicts([ground_truth], [solution_str])
        if verdict.status != "error":
            facts = {"acc": verdict.status == "pass", "stale": verdict.stale}
            facts |= {label: verdict.label == label for label in FAILURE_LABELS}
            return {"score": float(batch.reward(verdict)), **{name: float(holds) for name, holds in facts.items()}}
    raise Fault(f"A reply to {ground_truth} couldn't be graded: {verdict.evidence}")


@cache
def _reward(suite: str, reward: str, sandbox: str) -> BatchReward:
    """The export has already left out the tasks that a script grades, unless they were asked for."""
    return BatchReward(suite, reward, sandbox, allow_weaker=True)
