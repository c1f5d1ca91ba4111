"""`apigym verify` reports mutants, and fails for them only when asked to."""

import pytest

from apigym.tasks import load_suite
from inline import apigym

WEAK = "result = [row for row in np.unstack(grid) if len(row) > 0]"
NAME = "drop filter len(row) > 0"


def test_survivors_are_named_and_fail_only_a_strict_check(write_suite):
    suite = write_suite(reference=WEAK)
    result = apigym("verify", suite)
    assert result.code == 0
    assert f'split: survives in line 1: "{NAME}"' in result.out
    assert "Mutants: 1 killed, 0 equivalent, 3 surviving. 25% of" in result.out
    strict = apigym("verify", suite, "--strict", "--json")
    (record,) = strict.records
    assert (strict.code, record["ok"], record["mutants"]["killed"]) == (1, True, 1)
    assert apigym("verify", suite, "--no-mutants", "--json").records[0]["mutants"] is None
    assert "--no-mutants" in apigym("verify", suite, "--no-mutants", "--strict").err

    listed = [{"mutant": each["name"], "reason": "No row is short."} for each in record["mutants"]["surviving"]]
    assert apigym("verify", write_suite(reference=WEAK, equivalent_mutants=listed), "--strict").code == 0


@pytest.mark.slow
def test_no_mutant_of_starter_survives_and_each_task_has_a_generator():
    result = apigym("verify", "starter", "--strict")
    assert result.code == 0, result.out
    assert all(task.generator for task in load_suite("starter").tasks.values())
