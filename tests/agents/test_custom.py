"""Loading a user's agent, and what its mistakes come to."""

import asyncio
import json
import sys
from contextlib import suppress

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from apigym import InputError
from apigym.agents import load_agent, load_model, play
from model_server import Failure, in_turn, model_server, tool_call
from starter import RIGHT, fenced, started


def test_an_async_agent():
    async def agent(episode):
        await asyncio.sleep(0)
        await episode.tools[-1].ainvoke({"code": RIGHT})

    assert play(started(), agent).status == "pass"


@pytest.mark.parametrize(
    ("agent", "reason"),
    [(lambda episode: 1 / 0, "agent_error"), (lambda episode: sys.exit(), "agent_error"), (id, "no_submission")],
)
def test_an_agent_that_gives_no_answer_scores_zero_with_no_label(agent, reason):
    history = play(started(), agent)
    assert (history.status, history.reward, history.label, history.stop_reason) == ("fail", 0, None, reason)


def test_a_crash_after_the_verdict_changes_nothing():
    assert play(started(), lambda episode: (episode.step(fenced(RIGHT)), 1 / 0)).status == "pass"


def test_a_providers_fault_is_an_error_even_if_the_agent_swallows_it():
    def agent(episode):
        with pytest.raises(Exception, match="scripted failure"):
            episode.model.invoke("Hello")
        episode.step(fenced("result = None"))

    with model_server(in_turn(Failure(500))) as server:
        history = play(started(), agent, load_model("scripted", server.url, retries=0))
    assert (history.status, history.label) == ("error", None)


def test_an_agent_that_needs_a_model_says_so():
    with pytest.raises(InputError, match=r"`<lambda>` in .*test_custom.py .* --model"):
        play(started(), lambda episode: episode.model)


def test_an_agent_in_a_module_of_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "my_own_agents.py").write_text(f"def solve(episode):\n    episode.call('submit', code={RIGHT!r})")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert play(started(), load_agent("my_own_agents:solve")).status == "pass"


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("", "drect", "Choices: direct, repair, react"),
        ("", "missing.py:agent", "no file missing.py"),
        ("", "no_such_module:agent", "No module named 'no_such_module'"),
        ("def solve(episode): ...", "mine.py:agent", "Choices: solve"),
        ("def agent(): ...", "mine.py:agent", "one argument"),
        ("def agent(:", "mine.py:agent", "SyntaxError"),
    ],
)
def test_an_agent_that_cannot_be_loaded(tmp_path, monkeypatch, source, name, message):
    (tmp_path / "mine.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        load_agent(name)


def test_langgraphs_tool_node_takes_the_tools_and_the_environment_answers_mistakes():
    def agent(episode):
        graph = StateGraph(MessagesState).add_node("tools", ToolNode(episode.tools)).add_edge(START, "tools").compile()
        for name, arguments in [("search", {"text": "split"}), ("read", {}), ("submit", {"code": RIGHT})]:
            graph.invoke({"messages": [AIMessage("", tool_calls=[{"id": "1", "name": name, "args": arguments}])]})

    history = play(started(), agent)
    assert (history.status, [turn.error for turn in history.turns]) == ("pass", ["IAN", "IAV", None])


def test_an_async_agent_where_a_loop_is_already_running():
    async def agent(episode):
        episode.step(fenced(RIGHT))

    async def notebook():
        return play(started(), agent)

    assert asyncio.run(notebook()).status == "pass"


def test_a_crash_names_the_agents_own_line():
    assert f"({__file__}, line" in play(started(), lambda episode: json.loads("{")).evidence


def test_one_episodes_fault_is_not_the_next_ones():
    with model_server(in_turn(Failure(500), fenced("result = None"))) as server:
        model = load_model("scripted", server.url, retries=0)
        assert [play(started(), load_agent("direct"), model).status for _ in range(2)] == ["error", "fail"]
    assert model.meter.usage.calls == 1


def test_an_agent_that_steps_past_the_end_is_stopped_even_if_it_catches_errors():
    def agent(episode):
        for _ in range(100):
            with suppress(Exception):
                seen.append(episode.step("Hmm."))

    seen = []
    assert (play(started(max_steps=2), agent).stop_reason, len(seen)) == ("max_steps", 7)


def test_an_async_graph_ends_with_its_episode():
    async def agent(episode):
        await create_agent(episode.model, episode.tools).ainvoke({"messages": episode.prompt})

    with model_server(in_turn(tool_call("submit", {"code": RIGHT}))) as server:
        history = play(started(), agent, load_model("scripted", server.url))
    assert (history.status, len(server.requests)) == ("pass", 1)


def test_a_call_of_the_agents_own_tool_costs_no_step():
    def note(text: str):
        """Keep a note."""

    def agent(episode):
        create_agent(episode.model, [note, *episode.tools]).invoke({"messages": episode.prompt})

    with model_server(in_turn(tool_call("note", {"text": "Hm."}), fenced(RIGHT))) as server:
        history = play(started(), agent, load_model("scripted", server.url))
    assert [turn.tool for turn in history.turns] == ["submit"]


class Offline:
    def __init__(self, bundles):
        pass

    def search(self, query, k):
        raise ConnectionError("the index is down")


@pytest.mark.parametrize("broken", [{"retriever": Offline, "scope": "novel"}, {"reward": lambda verdict: None}])
def test_a_broken_retriever_or_reward_is_not_the_agents_crash(broken):
    history = play(started(**broken), lambda episode: (episode.call("search", query="x"), episode.step(fenced(RIGHT))))
    assert (history.status, history.label, history.reward) == ("error", None, 0)
    assert history.evidence.startswith("The environment raised")
