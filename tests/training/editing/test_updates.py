"""The mathematics of MEMIT and AlphaEdit."""

from functools import partial

import pytest
import torch

from apigym.agents.models.edits import down_projection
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


def update(directions, penalty, keys=KEYS, changes=CHANGES):
    return dense(solve(keys, changes, directions, torch.full((len(keys),), penalty)))


@pytest.mark.parametrize("count", [5, 90], ids=["few keys", "more keys than units"])
def test_memit_is_the_published_formula(count):
    general, keys, changes = draw(500, 40), draw(count, 40, seed=1), draw(count, 8, seed=2)
    moment = general.T @ general / 500
    published = changes.T @ keys @ torch.linalg.inv(30 * moment + keys.T @ keys)
    torch.testing.assert_close(update(whitening(moment), 30, keys, changes), published, atol=1e-4, rtol=0)


@pytest.mark.parametrize("count", [5, 90], ids=["few keys", "more keys than units"])
def test_alphaedit_is_the_published_formula(count):
    null, keys, changes = null_space(MOMENT, 0.02), draw(count, 40, seed=1), draw(count, 8, seed=2)
    published = changes.T @ keys @ null @ torch.linalg.inv(keys.T @ keys @ null + 10 * torch.eye(40))
    torch.testing.assert_close(update(null, 10, keys, changes), published, atol=1e-6, rtol=0)


@pytest.mark.parametrize("count", [5, 90], ids=["few keys", "more keys than units"])
def test_a_penalty_for_each_key_gives_weighted_least_squares(count):
    general, keys, changes = draw(500, 40), draw(count, 40, seed=1), draw(count, 8, seed=2)
    moment, penalties = general.T @ general / 500, 1 + 30 * draw(count, seed=3).abs()
    weighted = keys / penalties[:, None]
    expected = changes.T @ weighted @ torch.linalg.inv(moment + keys.T @ weighted)
    torch.testing.assert_close(dense(solve(keys, changes, whitening(moment), penalties)), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("directions", [whitening(MOMENT), null_space(MOMENT, 0.02)], ids=["memit", "alphaedit"])
def test_an_edited_key_gives_its_target_value(directions):
    weights = draw(8, 40)
    edited = weights + update(directions, 1e-6)
    torch.testing.assert_close(KEYS @ edited.T, KEYS @ weights.T + CHANGES, atol=1e-4, rtol=0)


def test_alphaedit_leaves_the_preserved_keys_outputs_and_plain_least_squares_does_not():
    null = null_space(MOMENT, 0.02)
    assert null.trace() == pytest.approx(40 - 25)
    assert (PRESERVED @ update(null, 1e-6).T).abs().max() < 0.005
    assert (PRESERVED @ update(torch.eye(40).double(), 1e-6).T).abs().max() > 1


@pytest.mark.parametrize(("scale", "size"), [(1e9, 10), (1e-9, 36)])
def test_the_null_space_is_neither_empty_nor_everything_at_any_scale(scale, size):
    assert null_space(scale * MOMENT, 0.02).trace() == pytest.approx(size)


def test_a_corpus_with_fewer_tokens_than_units_still_gives_a_solution():
    few = draw(3, 40)
    torch.testing.assert_close(KEYS @ update(whitening(few.T @ few / 3), 1).T, CHANGES, atol=1e-3, rtol=0)


@pytest.mark.parametrize("directions_of", [whitening, partial(null_space, threshold=0.02)], ids=["memit", "alphaedit"])
def test_the_layers_together_bring_the_subjects_to_their_targets_and_hold_the_rest(tiny, own_cache, directions_of):
    model, _ = tiny()
    passages = torch.randint(256, (8, 100), generator=torch.Generator().manual_seed(0)).tolist()
    exchanges = [Exchange([1, 2, 3, 4, 5], 2, 3), Exchange([1, 8, 7, 6, 5, 4], 3, 4)]

    def states():
        return torch.cat([seen[2].states for seen in trace(model, [each.inputs for each in exchanges], [2])])

    wanted, subjects, untouched = states(), [2, 4 + 3], down_projection(model, 0).weight.clone()
    wanted[subjects] += draw(2, 64).float()
    moments = second_moments(model, passages, [1, 2], print)
    edit = spread(model, exchanges, wanted[subjects], moments, directions_of, 1e-8)
    torch.testing.assert_close(states(), wanted, atol=1e-3, rtol=0)
    assert [dense(edit.changes[layer]).norm() > 0 for layer in (1, 2)] == [True, True]
    assert torch.equal(down_projection(model, 0).weight, untouched)
