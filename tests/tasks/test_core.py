"""What the docs promise of the `core` suite."""

import datetime
import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from apigym.generation.targets import family
from apigym.grading import Grader
from apigym.tasks import load_suite
from inline import apigym

CORE = load_suite("core")
TASKS = list(CORE.tasks.values())
LIGHT = ["more_itertools", "yarl", "pydantic", "sqlalchemy", "fastapi", "langgraph", "tokenizers", "shapely", "pandas"]


def families(split):
    return {family(api) for task_id in CORE.splits[split] for api in CORE.task(task_id).targets}


def test_its_size_and_spread():
    by_api = {task.api: task for task in TASKS}.values()
    domains = Counter(CORE.environments[task.environment].domain for task in TASKS)
    assert len(domains) == 5
    assert min(domains.values()) >= 45
    assert len(by_api) >= 120
    assert set(Counter(task.difficulty for task in TASKS).values()) == {len(by_api)}
    assert sum(bool(task.parameters) for task in by_api) >= len(by_api) / 5
    assert sum(task.release_date >= datetime.date(2026, 1, 1) for task in by_api) >= len(by_api) / 3


def test_every_task_is_in_one_split():
    assert sorted(task_id for ids in CORE.splits.values() for task_id in ids) == sorted(CORE.tasks)
    assert len(CORE.splits["test"]) >= 120


def test_only_memory_shares_apis_with_train():
    assert families("memory") <= families("train")
    for one, other in combinations(["train", "test", "held-out-library"], 2):
        assert not families(one) & families(other)
    held_out = {CORE.task(task_id).environment for task_id in CORE.splits["held-out-library"]}
    assert {task.id for task in TASKS if task.environment in held_out} == CORE.splits["held-out-library"]


@pytest.mark.parametrize("name", CORE.environments)
def test_every_release_is_locked(name):
    for spec in (CORE.spec(name), CORE.spec(name, baseline=True)):
        assert len(spec.constraints) >= len(spec.requirements)
        assert all("==" in line and "://" not in line for line in spec.constraints)


@pytest.mark.slow
@pytest.mark.parametrize("library", LIGHT)
def test_the_light_part_passes_its_gates(library):
    result = apigym("verify", "core", "--library", library, "--json")
    assert [record for record in result.records if not record["ok"]] == []
    assert (result.code, bool(result.records)) == (0, True)


@pytest.mark.slow
def test_a_models_own_answers_keep_their_labels():
    """They were written from the prompt alone, and the failures' labels were checked by a model reading them."""
    lines = map(
        json.loads, (Path(__file__).parent / "answers" / "core_without_knowledge.jsonl").read_text().splitlines()
    )
    light = [each for each in lines if CORE.environments[CORE.task(each["task_id"]).environment].library in LIGHT]
    verdicts = Grader(CORE).grade_many((CORE.task(each["task_id"]), each["answer"]) for each in light)
    assert {verdict.task_id: verdict.label for verdict in verdicts} == {
        each["task_id"]: each["expect"] for each in light
    }
