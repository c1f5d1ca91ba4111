"""Split each API's pairs, to test whether a model that was trained on a change applies it to other calls."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

from apigym.tasks import Task

MOST_OVERLAP = 0.15

_GRAM = 8
_ONE_IN = 3

Gram = tuple[str, ...]


def split_by_call(tasks: Iterable[Task], seed: int = 0) -> dict[str, list[str]]:
    """The ids of `train-calls` and `test-calls`: about two to one within each API, with a pair's tasks on one side.

    A pair is tested only if under 15% of its code's 8-grams are in the training pairs' code.
    """
    paired = [task for task in tasks if task.pair]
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
            if room and len(set().union(*(grams[code] & each for each in trained))) < MOST_OVERLAP * len(grams[code]):
                held_out.add(code)
                room -= 1
    return {
        "train-calls": [task.id for task in paired if _code(task) not in held_out],
        "test-calls": [task.id for task in paired if _code(task) in held_out],
    }


def _code(task: Task) -> str:
    """What a pair's tasks share, less the imports that all of a library's pairs do."""
    return re.sub(r"(?m)^(from|import) .*\n", "", task.context + task.reference)


def _grams(code: str) -> set[Gram]:
    tokens = re.findall(r"\w+|\S", code)
    return {tuple(tokens[start : start + _GRAM]) for start in range(max(1, len(tokens) - _GRAM + 1))}
