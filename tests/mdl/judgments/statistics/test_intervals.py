"""Intervals hold what they estimate, and Spearman's p is that of all permutations."""

import math

import numpy as np
import pytest
from scipy import stats

from benchmarks.interval_coverage import Design, coverage
from mdl.judgments import Rating, Ratings, analyse
from mdl.judgments.statistics import correlations


def correlated(x, table):
    """`table` has a row of ratings for each participant."""
    responses = [
        Rating(participant=str(person), construction=str(item), value=int(value))
        for (person, item), value in np.ndenumerate(np.atleast_2d(table))
    ]
    predictions = {"x": {str(item): float(value) for item, value in enumerate(x)}}
    return analyse(Ratings(responses=responses), predictions, seed=1).correlations[0]


@pytest.mark.parametrize(
    "design",
    [Design(5, 6, 0.5, 0.9), Design(5, 6, 4, 0.3), Design(30, 6, 0.5, 0.3), Design(30, 6, 4, 0.9)],
    ids=str,
)
def test_every_interval_covers_its_estimand(design):
    # An interval of 95% falls below this in 100 runs about once in 7,000 times.
    assert {name: x for name, x in coverage(design, 100, seed=1).items() if x < 0.86} == {}


def test_an_interval_that_is_too_narrow_is_found(monkeypatch):
    interval = correlations.participant_interval
    monkeypatch.setattr(
        correlations, "participant_interval", lambda x, y, e, *rest: interval(x, y, e / 3, *rest)
    )
    assert coverage(Design(15, 6, 2, 0.7), 40, seed=1)["bootstrap"] < 0.7


def test_many_noisy_items_give_a_narrow_interval_about_their_own_r():
    source = np.random.default_rng(1)
    x = source.standard_normal(150)
    found = correlated(x, (3 + 0.3 * x + source.normal(0, 1.5, (20, 150))).round().clip(1, 5))
    for estimate in found, found.spearman:
        low, high = estimate.bootstrap
        assert estimate.r - 0.2 < low < estimate.r - 0.05
        assert estimate.r + 0.05 < high < estimate.r + 0.2


@pytest.mark.parametrize("sign", [1, -1])
def test_four_constructions_in_perfect_order(sign):
    found = correlated(sign * np.arange(4), [[1, 2, 4, 5], [1, 3, 4, 5], [1, 2, 4, 5]]).spearman
    assert (found.r, found.p) == (pytest.approx(sign), 1 / 12)
    assert found.interval[0] < 0 < found.interval[1]
    assert found.bootstrap[1] - found.bootstrap[0] > 0.1


def test_no_interval_is_without_width():
    on_a_line = correlated(range(4), [[1, 2, 3, 5], [1, 2, 3, 3]])
    assert on_a_line.interval is None
    assert on_a_line.bootstrap[0] < on_a_line.bootstrap[1]
    assert correlated(range(4), [[1, 3, 2, 4], [2, 4, 3, 5]]).bootstrap is None
    unanimous = correlated(range(4), [[1, 3, 2, 5]] * 3)
    assert (unanimous.bootstrap, unanimous.spearman.bootstrap) == (None, None)


@pytest.mark.parametrize("seed", range(20))
def test_spearmans_p_is_scipys_permutation_test_with_ties(seed):
    source = np.random.default_rng(seed)
    x, y = (np.r_[0, 1, source.integers(0, 2 + seed, 1 + seed % 5)] for _ in "xy")
    source.shuffle(y)

    def strength(ranks, axis):
        return abs((ranks - ranks.mean()) @ stats.rankdata(y))

    reference = stats.permutation_test(
        [stats.rankdata(x)], strength, permutation_type="pairings", alternative="greater"
    )
    assert correlated(x, y).spearman.p == pytest.approx(reference.pvalue)


@pytest.mark.parametrize("n", [3, 7, 12, 13, 30])
def test_a_perfect_order_has_the_chance_of_two_permutations(n):
    p = correlated(range(n), np.arange(n) ** 2).spearman.p
    assert p == pytest.approx(2 / math.factorial(n), rel=1e-9, abs=0)


def test_heavy_ties_are_counted_however_many_the_points():
    x = [1] + [0] * 199
    assert correlated(x, x).spearman.p == pytest.approx(1 / 200)


def test_spearmans_p_over_many_points_is_scipys():
    x, y = np.random.default_rng(1).integers(0, 100, (2, 30))
    assert correlated(x, y).spearman.p == pytest.approx(stats.spearmanr(x, y).pvalue)
