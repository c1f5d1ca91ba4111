"""Real optimiser steps by each method, on a tiny model."""

import json
import re
from contextlib import contextmanager

import pytest
import torch
from safetensors.torch import load_file

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.weights import load_weights, read_training
from apigym.experiments import load_run
from apigym.training import train
from tiny_model import write_model
from toy import TRAIN, exported, fenced, reference

QUICK = {"rank": 4, "learning_rate": 0.01}
ANSWER = reference("times-2")


def likelihood(weights, prompt, reply):
    """The log-probability of a reply, worked out without TRL."""
    model, tokenizer = weights
    start, whole = (
        tokenizer.apply_chat_template(chat, add_generation_prompt=chat is prompt, return_dict=True)["input_ids"]
        for chat in (prompt, prompt + reply)
    )
    with torch.no_grad():
        scores = model(torch.tensor([whole])).logits[0, :-1].log_softmax(-1)
    return scores[range(len(whole) - 1), whole[1:]][len(start) - 1 :].sum().item()


def steps(folder):
    return [json.loads(line) for line in (folder / "steps.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("method", "format"), [("sft", "chat"), ("raft", "raft")])
def test_tuning_makes_the_references_likelier(method, format, toy, small_model, tmp_path):
    record = train(method, toy, f"hf:{small_model}", tmp_path / "out", steps=3, **QUICK)
    before, after = load_weights(small_model), load_weights(str(tmp_path / "out"))
    for row in exported(toy, tmp_path, format):
        prompt, reply = row["messages"][:1], row["messages"][1:]
        assert likelihood(after, prompt, reply) > likelihood(before, prompt, reply) + 5
    assert (record.format, record.method, record.base, record.tasks) == (1, method, small_model, TRAIN)
    assert record == read_training(tmp_path / "out") and not (tmp_path / "out" / "checkpoints").exists()


def test_the_record_names_only_the_tasks_that_the_steps_reached(toy, small_model, tmp_path):
    record = train("sft", toy, f"hf:{small_model}", tmp_path, epochs=0.5, batch_size=1, rank=2)
    assert len(record.tasks) == record.results["steps"] == 2


def test_only_the_reply_is_learnt(toy, small_model, tmp_path):
    select = {"limit": 1}
    train("sft", toy, f"hf:{small_model}", tmp_path / "out", select=select, steps=1, **QUICK)
    (row,), weights = exported(toy, tmp_path, "chat", select=select), load_weights(small_model)
    tokens = len(row["messages"][1]["content"]) + len(["<|im_end|>", "\n"])
    expected = -likelihood(weights, row["messages"][:1], row["messages"][1:]) / tokens
    assert steps(tmp_path / "out")[0]["loss"] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("method", ["dpo", *(pytest.param(name, marks=pytest.mark.slow) for name in ("orpo", "simpo"))])
def test_preference_training_favours_a_pass_over_the_models_own_failures(method, toy, small_model, tmp_path):
    out = tmp_path / "out"
    train(method, toy, f"hf:{small_model}", out, select={"limit": 2}, steps=2, max_tokens=4, knowledge="none", **QUICK)
    assert [episode.status for episode in load_run(out / "episodes").episodes] == ["fail"] * 4
    pairs = exported(toy, tmp_path, "preference", episodes=out / "episodes")

    def lead(weights):
        scores = [
            [likelihood(weights, pair["prompt"], pair[side]) for side in ("chosen", "rejected")] for pair in pairs
        ]
        return sum(chosen - rejected for chosen, rejected in scores)

    assert lead(load_weights(str(out))) > lead(load_weights(small_model)) + 5
    assert steps(out)[1]["margin"] > steps(out)[0]["margin"]


@pytest.fixture(scope="module")
def guesser(tmp_path_factory):
    """A model for which the right answer is a few of its tokens, so that it sometimes draws one by chance."""
    words = [ANSWER + " " * n for n in range(60)]
    return str(write_model(tmp_path_factory.mktemp("guesser"), words=words))


def test_grpo_makes_passing_likelier(toy, guesser, tmp_path):
    options = {"select": {"limit": 1}, "knowledge": "none"}
    train("grpo", toy, f"hf:{guesser}", tmp_path / "out", steps=6, samples=16, max_tokens=1, **options, **QUICK)
    (row,) = exported(toy, tmp_path, "prompt", **options)

    def chance_of_passing(name):
        model, tokenizer = load_weights(name)
        prompt = tokenizer.apply_chat_template(row["prompt"], add_generation_prompt=True, return_tensors="pt")
        return model(prompt["input_ids"]).logits[0, -1].softmax(-1)[-60:].sum().item()

    assert chance_of_passing(str(tmp_path / "out")) > chance_of_passing(guesser) + 0.1
    assert all(0 < step["grading_seconds"] < step["seconds"] for step in steps(tmp_path / "out"))


def stopping_after(count):
    @contextmanager
    def progress(title, total):
        seen = []

        def advance(note):
            seen.append(note)
            if title == "Steps" and len(seen) == count:
                raise KeyboardInterrupt

        yield advance

    return progress


@pytest.mark.slow
@pytest.mark.parametrize("method", ["sft", "dpo", "grpo"])
def test_a_stopped_training_resumes_to_the_same_weights(method, toy, guesser, tmp_path, caplog):
    start, whole, broken = (tmp_path / name for name in ("start", "whole", "broken"))
    train("sft", toy, f"hf:{guesser}", start, steps=1, rank=4)
    settings = {"steps": 3, "batch_size": 1, "knowledge": "none", **QUICK} | (
        {} if method == "sft" else {"max_tokens": 1}
    )
    if method == "dpo":
        train(method, toy, f"hf:{start}", tmp_path / "drawn", **settings)
        settings = {"steps": 3, "batch_size": 1, "episodes": tmp_path / "drawn" / "episodes", **QUICK}
    train(method, toy, f"hf:{start}", whole, **settings)
    with pytest.raises(KeyboardInterrupt):
        train(method, toy, f"hf:{start}", broken, progress=stopping_after(2), **settings)
    with pytest.raises(InputError, match="isn't finished"):
        load_weights(str(broken))
    with pytest.raises(InputError, match=r"other settings \(seed: 0, and now 1\)"):
        train(method, toy, f"hf:{start}", broken, seed=1, **settings)
    (broken / "checkpoints" / "checkpoint-2").mkdir()
    with caplog.at_level("INFO", "apigym"):
        record = train(method, toy, f"hf:{start}", broken, **settings)

    assert "Resuming after step 1" in caplog.text
    assert [step["step"] for step in steps(broken)] == [1, 2, 3]
    first, resumed, expected = (load_file(each / "adapter_model.safetensors") for each in (start, broken, whole))
    torch.testing.assert_close(resumed, expected)
    assert any(not torch.equal(first[name], resumed[name]) for name in first)
    assert (record.model, record.base, record.earlier_tasks) == (str(start), guesser, TRAIN)


def test_a_model_with_no_chat_template_learns_the_text_that_it_is_prompted_with(toy, tmp_path):
    plain = write_model(tmp_path / "plain", "qwen2", words=[fenced(ANSWER)], chat_template=None)
    train("sft", toy, f"hf:{plain}", tmp_path / "out", select={"limit": 1}, steps=15, **QUICK)
    (row,) = exported(toy, tmp_path, "chat", select={"limit": 1})
    assert load_model(f"hf:{tmp_path / 'out'}", max_tokens=5).invoke(row["messages"][0]["content"]).text == fenced(
        ANSWER
    )


def test_a_finished_training_is_kept(toy, tmp_path):
    base, out = write_model(tmp_path / "base"), tmp_path / "out"
    first = train("sft", toy, f"hf:{base}", out, steps=1, rank=4)
    assert train("sft", toy, f"hf:{base}", out, steps=1, rank=4) == first
    with pytest.raises(InputError, match=re.escape(f"pass --model hf:{out}")):
        train("sft", toy, f"hf:{base}", out, steps=2, rank=4)
    with pytest.raises(InputError, match="whose rank is 4"):
        train("sft", toy, f"hf:{out}", tmp_path / "more", rank=8)
    write_model(base, hidden=16)
    with pytest.raises(InputError, match="starting weights"):
        train("sft", toy, f"hf:{base}", out, steps=1, rank=4)
