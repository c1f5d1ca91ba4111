import json

import pytest
import torch

from apigym.agents.models.weights import RECORD, load_weights
from apigym.training import train
from apigym.training.replay import general_prompts


def drift(trained, base):
    """On the base model's answer to a general prompt: the divergence from it, and the surprise at its tokens."""
    (model, tokenizer), (before, _) = load_weights(str(trained)), load_weights(base)
    chat = [{"role": "user", "content": next(general_prompts())}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")["input_ids"]
    tokens = before.generate(prompt, do_sample=False, max_new_tokens=30)
    now, then = (each(tokens).logits[0, prompt.shape[1] - 1 : -1].log_softmax(-1) for each in (model, before))
    divergence = torch.nn.functional.kl_div(now, then, log_target=True, reduction="batchmean")
    return divergence.item(), torch.nn.functional.nll_loss(now, tokens[0, prompt.shape[1] :]).item()


def test_replay_keeps_a_models_answers_to_general_prompts(toy, small_model, tmp_path):
    settings, found = {"steps": 12, "batch_size": 1, "rank": 8, "learning_rate": 0.003}, {}
    for replay in (None, "kl", "none"):
        train("sft", toy, f"hf:{small_model}", tmp_path / (replay or "usual"), replay=replay, **settings)
        found[replay] = drift(tmp_path / (replay or "usual"), small_model)
    assert found["kl"][0] < 0.8 * found["none"][0]
    assert found[None][1] < 0.9 * found["none"][1]
    first = json.loads((tmp_path / "kl" / "steps.jsonl").read_text().splitlines()[0])
    assert first["replay_loss"] == pytest.approx(0, abs=1e-5)


def test_a_folder_from_before_replay_is_taken_up_by_its_own_command(toy, small_model, tmp_path):
    train("sft", toy, f"hf:{small_model}", tmp_path, steps=1, rank=2, replay="none")
    record = json.loads((tmp_path / RECORD).read_text())
    del record["settings"]["replay"], record["settings"]["tool_calls"]
    (tmp_path / RECORD).write_text(json.dumps(record))
    assert train("sft", toy, f"hf:{small_model}", tmp_path, steps=1, rank=2).settings == record["settings"]
