"""Which arms are compared, and on which tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from apigym.experiments.experiment import Arm
from apigym.experiments.report.results import OUTCOMES, Results, outcome, same_task
from apigym.experiments.report.statistics import Floats
from apigym.settings import Trait, having

# Agentic delivery needs another agent and other tools than oracle delivery, so these count as one setting.
_APPROACH = ("agent", "agent_args", "delivery", "tools")
_OF_SEARCH = having(Arm, Trait.SEARCH)


@dataclass(frozen=True)
class CommonTasks:
    """`left_out` counts the tasks whose bundle lacks a compared part. It is None if no episode tells."""

    ids: list[str]
    left_out: int | None


@dataclass(frozen=True, eq=False)
class ArmPair:
    before: Results
    after: Results
    tasks: CommonTasks

    @cached_property
    def apis(self) -> list[str]:
        return self.before.apis(self.tasks.ids)

    @cached_property
    def shares(self) -> tuple[Floats, Floats]:
        """For each of the two arms, a row for each task, of the share of its samples with each of OUTCOMES."""
        found = np.zeros((2, len(self.tasks.ids), len(OUTCOMES)))
        for side, results in enumerate((self.before, self.after)):
            for row, task_id in enumerate(self.tasks.ids):
                for episode in results.by_task[task_id]:
                    found[side, row, OUTCOMES.index(outcome(episode))] += 1
        found /= found.sum(axis=2, keepdims=True)
        return found[0], found[1]


def common_tasks(compared: Sequence[Results], everyone: Sequence[Results]) -> CommonTasks:
    """The tasks that all of `compared` scored and that, if their knowledge differs, have every part in it."""
    first = compared[0]
    ids = [
        task_id
        for task_id in first.by_task
        if all(
            task_id in each.by_task and same_task(each.tasks[task_id], first.tasks[task_id]) for each in compared[1:]
        )
    ]
    has_bundles = any(task.api for task in first.tasks.values())
    needed = {part for each in compared for part in each.arm.condition.parts} - {"S_name", "S"}
    conditions = {(each.arm.knowledge, each.arm.shuffled) for each in compared}
    # All that there is against nothing asks about no part in particular.
    is_all_or_nothing = conditions == {("none", False), ("Full", False)}
    if len(conditions) == 1 or is_all_or_nothing or not needed or not has_bundles:
        return CommonTasks(ids, 0)
    # Other deliveries record a bundle's parts only after a hit, and choosing tasks by that would bias the result.
    oracles = [each for each in everyone if each.arm.delivery == "oracle"]
    oracles.sort(key=lambda each: each not in compared)
    parts: dict[str, set[str]] = {}
    for oracle in oracles:
        for task_id in (task_id for task_id in ids if task_id not in parts and task_id in oracle.by_task):
            available = oracle.by_task[task_id][0].exposure.available
            if available and same_task(oracle.tasks[task_id], first.tasks[task_id]):
                parts[task_id] = set(available)
    complete = [task_id for task_id in ids if needed <= parts.get(task_id, needed)]
    return CommonTasks(complete, len(ids) - len(complete) if parts else None)


def pair(before: Results, after: Results, everyone: Sequence[Results]) -> ArmPair:
    return ArmPair(before, after, common_tasks([before, after], everyone))


def differences(one: Results, other: Results) -> set[str]:
    """The settings in which two arms differ, of those that matter to both."""
    ignored = ("name",) if one.retrieves and other.retrieves else ("name", *_OF_SEARCH)
    names = [name for name in Arm.model_fields if name not in ignored]
    return {
        "approach" if name in _APPROACH else name
        for name in names
        if getattr(one.arm, name) != getattr(other.arm, name)
    }


def choose_pairs(everyone: Sequence[Results]) -> list[ArmPair]:
    """The pairs that answer a question. They depend on the settings alone, so that no result picks its own test."""
    chosen = []
    for one, other in combinations(everyone, 2):
        if _has_less(other, one) or (other.arm.shuffled and one.arm.condition and not one.arm.shuffled):
            one, other = other, one
        if _worth_comparing(one, other, everyone):
            chosen.append((one, other))
    paired = {each for both in chosen for each in both}
    chosen += [(everyone[0], each) for each in everyone[1:] if each not in paired]
    return [pair(one, other, everyone) for one, other in chosen]


def adds_least(one: Results, other: Results, everyone: Sequence[Results]) -> bool:
    """Whether `other` is `one` with more knowledge, and no third arm lies between them."""
    if differences(one, other) != {"knowledge"} or not _has_less(one, other):
        return False
    between = (each for each in everyone if _has_less(one, each) and _has_less(each, other))
    # Adding S to nothing is adding one part, though S_name lies between.
    return len(other.arm.condition.parts - one.arm.condition.parts) == 1 or not any(
        differences(each, other) == {"knowledge"} for each in between
    )


def _worth_comparing(one: Results, other: Results, everyone: Sequence[Results]) -> bool:
    differing = differences(one, other)
    if not differing:
        return True
    if one.run is not other.run and (_repeated_in(one, other, everyone) or _repeated_in(other, one, everyone)):
        return False
    if "knowledge" not in differing:
        return len(differing) == 1
    return adds_least(one, other, everyone) or _is_nearest_without_knowledge(one, other, everyone)


def _repeated_in(one: Results, other: Results, everyone: Sequence[Results]) -> bool:
    """Whether `other`'s own run has an arm like `one`, which makes the cleaner comparison."""
    return any(each.run is other.run and not differences(each, one) for each in everyone)


def _is_nearest_without_knowledge(one: Results, other: Results, everyone: Sequence[Results]) -> bool:
    bare = [each for each in everyone if not each.arm.condition and each.arm.model == other.arm.model]
    return one in bare and len(differences(one, other)) == min(len(differences(each, other)) for each in bare)


def _has_less(one: Results, other: Results) -> bool:
    less, more = one.arm.condition, other.arm.condition
    return less != more and all(part in more for part in less.parts)
