"""Split tasks so that nothing in a test split was trained on under another name."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from apigym.generation.targets import family
from apigym.grading.kinds.registry import kind_of
from apigym.records import write_atomically
from apigym.tasks import Task
from apigym.tasks.writing import lines

HELD_OUT_LIBRARY = "held-out-library"

_MOST_OVERLAP = 0.15
_GRAM = 8
_ONE_IN = 3


def twin_groups(tasks: Iterable[Task]) -> list[list[Task]]:
    """The tasks, in groups that share an old or new API, a family of names, or the example that they came from."""
    groups: list[tuple[set[str], list[Task]]] = []
    for task in tasks:
        apis = filter(None, (*task.targets, task.subject))
        keys, members = {*map(family, apis), *task.mined_from} or {task.id}, [task]
        for group in [group for group in groups if group[0] & keys]:
            groups.remove(group)
            keys, members = keys | group[0], group[1] + members
        groups.append((keys, members))
    return [members for _, members in sorted(groups, key=lambda group: min(group[0]))]


def built_splits(tasks: Sequence[Task], seed: int, held_out: Collection[str] = ()) -> dict[str, list[str]]:
    """The splits that a build writes. The tasks of `held_out` libraries are in a split of their own, and no other."""
    splits = split_by_api(tasks, seed=seed) | split_by_call(tasks, seed)
    apart = {task.id for task in tasks if task.environment in held_out}
    splits = {name: [each for each in ids if each not in apart] for name, ids in splits.items()}
    return splits | {HELD_OUT_LIBRARY: [task.id for task in tasks if task.id in apart]} if apart else splits


def split_by_api(tasks: Iterable[Task], test_share: float = 0.2, seed: int = 0) -> dict[str, list[str]]:
    """The ids of `train` and `test`. About `test_share` of each environment's tasks go to test, in whole groups."""
    tasks = list(tasks)
    by_environment: dict[str, list[list[Task]]] = defaultdict(list)
    for group in twin_groups(tasks):
        by_environment[group[0].environment].append(group)
    held_out: set[str] = set()
    for environment, groups in by_environment.items():
        random.Random(f"{seed} {environment}").shuffle(groups)
        room = test_share * sum(map(len, groups))
        # A group goes in if that brings the share closer. With two groups or more, neither split stays empty.
        chosen = []
        for group in groups[1:]:
            if len(group) <= 2 * room:
                chosen.append(group)
                room -= len(group)
        if not chosen and test_share and len(groups) > 1:
            chosen = [min(groups, key=len)]
        held_out |= {task.id for group in chosen for task in group}
    return {
        "train": [task.id for task in tasks if task.id not in held_out],
        "test": [task.id for task in tasks if task.id in held_out],
    }


def split_by_call(tasks: Iterable[Task], seed: int = 0) -> dict[str, list[str]]:
    """The ids of `train-calls` and `test-calls`: about two to one within each API, with a pair's tasks on one side.

    They show whether a model that was trained on a change applies it to other calls. A pair is held out only if under
    15% of its code's 8-grams are in the training pairs' code.
    """
    paired = [task for task in tasks if kind_of(task).legacy_code(task)]
    if not paired:
        return {}
    by_api: dict[tuple[str, str | None], set[str]] = defaultdict(set)
    for task in paired:
        by_api[task.environment, task.subject].add(_code(task))
    grams = {code: _grams(code) for codes in by_api.values() for code in codes}
    held_out: set[str] = set()
    for api, codes in sorted(by_api.items(), key=str):
        shuffled = random.Random(f"{seed} {api}").sample(sorted(codes), len(codes))
        room = round(len(codes) / _ONE_IN)
        for code in shuffled:
            # A pair that goes over to the test side later only lowers the overlap of those that are there.
            trained = (each for other, each in grams.items() if other != code and other not in held_out)
            if room and len(set().union(*(grams[code] & each for each in trained))) < _MOST_OVERLAP * len(grams[code]):
                held_out.add(code)
                room -= 1
    return {
        "train-calls": [task.id for task in paired if _code(task) not in held_out],
        "test-calls": [task.id for task in paired if _code(task) in held_out],
    }


def write_splits(folder: Path, splits: Mapping[str, Iterable[str]]) -> None:
    """Write lists of task ids into a suite's folder, where `--split NAME` finds them."""
    (folder / "splits").mkdir(exist_ok=True)
    for name, ids in splits.items():
        write_atomically(folder / "splits" / f"{name}.txt", lines(ids))


def _code(task: Task) -> str:
    """What a pair's tasks share, less the imports that all of a library's pairs do."""
    return re.sub(r"(?m)^(from|import) .*\n", "", task.context + task.reference)


def _grams(code: str) -> set[tuple[str, ...]]:
    tokens = re.findall(r"\w+|\S", code)
    return {tuple(tokens[start : start + _GRAM]) for start in range(max(1, len(tokens) - _GRAM + 1))}
