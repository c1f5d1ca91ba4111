"""The report's statistics. Tasks on one API tend to pass or fail together, so the API is the unit of every one."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

ALPHA = 0.05

Floats = NDArray[np.float64]

_SHUFFLES = 9999
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. One API alone gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Information:
    """Mutual information in bits, what it comes to by chance, and how often chance reaches it."""

    bits: float
    chance: float
    p: float


def pass_at_k(samples: int, passed: int, k: int) -> float:
    """The chance that `k` of a task's samples, drawn without replacement, include a pass."""
    return 1 - math.comb(samples - passed, k) / math.comb(samples, k)


def rate(scores: ArrayLike, apis: Sequence[str], trials: int) -> Estimate:
    """The mean of the tasks' scores, with Wilson's interval for as many independent trials as the data are worth.

    Args:
        scores: One for each task, from 0 to 1.
        apis: Each task's API.
        trials: How many outcomes the scores were made from. The data are never worth more.
    """
    totals, sizes = _by_api(scores, apis)
    mean = float(totals.sum() / sizes.sum())
    if len(sizes) < 2:
        return Estimate(mean)
    # A few passes say little of how alike an API's tasks are, and none say nothing. So the variance is measured with
    # two made-up APIs, of which one always passes and one always fails.
    count, usual = len(sizes), (sizes**2).sum() / sizes.sum()
    totals, sizes = np.append(totals, [usual, 0]), np.append(sizes, [usual, usual])
    centre = totals.sum() / sizes.sum()
    worth = min(trials, centre * (1 - centre) / _variance_of_mean(totals, sizes) * count / (count + 2))
    # Wilson's interval, with Student's t for the normal quantile. scipy's takes only whole numbers of trials.
    spread = stats.t.isf(ALPHA / 2, count - 1) ** 2 / worth
    margin = math.sqrt(spread * (mean * (1 - mean) + spread / 4))
    low, high = ((mean + spread / 2 + side) / (1 + spread) for side in (-margin, margin))
    return Estimate(mean, float(np.clip(low, 0, mean)), float(np.clip(high, mean, 1)))


def difference(changes: ArrayLike, apis: Sequence[str]) -> Estimate:
    """The mean change in the tasks' scores, with a cluster-robust t interval."""
    totals, sizes = _by_api(changes, apis)
    mean = float(totals.sum() / sizes.sum())
    if len(sizes) < 2:
        return Estimate(mean)
    # Without one made-up gain and one loss, arms that happen to agree on every task would get an interval of no width.
    totals, sizes = np.append(totals, [1, -1]), np.append(sizes, [1, 1])
    centre = totals.sum() / sizes.sum()
    margin = stats.t.isf(ALPHA / 2, len(sizes) - 1) * math.sqrt(_variance_of_mean(totals, sizes))
    return Estimate(mean, float(np.clip(centre - margin, -1, mean)), float(np.clip(centre + margin, mean, 1)))


def paired_p(changes: ArrayLike, apis: Sequence[str], samples: int = 1) -> float:
    """The exact two-sided p of a change, over every way to swap the two arms for whole APIs.

    With one sample and one task for each API this is McNemar's exact test. Changes count in steps of 1 / `samples`.
    """
    steps = np.rint(_by_api(changes, apis)[0] * samples).astype(int)
    lesser_side = min(steps[steps > 0].sum(), -steps[steps < 0].sum())
    # The chance of each total on one side, up to the total that was seen, as each API falls on a side at random.
    chances = np.append(1.0, np.zeros(lesser_side))
    for size in np.abs(steps[steps != 0]):
        chances[size:] += chances[:-size]
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1)).clip(max=1)
    return [float(p) for p in adjusted[np.argsort(order)]]


def information(before: Floats, after: Floats, apis: Sequence[str]) -> Information:
    """How much the arm tells about the outcome. Each array has a row for each task, of its share of each outcome."""
    both = (before + after).mean(axis=0) / 2
    shifts = np.column_stack([_by_api(column, apis)[0] for column in (after - before).T]) / (2 * len(apis))
    shifts = shifts[shifts.any(axis=1)]
    swaps = 2 * np.random.default_rng(0).integers(2, size=(_SHUFFLES + 1, len(shifts)), dtype=np.int8) - 1
    swaps[0] = 1
    moved = swaps @ shifts
    within = sum(stats.entropy(np.clip(both + sign * moved, 0, None), base=2, axis=1) for sign in (1, -1)) / 2
    bits = np.clip(stats.entropy(both, base=2) - within, 0, None)
    return Information(float(bits[0]), float(bits[1:].mean()), float(np.mean(bits >= bits[0] - 1e-12)))


def name_similarity(names: Sequence[str]) -> float | None:
    """The mean Jaccard similarity of each two names' words, less the words that all share. None for a single name."""
    words = [{word.lower() for word in _WORD.findall(name)} for name in dict.fromkeys(names)]
    if len(words) < 2:
        return None
    shared = set.intersection(*words)
    pairs = list(combinations([each - shared for each in words], 2))
    return sum(len(one & other) / len(one | other) if one | other else 1.0 for one, other in pairs) / len(pairs)


def rank_correlation(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """Spearman's, or None where either side never varies."""
    return float(stats.spearmanr(xs, ys).statistic) if len(set(xs)) > 1 and len(set(ys)) > 1 else None


def _by_api(values: ArrayLike, apis: Sequence[str]) -> tuple[Floats, Floats]:
    """Each API's total and its number of tasks."""
    numbers: dict[str, int] = {}
    index = [numbers.setdefault(api, len(numbers)) for api in apis]
    return np.bincount(index, np.asarray(values, float)).astype(float), np.bincount(index).astype(float)


def _variance_of_mean(totals: Floats, sizes: Floats) -> float:
    residuals = totals - sizes * totals.sum() / sizes.sum()
    return float(len(sizes) / (len(sizes) - 1) * (residuals**2).sum() / sizes.sum() ** 2)
