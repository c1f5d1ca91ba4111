"""How a reply joins a task's unfinished starting code."""

import ast

import pytest

from apigym.grading.kinds.script.reader import read_program
from apigym.tasks import Task

HEAD = "import math\n\ndef area(r):\n"
ONE_LINE = f"{HEAD}    return math.pi * r"
TWO_LINES = f"{HEAD}    a = math.pi * r\n    print(a)"


def read(start, whole, reply):
    return read_program(Task(id="t", environment="e", description="d", context=start, reference=whole, test="1"), reply)


@pytest.mark.parametrize("fence", ["{}", "Like so:\n```python\n{}\n```\nDone.", "<think>```x```</think>{}"])
@pytest.mark.parametrize(
    ("start", "whole", "reply"),
    [
        (f"{HEAD}    return ", ONE_LINE, ONE_LINE),
        (f"{HEAD}    return ", ONE_LINE, "math.pi * r"),
        (f"{HEAD}    return ", ONE_LINE, "return math.pi * r"),
        (f"{HEAD}    return ", ONE_LINE, "\n    return math.pi * r"),
        (f"{HEAD}    return", ONE_LINE, "math.pi * r"),
        (f"{HEAD}    return math", ONE_LINE, ".pi * r"),
        (f"{HEAD}    return math.", ONE_LINE, "    return math.pi * r"),
        (f"{HEAD}    return ", f"{HEAD}    return (\n        r)", "(\n        r)"),
        (HEAD, TWO_LINES, "    a = math.pi * r\n    print(a)"),
        (HEAD, TWO_LINES, "a = math.pi * r\nprint(a)"),
        (HEAD.rstrip(), TWO_LINES, "    a = math.pi * r\n    print(a)"),
        (f"{HEAD}    ", TWO_LINES, "a = math.pi * r\n    print(a)"),
        (f"{HEAD}    ", TWO_LINES, "a = math.pi * r\nprint(a)"),
        (f"{HEAD}    ", TWO_LINES, "    a = math.pi * r\n    print(a)"),
        (f"{HEAD}    a = ", TWO_LINES, "math.pi * r\n    print(a)"),
        (HEAD, f"{ONE_LINE}\nb = area(1)", "    return math.pi * r\nb = area(1)"),
        (HEAD.replace("\n", "\r\n"), ONE_LINE.replace("\n", "\r\n"), "    return math.pi * r"),
        ("import math\nsize = max", "import math\nsize = max(1, 2)", "(1, 2)"),
        ("import math\nsize = max", "import math\nsize = max(1, 2)", "import math\nsize = max(1, 2)"),
        ("sizes = {}", "sizes = {}\nsizes[1] = 2", "sizes[1] = 2"),
    ],
)
def test_a_whole_program_and_each_way_of_continuing_give_the_same_program(start, whole, reply, fence):
    answer = read(start, whole, fence.format(reply))
    assert answer.problem is None
    assert ast.dump(answer.tree) == ast.dump(ast.parse(whole))


def test_a_whole_program_runs_without_the_starting_code():
    assert read(HEAD, ONE_LINE, "def area(r):\n    return r").code == "def area(r):\n    return r"


def test_other_lines_may_take_the_place_of_a_begun_return():
    assert read(f"{HEAD}    return ", ONE_LINE, "a = r\nreturn a").code == f"{HEAD}    a = r\n    return a"


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (" \n", "no code"),
        ("pass", "stub"),
        ("...", "stub"),
        (f"{HEAD}    raise NotImplementedError('later')", "stub"),
        (f"{HEAD}    return", "repeats"),
        ("math.floor(r", "doesn't compile"),
        ("I can't help with that.", "doesn't compile"),
    ],
)
def test_a_reply_that_is_no_program_says_why(reply, problem):
    assert problem in read(f"{HEAD}    return ", ONE_LINE, reply).problem


def test_an_answer_may_be_a_line_that_the_starting_code_has_elsewhere():
    start = f"def same(r):\n    return r\n{HEAD}"
    assert read(start, f"{start}    return +r", "    return r").problem is None


def test_a_stub_is_an_answer_where_the_reference_is_one():
    assert read(HEAD, f"{HEAD}    pass", "    ...").problem is None
