"""The mathematics of MEMIT and AlphaEdit."""

from functools import partial

import pytest
import torch

from apigym.agents.edits import down_projection
from apigym.training.editing.layers import trace
from apigym.training.editing.moments import second_moments
from apigym.training.editing.questions import Exchange
from apigym.training.editing.updates import null_space, solve, spread, whitening


def draw(*shape, seed=0):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(seed), dtype=torch.float64)


def dense(update):
    return (update.left @ update.right).double()


KEYS, CHANGES = draw(5, 40, seed=1), draw(5, 8, seed=2)
# Like a model's keys, these lie close to a subspace.
PRESERVED = draw(500, 25, seed=3) @ draw(25, 40, seed=4) + 0.001 * draw(500, 40, seed=5)
MOMENT = PRESERVED.T @ PRESERVED / len(PRESERVED)


def test_memit_is_the_published_formula():
    general = draw(500, 40)
    moment = general.T @ general / 500
    published = CHANGES.T @ KEYS @ torch.linalg.inv(30 * moment + KEYS.T @ KEYS)
    torch.testing.assert_close(dense(solve(KEYS, CHANGES, whitening(moment), 30)), published, atol=1e-4, rtol=0)


def test_alphaedit_is_the_published_formula():
    null = null_space(MOMENT, 1e-4)
    published = CHANGES.T @ KEYS @ null @ torch.linalg.inv(KEYS.T @ KEYS @ null + 10 * torch.eye(40))
    torch.testing.assert_close(dense(solve(KEYS, CHANGES, null, 10)), published, atol=1e-6, rtol=0)


@pytest.mark.parametrize("directions", [whitening(MOMENT), null_space(MOMENT, 1e-4)], ids=["memit", "alphaedit"])
def test_an_edited_key_gives_its_target_value(directions):
    weights = draw(8, 40)
    edited = weights + dense(solve(KEYS, CHANGES, directions, 1e-6))
    torch.testing.assert_close(KEYS @ edited.T, KEYS @ weights.T + CHANGES, atol=1e-4, rtol=0)


def test_alphaedit_leaves_the_preserved_keys_outputs_and_plain_least_squares_does_not():
    null = null_space(MOMENT, 1e-4)
    assert null.trace() == pytest.approx(40 - 25)
    assert (PRESERVED @ dense(solve(KEYS, CHANGES, null, 1e-6)).T).abs().max() < 0.005
    assert (PRESERVED @ dense(solve(KEYS, CHANGES, torch.eye(40).double(), 1e-6)).T).abs().max() > 1


def test_a_corpus_with_fewer_tokens_than_units_still_gives_a_solution():
    few = draw(3, 40)
    update = dense(solve(KEYS, CHANGES, whitening(few.T @ few / 3), 1))
    torch.testing.assert_close(KEYS @ update.T, CHANGES, atol=1e-3, rtol=0)


@pytest.mark.parametrize("directions_of", [whitening, partial(null_space, threshold=0.2)], ids=["memit", "alphaedit"])
def test_the_layers_together_bring_a_model_to_the_target_states(tiny, own_cache, directions_of):
    model, _ = tiny()
    passages = torch.randint(256, (8, 100), generator=torch.Generator().manual_seed(0)).tolist()
    exchanges = [Exchange([1, 2, 3, 4, 5], 2, 3), Exchange([9, 8, 7, 6, 5, 4], 3, 4)]

    def states():
        traces = trace(model, [each.inputs for each in exchanges], [2])
        return torch.stack([seen[2].states[each.subject] for seen, each in zip(traces, exchanges, strict=True)])

    targets, untouched = states() + draw(2, 64).float(), down_projection(model, 0).weight.clone()
    edit = spread(model, exchanges, targets, second_moments(model, passages, [1, 2], print), directions_of, 1e-6)
    torch.testing.assert_close(states(), targets, atol=1e-3, rtol=0)
    assert [dense(edit.changes[layer]).norm() > 0 for layer in (1, 2)] == [True, True]
    assert torch.equal(down_projection(model, 0).weight, untouched)
