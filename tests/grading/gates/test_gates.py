"""Each gate stops the task that it is there for, and a broken task is our error and never an answer's failure."""

from dataclasses import replace

import pytest

from apigym.grading import Grader, verify_task
from apigym.grading.kinds import Use
from apigym.sandbox import Limits, Sandbox
from apigym.tasks import Task

RIGHT = "result = kit.clamp(levels, 2, top)"
WATCHED = "import types\nresult = [kit.clamp(levels), type(kit.clamp) is types.FunctionType]"
FAULTS = [
    ("reference_passes", "raised NameError", {"reference": "result = kit.clamp(missing)"}),
    ("reference_passes", "never calls", {"reference": "result = levels"}),
    ("reference_passes", "at the default", {"parameters": ["mode"]}),
    ("reference_passes", "repeatable", {"reference": "import os\nresult = kit.clamp(levels), os.urandom(9)"}),
    ("reference_passes", "when the target is watched", {"reference": WATCHED}),
    ("reference_passes", "Looking up the target", {"api": "kit.absent"}),
    ("reference_passes", "context failed", {"context": "1 / 0"}),
    ("name_is_hidden", "description", {"description": "Clamp the levels."}),
    ("name_is_hidden", "id", {"id": "clamp-levels"}),
    ("empty_answer_fails", "empty", {"observe": "levels"}),
    ("constant_fails", "constant", {"scenarios": [{"given": "levels = [0, 5, 99]"}]}),
    ("decoy_fails", "decoy", {"observe": "len(result)"}),
    ("baseline_fails", "nothing new", {"api": "kit.total", "also": [], "reference": "result = kit.total(levels)"}),
]


def changed(kinds, changes):
    return Task.model_validate({**kinds.suite.task("function").model_dump(), **changes})


@pytest.mark.parametrize(("gate", "reason", "changes"), FAULTS, ids=[reason for _, reason, _ in FAULTS])
def test_a_gate_stops_its_fault(kinds, gate, reason, changes):
    check = verify_task(kinds, changed(kinds, changes))
    assert (check.ok, check.gate) == (False, gate), check.reason
    assert reason in check.reason


def test_every_gate_has_a_fault_here():
    assert {gate for gate, _, _ in FAULTS} == {gate.__name__ for gate in Use.gates}


@pytest.mark.parametrize("reply", ["result = kit.clamp(levels, 2, top)", "not code at all"])
def test_a_broken_reference_gives_an_error(kinds, reply):
    verdict = kinds.grade(changed(kinds, {"reference": "result = kit.clamp(missing)"}), reply)
    assert (verdict.status, verdict.label) == ("error", None)
    assert "The reference fails" in verdict.evidence


def test_a_remembered_failure_is_still_the_tasks_and_spares_other_tasks(kinds):
    task = changed(kinds, {"reference": "result = kit.clamp(absent)"})
    assert [verify_task(kinds, task).fault for _ in range(2)] == [False, False]
    assert verify_task(kinds, "function").ok


def test_an_error_in_grading_the_reference_is_no_rejection(kinds):
    slow = f"import time\ntime.sleep(0.5)\n{RIGHT}"
    task = changed(kinds, {"api": None, "also": [], "origin": "imported", "scenarios": [], "reference": slow})
    check = verify_task(Grader(kinds.suite, Sandbox(limits=Limits(wall=0.03))), task)
    assert (check.gate, check.fault) == ("reference_passes", True)
    assert "The reference itself went past the limit of 0.03 s of elapsed time" in check.reason


def test_a_memory_limit_that_the_reference_cannot_meet_gives_an_error(kinds):
    task = changed(kinds, {"reference": f"block = bytes(64 << 20)\n{RIGHT}"})
    assert kinds.grade(task, task.reference).status == "pass"
    verdict = Grader(kinds.suite, Sandbox(limits=Limits(memory=16 << 20))).grade(task, task.reference)
    assert verdict.status == "error" and "MemoryError" in verdict.evidence


def test_a_pin_that_wont_install_gives_an_error(kinds):
    broken = kinds.suite.environments["numpy"].model_copy(update={"requirements": ("numpy==0.0.0.1",)})
    verdict = Grader(replace(kinds.suite, environments={"numpy": broken}, _specs={})).grade("ufunc-method", "x = 1")
    assert (verdict.status, verdict.label) == ("error", None)
    assert "numpy==0.0.0.1" in verdict.evidence
