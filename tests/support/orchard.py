"""A small library with an API of each sort, and a suite on it, for tests of invented releases."""

import yaml

from apigym.experiments.building import invent_suite
from apigym.tasks import load_suite
from tiny import write_wheel

SOURCE = '''
import functools
from typing import Literal

__all__ = ["Basket", "Crate", "describe_harvest", "extremes", "grade_fruit", "ripest", "share_out", "weigh_all"]


def weigh_all(weights, tare=0, *, rounded=False):
    """Add up weights, less the tare of each. Unlike `grade_fruit`, it gives one number.

    By default the total is exact.

    Args:
        weights: The weights.
        tare: What is taken off each weight. Defaults to 0.
        rounded: If True, give a whole number. If False (default), keep the fraction.

    >>> weigh_all([1.5, 2.25], 1, rounded=True)  # weigh_all rounds once, at the end
    2
    """
    if tare < 0:
        raise ValueError("weigh_all needs a tare of 0 or more")
    total = sum(weight - tare for weight in weights)
    return round(total) if rounded else total


def grade_fruit(sizes, scale: Literal["coarse", "fine"] = "coarse"):
    """Put sizes into grades. See also `weigh_all`.

    Args:
        sizes: The sizes.
        scale: 'coarse' has a grade for every ten, and 'fine' one for every two.

    >>> grade_fruit([weigh_all([3, 9], tare=1)], "fine")
    [5]
    """
    return [int(size // {"coarse": 10, "fine": 2}[scale]) for size in sizes]


def extremes(values):
    """Find both ends of some values.

    Returns:
        The smallest and the largest.

    >>> low, high = extremes([3, 1, 2])
    """
    return min(values), max(values)


def ripest(fruit, count=1):
    """Pick the ripest fruit."""
    return sorted(fruit, reverse=True)[:count]


def share_out(fruit, people=2, *, evenly=True):
    """Share fruit out, without counting it first."""
    return len(fruit) // people if evenly else len(fruit) / people


def describe_harvest(weights):
    """Sum a harvest up in words."""
    return f"{weigh_all(weights, 0, rounded=True)} in {Basket(weights).heaviest(skip=0)}"


class Basket:
    """Holds weights.

    >>> Basket([1, 2], spare=1).weights
    [1, 2, 1]
    """

    def __init__(self, weights, spare=None):
        self.weights = [*weights, *([] if spare is None else [spare])]

    def __getattr__(self, name):
        return object.__getattribute__(self, name)

    def heaviest(self, skip=0):
        """The largest weight, after leaving some out."""
        return sorted(self.weights)[-1 - skip]

    @property
    def load_factor(self):
        """How full it is."""
        return len(self.weights) / 10

    @classmethod
    def of_pairs(cls, pairs, column=1):
        """Make one out of rows."""
        return cls([pair[column] for pair in pairs])


class Crate(Basket):
    """A basket with a lid."""
'''

CONTEXT = "import orchard\n\ndata = [4.5, 12.25, 7.0]\n"
REFERENCES = {
    "net": ("weigh_all", "result = orchard.weigh_all(data, 1, rounded=True)"),
    "sorting": ("grade_fruit", "from orchard import grade_fruit\nresult = grade_fruit(data, scale='fine')"),
    "range": ("extremes", "low, high = orchard.extremes(data)\nresult = high - low"),
    "packing": ("Basket", "result = orchard.Basket(data, 2).weights"),
    "second": ("Basket.heaviest", "result = orchard.Crate(data).heaviest(skip=1)"),
    "fullness": ("Basket.load_factor", "result = orchard.Crate(data).load_factor"),
    "chain": ("ripest", "result = orchard.ripest(orchard.grade_fruit(data, 'fine'), orchard.share_out(data, 1))"),
}


def invented_answers(folder):
    """A suite of two invented releases, and answers to it: each task's id, an answer, and whether that passes."""
    (folder / "real").mkdir(parents=True)
    real = write_orchard(folder / "real")
    for seed, kind in enumerate(("rename", "behaviour"), 1):
        invent_suite(real, folder / "invented", seed, changes=[kind], select={"task": "net"})
    suite = load_suite(folder / "invented")
    pairs = [(task, code) for task in suite.tasks.values() for code in (task.reference, REFERENCES["net"][1])]
    assert len(pairs) == 4
    return suite.folder, [(task.id, code, code == task.reference) for task, code in pairs]


def write_orchard(folder):
    wheel = write_wheel(folder, "orchard", source=SOURCE)
    tasks = [
        {
            "id": name,
            "environment": "orchard",
            "api": f"orchard.{api}",
            "difficulty": "easy",
            "description": "Work `result` out from `data`.",
            "context": CONTEXT,
            "reference": reference,
            "observe": "result",
            "scenarios": [{"given": "data = orchard.grade_fruit([90, 31, 55, 8], 'fine')"}],
        }
        for name, (api, reference) in REFERENCES.items()
    ]
    environment = {"library": "orchard", "requirements": [f"./{wheel.name}"]}
    files = {
        "suite.yaml": yaml.safe_dump({"format": 1, "name": "orchard", "environments": {"orchard": environment}}),
        "tasks/tasks.yaml": yaml.safe_dump(tasks),
        "splits/train.txt": "net\nsorting\n",
        "splits/test.txt": "range\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder
