import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apigym.grading.replies.answer import MOST_CHARACTERS, read_answer
from apigym.grading.replies.blocks import extract_code, has_code_block
from apigym.grading.replies.request import request_for

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

STATEMENTS = [
    "x = f(1)",
    "import numpy as np",
    "def f(a):\n    if a:\n\n        return a",
    "y = [\n    1,\n]",
    "z = '折扣 `a`'  # ≥ 100",
    "print(x)",
]
programs = st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4).map("\n".join)
prose = st.text("abc XYZ.,:*é\n", max_size=40).map("Here is the code:\n{}\n".format)
fences = st.sampled_from(["```", "````", "~~~"])
tags = st.sampled_from(["python", "Python", "py", "python3", ""])
fragments = [
    "```",
    "```python",
    "~~~",
    "\n",
    "\r",
    " ",
    "x = 1",
    '"""',
    "</think>",
    "<think>",
    ">>> ",
    "\0",
    "\ud800",
    "(",
]
noise = st.lists(st.sampled_from(fragments) | st.text(max_size=5), max_size=25).map("".join)


def asking(context):
    return request_for(context, "y = x", "y", "")


@seeded
@given(st.lists(st.tuples(prose, fences, tags, programs), min_size=1, max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_blocks_are_joined_in_order(blocks, newline):
    reply = "".join(f"{text}{fence}{tag}\n{code}\n{fence}\n" for text, fence, tag, code in blocks)
    assert extract_code(reply.replace("\n", newline)) == "\n".join(code for *_, code in blocks)
    assert has_code_block(reply)


@seeded
@given(programs, st.sampled_from(["", "  ", "    ", "\t"]), st.sampled_from(["{}", "```python\n{}", "```\n{}\n```"]))
def test_uniform_indentation_and_an_unclosed_fence_change_nothing(code, margin, layout):
    assert extract_code(layout.format(textwrap.indent(code, margin))) == code


@seeded
@given(noise, programs)
def test_all_before_the_end_of_reasoning_is_ignored(thought, code):
    assert extract_code(f"<think>{thought}</think>\n```python\n{code}\n```") == code


@seeded
@given(noise)
def test_any_text_is_read_as_a_program_or_a_problem(reply):
    answer = read_answer(reply, asking("x = 1"))
    assert answer.problem or answer.tree.body


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ("```bash\npip install a\n```\n```python\nx = 1\n```", "x = 1"),
        ("```python\nx = 1\n```\n```\n[1 2]\n```", "x = 1"),
        ("```python\nx = 1\n```\n```python\ny = f(", "x = 1\ny = f("),
        ("```python\n>>> x = 1\n>>> x\n1\n```", "x = 1\nx"),
        ('```python\nx = """\n```\n"""\n```', 'x = """\n```\n"""'),
        ("x = 1\n```\nThat is all.", "x = 1"),
        ("<think>\n```python\nx = 1\n```", ""),
    ],
)
def test_layouts(reply, code):
    assert extract_code(reply) == code


def test_a_string_of_many_fences_is_read_whole():
    code = 'x = """\n' + "```\n" * 200_000 + '"""'
    assert extract_code(f"```python\n{code}\n```") == code


def test_a_repeat_of_the_context_is_dropped_and_lines_keep_their_numbers():
    assert read_answer("x = [1,\n  2]  # again\ny = x", asking("x = [1, 2]")).code.split("\n")[::2] == [
        "pass  # again",
        "y = x",
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "pass",
        "# soon",
        "def f():\n    ...",
        "x = 1",
        "(" * 5000,
        "y = " + "1+" * 50_000 + "1",
        "y" * MOST_CHARACTERS * 2,
    ],
    ids=lambda reply: reply[:12],
)
def test_replies_that_hold_no_program(reply):
    assert read_answer(reply, asking("x = 1")).problem
