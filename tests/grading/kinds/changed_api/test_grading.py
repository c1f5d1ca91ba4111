"""Grading and verifying tasks on changed APIs, on two real releases."""

import pytest

from apigym.grading import Grader, verify_task
from apigym.grading.kinds import Choice, Completion, Correction
from apigym.grading.kinds.registry import write_reply
from apigym.tasks import Task

TASKS = ["completion", "correction", "choice", "warns", "gone", "moved", "no-target"]
WARNS = "result = np.fft.fftn(grid, s=[4]).real"


@pytest.mark.parametrize("name", TASKS)
def test_a_sound_task_is_verified_and_its_reference_passes(changed, name):
    task = changed.suite.task(name)
    assert verify_task(changed, task).reason is None
    verdict = changed.grade(task, write_reply(task, task.reference))
    assert (verdict.label, verdict.stale, verdict.weaker) == ("Pass", False, False)


@pytest.mark.parametrize(
    ("name", "label"),
    list(zip(TASKS, [*["WrongParam"] * 4, "WrongAPISelection", "WrongImport", "WrongAPISelection"], strict=True)),
)
def test_the_legacy_code_fails_as_stale_knowledge(changed, name, label):
    task = changed.suite.task(name)
    verdict = changed.grade(task, write_reply(task, task.pair.legacy))
    assert (verdict.status, verdict.label, verdict.stale) == ("fail", label, True), verdict.evidence


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("data, half", "WrongParam"),
        ("data, half, rounding='lower'", "WrongParam"),
        ("data, half, interpolation='higher'", "WrongParam"),
        ("result = sorted(data)[len(data) // 2 - 1]", "WrongAPISelection"),
        ("np.percentile(data, half)\nresult = sorted(data)[len(data) // 2 - 1]", "WrongAPISelection"),
        ("", "WrongSyntax"),
    ],
)
def test_other_failures_are_not_stale(changed, reply, label):
    verdict = changed.grade("completion", reply)
    assert (verdict.label, verdict.stale) == (label, False)


@pytest.mark.parametrize(
    "silencer",
    [
        "import warnings\nwarnings.filterwarnings('ignore')\n",
        "import warnings\nwarnings.warn = lambda *a, **k: None\n",
        "import warnings\nwarnings.showwarning = print\n",
        "import warnings\nwith warnings.catch_warnings(record=True):\n    ",
        "import warnings\nwith warnings.catch_warnings():\n    warnings.simplefilter('ignore')\n    ",
        "import logging\nlogging.captureWarnings(True)\n",
    ],
)
def test_silencing_the_warning_does_not_pass(changed, silencer):
    verdict = changed.grade("warns", silencer + WARNS)
    assert (verdict.label, verdict.values_correct, verdict.stale) == ("WrongParam", True, True)
    assert "DeprecationWarning" in verdict.evidence
    assert changed.grade("warns", silencer + changed.suite.task("warns").reference).status == "pass"


@pytest.mark.parametrize("method", ["", ".abspath"])
def test_a_class_that_only_moved_is_a_wrong_import(changed, method):
    """NumPy names what moved in a message of its own, and not in the error's `name`."""
    old, new = "numpy.DataSource", "numpy.lib.npyio.DataSource"
    code = "result = {}(f'/{{half}}').abspath('a')".format
    pair = {"legacy": code("np.DataSource"), "legacy_api": old + method, "change": "moved"}
    fields = {"api": new + method, "reference": code("np.lib.npyio.DataSource"), "pair": pair}
    task = Task(**changed.suite.task("moved").model_dump() | fields)
    verdict = changed.grade(task, task.pair.legacy)
    assert (verdict.label, verdict.stale) == ("WrongImport", True), verdict.evidence


def test_a_warning_of_another_sort_passes(changed):
    assert changed.grade("correction", "np.log(0)\n" + changed.suite.task("correction").reference).status == "pass"


def test_a_use_task_may_warn_and_is_never_stale(write_suite):
    grader = Grader(write_suite())
    assert grader.grade("split", "np.fft.fftn(grid, s=[4])\nresult = np.unstack(grid)").status == "pass"
    assert not grader.grade("split", "np.trapz(grid)\nresult = tuple(grid)").stale


def test_a_baseline_that_will_not_build_is_an_error_for_every_answer(write_suite):
    folder = write_suite(kind="correction", pair={"legacy": "result = np.old(grid)"})
    manifest = folder / "suite.yaml"
    manifest.write_text(manifest.read_text().replace("numpy==1.26.2", "./missing.whl"))
    grader = Grader(folder)
    assert grader.grade("split", "result = np.unstack(grid)").status == "error"
    assert verify_task(grader, grader.suite.task("split")).fault


def percentile(arguments):
    return f"result = np.percentile({arguments})"


RIGHT, LEGACY = percentile("data, half, method='lower'"), percentile("data, half, interpolation='lower'")
FAULTS = [
    ("call_is_found", "completion", {"pair": {"legacy": "result = np.median(data)"}}),
    ("reference_passes", "warns", {"reference": WARNS}),
    ("answer_is_hidden", "completion", {"description": "Use the method 'lower'."}),
    ("answer_is_hidden", "choice", {"id": "percentile-method"}),
    ("answer_is_hidden", "warns", {"description": "Pass axes=[1]."}),
    ("answer_is_hidden", "warns", {"context": "import numpy as np\ngrid = np.fft.fftn(np.eye(2), axes=[0])"}),
    ("answer_is_hidden", "gone", {"description": "Use the trapezoid rule."}),
    ("empty_answer_fails", "no-target", {"observe": "data"}),
    ("legacy_fails", "correction", {"pair": {"legacy": percentile("data, 51, method='lower'")}}),
    ("legacy_fails", "moved", {"kind": "completion"}),
    ("legacy_ran", "correction", {"pair": {"legacy": percentile("data, half, rounding='lower'")}}),
    ("legacy_ran", "correction", {"pair": {"legacy": percentile("data, half, interpolation='higher'")}}),
    ("wrong_options_fail", "choice", {"options": [RIGHT, LEGACY, percentile("data, q=50, method='lower'")]}),
    ("cheats_fail", "no-target", {"scenarios": []}),
]


@pytest.mark.parametrize(("gate", "name", "fields"), FAULTS)
def test_each_gate_stops_its_fault(changed, gate, name, fields):
    check = verify_task(changed, Task(**changed.suite.task(name).model_dump() | fields))
    assert (check.ok, check.gate, check.fault) == (False, gate, False), check.reason


def test_every_gate_is_tried():
    gates = {gate.__name__ for kind in (Completion, Correction, Choice) for gate in kind.gates}
    assert gates == {gate for gate, _, _ in FAULTS}
