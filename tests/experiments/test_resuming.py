"""What a run's folder refuses, so that nothing is lost and no two measurements are mixed."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from apigym import InputError
from apigym.experiments import Experiment, load_run, run_experiment
from apigym.experiments.regrading import regrade_run
from inline import apigym
from model_server import in_turn, model_server
from pantry import OTHER, RIGHT, TASK, write_pantry
from starter import fenced

RELEASED = Path(__file__).parents[1] / "promises" / "fixtures"


@pytest.fixture(scope="module")
def pantry(tmp_path_factory):
    return write_pantry(tmp_path_factory.mktemp("pantry"))


def plan(suite, tasks=(TASK,), **arm):
    return Experiment(suite=str(suite), select={"task": tasks}, arms=[{"knowledge": "none", **arm}])


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_another_server_is_refused_unless_the_model_has_only_moved(pantry, tmp_path):
    experiment = plan(pantry, (TASK, OTHER), model="scripted")
    with model_server(in_turn(fenced(RIGHT))) as first, model_server(in_turn(fenced(RIGHT))) as second:
        run_experiment(experiment, tmp_path, api_base=first.url, concurrency=1, token_limit=1)
        before = files(tmp_path)
        with pytest.raises(InputError, match=f"{first.url}, and now {second.url}.*--server-moved"):
            run_experiment(experiment, tmp_path, api_base=second.url)
        assert (files(tmp_path), second.requests) == (before, [])
        moved = run_experiment(experiment, tmp_path, api_base=second.url, server_moved=True)
    assert (len(moved.episodes), len(second.requests), [*moved.manifest.servers.values()]) == (2, 1, [second.url])


@pytest.mark.parametrize(
    ("setting", "changed"),
    [
        ({"agent": "crew:agent"}, "crew/__init__.py"),
        ({"agent": "crew:agent"}, "crew/solver.py"),
        ({"agent": "crew.solver:agent"}, "crew/words.py"),
        ({"agent": "alone.py:agent"}, "crew/words.py"),
        ({"agent": "crew:agent", "tools": ["notes.py:notes"]}, "notes.py"),
    ],
)
def test_changed_code_is_refused(pantry, tmp_path, monkeypatch, setting, changed):
    sources = {
        "crew/__init__.py": "from crew.solver import agent",
        "crew/solver.py": "def agent(episode):\n    from .words import CODE\n    episode.call('submit', code=CODE)",
        "crew/words.py": f"CODE = {RIGHT!r}",
        "alone.py": "from crew import agent",
        "notes.py": "def notes():\n    'Read.'",
        "unrelated.py": "",
    }
    (tmp_path / "crew").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    try:
        for name in ("unrelated.py", changed):
            assert run_experiment(plan(pantry, **setting), "run").episodes[0].status == "pass"
            (tmp_path / name).write_text(f"{sources[name]}\nCHANGED = True")
        with pytest.raises(InputError, match=r"other settings \(digest of the (agent|tools)"):
            run_experiment(plan(pantry, **setting), "run")
    finally:
        for name in ("crew", "crew.solver", "crew.words"):
            sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("held", "words"),
    [
        ({"manifest.json": '{"name": "My app", "icons": []}'}, "isn't a run's"),
        ({"manifest.json": "not even JSON {", "index.html": ""}, "isn't a run's"),
        ({".lock": "", "tasks.jsonl": "{}", "episodes.jsonl": '{"paid": "for"}\n'}, "Put its manifest.json back"),
        ({".lock": "", "tasks.jsonl": "{}", "notes.txt": "mine"}, "other files"),
    ],
)
def test_a_folder_that_is_no_run_is_left_alone(pantry, tmp_path, held, words):
    for name, text in held.items():
        (tmp_path / name).write_text(text)
    before = files(tmp_path)
    with model_server(in_turn(fenced(RIGHT))) as server, pytest.raises(InputError, match=words):
        run_experiment(plan(pantry, model="scripted"), tmp_path, api_base=server.url)
    assert files(tmp_path) == before


def test_regrading_goes_on_only_with_the_same_run(pantry, tmp_path):
    experiment = plan(pantry, (TASK, OTHER), model="scripted")
    with model_server(in_turn(fenced(RIGHT), "result = 0")) as server:
        begun = run_experiment(experiment, tmp_path / "a", api_base=server.url, concurrency=1, token_limit=1)
        regrade_run(begun, tmp_path / "x")
        a, b = (run_experiment(experiment, tmp_path / name, api_base=server.url) for name in "ab")
    for run, out in [(b, "x"), (a, "b")]:
        with pytest.raises(InputError, match="episodes of another run"):
            regrade_run(run, tmp_path / out)
    assert [each.status for each in regrade_run(a, tmp_path / "x").episodes] == ["pass", "fail"]


def test_a_run_that_the_first_release_began_is_resumed(tmp_path):
    for name in ("suite", "run"):
        shutil.copytree(min(RELEASED.glob(f"*/{name}")), tmp_path / name)
    out = tmp_path / "run"
    stored = load_run(out)
    (out / "episodes.jsonl").write_text("".join((out / "episodes.jsonl").read_text().splitlines(True)[:-1]))
    fields = ("model", "agent", "knowledge", "delivery", "retriever", "max_steps")
    arms = [{name: arm[name] for name in fields} for arm in json.loads((out / "manifest.json").read_text())["arms"]]
    select = {"task": list(stored.tasks)}
    experiment = Experiment(suite=str(tmp_path / "suite"), select=select, samples=stored.manifest.samples, arms=arms)
    with model_server(in_turn(fenced("result = 0"))) as server:
        with pytest.raises(InputError, match="other settings"):
            run_experiment(experiment.overridden(max_tokens=9), out, api_base=server.url)
        # The release's arms had no word in their names for a default that was spelt out.
        for _ in range(2):
            resumed = run_experiment(experiment.overridden(max_tokens=4096), out, api_base=server.url)
    assert {each.key for each in resumed.episodes} == {each.key for each in stored.episodes}
    assert (resumed.episodes[:-1], len(server.requests)) == (stored.episodes[:-1], 1)
    assert apigym("report", out).code == 0
    assert "An earlier apigym began" in next(out.rglob("report.md")).read_text()
