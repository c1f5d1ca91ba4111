"""`apigym serve openenv`, through OpenEnv's own client."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import requests
from websockets.exceptions import ConnectionClosed, ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from apigym import InputError
from apigym.integrations.access import listen
from command import command_line
from hosts import wait_until
from inline import apigym
from pantry import ANSWERS, HIDDEN, OTHER, OTHER_RIGHT, RIGHT, TARGET, TASK, break_reference, write_pantry
from starter import fenced

SESSIONS = 128
TOKEN = {"Authorization": "Bearer sesame"}


@contextmanager
def served(*arguments, **env):
    command = command_line("serve", "openenv", *arguments, "--port", 0)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | env) as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.terminate()
        assert "Traceback" not in (said := server.stderr.read()), said


@pytest.fixture(scope="module")
def url(pantry):
    with served(pantry, "--retriever", "bm25", "--max-sessions", SESSIONS, "--max-steps", 4) as address:
        yield address


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """It wants a token, expires sessions soon, and serves only a broken task."""
    suite = break_reference(write_pantry(tmp_path_factory.mktemp("broken")))
    with served(suite, "--knowledge", "none", "--task", TASK, "--idle-timeout", 3, APIGYM_TOKEN="sesame") as address:
        yield address


def client(url, **options):
    from openenv import GenericEnvClient

    return GenericEnvClient(url, connect_timeout_s=120, message_timeout_s=300, **options)


def socket(url, **options):
    return connect(f"{url.replace('http', 'ws')}/ws", proxy=None, open_timeout=120, **options)


def tool(name, **arguments):
    return {"name": name, "arguments": arguments}


def test_a_full_server_crosses_no_episode_refuses_one_more_and_frees_a_dropped_client(url):
    async def play(number, env):
        task, right = [(TASK, RIGHT), (OTHER, OTHER_RIGHT)][number % 2]
        await env.reset(task_id=task, episode_id=str(number))
        await everyone.wait()
        assert (await env.step(tool("run", code=f"print({number})"))).observation["text"] == str(number)
        last = await env.step({"text": fenced(right if number % 3 else "result = 0")})
        state = await env.state()
        assert (last.reward, last.observation["task_id"]) == (bool(number % 3), task)
        assert (state["episode_id"], state["step_count"]) == (str(number), 2)

    def admitted():
        with socket(url) as extra:
            with suppress(ConnectionClosed):
                extra.send(json.dumps({"type": "state"}))
            return json.loads(extra.recv())["type"] == "state"

    async def main():
        async with AsyncExitStack() as stack:
            envs = [await stack.enter_async_context(client(url)) for _ in range(SESSIONS)]
            await asyncio.gather(*(play(number, env) for number, env in enumerate(envs)))
            with socket(url) as extra:
                assert json.loads(extra.recv())["data"]["code"] == "CAPACITY_REACHED"
            envs[0]._ws.transport.abort()
            await asyncio.to_thread(wait_until, admitted)
            assert (await envs[1].state())["episode_id"] == "1"

    everyone = asyncio.Barrier(SESSIONS)
    asyncio.run(main())


def test_verdicts_equal_gymnasiums_and_nothing_leaks_before_the_end(url, verdicts):
    found = []
    with client(url).sync() as env:
        for task, answer, label in ANSWERS:
            seen = [env.reset(task_id=task), env.step(tool("run", code="print(data)")), env.state()]
            last = env.step(tool("submit", code=answer))
            assert not any(secret in repr([*seen, last]) for secret in (TARGET, HIDDEN))
            assert (seen[1].done, seen[2]["evidence"], last.done, last.reward) == (False, None, True, label == "Pass")
            found.append((last.observation["status"], last.observation["label"], env.state()["evidence"]))
    assert found == verdicts


def test_mistakes_are_answered_and_the_session_goes_on(url):
    with client(url).sync() as env:
        with pytest.raises(RuntimeError, match="call reset first"):
            env.step(tool("run", code="1"))
        for wrong, reason in [({"task": TASK}, "Unknown argument"), ({"seed": -1}, "seed"), ({"task_id": 1}, "task")]:
            with pytest.raises(RuntimeError, match=reason):
                env.reset(**wrong)
        assert env.reset(seed=5).observation == env.reset(seed=5).observation
        env.reset(task_id=TASK)
        with pytest.raises(RuntimeError, match="either"):
            env.step({})
        assert TARGET in env.step(tool("search", query="multiply by a factor")).observation["text"]
        *_, last = (env.step(tool("browse")) for _ in range(3))
        assert (last.done, last.reward, last.observation["truncated"]) == (True, 0.0, True)
        env.reset(task_id=TASK)
        cut = env.step({"text": '{"name": "submit", "argu', "cut_off": True})
        assert (cut.done, cut.observation["label"], cut.observation["stop_reason"]) == (True, None, "max_tokens")


def test_the_snippet_in_the_docs(url):
    page = (Path(__file__).parents[2] / "docs" / "integrations.md").read_text()
    names = {}
    exec(re.search(r"^from openenv .*?(?=^```)", page, re.S | re.M)[0].replace("http://127.0.0.1:8000", url), names)
    assert (names["result"].reward, names["result"].observation["label"]) == (0.0, "WrongAPISelection")


def test_tasks_are_listed_over_http(url):
    listed = requests.post(f"{url}/apigym/tasks", json={"split": "all"}).json()["tasks"]
    assert listed == [{"task_id": TASK}, {"task_id": OTHER}]
    assert requests.post(f"{url}/apigym/task", json={"split": "all", "index": 1}).json()["task"] == listed[1]
    assert requests.post(f"{url}/apigym/tasks", json={"split": "absent"}).status_code == 400
    assert "WebSocket" in requests.post(f"{url}/step", json={"action": {"text": "1"}}).json()["detail"]


def test_large_messages_and_web_pages_are_refused(url):
    large = json.dumps({"type": "step", "data": {"text": "x" * (1 << 20)}})
    with socket(url) as session, pytest.raises(ConnectionClosedError):
        session.send(large)
        session.recv()
    assert requests.post(f"{url}/step", data=large).status_code == 413
    with pytest.raises(InvalidStatus, match="403"):
        socket(url, origin="https://page.invalid")
    assert requests.get(f"{url}/schema", headers={"Host": "page.invalid"}).status_code == 403


@pytest.mark.slow
def test_a_token_is_needed_for_all_but_health(guarded):
    for headers in (None, {"Authorization": "Bearer barley"}):
        with pytest.raises(ConnectionError, match="401"), client(guarded, headers=headers).sync():
            pass
        assert requests.get(f"{guarded}/schema", headers=headers).status_code == 401
    assert requests.get(f"{guarded}/schema", headers=TOKEN).ok and requests.get(f"{guarded}/health").ok


@pytest.mark.slow
def test_a_fault_has_no_reward_and_only_selected_tasks_are_served(guarded):
    with client(guarded, headers=TOKEN).sync() as env:
        with pytest.raises(RuntimeError, match="Unknown task"):
            env.reset(task_id=OTHER)
        env.reset()
        last = env.step(tool("submit", code=RIGHT))
    assert (last.done, last.reward, last.observation["status"]) == (True, None, "error")


@pytest.mark.slow
def test_an_idle_session_expires(guarded):
    with socket(guarded, additional_headers=TOKEN) as session:
        (farewell,) = map(json.loads, session)
    assert "expired after 3 idle seconds" in farewell["data"]["message"]


@pytest.mark.parametrize("host", ["0.0.0.0", "", "::"])
def test_only_loopback_goes_without_a_token(host, monkeypatch):
    monkeypatch.delattr("socket.create_server")
    with pytest.raises(InputError, match="needs a token"):
        listen(host, 0, "")


def test_a_taken_port_is_named(url):
    result = apigym("serve", "openenv", "--port", url.rpartition(":")[2])
    assert result.code == 2 and "Try another --port" in result.err


@pytest.mark.slow
def test_the_example():
    example = Path(__file__).parents[2] / "examples" / "openenv_client.py"
    with served("--library", "numpy", "--retriever", "bm25") as address:
        assert subprocess.check_output([sys.executable, example, address], text=True).endswith("1.0 Pass\n")


def test_invented_releases_are_served(invented):
    async def play(address):
        async with client(address) as env:
            for task, answer, passes in answers:
                await env.reset(task_id=task)
                assert (await env.step(tool("submit", code=answer))).reward == passes

    suite, answers = invented
    with served(suite, "--knowledge", "none") as address:
        asyncio.run(play(address))
