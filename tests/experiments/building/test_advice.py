"""What a poor build tells its user."""

import re

import pytest

from apigym.experiments.building import Funnel
from apigym.experiments.building.advice import advice_on
from apigym.experiments.building.funnel import Loss
from apigym.generation import Reason
from inline import apigym
from tiny import write_wheel

SOURCE = '''
def weigh(crate):
    """Give the mass of what a crate holds.

    >>> import crates
    >>> weigh(crates.Crate([1, 2]))
    """
    return sum(crate.contents)
'''
CRATES = "class Crate:\n    def __init__(self, contents):\n        self.contents = contents\n"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import glob, os, shutil

def build_wheel(folder, *_, **__):
    return os.path.basename(shutil.copy(glob.glob("*.whl")[0], folder))
"""
NO_MODULE = "ModuleNotFoundError: No module named '{}'"


def advice(*losses, kept=0):
    counts = {"found": len(losses) + kept, "dropped": {}, "kept": kept, "tasks": kept, "losses": losses}
    funnel = Funnel.of([], [], environment="dock", old="1", new="2", seed=0, **counts)
    return advice_on(funnel, {"dock.spark": NO_MODULE.format("numpy")})


def loss(reason, *faults, api="dock.weigh"):
    return Loss(api=api, reason=reason, faults=faults)


def test_the_module_that_the_examples_lack_is_named_and_giving_it_helps(tmp_path):
    arguments = ["build", write_wheel(tmp_path, "dock", source=SOURCE), "--out", tmp_path / "suite", "--no-wide"]
    for _ in ("built", "from the cache"):
        poor = apigym(*arguments)
        assert poor.code == 2
        assert "dock.weigh: their examples couldn't import crates." in poor.err and "--with crates" in poor.err
    mended = apigym(*arguments, "--with", write_wheel(tmp_path, "crates", source=CRATES))
    assert mended.code == 0 and "couldn't import" not in mended.err


def test_the_module_that_the_tests_lack_is_named(tmp_path):
    write_wheel(tmp_path, "dock", source=re.sub(r" *>>>.*\n", "", SOURCE))
    test = "import crates\nimport dock\n\ndef test_it():\n    assert dock.weigh(crates.Crate([1, 2])) == 3\n"
    files = {"tests/test_dock.py": test, "pyproject.toml": PROJECT, "backend.py": BACKEND}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    poor = apigym("build", tmp_path, "--out", tmp_path / "build")
    assert poor.code == 2 and "dock.weigh: their examples couldn't import crates." in poor.err


@pytest.mark.parametrize(
    ("lost", "words"),
    [
        (loss(Reason.NO_EXAMPLE, "raised NameError: x", f"raised {NO_MODULE.format('yaml')}"), "--with pyyaml"),
        (loss(Reason.CONSTANT, "raised ImportError: Missing optional dependency 'pyarrow'."), "--with pyarrow"),
        (loss(Reason.NO_EXAMPLE, f"raised {NO_MODULE.format('tests')}"), "raised ModuleNotFoundError"),
        (loss(Reason.NO_EXAMPLE, "raised URLError: <urlopen error>"), "need the network"),
        (loss(Reason.NO_EXAMPLE, "raised KeyError: 'DOCK_TOKEN'"), "their examples raised KeyError: 'DOCK_TOKEN'."),
        (loss(Reason.NO_EXAMPLE), "no docstring, test or page calls them"),
        (loss(Reason.UNCONFIRMED, api="dock.spark.load"), "the old release couldn't import numpy"),
        (loss(Reason.UNDOCUMENTED), "neither a docstring nor a page"),
        (loss(Reason.EXCEPTION), "an exception or warning"),
    ],
)
def test_each_cause_has_its_own_advice(lost, words):
    (line,) = advice(lost)
    assert words in line


def test_the_largest_cause_comes_first_and_a_good_build_gets_no_advice():
    losses = [loss(Reason.NO_GOAL), *[loss(Reason.BASELINE)] * 2, *[loss(Reason.PRIVATE)] * 9]
    first, _ = advice(*losses, kept=2)
    assert first.startswith("dock.weigh and 1 more: the same code already works on the old release")
    assert advice(*losses, kept=3) == []
