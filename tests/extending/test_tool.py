"""A user's tool, through the environment, the agents, the adapters and stored runs."""

import asyncio
import enum
import json
import pickle
from contextlib import closing
from typing import Annotated

import gymnasium
import pytest
from langchain_core.tools import StructuredTool, tool
from pydantic import BaseModel, Field

import pantry
from apigym import InputError
from apigym.agents import load_agent, load_model, play
from apigym.envs import BadAction, NovelAPIEnv
from apigym.experiments import Experiment, load_run, run_experiment
from apigym.integrations.served_run import ServedRun
from apigym.sandbox import Sandbox
from inline import apigym
from model_server import in_turn, model_server, tool_call
from starter import BY_HAND, RIGHT, TASK, call, fenced, started

IN_A_FILE = '''
from langchain_core.tools import tool

@tool("notes")
def wiki(topic: str) -> str:
    """Read the team's notes."""
    return f"On {topic}: use unstack."
'''


def notes(topic: str, lines: Annotated[int, Field(ge=1)] = 2) -> str:
    """Read the team's notes.

    Args:
        topic: What to look up.
    """
    if topic == "nothing":
        raise BadAction("IAV", "There are no notes on that.")
    return f"On {topic}: use unstack. {1 / len(topic):.0f}"[: 12 * lines]


async def _later(topic, lines=2):
    await asyncio.sleep(0)
    return notes(topic, lines)


SCHEMA = {
    "properties": {"topic": {"type": "string"}, "lines": {"type": "integer", "minimum": 1}},
    "required": ["topic"],
}
BY_SCHEMA = StructuredTool(name="notes", description="Read the team's notes.", args_schema=SCHEMA, coroutine=_later)


@pytest.mark.parametrize("given", [notes, tool(notes), BY_SCHEMA], ids=["function", "langchain", "async by schema"])
def test_a_tool_is_offered_checked_charged_and_recorded(given):
    env = gymnasium.make("apigym.envs:NovelAPI-v0", task_id=TASK, tools=[given, "run"], knowledge="none")
    assert "- notes(topic, lines): Read the team's notes." in env.reset()[0]
    good = call("notes", topic="split")
    bad = [call("note"), call("notes", t="x"), call("notes", topic=1), call("notes", topic="x", lines=0)]
    steps = [env.step(each) for each in (good, '{"name": "notes", "arguments": 1}', *bad, good, call("notes"))]
    assert steps[0][0].startswith("On split: use unstack.") and steps[-1][-1]["steps"] == 8
    assert "Tools: run, notes, submit" in steps[2][0]
    assert env.step(call("notes", topic="nothing"))[0] == "There are no notes on that."
    env.step("?")
    history = env.unwrapped.history
    assert history.tool_errors == {"IFE": 2, "IFN": 1, "IAN": 1, "IAT": 1, "IAV": 3, "RAC": 1, "IAC": 1}
    assert (history.turns[0].tool, history.turns[0].arguments["topic"]) == ("notes", "split")


def test_the_docstring_describes_the_arguments():
    env = started(tools=[notes], actions="free")
    schema = env.tools["notes"].schema
    assert schema["description"] == "Read the team's notes."
    assert schema["parameters"]["properties"]["topic"] == {"type": "string", "description": "What to look up."}
    assert "What to look up." in env.history.prompt
    assert pickle.loads(pickle.dumps(env)).step("notes('split', lines=1)")[0] == "On split: us"


class Side(enum.Enum):
    LEFT = "left"


class Box(BaseModel):
    size: tuple[int, int]


def test_arguments_arrive_typed_and_any_result_can_be_stored():
    def place(box: Box, side: Side):
        """Place a box."""
        return {"size": box.size, "side": side.name, "odd": "\ud800"}

    def clock():
        """Tell the time."""
        return 12

    env = started(tools=[clock, place])
    assert "$ref" not in json.dumps(env.tools["place"].schema)
    seen = env.step(call("place", box={"size": [1, 2]}, side="left"))[0]
    assert json.loads(seen) == {"size": [1, 2], "side": "LEFT", "odd": "?"}
    assert env.step('I wonder. {"name": "clock"}')[0] == "12"
    assert json.loads(env.history.model_dump_json())["turns"][0]["arguments"]["side"] == "left"


@pytest.mark.parametrize("given", [notes, tool(notes), BY_SCHEMA])
def test_an_exception_in_a_tool_is_an_error_of_ours(given):
    history = play(started(tools=[given]), lambda episode: episode.call("notes", topic=""))
    assert (history.status, history.label) == ("error", None)
    assert "ZeroDivisionError" in history.evidence and "ZeroDivisionError" not in history.turns[0].observation


def untyped(topic):
    """Read."""


def undescribed(topic: str): ...


def run(code: str):
    """Run."""


@pytest.mark.parametrize(
    ("tools", "words"),
    [
        ([untyped], "`topic` needs a type"),
        ([undescribed], "needs a docstring"),
        ([lambda: 1], "named '<lambda>'"),
        ([3], "not 3"),
        ([run], "already a tool named run"),
        ([notes, BY_SCHEMA], "already a tool named notes"),
        (["absent.py:notes"], "no file absent.py"),
    ],
)
def test_what_cannot_be_a_tool_is_refused(tools, words):
    with pytest.raises(InputError, match=words):
        NovelAPIEnv(tools=tools)


@pytest.mark.parametrize("agent", ["direct", "repair", "react"])
def test_every_agent_lets_the_model_call_it(agent):
    first = tool_call("notes", {"topic": "split"}) if agent == "react" else call("notes", topic="split")
    with model_server(in_turn(first, fenced(RIGHT))) as server:
        history = play(started(tools=[notes], knowledge="none"), load_agent(agent), load_model("scripted", server.url))
    assert (history.status, [turn.tool for turn in history.turns]) == ("pass", ["notes", "submit"])
    assert "notes(topic, lines)" in server.requests[0]["messages"][0]["content"]
    assert "use unstack" in server.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize("in_a_file", [True, False])
def test_a_run_stores_it_resumes_and_opens_without_it(in_a_file, tmp_path):
    (file := tmp_path / "mine.py").write_text(IN_A_FILE)
    arm = {
        "model": "scripted",
        "agent": "react",
        "knowledge": "none",
        "tools": [f"{file}:wiki" if in_a_file else notes],
    }
    plan = Experiment(suite="starter", select={"task": [TASK]}, arms=[arm])
    with model_server(in_turn(tool_call("notes", {"topic": "split"}), fenced(BY_HAND))) as server:
        for _ in range(2):
            run_experiment(plan, tmp_path / "run", api_base=server.url)
    file.unlink()
    stored = load_run(tmp_path / "run")
    assert len(server.requests) == 2 and "use unstack" in stored.episodes[0].turns[0].observation
    assert [schema["name"] for schemas in stored.manifest.tools.values() for schema in schemas] == ["notes", "submit"]


def test_a_served_run_offers_it(tmp_path):
    plan = Experiment(select={"task": [TASK]}, arms=[{"agent": "mcp", "knowledge": "none", "tools": [notes]}])
    with closing(ServedRun(plan, tmp_path, Sandbox())) as served:
        assert list(served.tools) == ["notes", "submit"] and "notes(topic" in served.start()
        assert "use unstack" in served.step("notes", {"topic": "split"})[0]
    assert load_run(tmp_path).episodes[0].turns[0].tool == "notes"


def test_the_command_line_takes_a_file_and_exports_its_schema(tmp_path):
    (tmp_path / "mine.py").write_text(IN_A_FILE)
    suite, run, rows = pantry.write_pantry(tmp_path / "suite"), tmp_path / "run", tmp_path / "rows.jsonl"
    flags = ["--task", pantry.TASK, "--knowledge", "none", "--tools", f"run,{tmp_path / 'mine.py'}:wiki"]
    with model_server(in_turn(call("notes", topic="scale"), fenced(pantry.RIGHT))) as server:
        assert apigym("run", suite, *flags, "--model", "scripted", "--api-base", server.url, "--out", run).code == 0
    (tmp_path / "mine.py").unlink()
    assert apigym("export", suite, "--episodes", run, "--tool-calls", "--out", rows).code == 0
    offered = json.loads(json.loads(rows.read_text())["tools"])
    assert [each["function"]["name"] for each in offered] == ["run", "notes", "submit"]
