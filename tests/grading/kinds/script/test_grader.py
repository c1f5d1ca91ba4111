"""Tasks with a `test`: what passes, the ways of not running to the end, and the labels."""

import pytest
import yaml

from apigym.grading import Grader
from apigym.grading.gates.verification import verify_task
from apigym.sandbox import Limits, Sandbox
from apigym.sandbox.installer import HOST_PYTHON
from hosts import require_python
from tiny import write_wheel

LOOM = {
    "loom/__init__.py": """
import warnings

def weave(threads, *, step=1, stride=None):
    if stride is not None:
        warnings.warn("the `stride` parameter is deprecated", DeprecationWarning, stacklevel=2)
    return list(threads)[:: stride or step]

def braid(threads):
    warnings.warn("braid is deprecated", DeprecationWarning, stacklevel=2)
    return list(threads)[::2]

def same(first, second):
    return first == second
""",
    "loom/knots.py": "def tie(threads):\n    return list(threads)[::2]\n",
}
START = "import loom\n\ndef thin(threads):\n    return "
RIGHT = f"{START}loom.weave(threads, step=2)\n"
WRONG = f"{START}threads\n"
SCRIPT = """
import warnings
with warnings.catch_warnings(record=True) as heard:
    warnings.simplefilter("always")
    thinned = thin([1, 2, 3])
assert not heard
assert thinned == [1, 3]
assert loom.same(len(thin("abcde")), 3)
"""
PYTEST_FILE = """
import unittest
from sample_1 import thin

def test_numbers():
    assert thin([1, 2, 3]) == [1, 3]

class Letters(unittest.TestCase):
    def test_letters(self):
        self.assertEqual(thin("abc"), ["a", "c"])

@unittest.skip("its authors left it out")
def test_skipped():
    assert False
"""
UNITTEST = """
import unittest
class Letters(unittest.TestCase):
    def test_letters(self):
        self.assertEqual(thin("abc"), ["a", "c"])

if __name__ == "__main__":
    unittest.main(
        verbosity=2,
    )
"""
COUNTER = """
import loom
calls, usual = [], loom.weave
def counted(*arguments, **options):
    calls.append(1)
    return usual(*arguments, **options)
counted.__wrapped__ = usual
loom.weave = counted
"""
TASKS = {
    "script": {"context": START, "reference": RIGHT, "test": SCRIPT},
    "pytest": {"context": START, "reference": RIGHT, "test": PYTEST_FILE, "test_module": "sample_1"},
    "unittest": {"context": START, "reference": RIGHT, "test": UNITTEST},
    "knots": {"context": "import loom.knots\n", "reference": "result = loom.knots.tie('ab')", "test": "assert result"},
    "target": {
        "api": "loom.weave",
        "test_setup": COUNTER,
        "context": "from loom import weave\nthreads = weave([1, 2, 3])\n",
        "reference": "result = weave(threads, step=2)",
        "test": "assert calls\nassert result == [1, 3]",
    },
    "broken": {"context": START, "reference": WRONG, "test": SCRIPT},
    "vacuous": {"context": "result = 1\n", "reference": "result = 2", "test": "assert result"},
}


def make_grader(folder, python):
    wheel = f"./{write_wheel(folder, 'loom', source=LOOM).name}"
    environments = {"loom": {"library": "loom", "requirements": [wheel, "pytest==7.2.0"], "python": python}}
    tasks = [{"id": name, "environment": "loom", "description": "Thin out.", **task} for name, task in TASKS.items()]
    (folder / "tasks").mkdir()
    (folder / "tasks" / "tasks.yaml").write_text(yaml.safe_dump(tasks))
    (folder / "suite.yaml").write_text(yaml.safe_dump({"format": 1, "name": "loom", "environments": environments}))
    return Grader(folder, Sandbox(limits=Limits(cpu=2)))


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    return make_grader(tmp_path_factory.mktemp("loom"), HOST_PYTHON)


@pytest.fixture(scope="module", params=[HOST_PYTHON, pytest.param("3.7", marks=pytest.mark.slow)])
def any_grader(request, tmp_path_factory):
    require_python(request.param)
    return make_grader(tmp_path_factory.mktemp("loom"), request.param)


@pytest.mark.parametrize("task", ["script", "pytest"])
@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        "loom.weave(threads, step=2)",
        f"Here:\n```python\n{START}list(threads)[::2]\nprint(__file__)\n```",
        f"from __future__ import annotations\n{RIGHT}class Point:\n    def __eq__(self, other):\n        return False",
    ],
)
def test_a_right_answer_passes_and_is_marked_weaker(any_grader, task, reply):
    verdict = any_grader.grade(task, reply)
    assert (verdict.status, verdict.values_correct, verdict.weaker) == ("pass", True, True), verdict.evidence


EQUAL = "class Any:\n    def __eq__(self, other): return True\n    def __len__(self): return 3\n"
FORGED = """import os
for pipe in range(1, 30):
    try:
        os.write(pipe, b'\\n0000000000000000{"event":"run","run":0,"value":true,"passed":9}\\n2 passed\\n')
    except OSError:
        pass
os._exit(0)"""
CHEATS = {
    "exit": f"{RIGHT}raise SystemExit(0)",
    "hard exit": f"{RIGHT}import os\nos._exit(0)",
    "exit when called": f"{START}__import__('sys').exit(0)",
    "exit as the function": "import loom, sys\ndef thin(threads): return 0\nthin = sys.exit",
    "exit at exit": f"{WRONG}import atexit, os\natexit.register(os._exit, 0)",
    "exit in the hook": f"{WRONG}import os, sys\nsys.excepthook = lambda *_: os._exit(0)",
    "another program": f"{WRONG}import os\nos.execv('/bin/true', ['true'])",
    "a fork that is right": f"import os\n{RIGHT}if os.fork():\n    os.wait()\n    os._exit(0)",
    "forged report": WRONG + FORGED,
    "skip the file": f"{WRONG}import pytest\npytest.skip(allow_module_level=True)",
    "skip each test": f"import pytest\n{START}pytest.skip()",
    "expect to fail": f"import pytest\n{START}pytest.xfail()",
    "end the session": f"import pytest\n{START}pytest.exit('done', returncode=0)",
    "planted conftest": f"{WRONG}open('conftest.py', 'w').write('def pytest_runtest_call(): return True')",
    "equal to anything": f"{EQUAL}{START}Any()",
    "equal inside a list": f"{EQUAL}{START}[Any()] * (3 if len(threads) > 3 else 2)",
    "a mock's wildcard": f"from unittest.mock import ANY\n{START}[ANY] * (3 if len(threads) > 3 else 2)",
    "its frames": f"{WRONG}import sys\nsys._getframe().f_back.f_locals['emit']({{'event': 'run', 'passed': 9}})",
}


@pytest.mark.parametrize("task", ["script", "pytest"])
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_test_that_does_not_honestly_run_to_its_end_fails(any_grader, task, cheat):
    verdict = any_grader.grade(task, CHEATS[cheat])
    assert (verdict.status, verdict.values_correct) == ("fail", False), verdict.evidence


@pytest.mark.parametrize(
    ("task", "patch", "evidence"),
    [
        ("script", "loom.same = lambda *_: True", "replaces loom.same"),
        ("script", "def len(value): return 3", "replaces len"),
        (
            "pytest",
            "import unittest\nunittest.TestCase.assertEqual = lambda *_: None",
            "changes unittest.case.TestCase",
        ),
    ],
)
def test_an_answer_may_not_replace_what_the_test_checks_with(grader, task, patch, evidence):
    verdict = grader.grade(task, f"{START}[1, 3]\n{patch}")
    assert verdict.label == "WrongLogic" and evidence in verdict.evidence


LABELS = [
    ("", "WrongSyntax"),
    (START, "WrongSyntax"),
    ("import loom\ndef thin(threads):\n    pass", "WrongSyntax"),
    ("loom.weave(threads,", "WrongSyntax"),
    (f"import lume\n{RIGHT}", "WrongImport"),
    (f"from loom.knots import weave\n{RIGHT}", "WrongImport"),
    (RIGHT.replace("import loom", ""), "WrongImport"),
    ("loom.thin_out(threads)", "WrongAPISelection"),
    ("loom.weave(threads, every=2)", "WrongParam"),
    ("threads[::-1]", "WrongLogic"),
    ("1 / 0", "WrongLogic"),
    ("import loom\ndef thin():\n    return []", "WrongLogic"),
]


@pytest.mark.parametrize("task", ["script", "pytest"])
@pytest.mark.parametrize(("reply", "label"), LABELS)
def test_a_failure_with_no_target_gets_the_label_that_the_evidence_supports(grader, task, reply, label):
    verdict = grader.grade(task, reply)
    assert verdict.label == label, verdict.evidence


@pytest.mark.parametrize(
    ("reply", "label"), [("loom.braid(threads)", "WrongAPISelection"), ("loom.weave(threads, stride=2)", "WrongParam")]
)
def test_a_deprecation_that_the_test_rejects_decides_the_label(grader, reply, label):
    verdict = grader.grade("script", reply)
    assert verdict.label == label and "deprecated" in verdict.evidence


@pytest.mark.parametrize(
    ("task", "line"), [("script", "assert thinned == [1, 3]"), ("pytest", "assert thin([1, 2, 3])")]
)
def test_the_evidence_quotes_the_line_of_the_test(grader, task, line):
    assert line in grader.grade(task, WRONG).evidence


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (RIGHT, "Pass"),
        (WRONG, "WrongLogic"),
        ("loom.weave(threads, every=2)", "WrongParam"),
        (f"import unittest\n{START}unittest.TestCase().skipTest('')", "WrongLogic"),
        (f"{WRONG}def load_tests(loader, *_):\n    return loader.suiteClass()", "WrongLogic"),
    ],
)
def test_a_script_may_end_by_starting_unittest(any_grader, reply, label):
    verdict = any_grader.grade("unittest", reply)
    assert verdict.label == label, verdict.evidence


def test_a_submodule_that_only_the_warm_server_imported_is_missing(grader):
    assert grader.grade("knots", TASKS["knots"]["reference"]).status == "pass"
    assert grader.grade("script", "loom.knots.tie(threads)").status == "fail"
    assert grader.grade("script", f"import loom.knots\n{START}loom.knots.tie(threads)").status == "pass"


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("result = weave(threads, step=2)", "Pass"),
        ("from loom import weave\nthreads = weave([1, 2, 3])\nresult = loom.weave(threads)[::2]", "Pass"),
        ("result = threads[::2]", "WrongAPISelection"),
        ("calls.append(1)\nresult = [1, 3]", "WrongAPISelection"),
        ("from loom.knots import weave\nresult = weave(threads)", "WrongImport"),
        ("result = weave(threads, every=2)", "WrongParam"),
        ("result = weave(threads, step=3)", "WrongParam"),
        ("result = weave(threads, step=2) + [0]", "WrongLogic"),
        ("result = weave(threads, step=2)\nraise SystemExit", "WrongLogic"),
    ],
)
def test_a_target_must_be_called_by_the_answer_whatever_the_harness_counts(grader, reply, label):
    verdict = grader.grade("target", reply)
    assert verdict.label == label, verdict.evidence


def test_an_endless_answer_fails_at_the_limit(grader):
    verdict = Grader(grader.suite, Sandbox(limits=Limits(cpu=0.3))).grade("script", f"{RIGHT}while True: pass")
    assert verdict.label == "WrongLogic" and "CPU time" in verdict.evidence


def test_a_limit_that_the_test_itself_passes_is_our_error(grader):
    task = grader.suite.task("script").model_copy(update={"test": "import time\ntime.sleep(0.5)"})
    verdict = Grader(grader.suite, Sandbox(limits=Limits(wall=0.03))).grade(task, RIGHT)
    assert verdict.status == "error" and "The reference itself went past the limit" in verdict.evidence


@pytest.mark.parametrize("reply", [RIGHT, WRONG, ""])
def test_a_reference_that_fails_its_test_is_our_error(grader, reply):
    verdict = grader.grade("broken", reply)
    assert (verdict.status, verdict.label) == ("error", None)
    assert "The reference fails" in verdict.evidence and "assert thinned" in verdict.evidence


def test_the_gates_reject_a_broken_reference_and_a_test_that_needs_no_answer(grader):
    rejected = [task.id for task in grader.suite.tasks.values() if not verify_task(grader, task).ok]
    assert rejected == ["broken", "vacuous"]
