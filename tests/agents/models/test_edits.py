"""Stored edits that can't be used."""

import pytest
import torch
from safetensors.torch import save_file

from apigym import InputError
from apigym.agents.models.edits import EDIT_FILE, Edit, Update, apply_edit, down_projection
from apigym.agents.models.weights import load_weights
from tiny_model import write_model


def load(folder, **options):
    return load_weights(str(write_model(folder, **options)))[0]


@pytest.fixture
def stored(tmp_path):
    """A folder whose edit adds 1 to every weight of both layers' down projections."""
    model, edit = load(tmp_path / "base"), Edit()
    for layer in (0, 1):
        edit.make(model, layer, Update(torch.ones(32, 1), torch.ones(1, 128)))
    edit.save(tmp_path)
    return tmp_path


@pytest.mark.parametrize("precision", [torch.float32, torch.bfloat16])
def test_an_edit_applies_in_any_precision(stored, precision):
    model = load(stored / "base").to(precision)
    before = down_projection(model, 1).weight.detach().clone()
    apply_edit(model, stored)
    torch.testing.assert_close(down_projection(model, 1).weight.detach(), before + 1)


@pytest.mark.parametrize("options", [{"hidden": 16}, {"layers": 1}])
def test_a_model_of_another_size(stored, options):
    with pytest.raises(InputError, match=r"was made for (a model of another size|other weights)"):
        apply_edit(load(stored / "other", **options), stored)


def test_a_base_that_has_changed_is_refused_and_left_alone(stored):
    model = load(stored / "base")
    down_projection(model, 1).weight.data *= 2
    before = down_projection(model, 0).weight.clone()
    with pytest.raises(InputError, match="its base has changed"):
        apply_edit(model, stored)
    assert torch.equal(down_projection(model, 0).weight, before)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "it is damaged"),
        (lambda path: save_file({"weight": torch.ones(1)}, path), "isn't an edit"),
        (lambda path: save_file({"0.left": torch.ones(1)}, path, {"format": "1"}), "isn't an edit"),
        (lambda path: save_file({"new": torch.ones(1)}, path, {"format": "2"}), "reads format 1, not 2"),
    ],
)
def test_a_file_that_cannot_be_read(stored, damage, message):
    damage(stored / EDIT_FILE)
    with pytest.raises(InputError, match=message):
        apply_edit(load(stored / "base"), stored)
