"""An arm is named by the values that were in force."""

import json
import shutil
from pathlib import Path

import pytest

from apigym.agents.models.backend import Usage
from apigym.envs.library import base_for
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.names import in_force
from apigym.experiments.report import build_report, write_report
from apigym.experiments.store import ModelCall
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from made_runs import ended, make_run
from model_server import in_turn, model_server
from pantry import write_pantry
from starter import fenced

RELEASED = Path(__file__).parents[1] / "promises" / "fixtures" / "0.1.0"


def names(*arms):
    return [arm.name for arm in Experiment(arms=arms).expand()]


@pytest.mark.parametrize(
    ("arm", "word"),
    [
        ({"retriever": [None, "bm25"]}, "retriever=hybrid"),
        ({"embedder": [None, "org/other"]}, "embedder=Xenova/all-MiniLM-L6-v2"),
        ({"top_k": [None, 3]}, "top_k=any"),
        ({"top_k": [None, 3], "delivery": "retrieved"}, "top_k=5"),
        ({"max_searches": [None, 1]}, "max_searches=unlimited"),
        ({"written_knowledge": [None, True]}, "written_knowledge=False"),
        ({"prefill": ["", "x"]}, "prefill=none"),
        ({"reasoning_effort": [None, "none"]}, "reasoning_effort=default"),
    ],
)
def test_an_unset_setting_is_named_by_what_it_means(arm, word):
    assert names({"agent": "react", **arm})[0].split()[-1] == word


def test_an_arm_that_does_not_search_names_no_retriever():
    assert names({}, {"agent": "react", "retriever": ["bm25", "dense"]})[0] == "direct Full oracle"


def test_a_default_that_is_also_spelt_out_stays_an_arm_of_its_own():
    found = names({"agent": "react", "retriever": [None, "hybrid"]})
    assert [name.split()[-1] for name in found] == ["retriever=unset", "retriever=hybrid"]


def test_the_defaults_that_are_named_are_those_that_search_uses(tmp_path):
    suite, (arm,) = load_suite(write_pantry(tmp_path)), Experiment(arms=[{"agent": "react"}]).expand()
    used = base_for(arm, suite, next(iter(suite.environments)), Sandbox()).settings
    assert [in_force(arm)[name] for name in ("retriever", "embedder")] == [used.retriever, used.embedder]


def test_a_models_default_is_shown_as_sent_and_never_guessed(tmp_path):
    def play(arm, *_):
        sent = {} if arm.model == "refuses" else {"temperature": arm.temperature or 0.0}
        call = ModelCall(repeated=0, messages=[], tools=[], sent=sent, model=None, cut_off=False, usage=Usage())
        return ended("Pass", model_calls=[call], replies=[""])

    run = make_run(tmp_path, play, [{"temperature": [None, 0.7]}, {"model": "refuses"}], 1)
    shown = ["scripted temperature=0.0", "scripted temperature=0.7", "refuses temperature=default"]
    assert [each.name for each in build_report(run).arms] == shown


def test_runs_that_differ_in_one_setting_both_show_it(tmp_path):
    arms = {"a": {"agent": "react"}, "b": {"agent": "react", "retriever": "bm25"}}
    runs = [make_run(tmp_path / name, lambda *_: "Pass", [arm], 1) for name, arm in arms.items()]
    for baseline in ("retriever=hybrid", "default"):
        (row,) = build_report(runs, baseline).records("comparisons")
        assert (row["from"], row["to"]) == ("retriever=hybrid", "retriever=bm25")


@pytest.mark.parametrize("order", [1, -1])
def test_a_stored_name_with_none_is_reported_by_its_value_and_resumed(tmp_path, order):
    for name in ("suite", "run"):
        shutil.copytree(RELEASED / name, tmp_path / name)
    out = tmp_path / "run"
    # As the first release stored two arms, of which one left `top_k` unset.
    manifest = json.loads((out / "manifest.json").read_text())
    usual = manifest["arms"][1]
    tops = {arm["name"]: top_k for arm, top_k in zip(manifest["arms"], (2, None), strict=True)}
    stored = {name: f"scripted react S agentic top_k={top_k} retriever=bm25" for name, top_k in tops.items()}
    manifest["arms"] = [usual | {"name": stored[name], "top_k": top_k} for name, top_k in tops.items()]
    (out / "manifest.json").write_text(json.dumps(manifest))
    episodes = [json.loads(line) for line in (out / "episodes.jsonl").read_text().splitlines()]
    (out / "episodes.jsonl").write_text("".join(json.dumps(e | {"arm": stored[e["arm"]]}) + "\n" for e in episodes[1:]))

    report = build_report(out)
    assert [each.name for each in report.arms] == ["top_k=2", "top_k=any"]
    arm = {"model": "scripted", "agent": "react", "knowledge": "S", "retriever": "bm25", "top_k": [2, None][::order]}
    select = {"task": list(report.arms[0].tasks)}
    experiment = Experiment(suite=str(tmp_path / "suite"), select=select, arms=[arm])
    with model_server(in_turn(fenced("result = 0"))) as server:
        resumed = run_experiment(experiment, out, api_base=server.url, on_estimate=lambda found: None)
    assert (len(resumed.episodes), len(server.requests)) == (len(episodes), 1)
    assert {each.arm for each in resumed.episodes} == set(stored.values())


def test_no_file_of_a_report_shows_none_for_a_setting(tmp_path):
    run = make_run(tmp_path, lambda *_: "Pass", [{"agent": "react", "retriever": [None, "bm25"]}], 1)
    page = write_report(build_report(run))
    assert [each.name for each in page.parent.iterdir() if "=None" in each.read_text()] == []
    assert "retriever=&#39;hybrid&#39;" in page.read_text()
    assert json.loads(page.with_suffix(".json").read_text())["arms"]["retriever=hybrid"]["retriever"] == "hybrid"
