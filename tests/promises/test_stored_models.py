"""Adapters and edits that release 0.1.0 stored must give the same model in every later one. Never write them anew.

`apigym train METHOD starter --task numpy-colour-planes` made them from a model with random weights: `sft` and `memit`
from `tiny-base`, and `grace` from `sft`. In their JSON files, the folder that held them is renamed /moved.
"""

import shutil
from pathlib import Path

import pytest
from safetensors.torch import load_file, save_file

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.weights import load_weights, read_training
from apigym.training.editing.result import read_edit_result

MODELS = Path(__file__).parent / "fixtures" / "0.1.0" / "models"
QUESTION = "Which numpy API does this? Split an array into a sequence of arrays along the given axis"
# The first six logits after the question.
LOGITS = {
    "tiny-base": [0.3584, -0.1272, -0.037, -0.6567, 0.0822, -0.6427],
    "sft": [0.462, -0.0854, -0.0245, -0.6286, -0.0616, -1.0427],
    "memit": [0.5622, -0.2726, 0.1112, -0.405, 0.2433, -0.2502],
    "grace": [-0.9622, 1.3474, -0.6413, -0.2807, -1.5486, -0.8306],
}


@pytest.mark.parametrize("name", LOGITS)
def test_each_model_gives_its_recorded_output_and_no_others(name):
    model, tokenizer = load_weights(str(MODELS / name))
    chat = [{"role": "user", "content": QUESTION}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt").to(model.device)
    found = model(**prompt).logits[0, -1, :6].tolist()
    assert [each for each, recorded in LOGITS.items() if found == pytest.approx(recorded, abs=0.002)] == [name]


def test_the_records_are_read():
    assert [read_training(MODELS / name).method for name in ("sft", "memit", "grace")] == ["sft", "memit", "grace"]
    assert [read_edit_result(MODELS / name).apis for name in ("memit", "grace")] == [["numpy.unstack"]] * 2


@pytest.mark.parametrize(
    ("name", "file"), [("sft", "sft/apigym.json"), ("grace", "sft/apigym.json"), ("memit", "memit/edit.safetensors")]
)
def test_a_later_format_is_refused(tmp_path, name, file):
    path = shutil.copytree(MODELS, tmp_path / "models") / file
    if path.suffix == ".json":
        path.write_text('{"format": 999, "all else": "has changed"}')
    else:
        save_file(load_file(MODELS / file), path, {"format": "999"})
    with pytest.raises(InputError, match=rf"{path.name}.*reads format \d+, not 999\. Upgrade apigym"):
        load_model(f"hf:{tmp_path / 'models' / name}")
