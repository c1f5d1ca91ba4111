"""Suites and runs that a release stored open, whole, in every later one.

The folders in fixtures/ were written by the release that they are named after, and are never changed. The one
edit is that the paths of a run's suite and of a model's base are relative.
"""

import json
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest
import yaml

from apigym.agents.models.weights import read_training
from apigym.envs import Rules
from apigym.experiments import load_run
from apigym.integrations.verl import compute_score
from apigym.line_log import LineLog
from apigym.tasks import load_suite
from apigym.training.folder import STEPS, Step
from apigym.training.settings import settings_for
from inline import apigym

LATER = Path(__file__).parent / "fixtures" / "after-0.1.0"
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/run"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def stored(request, tmp_path):
    for name in ("suite", "run"):
        shutil.copytree(request.param / name, tmp_path / name)
    return tmp_path


def within(written, read):
    """Whether all that was written was read. A later release may have more fields."""
    if isinstance(written, dict):
        return all(key in read and within(value, read[key]) for key, value in written.items())
    if isinstance(written, list):
        return len(written) == len(read) and all(map(within, written, read))
    return written == read


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_suite_opens_whole(stored):
    suite = load_suite(stored / "suite")
    written = [task for file in sorted(stored.glob("suite/tasks/*.yaml")) for task in yaml.safe_load(file.read_text())]
    assert within(written, [task.model_dump(mode="json") for task in suite.tasks.values()])
    assert {task.kind for task in suite.tasks.values()} == {"use", "completion", "correction", "choice"}
    environments = yaml.safe_load((stored / "suite/suite.yaml").read_text())["environments"]
    assert within(environments, {name: each.model_dump(mode="json") for name, each in suite.environments.items()})
    splits = {file.stem: set(file.read_text().split()) for file in stored.glob("suite/splits/*.txt")}
    assert {name: set(ids) for name, ids in suite.splits.items()} == splits


def test_a_suite_still_passes_its_gates(stored):
    assert apigym("verify", stored / "suite").code == 0


def test_a_run_opens_whole(stored):
    run = load_run(stored / "run")
    assert within(json.loads((stored / "run/manifest.json").read_text()), run.manifest.model_dump(mode="json"))
    assert within(lines(stored / "run/tasks.jsonl"), [each.model_dump(mode="json") for each in run.tasks.values()])
    assert within(lines(stored / "run/episodes.jsonl"), [each.model_dump(mode="json") for each in run.episodes])


def test_a_run_can_be_reported_exported_and_regraded_to_the_same_labels(stored):
    assert apigym("report", stored / "run").code == 0
    rows = stored / "rows.jsonl"
    assert apigym("export", stored / "suite", "--episodes", stored / "run", "--out", rows).code == 0
    assert lines(rows)
    again = apigym("regrade", stored / "run", "--suite", stored / "suite", "--out", stored / "again", "--json")
    assert [each["label"] for each in again.records] == [each["label"] for each in lines(stored / "run/episodes.jsonl")]


@pytest.mark.parametrize(("file", "command"), [("suite/suite.yaml", "tasks"), ("run/manifest.json", "report")])
def test_a_later_format_is_refused(stored, file, command):
    path = stored / file
    path.write_text(json.dumps(yaml.safe_load(path.read_text()) | {"format": 999}))
    result = apigym(command, path.parent)
    assert (result.code, "Upgrade apigym" in result.err) == (2, True)


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("fixtures/*/invented")), ids=lambda p: p.parent.name
)
def test_invented_releases_open_whole_and_still_pass_their_gates(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "invented")
    written = [task for file in sorted(copy.glob("tasks/*.yaml")) for task in yaml.safe_load(file.read_text())]
    tasks = load_suite(copy).tasks
    assert within(written, [tasks[each["id"]].model_dump(mode="json") for each in written])
    assert {task.change for task in tasks.values()} == {"rename", "parameters", "behaviour"}
    assert apigym("verify", copy, "--no-mutants").code == 0


def test_a_run_with_budgets_corpora_and_tools_opens_whole_and_is_reported(tmp_path):
    folder = shutil.copytree(LATER / "searching-run", tmp_path / "run")
    run = load_run(folder)
    assert within(json.loads((folder / "manifest.json").read_text()), run.manifest.model_dump(mode="json"))
    assert within(lines(folder / "episodes.jsonl"), [each.model_dump(mode="json") for each in run.episodes])
    assert {arm.max_searches for arm in run.manifest.arms} == {1, 2} and all(
        each.exposure.ranks for each in run.episodes
    )
    assert apigym("report", folder).code == 0


def test_a_training_of_several_turns_opens_whole():
    folder = LATER / "grpo"
    record, steps = read_training(folder), LineLog(folder / STEPS, Step).read()
    assert within(json.loads((folder / "apigym.json").read_text()), record.model_dump(mode="json"))
    assert within(lines(folder / STEPS), [each.model_dump(mode="json") for each in steps])
    assert settings_for("grpo", **record.settings | {"epochs": None}).curriculum and steps[0].groups


def test_verls_rows_are_still_scored():
    (row,) = pyarrow.parquet.read_table(LATER / "verl.parquet").to_pylist()
    answer, truth = "result = np.unstack(photo, axis=-1)", row["reward_model"]["ground_truth"]
    assert compute_score(row["data_source"], answer, truth, row["extra_info"])["score"] == 1
    assert Rules(**json.loads(row["extra_info"]["rules"])).max_steps == 4
