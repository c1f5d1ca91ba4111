"""The tokens that are trained on are those that were sampled, on the templates of real families."""

import json
import re
from pathlib import Path

import pytest
import trl

from apigym import InputError
from apigym.agents import Rollout
from apigym.agents.models.chat_templates import with_call_ids
from apigym.envs import Chat, NovelAPIEnv, episode_metrics
from tiny_model import CHAT_TEMPLATE, make_tokenizer
from toy import fenced, reference, write_toy

RUN = {"name": "run", "arguments": {"code": "print(data * 2)"}}
ANSWER = fenced(reference("times-2"))


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return write_toy(tmp_path_factory.mktemp("toy"), {}, [{"id": "broken", "reference": "toylib.double(missing)"}])


def family(name):
    template = Path(trl.__file__).with_name("chat_templates").joinpath(f"{name}.jinja").read_text()
    tokenizer = make_tokenizer(["print"], template)
    tokenizer.add_special_tokens({"bos_token": "<s>"})
    tokenizer.add_tokens(re.findall(r"<\|\w+\|>|<\w+_of_turn>", template), special_tokens=True)
    return tokenizer


def sampled(tokenizer, text, end):
    """Letter by letter, which isn't how the tokenizer would split `print`."""
    return [token for letter in text for token in tokenizer.encode(letter)] + tokenizer.encode(end)


def begun(toy, tokenizer, most=5000, tool_calls=False, task_id="times-2", **rules):
    return Rollout(Chat(NovelAPIEnv(toy, retriever="bm25", **rules), task_id, tool_calls=tool_calls), tokenizer, most)


def parts(rollout, tokenizer):
    pairs = list(zip(rollout.response_ids, rollout.response_mask, strict=True))
    return [token for token, mask in pairs if mask], tokenizer.decode([token for token, mask in pairs if not mask])


@pytest.mark.parametrize(
    ("name", "end", "call", "tool_calls"),
    [
        ("smollm2", "<|im_end|>", json.dumps(RUN), False),
        ("gemma3", "<end_of_turn>", json.dumps(RUN), False),
        ("llama3_1", "<|eot_id|>", json.dumps(RUN), False),
        ("llama3_1", "<|eot_id|>", json.dumps(RUN).replace("arguments", "parameters"), True),
        ("qwen2_5", "<|im_end|>", f"<tool_call>\n{json.dumps(RUN)}\n</tool_call>", True),
    ],
)
def test_the_tokens_are_the_sampled_ones_within_the_templates_own_text(toy, name, end, call, tool_calls):
    tokenizer = family(name)
    rollout, replies = (
        begun(toy, tokenizer, tool_calls=tool_calls),
        [sampled(tokenizer, r, end) for r in (call, ANSWER)],
    )
    assert replies[0] != tokenizer.encode(call + end)
    rollout.add(replies[0])
    options = {"tools": rollout.chat.tools or None, "tokenize": False, "add_generation_prompt": True}
    assert tokenizer.decode(rollout.tokens) == tokenizer.apply_chat_template(
        with_call_ids(rollout.chat.messages), **options
    )
    rollout.add(replies[1])
    own, masked = parts(rollout, tokenizer)
    assert own == replies[0] + replies[1] and "[1, 2, 1, 2]" in masked and "passed" not in masked
    assert [each["role"] for each in rollout.chat.messages[2:]] == ["tool" if tool_calls else "user", "assistant"]
    assert rollout.chat.finish().reward == 1


def test_a_template_that_drops_earlier_reasoning_changes_no_token(toy):
    tokenizer = family("qwen3")
    rollout = begun(toy, tokenizer)
    reply = sampled(tokenizer, f"<think>\nTry it first.\n</think>\n\n{json.dumps(RUN)}", "<|im_end|>")
    before = rollout.tokens
    rollout.add(reply)
    assert "Try it first" not in tokenizer.apply_chat_template(rollout.chat.messages, tokenize=False)
    assert rollout.tokens[: len(before) + len(reply)] == before + reply
    assert parts(rollout, tokenizer) == (reply, "\n<|im_start|>user\n[1, 2, 1, 2]<|im_end|>\n<|im_start|>assistant\n")


def test_reasoning_that_the_template_opened_is_not_an_action(toy):
    tokenizer = family("qwen3_thinking_2507")
    rollout = begun(toy, tokenizer)
    for thought, said in [(ANSWER, json.dumps(RUN)), (json.dumps(RUN), ANSWER)]:
        rollout.add(sampled(tokenizer, f"{thought}\n</think>\n\n{said}", "<|im_end|>"))
    assert [turn.tool for turn in rollout.chat.finish().turns] == ["run", "submit"]


@pytest.mark.parametrize(("end", "added"), [("<|endoftext|>", "\n"), ("", "<|im_end|>\n")])
def test_a_turn_is_closed_once_however_the_reply_ended(toy, end, added):
    tokenizer = make_tokenizer()
    rollout = begun(toy, tokenizer)
    rollout.add(sampled(tokenizer, json.dumps(RUN), end))
    assert parts(rollout, tokenizer)[1].startswith(f"{added}<|im_start|>user")


def test_running_out_of_tokens_is_named(toy):
    tokenizer = make_tokenizer()
    for text, end in [(json.dumps(RUN), "<|im_end|>"), ("```python\nresult = toylib.dou", "")]:
        rollout = begun(toy, tokenizer, most=70)
        rollout.add(sampled(tokenizer, text, end))
        assert rollout.chat.done and rollout.room > 0 and all(rollout.response_mask)
        assert episode_metrics(rollout.chat.finish())["cut_off"] == 1


def test_native_calls_need_a_template_that_has_them(toy):
    with pytest.raises(InputError, match="has no tool calls"):
        begun(toy, make_tokenizer(chat_template=CHAT_TEMPLATE), tool_calls=True)


def test_a_chat_gives_what_gymnasium_gives_and_a_fault_is_no_failure(toy):
    search = json.dumps({"name": "search", "arguments": {"query": "multiply by 2"}})
    env = NovelAPIEnv(toy, retriever="bm25", reward="shaped", step_cost=0.01)
    env.reset(seed=0, options={"task_id": "times-2"})
    expected = [env.step(action)[1] for action in (search, "What?", fenced("result = toylib.triple(data)"))][-1]
    chat = Chat(env, "times-2", 0)
    for reply in (search, "What?", fenced("result = toylib.triple(data)")):
        chat.reply(reply)
    assert chat.finish().reward == expected > 0
    metrics = {name: value for name, value in episode_metrics(chat.finish()).items() if value}
    assert metrics == {"WrongAPISelection": 1, "steps": 3, "searched": 1, "hit": 1}
    assert "search(" not in Chat(env, "times-2", knowledge="none").messages[0]["content"]
    broken = Chat(env, "broken")
    assert broken.done and broken.reply(ANSWER) == [] and broken.finish().status == "error"
