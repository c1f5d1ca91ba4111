"""The verifiers adapter, with verifiers' own clients. test_verifiers.py runs these, in a network namespace."""

import asyncio
import fcntl
import json
import socket
import struct
import threading
from pathlib import Path

import gymnasium
import pytest
import verifiers.v1 as vf
from pydantic import ValidationError
from verifiers.v1.cli.eval.main import main as vf_eval
from verifiers.v1.runtimes import subprocess as subprocess_runtime
from verifiers.v1.serve import EnvClient, EnvServer

from apigym import InputError
from apigym.envs import episode_metrics
from apigym.envs.lifecycle import note_reply
from manual import ROOT, commands
from model_server import Failure, Raw, in_turn, model_server, tool_call
from pantry import ANSWERS, RIGHT, TASK, break_reference, write_pantry
from starter import call, fenced
from tiny_model import make_tokenizer
from toy import SPLITS, TRAIN, reference, write_toy

ID = "apigym-verifiers"
RULES = {"retriever": "bm25", "reward": "shaped", "step_cost": 0.02, "max_steps": 4}
RUN = call("run", code="print(data)")
_SET_FLAGS, _UP = 0x8914, 0x1


@pytest.fixture(scope="module", autouse=True)
def only_loopback(tmp_path_factory):
    assert len(Path("/proc/net/route").read_text().splitlines()) <= 1, "Run test_verifiers.py instead."
    with socket.socket() as control:
        fcntl.ioctl(control, _SET_FLAGS, struct.pack("16sH14x", b"lo", _UP))
    subprocess_runtime.CACHE_DIR = tmp_path_factory.mktemp("verifiers")
    yield
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    assert values[names.index("OutNoRoutes")] == "0", "Something tried to leave loopback."


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    drawn = {"id": "drawn", "generator": "data = [rng.randint(10, 99) for _ in range(4)]"}
    return write_toy(tmp_path_factory.mktemp("toy"), SPLITS | {"train": [*TRAIN, "drawn"]}, [drawn])


def configure(suite, task_id=None, rules=(), agent=(), id=ID, **taskset):
    taskset |= {"id": id, "suite": str(suite), "task": RULES | dict(rules)}
    taskset |= {"select": {"task": task_id}} if task_id else {}
    return vf.resolve_env_config({"taskset": taskset, "agent": dict(agent)})


def tasks_of(suite, **settings):
    return list(vf.load_taskset(configure(suite, **settings).taskset))


def play(config, *replies, times=1):
    """The traces of a group of episodes of each task, and the requests that the model got."""
    env = vf.load_environment(config)

    async def run(url):
        client = vf.EvalClientConfig(base_url=url, api_key_var="NO_KEY")
        context = vf.ModelContext(model="scripted", client=client, sampling=vf.SamplingConfig())
        async with env.serving():
            return await asyncio.gather(
                *(env.run_slot(slot, context) for task in env.taskset for slot in env.slots(task, times))
            )

    with model_server(in_turn(*replies)) as server:
        episodes = asyncio.run(run(server.url))
    assert [each.ok for each in episodes] == [each.traces[0].ok for each in episodes]
    return [each.traces[0] for each in episodes], server.requests


def cut_off(text):
    return {"content": text, "finish_reason": "length"}


def as_native(reply):
    """The reply as a server that parses tool calls gives it."""
    if isinstance(reply, str) and reply.startswith('{"name"'):
        return tool_call(**json.loads(reply))
    return reply


def through_gymnasium(suite, task_id, replies, **rules):
    env = gymnasium.make("apigym.envs:NovelAPI-v0", suite=suite, task_id=task_id, **RULES | rules).unwrapped
    seen, total = [env.reset()[0]], 0
    for reply in replies:
        text = reply if isinstance(reply, str) else reply["content"] or ""
        note_reply(env, text, cut_off=not isinstance(reply, str))
        observation, reward, *_ = env.step(text)
        seen, total = [*seen, observation], total + reward
    assert env.done
    return total, episode_metrics(env.history), seen[:-1]


EPISODES = {
    "looked up": ([call("search", query="multiply"), call("read", api="1"), call("submit", code=RIGHT)], 0.96),
    "code block": ([RUN, fenced(RIGHT)], 0.98),
    "wrong": ([RUN, fenced("result = pantry.scale(data, 2)")], 0.28),
    "malformed": ([call("serach", query="x"), call("run", kode="1"), call("run", code=1), fenced(RIGHT)], 0.94),
    "chatter": (["Let me think.", "", fenced(RIGHT)], 0.96),
    "out of steps": ([RUN] * 4, 0),
    "cut off in a call": ([RUN, cut_off('{"name": "submit", "arguments": {"code": "res')], 0),
    "cut off in reasoning": ([cut_off(None) | {"reasoning_content": fenced(RIGHT)}], 0),
    "cut off after the answer": ([cut_off(f"{fenced(RIGHT)}\nThis wor")], 1),
}


@pytest.mark.parametrize("native", [True, False], ids=["native", "text"])
@pytest.mark.parametrize(("replies", "reward"), EPISODES.values(), ids=EPISODES)
def test_an_episode_is_the_same_as_through_gymnasium(pantry, replies, reward, native):
    config = configure(pantry, TASK, {"tool_calls": native})
    (trace,), requests = play(config, *(map(as_native, replies) if native else replies))
    seen = [request["messages"][-1]["content"] for request in requests]
    assert (trace.reward, trace.metrics, seen) == through_gymnasium(pantry, TASK, replies)
    assert trace.ok and trace.reward == pytest.approx(reward)
    assert trace.num_branches == 1 and ("tools" in requests[0]) == native


def test_with_no_tools_each_answer_gets_its_verdict(pantry, verdicts):
    found = []
    for task, answer, _ in ANSWERS:
        (trace,), (request,) = play(configure(pantry, task, {"tools": "submit", "knowledge": "none"}), answer)
        found.append(tuple(trace.info["apigym"][name] for name in ("status", "label", "evidence")))
        assert "tools" not in request and trace.metrics.get(found[-1][1], trace.metrics["acc"]) == 1
    assert found == verdicts


def test_native_calls_that_a_step_cannot_make_are_all_answered(pantry):
    calls = [tool_call("run", {"code": f"print({each})"}, f"call_{each}")["tool_calls"][0] for each in (1, 2)]
    replies = {"content": fenced("1 / 0"), "tool_calls": calls}, tool_call("submit", '{"code": "res'), fenced(RIGHT)
    (trace,), requests = play(configure(pantry, TASK), *replies)
    results = [(each["tool_call_id"], each["content"][:8]) for each in requests[1]["messages"][2:]]
    assert results == [("call_1", "1\n\nEach "), ("call_2", "Not made")]
    assert (trace.reward, trace.info["apigym"]["tool_errors"]["IFE"]) == (pytest.approx(0.96), 1)


@pytest.mark.parametrize(
    ("agent", "second", "reason"),
    [
        ({"max_turns": 1}, RUN, "max_steps"),
        ({"max_output_tokens": 5}, RUN, "max_tokens"),
        ({}, Failure(400, "This model's maximum context length is 9 tokens."), "max_tokens"),
        ({}, tool_call("submit", '{"code": "res') | {"finish_reason": "length"}, "max_tokens"),
    ],
)
def test_running_into_a_limit_is_a_failure_with_its_reason(pantry, agent, second, reason):
    (trace,), _ = play(configure(pantry, TASK, agent=agent), RUN, second)
    assert (trace.ok, trace.rewards["reward"].score, trace.info["apigym"]["stop_reason"]) == (True, 0, reason)
    assert trace.metrics["cut_off"] == (reason == "max_tokens")


def assert_unscored(trace, words):
    """prime-rl leaves a trace that has an error out of its group."""
    assert trace.has_error and words in trace.last_error.message
    assert not any(trace.rewards.values()) and set(trace.metrics.values()) <= {None}


def test_a_broken_task_is_an_error_before_the_model_is_asked(tmp_path):
    (trace,), requests = play(configure(break_reference(write_pantry(tmp_path)), TASK), fenced(RIGHT))
    assert_unscored(trace, "absent")
    assert requests == []


def test_a_fault_in_a_step_is_an_error(pantry):
    def wiki() -> str:
        """Read the wiki."""
        raise OSError("the wiki is down")

    (trace,), requests = play(configure(pantry, TASK, {"tools": [wiki]}), tool_call("wiki", {}), fenced(RIGHT))
    assert_unscored(trace, "the wiki is down")
    assert len(requests) == 1


def test_a_failing_model_server_is_an_error_unless_it_recovers(pantry):
    (trace,), _ = play(configure(pantry, TASK), RUN, Failure(401, "no such key"))
    assert_unscored(trace, "no such key")
    (trace,), _ = play(configure(pantry, TASK), Failure(503), fenced(RIGHT))
    assert (trace.ok, trace.reward) == (True, 1)


@pytest.mark.parametrize(("stage", "seconds"), [("setup", 1e-6), ("rollout", 0.2)])
def test_a_timeout_is_an_error(pantry, stage, seconds):
    released = threading.Event()

    def wiki() -> str:
        """Read the wiki."""
        return str(released.wait(60))

    config = configure(pantry, TASK, {"tools": [wiki]}, {"timeout": {stage: seconds}})
    (trace,), _ = play(config, tool_call("wiki", {}))
    released.set()
    assert_unscored(trace, "ran out of time")


def test_a_timeout_while_scoring_is_an_error(pantry, tmp_path):
    (tmp_path / "judge.py").write_text("import asyncio\nasync def judge(): await asyncio.Event().wait()")
    rules = {"rewards": {"judge": {"fn": f"{tmp_path}/judge.py:judge"}}}
    (trace,), _ = play(configure(pantry, TASK, rules, {"timeout": {"scoring": 0.01}}), fenced(RIGHT))
    assert trace.has_error and "ran out of time" in trace.last_error.message


def test_training_keeps_to_its_split_and_evaluation_does_not(toy):
    assert [task.data.id for task in tasks_of(toy)] == [*TRAIN, "drawn"]
    assert [task.key for task in tasks_of(toy, held_out=True, select={"split": "test"})] == SPLITS["test"]
    with pytest.raises(InputError, match="in the test split"):
        tasks_of(toy, select={"split": "test"})


@pytest.mark.parametrize("held_out", [False, True])
def test_training_hides_the_test_apis(toy, held_out):
    replies = call("search", query="multiply each", k=10), fenced(reference(TRAIN[0]))
    (trace,), requests = play(configure(toy, TRAIN[0], held_out=held_out), *replies)
    found = requests[1]["messages"][-1]["content"]
    assert "toylib.triple" in found and ("toylib.quintuple" in found) == held_out
    assert (trace.metrics["hit"], trace.info["apigym"]["draw_seed"] is None) == (1, held_out)


def test_a_group_shares_its_hidden_inputs_and_each_round_has_new_ones(toy):
    answer = fenced("result = toylib.double(data[:3])")
    traces, _ = play(configure(toy, "drawn", rounds=2), answer, times=3)
    evidence = [trace.info["apigym"]["evidence"] for trace in traces]
    assert [trace.metrics["acc"] for trace in traces] == [0] * 6
    assert len(set(evidence[:3])) == len(set(evidence[3:])) == 1 and evidence[0] != evidence[3]
    keys = [task.key for seed in (0, 1) for task in tasks_of(toy, rounds=2, seed=seed)]
    assert len(set(keys)) == 16 and keys[:8] == [task.key for task in tasks_of(toy, rounds=2)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"agent": {"harness": {"id": "null"}}}, "Leave out env.agent.harness"),
        ({"agent": {"runtime": {"type": "docker"}}}, "must be subprocess"),
        ({"rules": {"reward": "shapd"}}, "shaped"),
        ({"rules": {"tools": ["absent.py:wiki"]}}, "no file absent.py"),
        ({"rules": {"max_step": 3}}, "max_step"),
        ({"held_out": True, "rounds": 2}, "are for training"),
    ],
)
def test_bad_settings_are_refused_before_any_episode(toy, settings, words):
    with pytest.raises((InputError, ValidationError), match=words):
        list(vf.load_environment(configure(toy, **settings)).taskset)


def test_a_system_prompt_comes_first_and_a_stored_trace_can_be_scored_again(pantry, tmp_path):
    (tmp_path / "system.txt").write_text("Be brief.")
    config = configure(pantry, TASK, system_prompt=tmp_path / "system.txt")
    (trace,), (request,) = play(config, fenced(RIGHT))
    assert request["messages"][0] == {"role": "system", "content": "Be brief."}
    stored = vf.WireTrace.model_validate(trace.to_record() | {"rewards": {}, "metrics": {}})
    asyncio.run(next(iter(vf.load_taskset(config.taskset))).score(stored))
    assert (stored.reward, stored.metrics) == (1, trace.metrics)


def test_the_command_in_the_manual(toy, tmp_path, monkeypatch):
    (shown,) = (each[1:] for each in commands((ROOT / "docs/integrations.md").read_text()) if each[0] == "vf-eval")
    monkeypatch.chdir(tmp_path)
    # A folder comes before the shipped suite of its name.
    Path("core").symlink_to(toy)
    with model_server(in_turn(fenced(reference("times-5")))) as server:
        arguments = [server.url if each.startswith("http") else each for each in shown]
        assert "--no-push" in arguments and server.url in arguments
        vf_eval([*arguments, "--no-rich", "--env.taskset.task.tools", "run,grep", "--env.taskset.task.max-steps", "2"])
    (file,) = tmp_path.glob("outputs/*/traces.jsonl")
    traces = [json.loads(line)["traces"][0] for line in file.open()]
    assert {each["task"]["key"]: each["metrics"]["acc"] for each in traces} == {"times-5": 1, "times-6": 0}
    assert [tool["function"]["name"] for tool in server.requests[0]["tools"]] == ["run", "grep", "submit"]


def test_the_examples_wheel_is_served_to_a_trainer_with_the_tokens_that_were_sampled(toy, tmp_path):
    """As prime-rl does it: settings and tasks reach a server as JSON, and its client samples tokens from vLLM."""
    tags = [f"<{slash}{tag}>" for tag in ("tool_call", "tool_response", "think") for slash in ("", "/")]
    tokenizer = make_tokenizer(tags)
    tokenizer.save_pretrained(tmp_path)
    # Written without spaces, the call wouldn't come out of the chat template with the same tokens.
    replies = [
        '<tool_call>\n{"name":"house_rule","arguments":{"topic":"loops"}}\n</tool_call>',
        fenced(reference("x-2")),
    ]
    sampled = [tokenizer.encode(f"{each}<|im_end|>") for each in replies]

    def generated(tokens):
        logprobs = {"content": [{"token": f"token_id:{each}", "logprob": -0.5} for each in tokens]}
        return Raw({"choices": [{"token_ids": tokens, "logprobs": logprobs, "finish_reason": "stop"}]})

    config = vf.resolve_env_config({"taskset": {"id": "api-lookup", "suite": str(toy), "task": {"max_steps": 3}}})
    task = next(iter(vf.load_taskset(config.taskset)))

    async def run(url):
        server = EnvServer(vf.resolve_env_config(config.model_dump(mode="json")), "tcp://127.0.0.1:0")
        serving, client = asyncio.create_task(server.run()), EnvClient(server.address)
        trainer = vf.TrainClientConfig(
            base_url=url, api_key_var="NO_KEY", renderer={"name": "qwen3"}, renderer_model_name=str(tmp_path)
        )
        try:
            return await client.run(trainer, "policy", vf.SamplingConfig(), task.data.model_dump(mode="json"))
        finally:
            await client.close()
            serving.cancel()

    with model_server(in_turn(*map(generated, sampled))) as vllm:
        (trace,) = asyncio.run(run(vllm.url)).traces
    assert (trace.errors, trace.reward, trace.metrics["steps"]) == ([], 0.99, 2)
    (branch,) = trace.branches
    assert branch.token_ids == vllm.requests[1]["token_ids"] + sampled[1]
    trained = [token for token, mask in zip(branch.token_ids, branch.sampled_mask, strict=True) if mask]
    assert trained == sampled[0] + sampled[1]
    assert "Prefer a library call" in tokenizer.decode(branch.token_ids)
