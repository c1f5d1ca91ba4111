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


@pytest.mark.parametrize("last", [tool_call("submit", {"code": RIGHT}), fenced(RIGHT)], ids=["tool", "text"])
def test_the_langchain_agent(tmp_path, last):
    episode, requests = play("langchain_agent.py", in_turn(tool_call("search", {"query": "unstack"}), last), tmp_path)
    assert episode.status == "pass"
    assert [tool["function"]["name"] for tool in requests[0]["tools"]] == ["search", "read", "run", "submit"]
    assert "numpy.unstack(" in requests[1]["messages"][-1]["content"]
    assert episode.usage.calls == 2


def test_the_langchain_agent_stops_with_the_episode(tmp_path):
    episode, requests = play("langchain_agent.py", in_turn(tool_call("run", {"code": "1"})), tmp_path, max_steps=2)
    assert (episode.stop_reason, len(requests)) == ("max_steps", 2)


def test_the_gymnasium_loop(capsys):
    runpy.run_path(str(EXAMPLES / "gymnasium_loop.py"))
    printed = capsys.readouterr().out
    assert "numpy.unstack(" in printed
    assert printed.splitlines()[-1].startswith("0.0 WrongParam")
