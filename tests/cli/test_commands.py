"""The command line's contract, in this process."""

import json
import subprocess
import sys

import pytest
import yaml

from apigym.experiments import load_run
from inline import apigym
from model_server import in_turn, model_server
from starter import BY_HAND, RIGHT, TASK, fenced


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(path, *records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def test_help_imports_nothing_slow():
    program = "import sys, apigym.cli; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "typer" in modules
    assert not {"pydantic", "numpy", "torch", "litellm", "langgraph", "gymnasium", "docker"} & set(modules)
    assert all(name in apigym("--help").out for name in ("demo", "doctor", "tasks", "verify", "grade", "search", "run"))


def test_doctor(tmp_path):
    result = apigym("doctor", env={"DOCKER_HOST": f"unix://{tmp_path}/none"})
    assert result.code == 0
    assert "isolation: " in result.out
    assert "Code runs in the local sandbox, which is the default here." in result.out


def test_the_starter_suite_has_thirty_tasks_of_which_half_are_easy():
    records = apigym("tasks", "starter", "--json").records
    assert set(records[0]) >= {"id", "api", "library", "domain", "difficulty"}
    assert len(records) == 30
    assert len({record["api"] for record in records}) >= 15
    assert [record["difficulty"] for record in records].count("easy") == 15
    assert len(apigym("tasks", "starter", "--json", "--difficulty", "hard", "--limit", 2).records) == 2


def test_guessable_tasks_are_marked_and_can_be_left_out():
    marks = {each["id"]: each["guessable"] for each in apigym("tasks", "starter", "--json").records}
    assert marks["numpy-layer-worst-case-gain"] and not marks[TASK]
    for flag, wanted in (("--guessable", True), ("--no-guessable", False)):
        selected = [each["id"] for each in apigym("tasks", "starter", flag, "--json").records]
        assert selected == [name for name, mark in marks.items() if mark is wanted]


def test_a_task_is_shown_whole():
    (record,) = apigym("tasks", "starter", "--task", TASK, "--full", "--json").records
    assert record["reference"].strip() == RIGHT
    assert yaml.safe_load(apigym("tasks", "starter", "--task", TASK, "--full").out) == [record]


@pytest.mark.slow
def test_the_starter_suite_passes_its_gates():
    result = apigym("verify", "starter", "--json")
    assert [record for record in result.records if not record["ok"]] == []
    assert (result.code, len(result.records)) == (0, 30)


def test_verify_exits_with_1_for_a_rejected_task(write_suite):
    result = apigym("verify", write_suite(reference="result = tuple(grid)"), "--json")
    assert (result.code, result.records[0]["ok"]) == (1, False)


def test_grade_keeps_the_order_and_exits_with_0_whatever_the_score(tmp_path):
    named = [{"answer": BY_HAND}, {"completion": RIGHT}, {"solution": ""}]
    result = apigym(
        "grade", "starter", answers(tmp_path / "a.jsonl", *({"task_id": TASK} | x for x in named)), "--json"
    )
    assert [record["label"] for record in result.records] == ["WrongAPISelection", "Pass", "WrongSyntax"]
    assert result.code == 0


@pytest.mark.slow
def test_search():
    queries = ["split an array into a tuple of arrays along an axis", "how many bits are set"]
    records = apigym("search", "starter", *queries, "-k", 3, "--scope", "novel", "--json").records
    assert [record["query"] for record in records] == queries
    assert [record["hits"][0]["api"] for record in records] == ["numpy.unstack", "numpy.bitwise_count"]
    assert [len(record["hits"]) for record in records] == [3, 3]


def test_every_repeated_setting_gives_arms_and_regrade_prints_json(tmp_path):
    (tmp_path / "mine.py").write_text(f"def agent(episode): episode.call('submit', code={RIGHT!r})")
    flags = "--knowledge none --top-k 1 --top-k 3 --knowledge-tokens 100 --knowledge-tokens 200 --out run --json"
    played = apigym("run", "starter", "--task", TASK, "--agent", "mine.py:agent", *flags.split()).records
    arms = load_run(tmp_path / "run").manifest.arms
    assert {(arm.top_k, arm.knowledge_tokens) for arm in arms} == {(1, 100), (1, 200), (3, 100), (3, 200)}
    assert apigym("regrade", "run", "--out", "again", "--json").records == played


@pytest.mark.slow
def test_the_demo_with_a_litellm_model(tmp_path):
    """It answers from memory, which an invented release fails."""
    with model_server(in_turn(fenced(RIGHT))) as server:
        result = apigym("demo", "--model", "scripted", "--api-base", server.url, "--limit", 2)
    assert result.code == 0
    shown = ("no knowledge", "pass@1", "that failed", "1. submit", "From its documentation: Pass", ", stale")
    assert all(text in result.out for text in shown)
    (folder,) = (tmp_path / "runs").iterdir()
    episodes = load_run(folder).episodes
    assert [each.status for each in episodes] == ["fail"] * 6 and sum(each.stale for each in episodes) == 3
    assert (tmp_path / result.out.split()[-1]).read_text().lower().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tasks startr", "starter"),
        ("tasks starter --task nope", TASK),
        ("tasks starter --difficulty simple", "easy, medium, hard"),
        ("tasks starter --difficulty easy,hard", "repeat the flag"),
        ("tasks core --split train --split test", "must be in every split"),
        ("tasks starter --after soon", "after"),
        ("search starter sort --scope all", "library, novel"),
        ("search starter sort --library nmpy", "numpy"),
        ("serve mcp --top-k 1 --top-k 2", "Give --top-k once"),
        ("grade starter missing.jsonl", "missing.jsonl"),
        ("grade starter unknown.jsonl", "unknown.jsonl, line 2, field 'task_id'"),
        ("grade starter lacking.jsonl", "lacking.jsonl, line 1, field 'answer'"),
        ("grade starter unknown.jsonl --sandbox vm", "local, docker"),
        ("grade starter unknown.jsonl --timeout 0", "above 0"),
        ("run starter --out run --agent best", "direct, repair, react"),
        ("run starter --out run --agent graph.py:compiled", "is a dict, not a function. Wrap a graph"),
        ("run starter --out run --knowledge S+X", "S_name"),
        ("run starter --out run --delivery mail", "oracle, retrieved, agentic"),
        ("run starter --out run", "needs a model"),
        ("run study.yml --out run", "There is no file study.yml"),
        ("run --out run", "Name a suite"),
        ("run starter --out run --experiment all", "conditions"),
        ("regrade . --out run", "is not a run"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(tmp_path, arguments, message):
    answers(tmp_path / "unknown.jsonl", {"task_id": TASK, "answer": ""}, {"task_id": "nope", "answer": ""})
    (tmp_path / "graph.py").write_text("compiled = {}")
    answers(tmp_path / "lacking.jsonl", {"task_id": TASK})
    result = apigym(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert not (tmp_path / "run").exists()


def test_a_pin_that_will_not_install_stops_a_run_before_any_episode(tmp_path, write_suite):
    (tmp_path / "mine.py").write_text("def agent(episode): ...")
    result = apigym("run", write_suite("numpy==99.0"), "--agent", "mine.py:agent", "--out", "run")
    assert result.code != 0
    assert "numpy==99.0" in result.err
    assert not (tmp_path / "run").exists()
