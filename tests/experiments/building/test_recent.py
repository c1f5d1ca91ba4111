"""Recipes that leave their date to the user."""

import datetime

import pytest

from apigym import InputError
from apigym.envs import NovelAPIEnv
from apigym.experiments.building.recipes import Recipe
from apigym.records import read_record
from apigym.tasks import load_suite
from apigym.tasks.suite import find_recipe, read_suite
from inline import apigym
from package_index import PackageIndex
from tiny import write_wheel

DOUBLE = 'def double(values):\n    """Give twice each value.\n\n    >>> double([1, 2])\n    """\n'
DOUBLE += "    return [2 * value for value in values]\n"
TRIPLE = DOUBLE.replace("double", "triple").replace("twice", "three times").replace("2 *", "3 *")
RELEASES = {
    "resting": {"1.0": ("2022-01-10", DOUBLE)},
    "patched": {"1.0": ("2022-01-10", DOUBLE), "1.1": ("2025-01-10", DOUBLE)},
    "growing": {"1.0": ("2023-01-10", ""), "1.1": ("2024-01-10", DOUBLE), "1.2": ("2025-01-10", DOUBLE + TRIPLE)},
}


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder, recipe = tmp_path_factory.mktemp("index"), tmp_path_factory.mktemp("lately")
    entries = "".join(f"- {{library: {name}, domain: small, cutoff: $DATE, dates: false}}\n" for name in RELEASES)
    (recipe / "recipe.yaml").write_text(f"format: 1\nlibraries:\n{entries}")
    with PackageIndex(folder) as index, pytest.MonkeyPatch.context() as patch:
        for name, releases in RELEASES.items():
            for version, (date, source) in releases.items():
                index.dates[write_wheel(folder, name, version, source).name] = date
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("UV_DEFAULT_INDEX", index.url)
        patch.setenv("UV_CACHE_DIR", str(folder / "uv"))
        patch.setenv("APIGYM_CACHE", str(folder / "cache"))
        yield recipe


def test_each_date_is_a_suite_of_its_own_and_what_has_nothing_new_is_passed_over_once(recipe):
    first = apigym("tasks", f"{recipe}@2023-06-01", "--json")
    assert {each["api"] for each in first.records} == {"growing.double", "growing.triple"}
    assert all(f"Passing over {name}, which has nothing new" in first.err for name in ("resting", "patched"))
    assert {task.api for task in NovelAPIEnv(f"{recipe}@2024-06-01").tasks} == {"growing.triple"}
    again = apigym("tasks", f"{recipe}@2023-06-01", "--json")
    assert again.records == first.records and "resting" not in again.err
    assert read_suite(f"{recipe}@2024-06-01").name == f"{recipe.name}@2024-06-01"


def test_an_experiment_file_names_a_dated_recipe_beside_it(recipe):
    (recipe / "idle.py").write_text("def agent(episode):\n    pass\n")
    plan = f"suite: ../{recipe.name}@2024-06-01\nselect: {{limit: 1}}\n"
    plan += "arms: [{agent: 'idle.py:agent', knowledge: none}]"
    (recipe / "plan.yaml").write_text(plan)
    result = apigym("run", recipe / "plan.yaml", "--out", recipe / "run", "--json")
    assert (result.code, len(result.records)) == (0, 1), result.err


def test_a_date_after_every_release_says_so(recipe):
    with pytest.raises(InputError, match=r"Nothing is new in resting, patched, growing for .*Give an earlier date"):
        load_suite(f"{recipe}@2025-06-01")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("recent", "Give that in the suite's name, as in recent@2025-06-01."),
        ("recent@June", "'June' is no date."),
        ("recent@2999-01-01", "still to come"),
        ("paper@2025-06-01", "takes no date"),
    ],
)
def test_a_missing_or_wrong_date_is_explained(name, message):
    result = apigym("tasks", name)
    assert result.code == 2 and message in " ".join(result.err.split())


def test_every_shipped_package_starts_from_the_given_date():
    libraries = read_record(find_recipe("recent@2025-06-01"), Recipe).libraries
    assert len({each.library for each in libraries}) == 30
    assert {(each.cutoff, each.new) for each in libraries} == {(datetime.date(2025, 6, 1), None)}
