"""Suites and runs that a release stored open, whole, in every later one.

The folders in fixtures/ were written by the release that they are named after, and are never changed. The one
edit is that a run's `source` is a relative path.
"""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from apigym.experiments import load_run
from apigym.tasks import load_suite
from inline import apigym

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
