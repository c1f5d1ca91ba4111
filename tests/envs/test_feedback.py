import pytest

from apigym.sandbox import Limits, Sandbox
from starter import BY_HAND, RIGHT, WRONG_AXIS, call, fenced, started


def output_of(code, **settings):
    return started(**settings).step(call("run", code=code))[0]


def test_run_shows_output_and_the_traceback():
    output = output_of("print('before')\n1 / 0")
    assert output.startswith("before") and output.endswith("ZeroDivisionError: division by zero")


def test_run_keeps_the_head_and_the_tail():
    output = output_of("print('first')\nprint('x' * 10**6)\nraise KeyError('last')")
    assert output.startswith("first") and output.endswith("KeyError: 'last'") and len(output) < 5000


def test_run_says_why_code_was_stopped():
    assert "limit" in output_of("while True: pass", sandbox=Sandbox(limits=Limits.from_timeout(0.3)))
    assert "code 3" in output_of("import os; os._exit(3)")


def test_runs_share_nothing():
    env = started()
    env.step(call("run", code="kept = 1"))
    assert "NameError" in env.step(call("run", code="print(kept)"))[0]


def test_a_second_submission_can_pass():
    env = started(submissions=2)
    assert env.step(fenced(WRONG_AXIS))[1:4] == (0.0, False, False)
    assert env.step(fenced(RIGHT))[1:4] == (1.0, True, False)


@pytest.mark.parametrize(("level", "has"), [("none", []), ("output", ["200"]), ("label", ["WrongAPISelection"])])
def test_each_level_shows_its_own_feedback(level, has):
    feedback = started(submissions=2, feedback=level).step(fenced(BY_HAND))[0]
    assert [words for words in ("200", "WrongAPISelection") if words in feedback] == has


@pytest.mark.parametrize("level", ["none", "output", "label"])
@pytest.mark.parametrize(
    "code",
    [BY_HAND, "result = np.unstak(photo)", "print(dir(np)); result = 0", "print(photo.max()); result = photo.tolist()"],
)
def test_feedback_reveals_neither_the_target_nor_a_hidden_input(level, code):
    feedback = started(submissions=2, feedback=level).step(fenced(code))[0]
    assert "unstack" not in feedback and "189" not in feedback and "0.875" not in feedback
