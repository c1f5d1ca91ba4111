"""What the docs promise of the `frontier` suite."""

from collections import Counter
from itertools import combinations

import pytest

from apigym.generation.targets import family
from apigym.tasks import load_suite
from inline import apigym

FRONTIER = load_suite("frontier")
TASKS = list(FRONTIER.tasks.values())


def test_its_size_and_spread():
    domains = Counter(FRONTIER.environments[task.environment].domain for task in TASKS)
    assert (len(TASKS), len({task.api for task in TASKS}), len(FRONTIER.environments)) == (188, 101, 24)
    assert len(domains) == 5 and min(domains.values()) >= 20
    assert all(task.release and task.release_date for task in TASKS)


def test_every_task_is_in_one_split_and_no_two_splits_share_an_api():
    assert sorted(task_id for ids in FRONTIER.splits.values() for task_id in ids) == sorted(FRONTIER.tasks)
    families = [
        {family(api) for each in ids for api in FRONTIER.task(each).targets} for ids in FRONTIER.splits.values()
    ]
    assert not any(one & other for one, other in combinations(families, 2))


@pytest.mark.parametrize("name", FRONTIER.environments)
def test_every_release_is_locked(name):
    for spec in (FRONTIER.spec(name), FRONTIER.spec(name, baseline=True)):
        assert len(spec.constraints) >= len(spec.requirements) > 0
        assert all("==" in line and "://" not in line for line in spec.constraints)


@pytest.mark.slow
@pytest.mark.parametrize("library", ["sqlglot", "wcwidth", "graphql", "tokenizers"])
def test_the_light_part_passes_its_gates_with_no_mutant_surviving(library):
    result = apigym("verify", "frontier", "--library", library, "--strict", "--json")
    assert [record for record in result.records if not record["ok"]] == []
    assert (result.code, bool(result.records)) == (0, True)
