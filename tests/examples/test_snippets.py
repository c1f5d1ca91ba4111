"""The Python in the README and the docs runs, and the files that they show are accepted."""

import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
import yaml

from apigym.experiments import Experiment, load_experiment, run_experiment
from apigym.grading import Grader, verify_task
from apigym.tasks import load_suite
from manual import ROOT, WRITTEN, blocks, name_of, snippets


def cases(language, keep=lambda text: True):
    return [
        pytest.param(text, id=f"{name_of(page)}-{number}")
        for page in WRITTEN
        for number, text in enumerate(snippets(page.read_text(), language))
        if keep(text)
    ]


def test_every_block_is_in_a_language_that_is_tested():
    languages = {language for page in WRITTEN for language, _ in blocks(page.read_text())}
    assert languages <= {"python", "sh", "bash", "yaml", "json", "toml", "text"}


# The client of a server is run by tests/integrations/test_openenv.py, which starts one.
@pytest.mark.parametrize("code", cases("python", lambda code: "from openenv" not in code))
def test_python_runs_and_its_assertions_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for run in set(re.findall(r'"(runs/\w+)"', code)) if "run_experiment" not in code else ():
        Path("agent.py").write_text("def agent(episode): episode.call('submit', code='result = None')")
        arms = [{"agent": "agent.py:agent", "knowledge": "none"}]
        run_experiment(Experiment(suite="starter", select={"limit": 2}, arms=arms), run)
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("text", cases("yaml", lambda text: "arms:" in text))
def test_an_experiment_file_gives_its_arms(text, tmp_path):
    (tmp_path / "experiment.yaml").write_text(text)
    assert len(load_experiment(tmp_path / "experiment.yaml").expand()) > 1


@pytest.mark.parametrize("text", cases("yaml", lambda text: "- id:" in text))
def test_a_task_passes_the_gates_in_the_suite_that_is_shown(text, tmp_path):
    (manifest,) = (each for each in snippets((ROOT / "docs/suites.md").read_text(), "yaml") if "environments:" in each)
    (tmp_path / "suite.yaml").write_text(manifest)
    (tmp_path / "tasks").mkdir()
    (tmp_path / "tasks/tasks.yaml").write_text(text)
    grader = Grader(tmp_path)
    assert [verify_task(grader, task).reason for task in grader.suite.tasks.values()] == [None]


@pytest.mark.parametrize("text", cases("yaml", lambda text: not re.search("environments:|arms:|- id:", text)))
def test_fields_that_are_shown_alone_fit_a_task(text, write_suite):
    fields = yaml.safe_load(text)
    (task,) = load_suite(write_suite(**fields)).tasks.values()
    assert all(getattr(task, name) for name in fields)


@pytest.mark.parametrize("text", cases("toml"))
def test_entry_points_are_in_the_groups_that_are_read(text):
    groups = tomllib.loads(text)["project"]["entry-points"]
    assert set(groups) <= {"apigym.agents", "apigym.retrievers", "apigym.suites", "apigym.kinds"}
    assert all(EntryPoint(name, value, group).module for group in groups for name, value in groups[group].items())
