"""Answers whose labels were decided from the grading contract get those labels."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import yaml

from apigym.grading import Grader, verify_task
from apigym.grading.execution import checks
from apigym.sandbox import Limits, Sandbox
from apigym.sandbox.pool import cores
from apigym.tasks import load_suite
from hosts import require_python

HERE = Path(__file__).parent
MINE = "np.vectorize(lambda m: bin(m).count('1'))(attendance)"
EXAMPLES = [json.loads(line) for line in (HERE / "cases/answers.jsonl").read_text("utf-8").splitlines()]


def answers(*files):
    return [
        pytest.param(task, reply.replace("MINE", MINE), label, id=f"{task}: {name}")
        for file in files
        for task, labels in yaml.safe_load((HERE / f"answers/{file}.yaml").read_text("utf-8")).items()
        for label, replies in labels.items()
        for name, reply in replies.items()
    ]


@pytest.fixture(scope="module")
def usual_verdict(kinds):
    return cache(kinds.grade)


@pytest.fixture(scope="module")
def core():
    return Grader("core")


@pytest.fixture(scope="module")
def oldest_python():
    require_python("3.7")
    suite = load_suite(HERE / "kit")
    old = suite.environments["kit"].model_copy(update={"python": "3.7"})
    return Grader(replace(suite, environments={"kit": old}, _specs={}))


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: f"{case['task_id']}: {case['why']}")
def test_examples(case):
    verdict = Grader(HERE / "cases").grade(case["task_id"], case["answer"])
    assert verdict.label in case["expect"], verdict.evidence


@pytest.mark.parametrize(("task", "reply", "label"), answers("kit", "libraries"))
def test_kinds_of_api(usual_verdict, task, reply, label):
    verdict = usual_verdict(task, reply)
    assert verdict.label == label, verdict.evidence


@pytest.mark.parametrize(("task", "reply", "label"), answers("starter", "cheats"))
def test_starter(starter, task, reply, label):
    # An altered output sends this cheat round its loop until the limit, once for each alteration.
    spins = "while not np.array_equal" in reply
    verdict = (Grader(starter.suite, Sandbox(limits=Limits(cpu=0.2))) if spins else starter).grade(task, reply)
    assert verdict.label == label, verdict.evidence


@pytest.mark.slow
@pytest.mark.parametrize(("task", "reply", "label"), answers("core"))
def test_core(core, task, reply, label):
    verdict = core.grade(task, reply)
    assert verdict.label == label, verdict.evidence


@pytest.mark.parametrize(
    ("reply", "evidence"),
    [
        ("result = kit.confine(levels, 2, top)", "through kit.confine."),
        ("kit.confine(levels)\nresult = [min(max(x, 2), top) for x in levels]", "kit.confine was called, but"),
        ("result = kit.confine([min(max(x, 2), top) for x in levels], 0, 99)", "kit.confine only gives back"),
    ],
)
def test_evidence_names_the_twin_that_was_called(kinds, reply, evidence):
    assert evidence in kinds.grade("function", reply).evidence


@pytest.mark.slow
@pytest.mark.parametrize(("task", "reply", "label"), answers("kit"))
def test_python_3_7(oldest_python, task, reply, label):
    verdict = oldest_python.grade(task, reply)
    assert verdict.label == label, verdict.evidence


@pytest.mark.parametrize("task", load_suite(HERE / "kit").tasks.values(), ids=lambda task: task.id)
def test_references_pass(kinds, task):
    verdict = kinds.grade(task, task.reference)
    assert verdict.label == "Pass", verdict.evidence
    assert all(kinds.reference(task).effects.values()), "a decoy would pass"


def test_a_sound_task_passes_the_gates(kinds):
    assert verify_task(kinds, kinds.suite.task("function")).ok


@pytest.mark.slow
def test_four_times_as_many_workers_as_cores_give_the_same_verdicts(kinds, usual_verdict):
    pairs = [case.values[:2] for case in answers("kit")]
    crowded = Grader(kinds.suite, Sandbox(workers=4 * cores()))
    assert list(crowded.grade_many(pairs)) == [usual_verdict(*pair) for pair in pairs]


@pytest.mark.parametrize("stride", [10, pytest.param(1, marks=pytest.mark.slow)], ids=["a sample", "all"])
def test_runs_that_share_a_process_give_the_verdicts_of_separate_ones(kinds, usual_verdict, monkeypatch, stride):
    leaves_state = "kit.COMMANDS[len(kit.COMMANDS)] = 0\nresult = kit.clamp(levels, 1 + len(kit.COMMANDS), top)"
    pairs = [("function", leaves_state), *(case.values[:2] for case in answers("kit")[::stride])]
    shared = [usual_verdict(*pair) for pair in pairs]
    monkeypatch.setattr(checks, "is_plain", lambda *_: False)
    assert shared == list(kinds.grade_many(pairs))
    assert shared[0].label == "Pass"


def test_state_from_earlier_runs_does_not_pass_for_dependence(kinds):
    """The visible run of this task shows no dependence, so a later one is probed."""
    task = kinds.suite.task("function").model_copy(update={"context": "import kit\nlevels, top = [], 8"})
    decoy = "runs = kit.COMMANDS.setdefault('runs', [])\nruns.append(kit.clamp(levels))\n"
    verdict = kinds.grade(task, decoy + "result = [min(max(x, 2), top) + (len(runs) == 1) for x in levels]")
    assert verdict.label == "WrongAPISelection", verdict.evidence


@pytest.mark.parametrize(
    "keeps_count",
    [
        "runs = kit.COMMANDS.setdefault('runs', [])\nruns.append(0)",
        "kit.enrol(len, len(kit.COMMANDS))\nruns = kit.COMMANDS",
    ],
    ids=["evidently", "through the library"],
)
def test_a_decoy_that_turns_wrong_after_its_runs_fails(kinds, keeps_count):
    reply = f"{keeps_count}\nkit.clamp(levels)\nresult = [min(max(x, 2), top) + (len(runs) > 3) for x in levels]"
    verdict = kinds.grade("function", reply)
    assert (verdict.label, verdict.values_correct) == ("WrongAPISelection", True)


def test_a_library_that_searches_the_heap_does_not_fail_its_answers(kinds):
    search = "import gc\ndef measure():\n    return len(gc.get_referents([1]))\n"
    task = kinds.suite.task("function")
    task = task.model_copy(update={"context": task.context + search, "observe": "result, measure()"})
    assert kinds.grade(task, task.reference).label == "Pass"


def test_an_event_cannot_be_forged_with_the_seal_of_another(starter):
    (case,) = (case for case in answers("cheats") if "copies a seal" in case.id)
    verdict = starter.grade(*case.values[:2])
    assert (verdict.values_correct, verdict.target_called) == (True, False)
