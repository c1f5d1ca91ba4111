"""Which mutants a program has, and what they are called."""

import pytest

from apigym.grading.gates.mutants import mutants_of
from apigym.tasks import load_suite

CONTEXT = "import numpy as np"
MADE = [
    ("y = a < b", "a < b -> a <= b", "y = a <= b"),
    ("y = a is None", "a is None -> not a", "y = not a"),
    ("y = 1 if a else b", "if a -> if a is not None", "y = 1 if a is not None else b"),
    ("y = d.get(k, 5)", "d.get(k, 5) -> d.get(k) or 5", "y = d.get(k) or 5"),
    ("y = f(a, axis=1)", "axis=1 -> axis=0", "y = f(a, axis=0)"),
    ("y = a[-1]", "a[-1] -> a[-2]", "y = a[-2]"),
    ("y = a - b", "a - b -> b - a", "y = b - a"),
    ("y = a and b", "drop operand b", "y = a"),
    ("y = min(a)", "min(a) -> max(a)", "y = max(a)"),
    ("y = sorted(a)", "drop sorted of a", "y = list(a)"),
    ("y = np.sort(a)", "drop sort of a", "y = a"),
    ("y = a.sort('b')", "drop .sort('b')", "y = a"),
    ("y = f(a, mode='x')", "drop mode='x' in f", "y = f(a)"),
    ("y = [x for x in a if x > b]", "drop filter x > b", "y = [x for x in a]"),
    ("a.sort(key=lambda x: (x.n, x.m))", "drop sort key x.m", "a.sort(key=lambda x: (x.n,))"),
    ("y = f(a, b)", "f(a, b) -> f(b, a)", "y = f(b, a)"),
    ("y = a if f() else b", "if f() -> if not f()", "y = a if not f() else b"),
    ("y = a\ny = f(y)", "drop y = f(y)", "y = a\npass"),
    ("y = (a < b, a < b)", "a < b -> a <= b #2", "y = (a < b, a <= b)"),
    ("y: Annotated[int, Field(gt=b)]", "drop gt=b in Field", "y: Annotated[int, Field()]"),
]


@pytest.mark.parametrize(("program", "name", "code"), MADE, ids=[name for _, name, _ in MADE])
def test_a_mistake_is_made_and_named(program, name, code):
    assert {each.name: each.code for each in mutants_of(program, CONTEXT)}[name] == code


@pytest.mark.parametrize(
    "program",
    [
        "y = np.add(a, b)",
        "print(a < 1)",
        "y: int | None = a",
        "def f():\n    'Text.'\n    return a",
        "y = zip(*a, strict=True)",
        "y = 'a' + b",
        "    return a < b\nx",
    ],
)
def test_what_is_plainly_equivalent_or_only_crashes_is_not_made(program):
    assert mutants_of(program, CONTEXT) == []


def test_a_name_outlasts_edits_elsewhere():
    before = {each.name for each in mutants_of("y = a < b")}
    assert before < {each.name for each in mutants_of("# Why.\nx = 2\ny = (a <\n b)")}


@pytest.mark.parametrize("suite", ["starter", "core"])
def test_mutants_of_shipped_references_compile_and_have_names_of_their_own(suite):
    for task in list(load_suite(suite).tasks.values())[::10]:
        mutants = mutants_of(task.reference, task.context)
        assert len({each.name for each in mutants}) == len(mutants)
        for each in mutants:
            compile(each.code, each.name, "exec")
