"""Demonstrations, and GRPO over several turns, for a model whose template has no tool calls."""

import json
import re

import pytest
import torch
from trl.chat_template_utils import qwen3_chat_template

from apigym import InputError
from apigym.agents.models.weights import load_weights
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.building import invent_suite
from apigym.training import demonstrations, export, groups, train
from apigym.training.trainers import tokenised
from tiny_model import make_tokenizer
from toy import TRAIN, exported, fenced, reference, write_toy

AGENTIC = {"delivery": "agentic", "retriever": "bm25"}
RUN = json.dumps({"name": "run", "arguments": {"code": "print(data * 2)"}})
SEARCH = json.dumps({"name": "search", "arguments": {"query": "multiply"}})


def actions(row):
    replies = [each for each in row["messages"] if each["role"] == "assistant"]
    return [(json.loads(each["content"]), each.get("weight", 1)) for each in replies[:-1]]


def steps(folder):
    return [json.loads(line) for line in (folder / "steps.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """Its descriptions share a word with the documentation, but for a riddle's."""
    folder = write_toy(tmp_path_factory.mktemp("toy"), more=[{"id": "riddle", "description": "Zzz."}])
    tasks = folder / "tasks" / "tasks.jsonl"
    tasks.write_text(tasks.read_text().replace('"Store ', '"You must multiply some values. Store '))
    return folder


@pytest.fixture
def every_detour(monkeypatch):
    monkeypatch.setattr(demonstrations, "_DETOURS", dict.fromkeys(demonstrations._DETOURS, 1))


def test_demonstrations_look_up_an_invented_name_and_recover_from_mistakes(toy, tmp_path, every_detour):
    invent_suite(toy, tmp_path / "invented", seed=1, changes=["rename"])
    rows = exported(tmp_path / "invented", tmp_path, "chat", **AGENTIC)
    assert len(rows) == len(TRAIN)
    for row in rows:
        made, texts = actions(row), [each["content"] for each in row["messages"]]
        assert [(call["name"], weight) for call, weight in made[-4:]] == [
            ("read", 0),
            ("read", 1),
            ("run", 0),
            ("run", 1),
        ]
        assert (made[0][0]["name"], made[0][1]) == ("search", 0)
        name = re.search(r"toylib\.(\w+)", texts[-1])[1]
        assert name not in texts[0] and name in made[-3][0]["arguments"]["api"]
        assert "AttributeError" in texts[-4] and texts[-2].startswith("[")
        for number, (call, _) in enumerate(made):
            seen = set(re.findall(r"\w+", " ".join(texts[: 2 * number + 1 : 2])))
            assert call["name"] == "run" or set(re.findall(r"\w+", str([*call["arguments"].values()]))) <= seen
        assert not re.search("quintuple|sextuple|by [56]", " ".join(texts))


def test_detours_give_way_to_the_budget_and_a_task_that_search_cannot_solve_is_left_out(toy, tmp_path, every_detour):
    rows = exported(toy, tmp_path, "chat", select={"task": ["times-2", "riddle"]}, max_steps=3, **AGENTIC)
    assert [[(call["name"], weight) for call, weight in actions(row)] for row in rows] == [[("search", 1), ("read", 1)]]
    with pytest.raises(InputError, match="No search for a task's own words"):
        export(toy, tmp_path / "none.jsonl", select={"task": "riddle"}, **AGENTIC)


def learnt(rows, tokenizer):
    return [tokenizer.decode([label for label in row["labels"] if label != -100]) for row in rows]


def test_only_replies_that_are_no_mistakes_have_labels():
    turns = [("user", "Q"), ("assistant", "bad"), ("user", "O1"), ("assistant", "<think>\nhm\n</think>\n\ngood")]
    messages = [{"role": role, "content": text} for role, text in [*turns, ("user", "O2"), ("assistant", "end")]]
    messages[1]["weight"] = 0
    row, plain = {"task_id": "a", "messages": messages}, make_tokenizer()
    assert learnt(tokenised(row, plain), plain) == ["<think>\nhm\n</think>\n\ngood<|im_end|>\nend<|im_end|>\n"]
    rewriting = make_tokenizer(chat_template=qwen3_chat_template)
    first, second = tokenised(row, rewriting)
    assert "hm" in learnt([first], rewriting)[0] and "hm" not in rewriting.decode(second["input_ids"])


def test_sft_learns_demonstrations_as_text_or_as_native_calls(toy, small_model, tmp_path):
    settings = {"steps": 1, "batch_size": 1, "rank": 2, "replay": "none", **AGENTIC}
    assert train("sft", toy, f"hf:{small_model}", tmp_path / "text", **settings).results["examples"] == 1
    with pytest.raises(InputError, match="has no tool calls"):
        train("sft", toy, f"hf:{small_model}", tmp_path / "native", tool_calls=True, **settings)
    row, tokenizer = exported(toy, tmp_path, "chat", tool_calls=True, **AGENTIC)[0], make_tokenizer()
    tokenizer.chat_template = qwen3_chat_template
    text = "".join(learnt(tokenised(row, tokenizer), tokenizer))
    assert '<tool_call>\n{"name": "search"' in text and "tool_response" not in text


def test_grpo_learns_from_its_replies_alone_and_logs_its_episodes(toy, small_model, tmp_path, monkeypatch):
    """Only the draw is scripted, as a random model would never write a tool call."""
    right, wrong = fenced(reference("times-2")), fenced("result = data")
    turns, prompts, labelled = iter([[SEARCH, RUN], [right, wrong]]), [], []

    def generate(model, tokenizer, batch, *_, **__):
        prompts.append(batch)
        return [tokenizer.encode(reply + tokenizer.eos_token) for reply in next(turns)]

    def play(self, *arguments, real=groups.Groups.play):
        labelled.append(found := real(self, *arguments))
        return found

    def lead(name):
        model, tokenizer = load_weights(name)
        tokens = [torch.tensor([p + tokenizer.encode(r)]) for p, r in zip(prompts[1], (right, wrong), strict=True)]
        labels = [
            t.masked_fill(torch.arange(t.shape[1]) < len(p), -100) for t, p in zip(tokens, prompts[1], strict=True)
        ]
        losses = [model(each, labels=label).loss.item() for each, label in zip(tokens, labels, strict=True)]
        return losses[1] - losses[0]

    monkeypatch.setattr(groups, "generate", generate)
    monkeypatch.setattr(groups.Groups, "play", play)
    settings = {"steps": 1, "samples": 2, "batch_size": 1, "rank": 2, "learning_rate": 0.01, "curriculum": True}
    train("grpo", toy, f"hf:{small_model}", tmp_path, select={"limit": 1}, step_cost=0.1, **settings, **AGENTIC)

    assert lead(str(tmp_path)) > lead(small_model)
    tokenizer, (found,) = load_weights(small_model)[1], labelled
    own = [token for token, mask in zip(found["completion_ids"][0], found["env_mask"][0], strict=True) if mask]
    assert tokenizer.decode(own) == f"{SEARCH}<|im_end|>{right}<|im_end|>"
    (step,) = steps(tmp_path)
    assert [step[name] for name in ("pass_rate", "hit_rate", "episode_steps", "stale")] == [0.5, 1, 2, 0]
    assert (step["reward"], step["labels"]["WrongAPISelection"]) == (pytest.approx(0.45), 0.5)
    assert step["groups"] == [{"task_id": "times-2", "passes": 1, "failures": 1}]


def test_a_model_that_never_acts_trains_without_learning(toy, small_model, tmp_path, caplog):
    settings = {"steps": 1, "samples": 4, "batch_size": 2, "max_tokens": 2, "rank": 2, "replay": "none", **AGENTIC}
    assert train("grpo", toy, f"hf:{small_model}", tmp_path, **settings).results["steps"] == 1
    assert "nothing was learnt. Most were cut off" in caplog.text
    assert [group["failures"] for group in steps(tmp_path)[0]["groups"]] == [4, 4]


def test_a_run_warns_of_the_real_tasks_behind_those_that_were_trained_on(toy, small_model, tmp_path, caplog):
    invent_suite(toy, tmp_path / "invented", seed=1, changes=["rename"], select={"task": "times-2"})
    train("sft", tmp_path / "invented", f"hf:{small_model}", tmp_path / "model", steps=1, rank=2, replay="none")
    arm = {"model": f"hf:{tmp_path / 'model'}", "knowledge": "none", "max_tokens": 1}
    run_experiment(Experiment(suite=str(toy), select={"task": ["times-2", "times-5"]}, arms=[arm]), tmp_path / "run")
    assert "was trained on 1 of these 2 tasks, such as times-2" in caplog.text
