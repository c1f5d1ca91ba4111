"""The episodes of stored runs, checked and sorted into arms."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from apigym.errors import InputError
from apigym.experiments.experiment import Arm
from apigym.experiments.names import shown_names
from apigym.experiments.report import statistics
from apigym.experiments.report.statistics import Estimate
from apigym.experiments.store import EPISODES, EpisodeRecord, Run
from apigym.grading.kinds.registry import kind_of
from apigym.grading.verdict import FAILURE_LABELS
from apigym.tasks import Task

PASS, NO_ANSWER, ERROR = "Pass", "NoAnswer", "error"
OUTCOMES: tuple[str, ...] = (PASS, *FAILURE_LABELS, NO_ANSWER)


def outcome(episode: EpisodeRecord) -> str:
    """An episode's label. One that stopped with nothing to grade has none, and counts as NoAnswer."""
    return {"pass": PASS, "error": ERROR}.get(str(episode.status)) or episode.label or NO_ANSWER


def passed(episode: EpisodeRecord) -> bool:
    return episode.status == "pass"


def failed_cut_off(episode: EpisodeRecord) -> bool:
    """Whether it failed with a reply that a token limit cut off. What is left of one is graded if it compiles."""
    is_cut = episode.stop_reason == "max_tokens" or any(call.cut_off for call in episode.model_calls[-1:])
    return is_cut and episode.status == "fail"


def final_reply(episode: EpisodeRecord) -> str | None:
    """The submission that decided the episode. In a regraded run that may not be the last."""
    submissions = episode.submissions
    deciding = [turn for turn in submissions if turn.verdict and turn.verdict.status != "fail"] or submissions[-1:]
    return str((deciding[0].arguments or {}).get("code", "")) if deciding else None


def same_task(one: Task, other: Task) -> bool:
    """Whether two tasks of one id can be paired: they are equal, or one is a rewording of the other."""
    return one == other or (one.variant != other.variant and (one.api, kind_of(one)) == (other.api, kind_of(other)))


class Group(NamedTuple):
    """Tasks that may be pooled. `kind` is as it is stored, so `weaker` tells script tasks from `use` tasks."""

    origin: str
    kind: str
    weaker: bool

    @classmethod
    def of(cls, task: Task) -> "Group":
        return cls(task.origin, task.kind, bool(kind_of(task).weaker))


def group_name(task: Task) -> str:
    """Such as `written`, or `mined choice`."""
    return f"{task.origin} {kind_of(task).name}".removesuffix(" use")


@dataclass(frozen=True, eq=False)
class Results:
    """What one arm of one run did on `tasks`."""

    name: str
    arm: Arm
    run: Run = field(repr=False)
    run_name: str
    tasks: dict[str, Task] = field(repr=False)
    episodes: list[EpisodeRecord] = field(repr=False)

    @property
    def samples(self) -> int:
        return self.run.manifest.samples

    @property
    def retrieves(self) -> bool:
        return bool(self.arm.condition) and self.arm.delivery != "oracle"

    @cached_property
    def scored(self) -> list[EpisodeRecord]:
        """The episodes that count: all but those that ended in a fault of ours."""
        return [episode for episode in self.episodes if episode.status != "error"]

    @cached_property
    def by_task(self) -> dict[str, list[EpisodeRecord]]:
        """The scored episodes of each task that has any."""
        found: dict[str, list[EpisodeRecord]] = {}
        for episode in self.scored:
            found.setdefault(episode.task_id, []).append(episode)
        return found

    def on(self, task_ids: Collection[str]) -> "Results":
        """These results for some of the tasks."""
        tasks = {task_id: self.tasks[task_id] for task_id in task_ids}
        return replace(self, tasks=tasks, episodes=[each for each in self.episodes if each.task_id in tasks])

    def where(self, keep: Callable[[EpisodeRecord], object]) -> "Results":
        return replace(self, episodes=list(filter(keep, self.episodes)))

    def apis(self, task_ids: Collection[str]) -> list[str]:
        """What each task is clustered by. One with no API stands alone."""
        return [self.tasks[task_id].subject or task_id for task_id in task_ids]

    @cached_property
    def targeted(self) -> "Results":
        """These results for the tasks that have a target."""
        return self.on([task.id for task in self.tasks.values() if task.api])

    def rate(self, holds: Callable[[EpisodeRecord], object] = passed, k: int = 1) -> Estimate | None:
        """How often `holds` is true in at least one of `k` samples. Each task that has `k` scored weighs the same."""
        tasks = {task_id: episodes for task_id, episodes in self.by_task.items() if len(episodes) >= k}
        scores = [statistics.pass_at_k(len(each), sum(map(bool, map(holds, each))), k) for each in tasks.values()]
        trials = sum(len(each) // k for each in tasks.values())
        return statistics.rate(scores, self.apis(tasks), trials) if tasks else None

    def share(self, holds: Callable[[EpisodeRecord], object]) -> float | None:
        """`rate` without its interval."""
        estimate = self.rate(holds)
        return estimate.value if estimate else None


def name_runs(runs: Sequence[Run]) -> list[str]:
    """Each run's folder, with as many of its parents as it takes to tell them apart."""
    paths = [Path(os.path.abspath(run.folder)).parts for run in runs]
    for depth in range(1, max(map(len, paths)) + 1):
        if len(set(names := ["/".join(path[-depth:]) for path in paths])) == len(names):
            break
    return names


def gather(runs: Sequence[Run]) -> list[Results]:
    """Every arm of every run. An arm's name says which run it is from if another run has the same name."""
    for run in runs:
        _check(run)
    arms = [(run, name, arm) for run, name in zip(runs, name_runs(runs), strict=True) for arm in run.manifest.arms]
    names = shown_names(runs)
    uses = Counter(names)
    return [
        Results(
            name=name if uses[name] == 1 else f"{run_name}: {name}",
            arm=arm,
            run=run,
            run_name=run_name,
            tasks=run.tasks,
            episodes=sorted((each for each in run.episodes if each.arm == arm.name), key=lambda each: each.key),
        )
        for name, (run, run_name, arm) in zip(names, arms, strict=True)
    ]


def _check(run: Run) -> None:
    """A file that was edited or joined with another would otherwise give wrong figures in silence."""
    arms, seen = {arm.name for arm in run.manifest.arms}, set()
    for episode in run.episodes:
        problems = {
            "is of an arm that the run doesn't have": episode.arm not in arms,
            "is of a task that the run doesn't have": episode.task_id not in run.tasks,
            "is of a sample that the run doesn't have": not 0 <= episode.sample < run.manifest.samples,
            "has no status": episode.status is None,
            "is there twice": episode.key in seen,
        }
        if problem := next((text for text, found in problems.items() if found), None):
            raise InputError(
                f"{run.folder / EPISODES}: the episode of task {episode.task_id!r}, arm {episode.arm!r}, sample "
                f"{episode.sample} {problem}. To report on several runs, name each folder."
            )
        seen.add(episode.key)
