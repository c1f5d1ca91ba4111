import shutil
import subprocess
import time

import pytest

import command
from apigym import Fault, InputError
from apigym.envs import NovelAPIEnv
from apigym.experiments.building import build_suite
from apigym.experiments.building.recipes import Ingredient, build_recipe
from apigym.folders import claim
from apigym.generation.reasons import Reason
from apigym.grading import Grader
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, discover, load_suite
from apigym.tasks.suite import find_recipe
from archives import write_archive
from inline import apigym
from package_index import PackageIndex
from tiny import write_wheel

DOUBLE = '''
def double(values):
    """Give twice each value.

    >>> double([1, 2])
    """
    return [2 * value for value in values]
'''
TRIPLE = DOUBLE.replace("double", "triple").replace("twice", "three times").replace("2 *", "3 *")
ADD_ONE = 'def add_one(values):\n    """Raise each value by a unit."""\n    return [value + 1 for value in values]\n'
ITS_TEST = "import adder\n\ndef test_it():\n    assert adder.add_one([1, 5]) == [2, 6]\n"


def releases_of(found):
    return found.new_pin.requirement, "--old", found.old_pin.requirement


def test_a_built_suite_verifies_wherever_it_is_moved(built, tmp_path):
    moved = shutil.copytree(built[0].folder, tmp_path / "moved")
    assert load_suite(moved).environments["kiln"].requirements == ("./wheels/kiln/kiln-2.0-py3-none-any.whl",)
    result = apigym("verify", moved, "--json")
    assert (result.code, len(result.records)) == (0, len(built[0].tasks))


@pytest.mark.slow
def test_a_killed_build_resumes_to_the_same_tasks_as_any_other_with_its_seed(built, kiln, tmp_path, monkeypatch):
    monkeypatch.setenv("APIGYM_CACHE", str(tmp_path / "cache"))
    arguments = ["build", *releases_of(kiln), "--out", tmp_path / "suite", "--workers", 1]
    with subprocess.Popen(command.command_line(*arguments), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(list(tmp_path.glob("cache/candidates/*.json"))) < 3:
            time.sleep(0.01)
        process.kill()
    finished = {file: file.stat().st_mtime_ns for file in tmp_path.glob("cache/candidates/*.json")}
    assert finished and not (tmp_path / "suite" / "suite.yaml").exists()

    result = command.apigym(*arguments)
    assert result.code == 0 and "no example runs and calls it" in result.out
    assert f"{len(built[0].tasks)} tasks on 8 APIs" in result.out
    assert finished == {file: file.stat().st_mtime_ns for file in finished}
    resumed = load_suite(tmp_path / "suite")
    assert (resumed.tasks, resumed.splits) == (built[0].tasks, built[0].splits)


def test_another_seed_gives_other_scenarios_and_replaces_the_earlier_build(kiln, built, tmp_path):
    folder = shutil.copytree(built[0].folder, tmp_path / "suite")
    (folder / "splits" / "mine.txt").write_text("\n".join(built[0].tasks))
    own = next(iter(built[0].tasks.values())).model_copy(update={"id": "kiln-own"})
    (folder / "tasks" / "own.jsonl").write_text(own.model_dump_json())
    (folder / "splits" / "own.txt").write_text(own.id)
    build_suite(kiln, folder, apis=["kiln.peaks"], seed=1)
    suite = load_suite(folder)
    task, _ = suite.tasks.values()
    assert suite.splits["own"] == {own.id} <= suite.splits["train"] | suite.splits["test"]
    assert task.scenarios != built[0].task(task.id).scenarios
    assert suite.splits["mine"] == {task.id}


def test_a_cap_keeps_apis_that_are_unlike(kiln, tmp_path):
    funnel = build_suite(kiln, tmp_path, apis=["kiln.quantile", "kiln.percentile", "kiln.peaks"], max_apis=2)
    assert funnel.dropped == {Reason.OVER_THE_CAP: 1}
    assert "kiln.peaks" in {task.api for task in load_suite(tmp_path).tasks.values()}


def test_a_folder_of_examples_gives_tasks_to_an_api_that_has_none(kiln, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "guide.md").write_text('```python\nimport kiln\nprint(kiln.glaze("a small pot"))\n```\n')
    arguments = ["build", *releases_of(kiln), "--out", tmp_path / "suite", "--api", "kiln.glaze", "--json"]
    without = apigym(*arguments)
    assert without.code == 2 and "No task passed the gates" in without.err and "--examples DIR" in without.err
    assert apigym(*arguments, "--examples", tmp_path / "docs").records[0]["tasks"] == 1


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """The variables for a command that uses an index with three releases of `scaler`, and two of `adder`."""
    folder = tmp_path_factory.mktemp("index")
    releases = {"1.0": ("2023-01-10", ""), "1.1": ("2024-01-10", DOUBLE), "1.2": ("2025-01-10", DOUBLE + TRIPLE)}
    with PackageIndex(folder) as index, pytest.MonkeyPatch.context() as monkeypatch:
        for version, (date, source) in releases.items():
            index.dates[write_wheel(index.folder, "scaler", version, source).name] = date
        for version, source in [("1.0", ""), ("1.1", ADD_ONE)]:
            index.dates[write_wheel(index.folder, "adder", version, source).name] = "2024-01-10"
        index.dates[write_archive(index.folder, "adder-1.1", {"tests/test_adder.py": ITS_TEST}).name] = "2024-01-10"
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            monkeypatch.delenv(name, raising=False)
        yield {"UV_DEFAULT_INDEX": index.url, "UV_CACHE_DIR": folder / "uv", "APIGYM_CACHE": folder / "cache"}


def test_a_second_library_joins_the_suite_and_its_tasks_are_dated(built, tmp_path, settings):
    folder = shutil.copytree(built[0].folder, tmp_path / "suite")
    result = apigym("build", "scaler", "--cutoff", "2023-06-01", "--out", folder, env=settings)
    assert result.code == 0, result.err
    suite = load_suite(folder)
    dated = {task.api: (task.release, str(task.release_date)) for task in suite.tasks.values() if task.release_date}
    assert dated == {"scaler.double": ("1.1", "2024-01-10"), "scaler.triple": ("1.2", "2025-01-10")}
    assert built[0].tasks.items() <= suite.tasks.items() and built[0].splits["test"] < suite.splits["test"]
    later = apigym("tasks", folder, "--after", "2024-06-01", "--json")
    assert [each["api"] for each in later.records] == ["scaler.triple"]


def write_recipe(folder, libraries):
    (folder / "recipe.yaml").write_text(f"format: 1\nlibraries:\n{libraries}")


def test_a_recipe_builds_only_the_selected_libraries_and_each_once(tmp_path, settings):
    write_recipe(
        tmp_path,
        '- {library: scaler, domain: small, old: "1.0", new: "1.2"}\n'
        '- {library: absent, domain: gone, old: "1", new: "2"}\n',
    )
    assert "is built yet" in apigym("search", tmp_path, "twice", env=settings).err
    assert "Choices: local, docker" in apigym("tasks", tmp_path, "--sandbox", "vm", env=settings).err
    first = apigym("tasks", tmp_path, "--limit", 2, "--json", env=settings)
    assert [each["api"] for each in first.records] == ["scaler.double", "scaler.triple"]
    assert "Building scaler" in first.err and "absent" not in first.err
    second = apigym("tasks", tmp_path, "--json", env=settings)
    assert second.records == first.records
    assert "Building scaler" not in second.err and "Leaving out absent" in second.err


def test_a_recipe_s_limit_gives_the_same_tasks_whatever_was_built_before(tmp_path, settings):
    write_recipe(
        tmp_path,
        '- {library: scaler, domain: first, old: "1.0", new: "1.2", dates: false}\n'
        '- {library: adder, domain: second, old: "1.0", new: "1.1", dates: false, sdist: true}\n',
    )
    second = apigym("tasks", tmp_path, "--domain", "second", "--json", env=settings)
    assert [each["api"] for each in second.records] == ["adder.add_one"]
    assert "Fetching adder-1.1.tar.gz" in second.err and "scaler" not in second.err
    limited = apigym("tasks", tmp_path, "--limit", 1, "--difficulty", "easy", "--json", env=settings)
    assert [each["api"] for each in limited.records] == ["scaler.double"]


def test_a_recipe_gives_python_the_command_s_tasks(tmp_path, settings, monkeypatch):
    write_recipe(
        tmp_path,
        '- {library: scaler, domain: first, old: "1.0", new: "1.2", dates: false}\n'
        '- {library: adder, domain: other, old: "1.0", new: "1.1", dates: false, sdist: true}\n',
    )
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    assert list(load_suite(tmp_path, {"library": "adder"}).environments) == ["adder"]
    assert list(Grader(tmp_path).suite.environments) == ["adder"]
    limited = NovelAPIEnv(tmp_path, select={"limit": 1}).tasks
    assert [task.api for task in limited] == ["scaler.double"]
    assert list(load_suite(tmp_path).tasks) == [each["id"] for each in apigym("tasks", tmp_path, "--json").records]


def test_a_recipe_mines_whole_libraries_and_builds_only_those_that_a_split_needs(tmp_path, settings):
    write_recipe(
        tmp_path,
        '- {library: scaler, domain: small, new: "1.2", whole: true, wide: false, dates: false}\n'
        '- {library: adder, domain: small, new: "1.1", whole: true, sdist: true, dates: false, held_out: true}\n',
    )
    apart = apigym("tasks", tmp_path, "--split", "held-out-library", "--json", env=settings)
    assert [each["api"] for each in apart.records] == ["adder.add_one"] and "scaler" not in apart.err
    splits = [apigym("tasks", tmp_path, "--split", name, "--json", env=settings).records for name in ("train", "test")]
    assert sorted([each["api"] for each in records] for records in splits) == [["scaler.double"], ["scaler.triple"]]


def test_a_whole_library_has_no_baseline(tmp_path, settings):
    result = apigym("build", "scaler", "--whole", "--out", tmp_path, "--json", env=settings)
    suite = load_suite(tmp_path)
    assert (result.records[0]["old"], suite.environments["scaler"].baseline) == (None, ())
    assert {task.api: task.release for task in suite.tasks.values()} == {"scaler.double": "1.1", "scaler.triple": "1.2"}
    both = apigym("build", "scaler", "--whole", "--old", "1.0", "--out", tmp_path, env=settings)
    assert "Leave out --old" in both.err


def test_an_experiment_file_builds_the_libraries_that_it_selects(tmp_path, settings):
    write_recipe(
        tmp_path,
        '- {library: absent, domain: gone, old: "1", new: "2"}\n'
        '- {library: scaler, domain: small, old: "1.0", new: "1.2", dates: false}\n',
    )
    (tmp_path / "idle.py").write_text("def agent(episode):\n    pass\n")
    plan = f"suite: {tmp_path}\nselect: {{library: scaler}}\narms: [{{agent: 'idle.py:agent', knowledge: none}}]\n"
    (tmp_path / "plan.yaml").write_text(plan)
    result = apigym("run", tmp_path / "plan.yaml", "--out", tmp_path / "run", "--json", env=settings)
    assert (result.code, len(result.records)) == (0, 2), result.err
    assert "absent" not in result.err


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"library": "nmpy"}, r"Unknown library 'nmpy'\. Choices: numpy, pandas, scipy, .*, diffusers\."),
        ({"difficulty": "hrd"}, "Unknown difficulty 'hrd'"),
        ({"split": "memory"}, "Unknown split 'memory'"),
        ({"kind": "repair"}, "none is of the kind 'repair'"),
        ({"library": "mdanalysis", "domain": "web"}, "No library of paper can have a task"),
        ({"domain": "deep-learning", "after": "2025-01-01"}, "--after leaves out those with `dates: false`"),
    ],
)
def test_the_paper_s_recipe_refuses_a_hopeless_selection_before_it_builds(selection, message, monkeypatch):
    monkeypatch.setattr(Ingredient, "build", lambda *_: pytest.fail("A library was built."))
    with pytest.raises(InputError, match=message):
        build_recipe(find_recipe("paper"), Selection(**selection), Sandbox())


def test_a_fault_of_the_machine_stops_the_build_and_is_not_held_against_the_api(kiln, tmp_path, monkeypatch):
    def out_of_order(*_):
        raise Fault("The disk is full.")

    # No other build has this seed, so nothing is cached for it.
    settings = {"apis": ["kiln.peaks"], "seed": time.time_ns()}
    with monkeypatch.context() as patch, pytest.raises(Fault, match="disk is full"):
        patch.setattr(Grader, "reference", out_of_order)
        build_suite(kiln, tmp_path, **settings)
    assert build_suite(kiln, tmp_path, **settings).kept == 1


def test_only_so_many_apis_are_tried(kiln, tmp_path):
    funnel = build_suite(kiln, tmp_path, apis=["kiln.quantile", "kiln.peaks", "kiln.glaze"], max_tried=2)
    assert [(each.api, each.reason) for each in funnel.losses] == [("kiln.glaze", Reason.OVER_THE_CAP)]


def test_an_empty_recipe_is_refused(tmp_path):
    write_recipe(tmp_path, "  []")
    with pytest.raises(InputError, match="lists no library"):
        build_recipe(find_recipe(tmp_path), Selection(), Sandbox())


def test_no_new_api_is_an_error(tmp_path):
    old, new = (str(write_wheel(tmp_path, "scaler", version, DOUBLE)) for version in ("1.0", "1.1"))
    with pytest.raises(InputError, match=r"scaler 1\.1 has no new public, documented API since 1\.0"):
        build_suite(discover(new, old=old), tmp_path / "suite")
    assert not (tmp_path / "suite").exists()


def test_bad_input_names_its_cause_and_overwrites_nothing(kiln, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for out, options, message in [
        (tmp_path, {}, "holds other files, such as notes.txt"),
        (tmp_path / "notes.txt", {}, "Can't write to"),
        (tmp_path / "suite", {"apis": ["kiln.biggest"]}, "No new API is at or below kiln.biggest"),
        (tmp_path / "suite", {"examples": str(tmp_path / "nowhere")}, "no folder of examples"),
        (tmp_path / "suite", {"per_api": 0}, "per_api must be at least 1"),
        (tmp_path / "suite", {"mine": False}, "Give a writer"),
    ]:
        with pytest.raises(InputError, match=message):
            build_suite(kiln, out, **options)
    with claim(tmp_path / "suite", bool), pytest.raises(InputError, match="Another process is writing"):
        build_suite(kiln, tmp_path / "suite")
    assert (tmp_path / "notes.txt").read_text() == "mine"
