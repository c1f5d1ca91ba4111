"""Loading trained folders."""

import shutil
from pathlib import Path

import peft
import pytest
import torch

from apigym import InputError
from apigym.agents.models.weights import apply_folders, lineage, load_weights


@pytest.fixture
def models(tmp_path):
    """`tiny-base`, the adapter `sft` on it, and the edit `grace` on that. They were made in another place."""
    return shutil.copytree(Path(__file__).parents[2] / "promises/fixtures/0.1.0/models", tmp_path / "models")


def test_folders_that_moved_together_find_each_other_and_a_lost_base_is_named(models):
    assert lineage(str(models / "grace")) == [str(models / name) for name in ("tiny-base", "sft", "grace")]
    shutil.rmtree(models / "tiny-base")
    with pytest.raises(InputError, match="applied to /moved/tiny-base, which is gone"):
        lineage(str(models / "grace"))


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("sft/adapter_model.safetensors", "cut"),
        ("tiny-base/config.json", '{"model_type": "llama", "hidden_size": "wide"}'),
        ("tiny-base/tokenizer.json", '{"added_tokens": []}'),
    ],
)
def test_a_damaged_file_is_bad_input(models, file, content):
    (models / file).write_text(content)
    with pytest.raises(InputError, match="Can't load the model"):
        load_weights(str(models / "sft"))


def test_an_adapter_that_cannot_be_merged_is_refused(models):
    config = peft.PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=2)
    peft.get_peft_model(load_weights(str(models / "tiny-base"))[0], config).save_pretrained(models / "prompt")
    with pytest.raises(InputError, match="isn't a LoRA"):
        load_weights(str(models / "prompt"))


def test_an_adapter_stays_apart_from_16_bit_weights_unless_something_builds_on_it(models):
    def adapter_weights(precision, **options):
        base = load_weights(str(models / "tiny-base"))[0].to(precision)
        model = apply_folders(base, [str(models / "sft")], **options)
        assert model.generate(torch.tensor([[1, 2]], device=model.device), max_new_tokens=1).shape == (1, 3)
        return {each.dtype for name, each in model.named_parameters() if "lora" in name}

    assert adapter_weights(torch.bfloat16) == {torch.float32}
    assert adapter_weights(torch.bfloat16, merged=True) == adapter_weights(torch.float32) == set()
