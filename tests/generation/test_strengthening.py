"""The builder adds scenarios that kill mutants, and leaves a task alone where none survives."""

from pathlib import Path

import pytest

from apigym.generation import Build
from apigym.generation.strengthening import strengthened
from apigym.grading import Grader, check_mutants
from apigym.tasks import Task

FILTERED = "result = [level for level in kit.clamp(levels, high=top) if level > 3]"
RANKED = "result = sorted(zip(kit.clamp(levels, high=top), 'cba'), key=lambda pair: (-pair[0], pair[1]))"


@pytest.fixture(scope="module")
def build():
    return Build(Grader(Path(__file__).parents[1] / "grading" / "kit"), "kit", None, [], 0, 3)


def weak(build, reference):
    changes = {"reference": reference, "scenarios": [{"given": "levels = [4, 30, 2]"}]}
    return Task.model_validate(build.grader.suite.task("function").model_dump() | changes)


@pytest.mark.parametrize("reference", [FILTERED, RANKED], ids=["a boundary", "a tie"])
def test_survivors_are_killed_by_added_scenarios(build, reference):
    task = weak(build, reference)
    assert check_mutants(build.grader, task).surviving
    stronger = strengthened(task, build)
    assert check_mutants(build.grader, stronger).surviving == []
    assert stronger.model_copy(update={"scenarios": stronger.scenarios[:1]}) == task
    assert strengthened(task, build) == stronger


def test_a_task_with_no_survivor_is_left_as_it_is(build):
    task = weak(build, "result = kit.clamp(levels, high=top)")
    assert strengthened(task, build) is task
