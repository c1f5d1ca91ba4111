"""The mutation gate names what the scenarios can't tell from the reference, and `apigym verify` reports it."""

import pytest

from apigym.grading import Grader, check_mutants
from apigym.sandbox import Sandbox
from apigym.tasks import Task

FILTERED = "result = [level for level in kit.clamp(levels, high=top) if level > 2]"
BOUNDARY = "level > 2 -> level >= 2"
SCENARIOS = [{"given": "levels = [3, 30]"}]


def changed(kinds, **changes):
    return Task.model_validate({**kinds.suite.task("function").model_dump(), "scenarios": SCENARIOS, **changes})


def survivors(kinds, **changes):
    return [each.name for each in check_mutants(kinds, changed(kinds, **changes)).surviving]


def test_a_mutant_survives_until_a_scenario_tries_the_boundary(kinds):
    assert survivors(kinds, reference=FILTERED) == [BOUNDARY]
    assert survivors(kinds, reference=FILTERED, scenarios=[*SCENARIOS, {"given": "levels = [2, 7]"}]) == []


def test_entries_count_as_equivalent_only_if_they_name_a_living_mutant(kinds, monkeypatch):
    survivors(kinds, reference=FILTERED)
    names = [BOUNDARY, "drop filter level > 2", "a -> b"]
    task = changed(kinds, reference=FILTERED, equivalent_mutants=[{"mutant": name, "reason": "So."} for name in names])
    kinds.reference(task)
    monkeypatch.setattr(Sandbox, "run", None)
    report = check_mutants(kinds, task)
    assert (report.killed, report.equivalent, report.surviving, report.clean) == (4, 1, [], False)
    assert report.wrongly_listed == {"drop filter level > 2": "is killed", "a -> b": "matches no mutant"}


def test_a_mutant_that_never_ends_is_killed_and_the_rest_still_run(kinds):
    loop = f"waiting = True\nwhile waiting:\n    waiting = not kit\n{FILTERED}"
    assert survivors(kinds, reference=loop) == ["waiting = True -> waiting = False", "not kit -> kit is None", BOUNDARY]


def test_what_one_mutant_leaves_behind_neither_kills_nor_saves_another(kinds):
    saved = "kit.most = top\nresult = kit.clamp(levels, high=kit.most)"
    assert "drop kit.most = top" not in survivors(kinds, reference=saved)
    spoiling = f"if top < 0:\n    kit.clamp = None\n{FILTERED}"
    assert BOUNDARY in survivors(kinds, reference=spoiling)


def test_a_task_with_a_test_has_its_mutants_put_to_that_test():
    grader = Grader("control")
    task = grader.suite.task("evens")
    assert check_mutants(grader, task).clean
    weak = check_mutants(grader, task.model_copy(update={"test": "assert evens([]) == []"}))
    assert weak.killed == 0 and "drop filter number % 2 == 0" in [each.name for each in weak.surviving]


def test_a_task_without_the_field_is_dumped_without_it(kinds):
    assert "equivalent_mutants" not in changed(kinds).model_dump()
    with pytest.raises(ValueError, match="reason"):
        changed(kinds, equivalent_mutants=[{"mutant": BOUNDARY}])
