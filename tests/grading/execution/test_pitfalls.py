"""What has gone wrong with other graders' verdicts. Cheats are in answers/cheats.yaml, and isolation in ../sandbox."""

import asyncio
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from apigym import InputError
from apigym.grading import Grader
from apigym.sandbox import EnvironmentSpec, Limits, Sandbox

RIGHT = "result = kit.clamp(levels, 2, top)"


@pytest.mark.parametrize(
    "extra",
    [
        pytest.param("for _ in range(100 * (top == 4)): print('x' * 10**6)", id="prints 100 MB"),
        pytest.param("import sys; sys.stdout.close(); sys.stderr = None", id="closes its output"),
        pytest.param("import threading; threading.Thread(target=threading.Event().wait).start()", id="leaves a thread"),
        pytest.param("import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()", id="prints a traceback"),
        pytest.param("import logging; logging.warning('done', stack_info=True)", id="logs"),
        pytest.param("import doctest; doctest.testmod()", id="runs doctests"),
        pytest.param(
            "import abc\nclass A(abc.ABC): pass\nclass B(A): pass\nassert A.__subclasses__() == [B]", id="abc"
        ),
    ],
)
def test_a_right_answer_may(kinds, extra):
    """Under `exec` it is run, and not set aside as presentation."""
    verdict = kinds.grade("function", f"{RIGHT}\nexec({extra!r})")
    assert (verdict.label, verdict.set_aside) == ("Pass", ()), verdict.evidence


def test_waiting_does_not_spend_the_cpu_limit_but_spinning_does(kinds):
    strict = Grader(kinds.suite, Sandbox(limits=Limits(cpu=0.3, wall=30)))
    assert strict.grade("function", f"import time\ntime.sleep(0.4 * (top == 4))\n{RIGHT}").label == "Pass"
    verdict = strict.grade("function", f"{RIGHT}\nwhile True: pass")
    assert verdict.label == "WrongLogic"
    assert "CPU time" in verdict.evidence


def test_a_time_limit_may_be_as_good_as_none(kinds):
    assert Grader(kinds.suite, Sandbox(limits=Limits.from_timeout(1e12))).grade("function", RIGHT).label == "Pass"


def test_evidence_can_be_written_whatever_the_answer_raises(kinds):
    assert b"\\ud800" in kinds.grade("function", r"raise ValueError('\ud800')").evidence.encode()


def test_wrong_arguments_are_named(kinds):
    stray = kinds.suite.task("function").model_copy(update={"environment": "elsewhere"})
    for call, message in [
        (lambda: kinds.grade("function", None), "must be text, not NoneType"),
        (lambda: kinds.grade(7, RIGHT), "Unknown task '7'"),
        (lambda: kinds.grade(stray, RIGHT), "Unknown environment 'elsewhere'"),
        (lambda: Grader(kinds.suite, "docker"), "must be a Sandbox"),
        (lambda: Sandbox(limits=5), "must be a Limits"),
        (lambda: Sandbox(workers=1.5), "whole number"),
        (lambda: Limits(cpu="5"), "must be a number"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_memory_is_counted_above_what_the_library_holds(kinds):
    """The warm server alone maps far more than this limit."""
    task = kinds.suite.task("ufunc-method")
    kinds.reference(task)
    harness = replace(kinds.harness(task), limits=Limits(memory=16 << 20))
    assert harness.alone("result = len(b'x' * (8 << 20))", 0).value == 8 << 20
    assert harness.alone("result = len(b'x' * (64 << 20))", 0).error.name == "MemoryError"


def test_random_state_and_hashes_are_the_same_in_every_process(kinds):
    task = kinds.suite.task("ufunc-method")
    code = "import random\nresult = [random.random(), np.random.random(), hash('a')]"
    shared = kinds.harness(task).run(code, [0, 1]).runs
    cold = kinds.harness(task).run(code, [0], cold=True).runs
    warm = replace(kinds.harness(task), preload=["numpy.random"]).alone(code, 0)
    assert warm.gave_value
    assert warm.value == shared[0].value == shared[1].value == cold[0].value


def test_blas_starts_no_threads(kinds):
    code = "import os\nnp.ones((300, 300)) @ np.ones((300, 300))\nresult = len(os.listdir('/proc/self/task'))"
    assert kinds.harness(kinds.suite.task("ufunc-method")).alone(code, 0).value == 1


def test_an_answers_process_does_not_hold_the_reference(kinds):
    """The search finds the answer's own marker, so it would find the reference's."""
    task = kinds.suite.task("function").model_copy(update={"reference": f"{RIGHT}  # only-in-the-reference"})
    assert kinds.grade(task, task.reference).label == "Pass"
    code = (
        "import gc  # only-in-the-answer\n"
        "texts = [each for each in gc.get_referents(*gc.get_objects()) if type(each) is str]\n"
        "result = [sum(f'only-in-the-{part}' in text for text in texts) > 0 for part in ('answer', 'reference')]"
    )
    assert kinds.harness(task).alone(code, 0).value == ["seq", [["bool", 1], ["bool", 0]]]


def test_grading_outlives_the_thread_that_started_the_server(kinds):
    Sandbox.close_idle()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(kinds.grade, "function", RIGHT).result().label == "Pass"

    async def inside_a_loop():
        return kinds.grade("function", RIGHT)

    assert asyncio.run(inside_a_loop()).label == "Pass"


def test_grading_works_in_a_daemonic_worker(kinds):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(kinds.grade, ("function", RIGHT)).label == "Pass"


def test_dependencies_are_pinned_and_compiled(kinds):
    lock = kinds.sandbox.lock(kinds.suite.spec("pydantic"))
    assert len(lock.pins) > 1
    assert all("==" in pin for pin in lock.pins)
    code = "import os\nresult = os.path.exists(kit.__cached__)"
    assert kinds.harness(kinds.suite.task("function")).alone(code, 0).value == ["bool", 1]


@pytest.mark.slow
def test_a_tensor_function_is_watched(kinds):
    class Tensors(type(kinds.suite)):
        def spec(self, environment, baseline=False):
            return EnvironmentSpec(("torch==2.13.0",))

    grader = Grader(Tensors(**vars(kinds.suite)))
    fields = {"api": "torch.cumsum", "also": (), "context": "import torch\nlevels = [1.0, 2.0]"}
    call = "torch.cumsum(torch.tensor(levels), dim=0)"
    task = kinds.suite.task("function").model_copy(update={**fields, "reference": f"result = {call}"})
    labels = {
        f"result = {call}": "Pass",
        f"{call}\nresult = torch.tensor(levels).cumsum(0)": "WrongAPISelection",
        f"result = {call.replace('dim=0', 'dim=1')}": "WrongParam",
    }
    assert {reply: grader.grade(task, reply).label for reply in labels} == labels
