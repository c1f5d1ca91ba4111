import json

import pytest
import torch

from apigym.agents.models.weights import RECORD, load_weights
from apigym.training import train
from apigym.training.replay import general_prompts


def drift(trained, base):
    """From the base model's next token, after its own answers' first tokens."""
    (model, tokenizer), (before, _) = load_weights(str(trained)), load_weights(base)
    chat = [{"role": "user", "content": next(general_prompts())}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")["input_ids"]
    tokens = before.generate(prompt, do_sample=False, max_new_tokens=30)
    now, then = (each(tokens).logits[0, prompt.shape[1] :].log_softmax(-1) for each in (model, before))
    return torch.nn.functional.kl_div(now, then, log_target=True, reduction="batchmean").item()


def test_by_default_a_model_stays_nearer_its_base_on_general_prompts(toy, small_model, tmp_path):
    settings = {"steps": 12, "batch_size": 1, "rank": 8, "learning_rate": 0.003}
    train("sft", toy, f"hf:{small_model}", tmp_path / "usual", **settings)
    train("sft", toy, f"hf:{small_model}", tmp_path / "free", replay="none", **settings)
    assert drift(tmp_path / "usual", small_model) < 0.8 * drift(tmp_path / "free", small_model)
    first = json.loads((tmp_path / "usual" / "steps.jsonl").read_text().splitlines()[0])
    assert first["replay_loss"] == pytest.approx(0, abs=1e-5)


def test_a_folder_from_before_replay_is_taken_up_by_its_own_command(toy, small_model, tmp_path):
    train("sft", toy, f"hf:{small_model}", tmp_path, steps=1, rank=2, replay="none")
    record = json.loads((tmp_path / RECORD).read_text())
    del record["settings"]["replay"], record["settings"]["tool_calls"]
    (tmp_path / RECORD).write_text(json.dumps(record))
    assert train("sft", toy, f"hf:{small_model}", tmp_path, steps=1, rank=2).settings == record["settings"]
