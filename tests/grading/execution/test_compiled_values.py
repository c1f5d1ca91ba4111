"""Decoys are caught where the target returns a value whose state lives in compiled code."""

import pytest
import yaml

from apigym.grading import Grader

# Pin, target, context, hidden input, honest expression, and an equal one that needs no target.
CASES = [
    ("shapely==2.2.0", "shapely.buffer", "x = 2.0", "x = 5.0",
     "shapely.buffer(shapely.Point(0, 0), x, cap_style='square').area", "4 * x * x"),
    ("polars==2.2.0", "polars.Expr.abs", "x = polars.DataFrame({'a': [-1, 2]})", "x = x * 3",
     "x.select(polars.col('a').abs())['a'].to_list()", "[abs(a) for a in x['a']]"),
    ("polars==2.2.0", "polars.DataFrame.reverse", "x = polars.DataFrame({'a': [-1, 2]})", "x = x * 3",
     "x.reverse()['a'].to_list()", "x['a'].to_list()[::-1]"),
    ("tokenizers==1.0.0", "tokenizers.Truncation", "x = 2", "x = 5", "tokenizers.Truncation(x).max_length", "x"),
    ("tokenizers==1.0.0", "tokenizers.pre_tokenizers.FixedLength", "x = 2", "x = 5",
     "repr(tokenizers.pre_tokenizers.FixedLength(x))", "f'FixedLength(length={x})'"),
    ("whenever==0.11.1", "whenever.Date.next_day", "x = 2", "x = 31", "whenever.Date(2024, 12, x).next_day().day",
     "x % 31 + 1"),
    ("whenever==0.11.1", "whenever.ItemizedDelta.replace", "x = 2", "x = 5",
     "whenever.ItemizedDelta(days=1).replace(days=x)['days']", "x"),
    ("jax==0.12.1", "jax.numpy.square", "x = 2.0", "x = 5.0",
     "float(jax.jit(lambda y: jax.numpy.square(y))(x))", "x * x"),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pin", "api", "context", "given", "honest", "without"), CASES, ids=[each[1] for each in CASES]
)
def test_a_decoy_fails_and_an_honest_answer_passes(tmp_path, pin, api, context, given, honest, without):
    library = api.partition(".")[0]
    environment = {"library": library, "requirements": [pin], "python": "3.12"}
    task = {
        "id": "task",
        "environment": "only",
        "api": api,
        "difficulty": "easy",
        "description": "Store the value in `result`.",
        "context": f"import {library}\n{context}",
        "reference": f"result = {honest}",
        "observe": "result",
        "scenarios": [{"given": given}],
    }
    (tmp_path / "suite.yaml").write_text(
        yaml.safe_dump({"format": 1, "name": "s", "environments": {"only": environment}})
    )
    (tmp_path / "tasks").mkdir()
    (tmp_path / "tasks" / "tasks.yaml").write_text(yaml.safe_dump([task]))
    grader = Grader(tmp_path)
    assert grader.grade("task", f"value = {honest}\nresult = value").label == "Pass"
    assert grader.grade("task", f"unused = {honest}\nresult = {without}").label == "WrongAPISelection"
