import runpy
from pathlib import Path

import pytest

from apigym.experiments import Experiment, run_experiment
from model_server import in_turn, model_server, tool_call
from starter import RIGHT, TASK, call, fenced

EXAMPLES = Path(__file__).parents[2] / "examples"


def play(file, script, out, **arm):
    arm = {"agent": f"{EXAMPLES / file}:agent", "model": "scripted", "retriever": "bm25", **arm}
    with model_server(script) as server:
        plan = Experiment(suite="starter", select={"task": TASK}, arms=[arm])
        (episode,) = run_experiment(plan, out, api_base=server.url).episodes
    return episode, server.requests


def test_the_plain_agent(tmp_path):
    episode, requests = play("plain_agent.py", in_turn(call("read", api="numpy.unstack"), fenced(RIGHT)), tmp_path)
    assert episode.status == "pass"
    assert [turn.tool for turn in episode.turns] == ["search", "read", "submit"]
    assert "`numpy.unstack` is a function" in requests[-1]["messages"][-1]["content"]
    assert episode.usage.calls == 2


@pytest.fixture(params=["langchain_agent.py", "langgraph_agent.py"])
def graph(request):
    return request.param


@pytest.mark.parametrize("last", [tool_call("submit", {"code": RIGHT}), fenced(RIGHT)], ids=["tool", "text"])
def test_a_graph_submits_by_a_tool_or_in_text(graph, tmp_path, last):
    episode, requests = play(graph, in_turn(tool_call("search", {"query": "unstack"}), last), tmp_path)
    assert episode.status == "pass"
    assert [tool["function"]["name"] for tool in requests[0]["tools"]] == ["search", "read", "run", "submit"]
    assert "numpy.unstack(" in requests[1]["messages"][-1]["content"]
    assert episode.usage.calls == len(requests) == 2
    assert episode.replies[0] == call("search", query="unstack")


@pytest.mark.parametrize(("reply", "error"), [(tool_call("read", {}), "IAV"), (tool_call("serach", {}), "IFN")])
def test_a_graph_stops_with_the_episode(graph, tmp_path, reply, error):
    episode, requests = play(graph, in_turn(reply), tmp_path, max_steps=2)
    assert (episode.stop_reason, len(requests), episode.tool_errors[error]) == ("max_steps", 2, 2)


def test_a_graph_goes_on_after_a_rejected_submission(graph, tmp_path):
    replies = in_turn(tool_call("submit", {"answer": RIGHT}), tool_call("submit", {"code": RIGHT}))
    episode, _ = play(graph, replies, tmp_path)
    assert (episode.status, [turn.error for turn in episode.turns]) == ("pass", ["IAN", None])


@pytest.mark.parametrize(
    ("reply", "reason", "words", "errors"),
    [
        ("", "no_submission", "last reply was empty", []),
        ("I can't help.", "no_submission", "last reply was: I can't help.", []),
        (tool_call("submit", '{"code": "res'), "no_submission", '"submit"', ["IFE"]),
        (tool_call("submit", '{"code": "res') | {"finish_reason": "length"}, "max_tokens", "cut off", ["IFE"]),
    ],
)
def test_the_evidence_says_why_a_graph_gave_no_answer(tmp_path, reply, reason, words, errors):
    episode, _ = play("langgraph_agent.py", in_turn(reply), tmp_path)
    assert (episode.stop_reason, [turn.error for turn in episode.turns]) == (reason, errors)
    assert words in episode.evidence


def test_the_gymnasium_loop(capsys):
    runpy.run_path(str(EXAMPLES / "gymnasium_loop.py"))
    printed = capsys.readouterr().out
    assert "numpy.unstack(" in printed
    assert printed.splitlines()[-1].startswith("0.0 WrongParam")
