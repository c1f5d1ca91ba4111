"""Whose failure an episode's end is, and what is stored of it: cut-offs, providers' faults, and agents that hang."""

import os
import queue
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import openai
import pytest
from langchain.agents import create_agent

import command
from apigym import InputError
from apigym.agents import load_model, play
from apigym.envs import NovelAPIEnv
from apigym.experiments import Experiment, load_run, run_experiment
from apigym.experiments.building import NOVEL_FOR, SOLVED_BY, record_gate
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from inline import apigym
from model_server import Failure, choice, in_turn, model_server, tool_call
from pantry import OTHER, RIGHT, TASK, write_pantry
from starter import fenced

CUT = {"finish_reason": "length"}
KEY = "sk-only-for-this-test"
RELEASED = threading.Event()


@pytest.fixture(scope="module")
def pantry(tmp_path_factory):
    yield write_pantry(tmp_path_factory.mktemp("pantry"))
    RELEASED.set()


@pytest.fixture
def run(pantry, tmp_path):
    """Returns the episodes of an agent, which is a built-in or a function of this file, and the server's requests."""

    def run(agent, *replies, samples=1, options=(), **arm):
        name = agent if isinstance(agent, str) else f"{__name__}:{agent.__name__}"
        arms = [{"model": "scripted", "agent": name, "knowledge": "none", "max_tokens": 64, **arm}]
        plan = Experiment(suite=str(pantry), select={"task": TASK}, samples=samples, arms=arms)
        with model_server(in_turn(*replies)) as server:
            result = run_experiment(plan, tmp_path / "run", api_base=server.url, retries=0, **dict(options))
        return result.episodes, server.requests

    return run


def with_langchain(episode):
    create_agent(episode.model, episode.tools).invoke({"messages": episode.prompt})


def parses_replies(episode):
    episode.call("submit", code=episode.model.invoke(episode.prompt).text.split("```")[2])


def tries_for_ever(episode):
    while not episode.done:
        with suppress(Exception):
            episode.step(episode.model.invoke(episode.prompt).text)


AGENTS = ["direct", "repair", "react", with_langchain, parses_replies]


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(
    "reply",
    [
        {"content": "", "reasoning_content": "Let me see", **CUT},
        {"content": "```python\nresult = list(data)\n", **CUT},
        {**tool_call("submit", '{"code": "result = pan'), **CUT},
    ],
    ids=["in reasoning", "in code that compiles", "in a call"],
)
def test_a_cut_off_is_named_in_every_agent(run, agent, reply):
    (episode,), requests = run(agent, reply)
    assert (episode.status, episode.label, episode.stop_reason) == ("fail", None, "max_tokens")
    assert not any(episode.tool_errors.values()) and episode.model_calls[-1].cut_off
    assert len(requests) <= (2 if agent == "repair" else 1)


def test_the_report_shows_cut_offs_and_what_was_sent(run, tmp_path):
    run("react", {"content": "", **CUT})
    assert apigym("report", tmp_path / "run").code == 0
    assert "cut off the reply in some episodes, which count as failures: 1 of 1" in read(tmp_path, "report.md")
    assert "temperature=0.0" in read(tmp_path, "*.html")


def read(folder, pattern):
    return next(folder.rglob(pattern)).read_text("utf-8")


@pytest.mark.parametrize(("gate", "listed"), [(NOVEL_FOR, [OTHER]), (SOLVED_BY, [])])
def test_a_gate_lists_no_task_whose_reply_was_cut_off(gate, listed, tmp_path, caplog):
    def script(request):
        return {"content": "", **CUT} if "three times" in request["messages"][0]["content"] else fenced("result = 0")

    suite = load_suite(write_pantry(tmp_path))
    with model_server(script) as server:
        model = load_model(tmp_path.name + tmp_path.parent.name, server.url, max_tokens=64)
        assert record_gate(gate, model, suite, list(suite.tasks.values()), Sandbox()) == listed
    assert f"such as {TASK}, where a token limit cut off" in caplog.text


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize("reply", [choice(error={"message": "upstream broke"}), choice(finish_reason="stop")])
def test_a_providers_fault_is_an_error_in_every_agent(run, agent, reply):
    (episode,), _ = run(agent, reply)
    assert (episode.status, episode.label) == ("error", None)


@pytest.mark.parametrize("agent", ["react", with_langchain])
def test_a_malformed_call_that_a_provider_reports_as_an_error_is_scored(run, agent):
    fields = {"code": "tool_use_failed", "failed_generation": "<function=run{oops"}
    (episode,), _ = run(agent, Failure(400, "Failed to call a function.", fields=fields), max_steps=2)
    assert episode.status == "fail" and episode.tool_errors["IFE"] >= 1


@pytest.mark.parametrize("agent", ["react", tries_for_ever])
def test_spent_credit_stops_the_run_and_scores_nothing(run, agent, tmp_path):
    spent = Failure(429, "You exceeded your current quota.", fields={"code": "insufficient_quota"})
    with pytest.raises(InputError, match="quota"):
        run(agent, fenced(RIGHT), spent, samples=5, options={"concurrency": 1})
    assert [each.status for each in load_run(tmp_path / "run").episodes] == ["pass"]


def with_its_own_client(url):
    def agent(episode):
        try:
            with openai.OpenAI(base_url=url, api_key=KEY, max_retries=0) as client:
                client.chat.completions.create(model="scripted", messages=[{"role": "user", "content": "Well?"}])
        except openai.OpenAIError as error:
            raise RuntimeError("No answer.") from error

    return agent


@pytest.mark.parametrize(
    ("failure", "ending"),
    [
        (Failure(429), ("error", "error")),
        (Failure(503), ("error", "error")),
        (Failure(401, f"Bad key {KEY}"), ("error", "error")),
        (Failure(400, "This model's maximum context length is 8 tokens."), ("fail", "max_tokens")),
        (Failure(400, "The messages are out of order."), ("fail", "agent_error")),
    ],
)
def test_the_faults_of_an_agents_own_provider_are_not_the_agents(pantry, monkeypatch, failure, ending):
    monkeypatch.setenv("SOME_API_KEY", KEY)
    env = NovelAPIEnv(pantry, knowledge="none")
    env.reset()
    with model_server(in_turn(failure)) as server:
        history = play(env, with_its_own_client(server.url))
    assert ((history.status, history.stop_reason), KEY in history.evidence) == (ending, False)


def test_the_spent_credit_of_an_agents_own_client_stops_the_run(pantry):
    env = NovelAPIEnv(pantry, knowledge="none")
    env.reset()
    with model_server(in_turn(Failure(402))) as server, pytest.raises(InputError, match="no credit"):
        play(env, with_its_own_client(server.url))


@pytest.mark.parametrize("limit", [{"token_limit": 1000}, {"cost_limit": 5}])
def test_a_limit_that_nothing_would_count_is_refused(run, limit):
    with pytest.raises(InputError, match="can't be kept"):
        run(wanders, model=None, options=limit)


def test_several_addresses_give_an_arm_each(pantry, tmp_path):
    with model_server(in_turn(fenced(RIGHT))) as first, model_server(in_turn("result = 0")) as second:
        flags = ["--model", "scripted", "--knowledge", "none", "--api-base", first.url, "--api-base", second.url]
        records = apigym("run", pantry, "--task", TASK, *flags, "--out", tmp_path, "--json").records
    statuses = {each["arm"].partition("api_base=")[2]: each["status"] for each in records}
    assert statuses == {first.url: "pass", second.url: "fail"}


def with_its_own_prompt(episode):
    messages = [("system", f"Be brief. {KEY}"), ("user", "Plan.")]
    plan = episode.model.invoke(messages, temperature=0.3)
    episode.model.invoke([*messages, plan, ("user", "Answer.")])
    raise RuntimeError(f"My own client refused {KEY}")


def test_what_an_agent_sent_is_stored_with_the_served_model_and_no_key(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", KEY)
    thought = {"content": "A plan.", "usage": {"completion_tokens_details": {"reasoning_tokens": 7}}}
    before = datetime.now(UTC).replace(microsecond=0)
    (episode,), _ = run(with_its_own_prompt, thought, choice(message={"role": "assistant", "content": "Hm."}))
    first, second = episode.model_calls
    assert [each["content"] for each in first.messages] == ["Be brief. ***", "Plan."]
    assert (second.repeated, [each["content"] for each in second.messages]) == (2, ["A plan.", "Answer."])
    assert (first.sent["temperature"], second.sent["temperature"], second.model) == (0.3, 0, "served")
    assert (episode.usage.reasoning_tokens, episode.stop_reason) == (7, "agent_error")
    dates = [load_run(tmp_path / "run").manifest.date, episode.date]
    assert all(before <= datetime.fromisoformat(each) <= datetime.now(UTC) for each in dates)
    assert not any(KEY in path.read_text() for path in (tmp_path / "run").iterdir())


def test_an_echoed_key_or_password_reaches_no_file_and_no_terminal(pantry, tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", KEY)
    with model_server(in_turn(Failure(500, f"Lost {KEY} and open-sesame."))) as server:
        flags = ["--model", "scripted", "--api-base", server.url.replace("://", "://me:open-sesame@"), "--retries", 0]
        results = [apigym("run", pantry, *flags, "--knowledge", "none", "--out", tmp_path), apigym("report", tmp_path)]
    assert [each.code for each in results] == [1, 0]
    texts = [each.out + each.err for each in results] + [each.read_text("utf-8") for each in tmp_path.rglob("*.*")]
    assert "Lost *** and ***." in read(tmp_path, "episodes.csv")
    assert not any(KEY in text or "open-sesame" in text for text in texts)


def hangs_once(episode):
    if episode.model.invoke("Shall I hang?").text == "Yes.":
        RELEASED.wait()
    episode.call("submit", code=RIGHT)


def asks_for_ever(episode):
    while True:
        episode.model.invoke("And now?")


def hangs_in_a_tool(episode):
    episode.call("wait")


def wait():
    """Wait."""
    RELEASED.wait()


def test_a_stuck_agent_fails_and_the_run_goes_on(run):
    episodes, _ = run(hangs_once, "Yes.", "No.", samples=2, options={"episode_timeout": 5, "concurrency": 1})
    assert [(each.status, each.stop_reason) for each in episodes] == [("fail", "timeout"), ("pass", None)]


@pytest.mark.parametrize(
    ("agent", "ending"), [(asks_for_ever, ("fail", "timeout")), (hangs_in_a_tool, ("error", "error"))]
)
def test_an_endless_loop_is_the_agents_and_a_stuck_tool_is_not(run, agent, ending):
    (episode,), _ = run(agent, "Go on.", tools=[wait], max_steps=1, options={"episode_timeout": 1})
    assert (episode.status, episode.stop_reason) == ending


def test_an_agent_that_spins_is_ended_and_takes_no_more_of_the_processor(pantry):
    env, threads = NovelAPIEnv(pantry, knowledge="none"), queue.SimpleQueue()

    def spins(episode):
        threads.put(threading.current_thread())
        while not RELEASED.is_set():
            with suppress(Exception):
                int("not yet")

    env.reset()
    assert play(env, spins, timeout=0.5).stop_reason == "timeout"
    (thread := threads.get()).join(30)
    assert (thread.is_alive(), env.history.stop_reason) == (False, "timeout")


def test_a_slow_provider_uses_none_of_the_agents_time(pantry):
    def slowly(request):
        threading.Event().wait(3)
        return "Hm."

    env = NovelAPIEnv(pantry, knowledge="none")
    env.reset()
    with model_server(slowly) as server:
        history = play(env, lambda episode: episode.model.invoke("Well?"), load_model("scripted", server.url), 2)
    assert history.stop_reason == "no_submission"


def test_a_leaked_thread_cannot_touch_the_next_episode(pantry):
    env, leaked = NovelAPIEnv(pantry, task_id=TASK, knowledge="none"), []
    env.reset()
    first = play(env, leaked.append)
    env.reset()
    assert leaked[0].call("submit", code=RIGHT) == "The episode is over."
    assert (first.turns, env.history.turns, env.done) == ([], [], False)


def wanders(episode):
    code = Path("answer.txt").read_text()
    os.chdir("elsewhere")
    episode.call("submit", code=code)


def test_an_agent_that_changes_the_working_folder_harms_nothing(pantry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("elsewhere").mkdir()
    Path("answer.txt").write_text(RIGHT)
    arms = [{"agent": f"{__name__}:wanders", "knowledge": "none"}]
    plan = Experiment(suite=os.path.relpath(pantry), select={"task": TASK}, samples=3, arms=arms)
    assert [each.status for each in run_experiment(plan, "run", concurrency=1).episodes] == ["pass"] * 3
    assert (Path.cwd(), list(Path("elsewhere").iterdir())) == (tmp_path, [])


@pytest.mark.slow
def test_the_command_exits_although_its_agent_left_threads_that_never_end(pantry, tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import threading\nfrom concurrent.futures import ThreadPoolExecutor\n"
        "def agent(episode):\n"
        "    threading.Thread(target=threading.Event().wait, daemon=False).start()\n"
        "    ThreadPoolExecutor().submit(threading.Event().wait).result()\n"
    )
    flags = ["--agent", "stuck.py:agent", "--knowledge", "none", "--episode-timeout", 1, "--out", "run", "--json"]
    done = command.apigym("run", pantry, *flags, cwd=tmp_path)
    assert (done.code, [each["stop_reason"] for each in done.records]) == (0, ["timeout"] * 2)
