"""What a run's folder refuses, so that nothing is lost and no two measurements are mixed."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from apigym import InputError
from apigym.experiments import Experiment, load_run, run_experiment
from apigym.experiments.regrading import regrade_run
from apigym.integrations.served_run import ServedRun
from apigym.sandbox import Sandbox
from inline import apigym
from model_server import in_turn, model_server
from pantry import OTHER, RIGHT, TASK, write_pantry
from starter import TASK as STARTER_TASK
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
        ({"agent": "crew:agent", "knowledge": "S", "retriever": "finder:Finder"}, "finder.py"),
        ({"agent": "crew:agent", "knowledge": "S", "retriever": "dense", "embedder": "finder:embed"}, "finder.py"),
    ],
)
def test_changed_code_is_refused(pantry, tmp_path, monkeypatch, setting, changed):
    sources = {
        "crew/__init__.py": "from crew.solver import agent",
        "crew/solver.py": "def agent(episode):\n    from .words import CODE\n    episode.call('submit', code=CODE)",
        "crew/words.py": f"CODE = {RIGHT!r}",
        "alone.py": "from crew import agent",
        "notes.py": "def notes():\n    'Read.'",
        "finder.py": "embed = lambda texts: [[1]] * len(texts)\nclass Finder(list):\n    search = lambda *_: []",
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
        with pytest.raises(InputError, match=r"other settings \(digest of the (agent|tools|retriever|embedder)"):
            run_experiment(plan(pantry, **setting), "run")
    finally:
        for name in ("crew", "crew.solver", "crew.words", "finder"):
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


def as_earlier(folder, **arm):
    """Store a run as the first release did, with its defaults spelt out, and take away its last episode."""
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["arms"] = [each | {"temperature": 0.0, "max_tokens": 4096, **arm} for each in manifest["arms"]]
    del manifest["date"], manifest["servers"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / "episodes.jsonl").write_text("".join((folder / "episodes.jsonl").read_text().splitlines(True)[:-1]))


def test_a_temperature_that_was_chosen_is_not_taken_for_the_default(pantry, tmp_path):
    experiment = plan(pantry, (TASK, OTHER), model="scripted")
    with model_server(in_turn(fenced(RIGHT))) as server:
        run_experiment(experiment, tmp_path, api_base=server.url)
        as_earlier(tmp_path, temperature=0.8)
        with pytest.raises(InputError, match="temperature"):
            run_experiment(experiment, tmp_path, api_base=server.url)


def test_an_earlier_run_keeps_its_token_limit_and_its_wording_of_a_shipped_task(tmp_path):
    out, experiment = tmp_path / "run", plan("starter", STARTER_TASK, model="scripted").overridden(samples=3)
    first_plane = "result = np.unstack(photo, axis=-1)[0]"
    with model_server(in_turn({"content": fenced(first_plane), "reasoning_content": "Hm."})) as server:
        run_experiment(experiment, out, api_base=server.url)
        as_earlier(out, temperature=0.8)
        task = json.loads((out / "tasks.jsonl").read_text())
        (out / "tasks.jsonl").write_text(json.dumps(task | {"description": "The red plane.", "reference": first_plane}))
        for _ in range(2):
            resumed = run_experiment(experiment, out, api_base=server.url)
    last = resumed.episodes[-1]
    assert ("The red plane." in last.prompt, last.status, len(server.requests)) == (True, "pass", 4)
    assert (last.model_calls[0].sent["max_tokens"], resumed.manifest.arms[0].max_tokens) == (4096, 4096)
    again = regrade_run(resumed, tmp_path / "again")
    assert [each.status for each in again.episodes] == ["pass"] * 3
    assert again.tasks[STARTER_TASK].reference == first_plane


def test_an_earlier_run_of_an_outside_agent_goes_on_with_its_own_tasks(tmp_path):
    def prompts(count):
        served = ServedRun(plan("starter", STARTER_TASK).overridden(samples=2), tmp_path, Sandbox())
        try:
            return [(served.start(), served.step("submit", {"code": "result = 0"}))[0] for _ in range(count)]
        finally:
            served.close()

    prompts(2)
    as_earlier(tmp_path, temperature=0.8)
    task = json.loads((tmp_path / "tasks.jsonl").read_text())
    (tmp_path / "tasks.jsonl").write_text(json.dumps(task | {"description": "As it was put."}))
    assert "As it was put." in prompts(1)[0]
    assert len(load_run(tmp_path).episodes) == 2


def test_regrading_does_not_pass_off_an_earlier_apigyms_verdicts(tmp_path):
    for name in ("run", "again"):
        shutil.copytree(min(RELEASED.glob("*/run")), tmp_path / name)
    with pytest.raises(InputError, match="verdicts of another version"):
        regrade_run(load_run(tmp_path / "run"), tmp_path / "again")
