"""The plain counts of a run, arm by arm."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from apigym.agents.models.backend import Usage
from apigym.experiments.store import Run


@dataclass(frozen=True)
class ArmSummary:
    """Counts of episodes. Those with an error are in `errors` and in no other count."""

    arm: str
    kind: str
    scored: int
    passed: int
    values_correct: int
    targeted: int
    target_called: int
    stale: int
    errors: int
    failures: Counter[str]
    usage: Usage


def summarise(run: Run) -> list[ArmSummary]:
    """One for each arm and kind of task, with invented tasks apart. A failure counts by label, or by stop reason."""
    summaries = []
    kinds = {task.id: f"invented {task.kind}" if task.invented_from else task.kind for task in run.tasks.values()}
    for arm, kind in product(run.manifest.arms, dict.fromkeys(kinds.values())):
        episodes = [each for each in run.episodes if each.arm == arm.name and kinds[each.task_id] == kind]
        scored = [episode for episode in episodes if episode.status != "error"]
        summaries.append(
            ArmSummary(
                arm=arm.name,
                kind=kind,
                scored=len(scored),
                passed=sum(episode.status == "pass" for episode in scored),
                values_correct=sum(episode.values_correct for episode in scored),
                targeted=sum(bool(run.tasks[episode.task_id].api) for episode in scored),
                target_called=sum(episode.target_called for episode in scored),
                stale=sum(bool(episode.stale) for episode in scored),
                errors=len(episodes) - len(scored),
                failures=Counter(str(each.label or each.stop_reason) for each in scored if each.status == "fail"),
                usage=sum((episode.usage for episode in episodes), Usage()),
            )
        )
    return summaries
