"""Split tasks by API, so that nothing in the test split was trained on under another name."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from apigym.records import write_atomically
from apigym.tasks import Task

# Names that differ only by one of these are one idea: `nanquantile`, `percentile` and `quantile`.
_VARIANT = re.compile(r"^(nan|async_?)(?=\w{3})|_(async|sync)$|(?<=[a-z])_?[123n]d$|_$")
_SYNONYMS = {"percentile": "quantile"}


def family(api: str) -> str:
    """What near twins have in common. A method that many classes of a library offer is one family."""
    name = _VARIANT.sub("", api.rpartition(".")[2].lower())
    return f"{api.partition('.')[0]}.{_SYNONYMS.get(name, name)}"


def twin_groups(tasks: Iterable[Task]) -> list[list[Task]]:
    """The tasks, in groups that share a target, a family of names, or the example that they were mined from."""
    groups: list[tuple[set[str], list[Task]]] = []
    for task in tasks:
        keys, members = {*map(family, task.targets), *task.mined_from}, [task]
        for group in [group for group in groups if group[0] & keys]:
            groups.remove(group)
            keys, members = keys | group[0], group[1] + members
        groups.append((keys, members))
    return [members for _, members in sorted(groups, key=lambda group: min(group[0]))]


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


def write_splits(folder: Path, splits: Mapping[str, Iterable[str]]) -> None:
    """Write lists of task ids into a suite's folder, where `--split NAME` finds them."""
    (folder / "splits").mkdir(exist_ok=True)
    for name, ids in splits.items():
        write_atomically(folder / "splits" / f"{name}.txt", "".join(f"{each}\n" for each in ids).encode())
