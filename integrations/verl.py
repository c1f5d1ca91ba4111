"""The reward function for verl, for rows that `apigym export --format verl` wrote. It imports nothing of verl's."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from apigym.envs import BatchReward
from apigym.envs.metrics import verdict_metrics
from apigym.errors import Fault, InputError
from apigym.grading.execution.draws import seed_from
from apigym.sandbox import Sandbox

__all__ = ["compute_score"]

_ATTEMPTS = 2


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    reward: str = "binary",
    sandbox: Sandbox | str = "auto",
    **_: Any,
) -> dict[str, float]:
    """The `score` of one reply, with figures for the logs: `acc`, `stale`, and a 0 or 1 for each label.

    A fault of ours that comes twice raises Fault, on which verl leaves the reply out of its group.
    """
    extra_info = extra_info or {}
    suite, rules = read_row(data_source, extra_info)
    batch, seed = _reward(suite, reward, sandbox), rules.get("draw_seed")
    if seed is None:
        # verl adds the step of the weights that wrote the reply.
        seed = seed_from(ground_truth, str(extra_info.get("min_global_steps")))
    for _attempt in range(_ATTEMPTS):
        (verdict,) = batch.verdicts([ground_truth], [solution_str], seed=seed)
        if verdict.status != "error":
            return {"score": float(batch.reward(verdict)), **verdict_metrics(verdict)}
    raise Fault(f"A reply to {ground_truth} couldn't be graded: {verdict.evidence}")


def read_row(data_source: str, extra_info: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The suite of a row, and the rules that its prompt was written under."""
    if not extra_info.get("suite"):
        raise InputError(f"A row of {data_source} lacks extra_info.suite. Write it with `apigym export --format verl`.")
    return str(extra_info["suite"]), json.loads(extra_info.get("rules") or "{}")


@cache
def _reward(suite: str, reward: str, sandbox: Sandbox | str) -> BatchReward:
    """The export has already left out the tasks that a script grades, unless they were asked for."""
    return BatchReward(suite, reward, sandbox, allow_weaker=True)
