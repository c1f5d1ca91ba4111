"""The text metrics, against values worked out by hand."""

import math

import pytest

from apigym.grading.kinds import text_metrics
from apigym.grading.kinds.text_metrics import likeness


@pytest.mark.parametrize("reply", ['data,half,method="lower"', "result = np.percentile(data, half, method='lower')"])
def test_the_right_call_is_perfect_in_any_form(changed, reply):
    assert likeness(changed.suite.task("completion"), reply) == (1, 1, 0, 1)


def test_one_wrong_word_of_nine(changed, caplog):
    found = likeness(changed.suite.task("correction"), "data, half, mode='lower'")
    assert found.bleu == pytest.approx(math.prod([8 / 9, 6 / 8, 4 / 7, 2 / 6]) ** 0.25)
    assert found.rouge_l == pytest.approx(8 / 9)
    assert found.edit_distance == pytest.approx(4 / len("data, half, method='lower'"))
    assert 0.5 < found.codebleu < 1
    assert not caplog.records


def test_no_answer_scores_nothing_and_no_parse_at_most_half(changed):
    task = changed.suite.task("completion")
    assert likeness(task, "") == (0, 0, 1, 0)
    assert 0 < likeness(task, "data, half, method='lower' '").codebleu < 0.5
    assert likeness(task, "\ud800 " * 100_000).bleu == 0


def test_a_legacy_name_counts_against_a_correction(changed):
    task = changed.suite.task("gone")
    assert likeness(task, task.pair.legacy).rouge_l < likeness(task, "np.trapezoid(data, dx=2)").rouge_l == 1


def test_a_choice_has_no_text_to_score(changed):
    assert likeness(changed.suite.task("choice"), "A") is None


def test_without_the_extra_only_codebleu_is_missing(changed, monkeypatch):
    monkeypatch.setattr(text_metrics, "has_codebleu", lambda: False)
    found = likeness(changed.suite.task("completion"), "data, 51")
    assert found.codebleu is None
    assert found.bleu > 0
