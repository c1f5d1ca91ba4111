"""Replies to completions, corrections and choices, as models write them."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apigym.grading.kinds import Choice
from apigym.grading.kinds.registry import read_reply
from apigym.tasks import Task

ARGUMENTS = "data, half, method='lower'"
CALL = f"np.percentile({ARGUMENTS})"
OLD = "np.percentile(data, half, interpolation='lower')"


def program(grader, name, reply):
    task = name if isinstance(name, Task) else grader.suite.task(name)
    answer = read_reply(task, reply)
    assert not answer.problem
    lines = ast.unparse(answer.tree).split("\n")
    return "\n".join(line for line in lines if line not in ("pass", "import numpy as np", "print(result)"))


@pytest.mark.parametrize("name", ["completion", "correction"])
@pytest.mark.parametrize(
    "reply",
    [
        ARGUMENTS,
        f"({ARGUMENTS})",
        f"{ARGUMENTS})",
        f"{ARGUMENTS})\nprint(result)\n```",
        f"{ARGUMENTS})  # the median",
        f"{ARGUMENTS}  # the median",
        "\n    data,\n    half,\n    method='lower',\n)",
        f"`{ARGUMENTS}`",
        f"```python\n({ARGUMENTS})\n```",
        f"<answer>({ARGUMENTS})</answer>",
        f"Answer: {ARGUMENTS}",
        f"The arguments are `{ARGUMENTS}`, since `interpolation` is gone.",
        CALL,
        f"percentile({ARGUMENTS})",
        f"numpy.percentile({ARGUMENTS})",
        f"print({CALL})",
        f"median = {CALL}\nprint(median)",
        f"result = {CALL}",
        f"Here is the line:\nresult = {CALL}\nIt takes the lower value.",
        f"Instead of `{OLD}`, write `{CALL}`.",
        f"<think>Maybe {OLD}?</think>\n```python\nresult = {CALL}",
        f"```python\nimport numpy as np\ndata = np.array([4, 1, 3, 2])\nhalf = 50\nresult = {CALL}\nprint(result)\n```",
        f"This is wrong:\n```python\nresult = {OLD}\n```\nUse:\n```python\nresult = {CALL}\n```",
        f"```python\n# before\n{OLD}\n# after\n{CALL}\n```",
    ],
)
def test_every_form_is_the_same_program(changed, name, reply):
    assert program(changed, name, reply) == f"result = {CALL}"


@pytest.mark.parametrize(
    ("name", "reply", "expected"),
    [
        ("completion", "a=data, q=half", "result = np.percentile(a=data, q=half)"),
        ("completion", "np.sort(data)", "result = np.percentile(np.sort(data))"),
        ("completion", "()", "result = np.percentile()"),
        ("completion", "(1, 2), (3, 4)", "result = np.percentile((1, 2), (3, 4))"),
        ("completion", "'é)', half)", "result = np.percentile('é)', half)"),
        ("correction", "np.median(data)", "result = np.median(data)"),
        ("correction", f"result = {OLD}\nresult = int(result)", f"result = {OLD}\nresult = int(result)"),
        ("warns", "grid, axes=[1]", "result = np.fft.fftn(grid, axes=[1]).real"),
        ("warns", "np.fft.fftn(grid)", "result = np.fft.fftn(grid).real"),
        ("warns", "np.fft.fftn(grid).real", "result = np.fft.fftn(grid).real"),
        ("gone", "np.trapezoid(data)", "result = float(np.trapezoid(data))"),
        ("gone", "float(np.trapezoid(data))", "result = float(np.trapezoid(data))"),
        (
            "gone",
            "from numpy import sum as t\nt(data)",
            "from numpy import sum as t\nresult = float(t(data))",
        ),
        (
            "gone",
            "```python\nfrom numpy import trapz\nresult = float(trapz(data, dx=2))\n```\n```python\nresult = 1\n```",
            "result = 1",
        ),
        ("gone", "data, dx=3", "from numpy import trapz\nresult = float(trapz(data, dx=3))"),
        ("moved", "np.roll(data, 1)", "result = np.roll(data, 1)"),
    ],
)
def test_a_reply_goes_where_it_belongs(changed, name, reply, expected):
    assert program(changed, name, reply) == expected


@pytest.mark.parametrize(
    ("kind", "reply", "expected"),
    [
        ("completion", "result = percentile(x, 1)", "numpy|x = data|result = percentile(x, 1)|result += 1"),
        ("correction", "result = percentile(x, 1)", "numpy|x = data|result = percentile(x, 1)|result += 1"),
        ("correction", "result = percentile(data, 1) + 1", "numpy|result = percentile(data, 1) + 1"),
        ("correction", "from new import percentile", "new|x = data|result = percentile(x, old=1)|result += 1"),
    ],
)
def test_a_reply_of_one_line_keeps_the_others(changed, kind, reply, expected):
    code = "from numpy import percentile\nx = data\nresult = percentile(x, {}=1)\nresult += 1"
    fields = {"reference": code.format("new"), "pair": {"legacy": code.format("old")}}
    module, *lines = expected.split("|")
    task = Task(**changed.suite.task(kind).model_dump() | fields)
    assert program(changed, task, reply).split("\n") == [f"from {module} import percentile", *lines]


def test_brackets_are_a_tuple_where_the_call_takes_one(changed):
    fields = {"api": "numpy.zeros", "reference": "result = np.zeros((2, 3))"}
    task = Task(**changed.suite.task("completion").model_dump() | fields)
    assert program(changed, task, "(2, 3)") == program(changed, task, "((2, 3))") == task.reference


@pytest.mark.parametrize(
    "reply", ["", "...", "pass", "# no idea", "I can't help with that.", "result = np.percentile("]
)
def test_no_answer(changed, reply):
    assert read_reply(changed.suite.task("completion"), reply).problem


@pytest.mark.parametrize(
    "reply",
    [
        "B",
        " b.\n",
        "(B)",
        "**B**",
        "```\nB\n```",
        "Option B",
        "B (correct)",
        "The answer is `B`, since `select(A)` is gone.",
        "My choice:\n```\nB. result = f(x)\n```",
        "answer: b",
        "B) result = f(A, C)",
        "B. It is the only one that works, unlike A and C.",
        "B\n\nA. is deprecated.\nC. lacks an argument.",
        "The answer is B.",
        "The correct answer is:\n\n**B. result = f(x)**",
        "A call with the old keyword fails, so I would take B.",
        "A is deprecated and C is wrong, which leaves B.",
        "It's B, not A.",
        "A. fails\nB. works\nC. fails\nD. fails\nSo B is correct.",
        "At first the answer is A. But no: the answer is B, and C is wrong.",
        r"So \boxed{\text{B}}",
        '{"answer": "B"}',
        "<think>The answer is A</think>B",
        "<answer>B</answer>",
    ],
)
def test_a_letter(changed, reply):
    assert Choice().chosen_option(changed.suite.task("choice"), reply) == 1


@pytest.mark.parametrize(
    "reply",
    ["", "E", "A or B", "A, B, C, D", "The answer is A or B.", "A. f(1)\nB. f(2)", "A good question.", "select(A)"],
)
def test_no_single_choice(changed, reply):
    assert Choice().chosen_option(changed.suite.task("choice"), reply) is None


@pytest.mark.parametrize(
    "reply", [CALL, f"```python\nresult = {CALL.replace(chr(39), chr(34))}\n```", f"Use `{CALL}`."]
)
def test_an_option_by_its_code(changed, reply):
    task = changed.suite.task("choice")
    assert task.options[Choice().chosen_option(task, reply)] == task.reference


@pytest.mark.parametrize("form", ["{}", "result = {}", "np.percentile({})"])
def test_a_deeply_nested_reply_makes_no_parser_raise(changed, form):
    for task in changed.suite.tasks.values():
        answer = read_reply(task, form.format("data" + " + 1" * 1200))
        assert answer.problem or answer.tree.body


PIECES = [
    *"()[],=#`'\n *:\\\0\ud800é",
    "result",
    CALL,
    OLD,
    "```",
    "B",
    "print(",
    "import a",
    "lambda",
    "yield",
    "\r",
    "\f",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_reply_makes_a_parser_raise(changed, reply):
    for task in changed.suite.tasks.values():
        answer = read_reply(task, reply)
        assert answer.problem or answer.tree.body
