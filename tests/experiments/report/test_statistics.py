from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from apigym.experiments.report.statistics import (
    Estimate,
    difference,
    holm,
    information,
    name_similarity,
    paired_p,
    pass_at_k,
    rate,
)


def apart(count):
    return [f"api{number}" for number in range(count)]


@pytest.mark.parametrize(("passed", "k"), list(product(range(7), (1, 2, 6))))
def test_pass_at_k_is_the_share_of_draws_that_hold_a_pass(passed, k):
    draws = [any(draw) for draw in combinations([True] * passed + [False] * (6 - passed), k)]
    assert pass_at_k(6, passed, k) == pytest.approx(np.mean(draws))


def test_many_independent_tasks_get_wilsons_interval():
    found = rate([1] * 300 + [0] * 700, apart(1000), 1000)
    expected = stats.binomtest(300, 1000).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((0.3, *expected), abs=1e-4)


@pytest.mark.parametrize("passed", [0, 7, 20])
def test_copies_of_a_task_do_not_narrow_the_interval(passed):
    scores = [1] * passed + [0] * (20 - passed)
    once, five_times = rate(scores, apart(20), 20), rate(scores * 5, apart(20) * 5, 100)
    assert (five_times.low, five_times.high) == pytest.approx((once.low, once.high))
    assert once.high - once.low > 0.15


def test_apis_that_happen_to_score_alike_are_worth_no_more_than_their_episodes():
    found = rate([0, 1] * 50, [api for api in apart(50) for _ in range(2)], 100)
    assert found.high - found.low == pytest.approx(0.197, abs=0.001)


@pytest.mark.parametrize("score", [0, 0.3, 1])
def test_the_interval_is_wilsons_for_a_fractional_number_of_trials(score):
    worth = 2 * (stats.norm.isf(0.025) / stats.t.isf(0.025, 39)) ** 2
    found = rate([score] * 40, apart(40), 2)
    assert (found.low, found.high) == pytest.approx(proportion_confint(score * worth, worth, method="wilson"))


def test_one_api_gives_no_interval():
    assert rate([1, 0], ["a", "a"], 2) == difference([1, 0], ["a", "a"]) == Estimate(0.5)


def test_a_change_has_the_interval_of_a_cluster_robust_regression():
    generator = np.random.default_rng(1)
    apis, changes = generator.integers(15, size=60), generator.choice([-1.0, 0, 1, 1], 60)
    model = OLS(np.append(changes, [1, -1]), np.ones(62))
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": np.append(apis, [98, 99])}, use_t=True)
    found = difference(changes, [*map(str, apis)])
    assert (found.value, found.low, found.high) == pytest.approx((changes.mean(), *fit.conf_int()[0]))


def test_arms_that_always_agree_may_still_differ():
    found = difference([0] * 10, apart(10))
    assert found.low < -0.2 and found.high > 0.2


@pytest.mark.parametrize(("gained", "lost"), [(0, 1), (6, 0), (9, 3), (4, 4), (20, 150)])
def test_with_a_task_for_each_api_the_test_is_mcnemars(gained, lost):
    changes = [1] * gained + [-1] * lost + [0] * 5
    assert paired_p(changes, apart(len(changes))) == pytest.approx(
        stats.binomtest(gained, gained + lost).pvalue, 1e-9, 0
    )


def test_the_test_swaps_whole_apis():
    assert paired_p([1] * 30, ["a", "b", "c"] * 10) == 2 / 2**3
    assert paired_p([0, 0], ["a", "b"]) == 1
    changes = np.array([1, 2, -1, 3, 3, 2, -2, 1]) / 3
    exact = stats.permutation_test([changes], np.sum, permutation_type="samples", n_resamples=np.inf)
    assert paired_p(changes, apart(8), samples=3) == pytest.approx(exact.pvalue)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm([]) == []
    with_ties = np.random.default_rng(0).choice([0.001, 0.004, 0.02, 0.3, 1], 20).tolist()
    assert holm(with_ties) == pytest.approx(multipletests(with_ties, method="holm")[1])


def test_information_runs_from_nothing_to_one_bit():
    first, second = np.eye(3)[[0] * 20], np.eye(3)[[1] * 20]
    decided, unmoved = information(first, second, apart(20)), information(first, first, apart(20))
    assert (decided.bits, unmoved.bits, unmoved.p) == pytest.approx((1, 0, 1))
    assert decided.p < 0.001 and 0 < decided.chance < 0.1
    half = information(first, np.eye(3)[[0, 1] * 10], apart(20))
    assert half.bits == pytest.approx(stats.entropy([3, 1], base=2) - 0.5)
    assert information(first, second, ["a", "b"] * 10).p == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["np.sum", "np.sort", "np.split"], 0),
        (["np.unique_all", "np.unique_counts", "np.sort"], 1 / 9),
        (["kit.HTTPServer", "kit.http_server", "kit.other"], 1 / 3),
        (["a.b", "b.a"], 1),
        (["np.sum", "np.sum"], None),
        ([], None),
    ],
)
def test_name_similarity(names, expected):
    assert name_similarity(names) == pytest.approx(expected)
