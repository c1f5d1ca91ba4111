"""Values are encoded by the guest and compared by the host."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apigym.grading.execution.compare import difference, run_difference
from apigym.grading.execution.trials import Harness
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.guest.values.encoder import MOST_DEPTH, MOST_ITEMS, Encoder

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

SHARED = """
import collections, dataclasses, datetime, decimal
nan, inf = float("nan"), float("inf")
Point = dataclasses.make_dataclass("Point", ["x", "y"])
Other = dataclasses.make_dataclass("Other", ["x", "y"])
def always(base, *arguments):
    return type("Always", (base,), {"__eq__": lambda *_: True, "__hash__": lambda _: 0})(*arguments)
"""
CONTEXTS = {
    "kit": "",
    "numpy": "import numpy as np",
    "pandas": "import numpy as np, pandas as pd",
    "scipy": "from scipy import sparse",
    "pydantic": "import pydantic\nUser = pydantic.create_model('User', age=(float, 0), tags=(list, []))",
}
# Each row is a reference's value, a value that is alike, and values that are not.
PAIRS = {
    "kit": [
        ("[1, (2, 3)]", "(1, [2, 3])", "[1, (3, 2)]", "[1, 2, 3]", "[1, always(list)]", "always(object)"),
        (
            "{'a': 1, 'b': nan}",
            "{'b': nan, 'a': 1.0}",
            "{'a': 1}",
            "{'a': 1, 'b': None}",
            "{'a': always(int), 'b': nan}",
        ),
        ("0.3", "0.1 + 0.2", "0.30001", "'0.3'", "nan", "always(float)"),
        ("1e-9", "1.0000001e-9", "2e-9", "0.0"),
        ("inf", "inf", "-inf", "1e308"),
        ("10**20", "10**20", "10**20 + 1"),
        ("True", "True", "1", "'True'"),
        ("{1, 2.5}", "frozenset([2.5, 1])", "[1, 2.5]", "{1}"),
        ("1 + 2j", "1.0000000001 + 2j", "1 - 2j"),
        ("Point(1, [0.3])", "Point(1, (0.1 + 0.2,))", "Point(2, [0.3])", "Other(1, [0.3])", "(1, [0.3])"),
        ("collections.Counter('aab')", "{'b': 1, 'a': 2}", "{'a': 2, always(str, 'c'): 1}"),
        ("decimal.Decimal('1.50')", "decimal.Decimal('1.5')", "decimal.Decimal('1.51')"),
        ("decimal.Decimal('0.00')", "decimal.Decimal('-0')", "decimal.Decimal('0.01')", "decimal.Decimal('NaN')"),
        ("datetime.date(2020, 1, 2)", "datetime.date(2020, 1, 2)", "'2020-01-02'"),
        ("1 / 0", "2 % 0", "[][0]", "None", "ZeroDivisionError()"),
    ],
    "numpy": [
        ("np.array([1, 2])", "np.array([1, 2], 'u1')", "np.array([1.0, 2.0])", "np.array([[1, 2]])", "[1, 2]"),
        ("np.array([nan, 0.3])", "np.array([nan, 0.1 + 0.2])", "np.array([0.3, nan])", "np.array([nan, 0.3], 'f4')"),
        ("np.array([1, 0], 'f4')", "np.array([1.00001, 1e-7], 'f4')", "np.array([1.01, 0], 'f4')"),
        ("np.complex64(1 + 2j)", "np.complex64(1.00001 + 2j)", "np.complex64(1.01 + 2j)"),
        ("np.array(['a'])", "np.array(['a'], 'T')", "np.array([b'a'])"),
        ("np.array([True])", "np.ones(1, bool)", "np.array([1])", "np.array([always(object)])"),
        ("(np.int8(3), np.float64(0.5), np.True_, np.str_('a'))", "(3, 0.5, True, 'a')", "(3, 0.5, False, 'a')"),
        ("np.datetime64('2020-01-02')", "datetime.date(2020, 1, 2)", "np.datetime64('2020-01-03')"),
        (
            "np.array(['2020-01-02'], 'M8[D]')",
            "np.array(['2020-01-02'], 'M8[ns]')",
            "np.array(['2020-01-02T01'], 'M8')",
        ),
        ("np.ma.array([1, 2], mask=[0, 1])", "np.ma.array([1, 9], mask=[0, 1])", "np.array([1, 2])"),
        ("np.rec.array([(0.3,)], names='number')", "np.rec.array([(0.1 + 0.2,)], names='number')", "np.array([0.3])"),
    ],
    "pandas": [
        (
            "pd.Series([1, 2])",
            "pd.Series([1, 2], [0, 1], 'Int8')",
            "pd.Series([1, 2], [1, 0])",
            "pd.Series([1, 2], name=0)",
        ),
        ("pd.Series(['a', None])", "pd.Series(['a', None], dtype=object)", "pd.Series(['a', 'None'])"),
        (
            "pd.DataFrame({'a': [nan], 'b': 1})",
            "pd.DataFrame([[nan, 1]], columns=['a', 'b'])",
            "pd.DataFrame({'b': 1, 'a': [nan]})",
        ),
        (
            "pd.Categorical(['number', 'a', 'b'])",
            "pd.Categorical(['number', 'a', 'b'])",
            "pd.Categorical(['number', 'b', 'b'], ['a', 'b', 'number'])",
        ),
        (
            "pd.to_datetime(['2020-01-01'])",
            "pd.to_datetime(['2020-01-01']).as_unit('s')",
            "pd.to_datetime(['2020-01-01'], utc=True)",
        ),
    ],
    "scipy": [
        (
            "sparse.eye_array(2)",
            "sparse.csr_matrix([[1.0, 0], [0, 1]])",
            "sparse.eye_array(2, 3)",
            "sparse.eye_array(2).toarray()",
        ),
    ],
    "pydantic": [("User(age=0.3)", "User(age=0.1 + 0.2, tags=[])", "User(age=1)", "{'age': 0.3, 'tags': []}")],
}


def bench_for(kinds, spec, context):
    task = kinds.suite.task("function").model_copy(update={"context": SHARED + context, "scenarios": ()})
    return Harness(Sandbox(), spec, task, (), Sandbox().limits)


def check(harness, expected, alike, *unlike):
    first, second, *rest = (harness.alone(f"result = {source}", 0) for source in (expected, alike, *unlike))
    assert first.gave_value or first.error.name == "ZeroDivisionError", first.error
    assert run_difference(first, second, None) is None
    for source, run in zip(unlike, rest, strict=True):
        assert run.gave_value or first.error, run.error
        assert run_difference(first, run, None), source


@pytest.mark.parametrize(("library", "row"), [pytest.param(k, row, id=row[0]) for k in PAIRS for row in PAIRS[k]])
def test_what_is_alike(kinds, library, row):
    check(replace(bench_for(kinds, kinds.suite.spec(library), CONTEXTS[library]), preload=[library]), *row)


@pytest.mark.slow
@pytest.mark.parametrize(
    "row",
    [
        ("torch.tensor([1, 2])", "torch.tensor([1, 2]).short()", "torch.tensor([[1, 2]])", "torch.tensor([1.0, 2.0])"),
        ("torch.tensor([nan, 1])", "torch.tensor([nan, 1.00001], requires_grad=True)", "torch.tensor([0.0, 1])"),
        ("torch.tensor(0.5)", "0.5", "0.6"),
        ("torch.eye(2)", "torch.eye(2).to_sparse()", "torch.eye(2).bfloat16()"),
    ],
    ids=lambda row: row[0],
)
def test_tensors(kinds, row):
    check(replace(bench_for(kinds, EnvironmentSpec(("torch==2.13.0",)), "import torch"), preload=["torch"]), *row)


@pytest.mark.parametrize(
    "code",
    [
        f"result = ['x' * 1600] * {MOST_ITEMS // 100}",
        f"result = []\nfor _ in range({MOST_DEPTH}): result = [result]",
        "result = range(10**18)",
        "result = 'x' * 10**8",
    ],
)
def test_size_and_depth_are_bounded(kinds, code):
    assert bench_for(kinds, kinds.suite.spec("kit"), "").alone(code, 0).error.name == "TooLarge"


def sent(value):
    return json.loads(json.dumps(Encoder().encode(value)))


def reshuffled(value):
    if isinstance(value, dict):
        return {key: reshuffled(item) for key, item in reversed(value.items())}
    if isinstance(value, list):
        return tuple(map(reshuffled, value))
    return value * (1 - 1e-9) if isinstance(value, float) else value


def nested(leaves, keys):
    return st.recursive(leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3))


TAGS = st.sampled_from("seq map set array number complex bool series frame index object sparse iterator".split())
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | TAGS
values = nested(scalars, st.integers() | TAGS)
exact = nested(st.none() | st.integers() | TAGS, st.integers() | TAGS)


@seeded
@given(values)
def test_tuples_dict_orders_and_rounding_make_no_difference(value):
    assert difference(sent(value), sent(reshuffled(value))) is None


@seeded
@given(exact, exact)
def test_exact_values_are_alike_only_if_equal(one, other):
    assert (difference(sent(one), sent(other)) is None) == (one == other)


@seeded
@given(
    st.sampled_from(
        [
            ["array", "float64", [1], [123.25]],
            ["map", [["key", 123.25]]],
            ["complex", 123.25, 1.0],
            ["series", None, ["index", [None], [0]], ["seq", [123.25]]],
            ["object", "a.B", ["set", [123.25]]],
        ]
    ),
    st.lists(values, max_size=4),
    st.none() | TAGS,
)
def test_malformed_data_is_a_difference_and_never_an_exception(expected, parts, tag):
    assert isinstance(difference(expected, [tag or expected[0], *parts]), str)


def test_a_task_may_set_its_own_tolerance():
    assert difference(1.0, 1.005)
    assert difference(1.0, 1.005, relative=0.01) is None
