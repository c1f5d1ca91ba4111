"""`apigym serve mcp`, through the SDK's own client."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from mcp.shared.memory import create_connected_server_and_client_session

from apigym.experiments import Experiment, load_run
from apigym.integrations.mcp import _server
from apigym.integrations.served_run import ServedRun
from apigym.sandbox import Sandbox
from apigym.sandbox.installer import run_uv
from command import command_line
from inline import apigym
from pantry import ANSWERS, HIDDEN, OTHER, OTHER_RIGHT, RIGHT, TARGET, TASK, break_reference, write_pantry

EXAMPLE = Path(__file__).parents[2] / "examples" / "mcp_client.py"
NOISY_RETRIEVER = """
import subprocess

class Noisy:
    def __init__(self, bundles):
        print("by print")

    def search(self, query, k):
        subprocess.run(["echo", "by a child"])
        return []
"""


@asynccontextmanager
async def client(suite, out, samples=None, **rules):
    """Yields the session, and a function that calls a tool and gives the result as it was on the wire."""

    async def call(tool, **arguments):
        result = (await session.call_tool(tool, arguments)).model_dump(by_alias=True)
        return {**result, "text": result["content"][0]["text"]}

    plan = Experiment().overridden(suite=str(suite), samples=samples, agent="mcp", **rules)
    with closing(ServedRun(plan, out, Sandbox())) as served:
        async with create_connected_server_and_client_session(_server(served)) as session:
            yield session, call


def test_verdicts_equal_gymnasiums_and_the_run_can_be_reported(pantry, verdicts, tmp_path):
    async def play():
        async with client(pantry, out, knowledge="none", samples=9, name="editor") as (_, call):
            for task, answer, _ in ANSWERS:
                await call("start_episode", task_id=task)
                replies.append(await call("submit", code=answer))

    out, replies = tmp_path / "run", []
    asyncio.run(play())
    assert [(each.status, each.label, each.evidence) for each in load_run(out).episodes] == verdicts
    assert [each["structuredContent"]["label"] for each in replies] == [label for _, label, _ in verdicts]
    assert not any(secret in json.dumps(replies) for secret in (TARGET, HIDDEN))
    report = apigym("report", out)
    assert report.code == 0 and "editor" in report.out


def test_invented_releases_are_served(invented, tmp_path):
    async def play():
        async with client(suite, tmp_path, knowledge="none", samples=2) as (_, call):
            for task, answer, _ in answers:
                await call("start_episode", task_id=task)
                await call("submit", code=answer)

    suite, answers = invented
    asyncio.run(play())
    assert [(each.status, each.stale) for each in load_run(tmp_path).episodes] == [("pass", False), ("fail", True)] * 2


def test_an_agent_searches_reads_runs_and_resumes_but_gets_no_second_try(pantry, tmp_path):
    async def first():
        async with client(pantry, tmp_path, retriever="bm25") as (session, call):
            tools = [tool.name for tool in (await session.list_tools()).tools]
            assert tools == ["start_episode", "list_tasks", "search", "read", "run", "submit"]
            assert "Call start_episode" in (await call("run", code="1"))["text"]
            assert f"Choices: {TASK}, {OTHER}" in (await call("start_episode", task_id="absent"))["text"]
            assert (await call("start_episode", task_id=3))["isError"]
            prompt = (await call("start_episode"))["text"]
            assert "three times" in prompt and "scale" not in prompt + (await call("list_tasks"))["text"]
            assert TARGET in (await call("search", query="multiply by a factor"))["text"]
            assert (await call("start_episode"))["text"] == prompt
            assert "Multiply every value" in (await call("read", api="1"))["text"]
            assert "has no argument 'source'" in (await call("run", source="1"))["text"]
            assert (await call("run", code="print(data)"))["text"] == "[1, 2]"
            assert "Result: pass, Pass. Episodes left: 1" in (await call("submit", code=RIGHT))["text"]
            assert "has been played" in (await call("start_episode", task_id=TASK))["text"]
            await call("start_episode")

    async def second():
        async with client(pantry, tmp_path, retriever="bm25") as (_, call):
            assert (await call("start_episode"))["text"] == "Every episode has been played."

    asyncio.run(first())
    asyncio.run(second())
    passed, left = load_run(tmp_path).episodes
    assert [turn.tool for turn in passed.turns] == ["search", "read", "run", "run", "submit"]
    assert (passed.reward, passed.tool_errors["IAN"]) == (1.0, 1)
    assert (left.task_id, left.status, left.stop_reason) == (OTHER, "fail", "no_submission")


def test_a_broken_task_is_an_error_whose_reason_the_agent_never_sees(tmp_path):
    suite = break_reference(write_pantry(tmp_path / "suite"))

    async def play():
        async with client(suite, tmp_path / "run", knowledge="none") as (_, call):
            assert "absent" not in (await call("start_episode"))["text"]
            await call("start_episode")
            await call("submit", code=OTHER_RIGHT)

    asyncio.run(play())
    broken, other = load_run(tmp_path / "run").episodes
    assert (broken.status, other.status) == ("error", "pass") and "absent" in broken.evidence


@pytest.mark.slow
def test_a_terminated_server_stores_the_episode_under_way_outside_the_working_folder(pantry, tmp_path):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "start_episode"}},
    ]
    command = command_line("serve", "mcp", pantry, "--knowledge", "none", "--samples", 2, "--name", "editor")
    env = {"XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | env) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
            assert "id" not in message or "result" in json.loads(server.stdout.readline())
        server.terminate()
        assert server.wait() == 0
    (folder,) = tmp_path.glob("apigym/runs/*")
    run = load_run(folder)
    assert ([(each.arm, each.stop_reason) for each in run.episodes], run.planned) == ([("editor", "no_submission")], 4)


def test_what_a_plug_in_prints_stays_out_of_the_protocol(pantry, tmp_path):
    def send(method, **fields):
        print(json.dumps({"jsonrpc": "2.0", "method": method, **fields}), file=server.stdin, flush=True)

    def ask(method, **params):
        send(method, id=method, params=params)
        return json.loads(server.stdout.readline())["result"]

    (tmp_path / "noisy.py").write_text(NOISY_RETRIEVER)
    command = command_line("serve", "mcp", pantry, "--retriever", "noisy.py:Noisy", "--out", "run")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as server:
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "test", "version": "1"})
        send("notifications/initialized")
        assert not ask("tools/call", name="start_episode", arguments={})["isError"]
        assert not ask("tools/call", name="search", arguments={"query": "scale"})["isError"]
        out, err = server.communicate()
    assert out == "" and "by print" in err and "by a child" in err


def test_a_folder_of_other_files_is_refused_before_serving(pantry, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = apigym("serve", "mcp", pantry, "--out", tmp_path)
    assert (result.code, result.out) == (2, "") and "is not a run" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("sdk", [["mcp<2"], ["mcp>=2,<3", "mcp-types<3"]], ids=["1", "2"])
def test_the_example_with_each_line_of_the_sdk(sdk, tmp_path):
    # OpenEnv holds the environment at the first line, so each is laid over it.
    run_uv("pip", "install", "--python", sys.executable, "--target", tmp_path / "sdk", "--no-deps", *sdk)
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "sdk")}
    printed = subprocess.check_output([sys.executable, EXAMPLE, tmp_path / "run"], env=env, text=True)
    assert "numpy.unstack(" in printed and "Result: pass" in printed
    assert [each.status for each in load_run(tmp_path / "run").episodes] == ["pass"]
