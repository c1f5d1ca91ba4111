"""What a trainer logs of an outcome, beside its reward. Every key is always there, with a number to average."""

from apigym.envs.history import History
from apigym.grading import FAILURE_LABELS, Verdict


def verdict_metrics(outcome: Verdict | History) -> dict[str, float]:
    """0 or 1 for `acc`, which is a pass, for `stale`, and for each label."""
    facts = {"acc": outcome.status == "pass", "stale": outcome.stale}
    facts |= {label: outcome.label == label for label in FAILURE_LABELS}
    return {name: float(holds) for name, holds in facts.items()}


def episode_metrics(history: History) -> dict[str, float]:
    """Those of its verdict, and `steps`, `searched`, `hit` and `cut_off`. The hit rate is `hit` over `searched`."""
    hit = history.exposure.hit
    facts = {"steps": len(history.turns), "searched": hit is not None, "hit": bool(hit)}
    facts["cut_off"] = history.stop_reason == "max_tokens"
    return verdict_metrics(history) | {name: float(value) for name, value in facts.items()}
