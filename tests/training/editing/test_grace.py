"""The codebook's rules."""

import pytest
import torch

from apigym.training.editing.grace import Entries


def at(x):
    return torch.tensor([x, 0.0])


def entries_of(*labelled):
    entries = Entries(1.0, at(0), torch.zeros(3))
    for x, label in labelled:
        entries.learn(at(x), torch.full((3,), float(label)), label)
    return entries


def test_a_far_key_gets_an_entry_of_its_own():
    assert entries_of((0, 7), (2.5, 8)).book.radii.tolist() == [1, 1]


def test_a_near_key_with_the_same_label_widens_the_entry():
    entries = entries_of((0, 7), (1.5, 7))
    assert entries.book.radii.tolist() == [pytest.approx(1.6)]
    assert [entries.label_at(at(x)) for x in (1.5, 1.7)] == [7, None]


def test_a_conflict_splits_the_distance():
    entries = entries_of((0, 7), (0.5, 8))
    assert entries.book.radii.tolist() == [0.25, 0.25]
    assert [entries.label_at(at(x)) for x in (-0.3, 0, 0.2, 0.3, 0.5, 0.8)] == [None, 7, 7, 8, 8, None]


def test_one_key_keeps_its_first_label():
    entries = entries_of((0, 7))
    assert not entries.learn(at(0), torch.zeros(3), 8)
    assert (entries.label_at(at(0)), entries.book.radii.tolist()) == (7, [1])


def test_a_key_that_is_covered_already_changes_nothing_so_that_placing_entries_ends():
    entries = entries_of((0, 7))
    assert not entries.learn(at(0.5), torch.zeros(3), 7)
    assert entries.book.radii.tolist() == [1]


def test_a_key_gives_its_value_and_inputs_outside_every_radius_are_exactly_unchanged():
    projection = torch.nn.Linear(2, 3)
    inputs = torch.stack([at(x) for x in (0, 0.99, 5, 1.01, -40, 3.9)]).reshape(2, 3, 2)
    before = projection(inputs)
    entries_of((0, 7), (5, 8)).book.attach(projection)
    after = projection(inputs)
    assert after[0].tolist() == [[7] * 3, [7] * 3, [8] * 3]
    assert torch.equal(after[1], before[1])


def test_an_empty_codebook_changes_nothing():
    projection = torch.nn.Linear(2, 3)
    before = projection(at(0))
    entries_of().book.attach(projection)
    assert torch.equal(projection(at(0)), before)
