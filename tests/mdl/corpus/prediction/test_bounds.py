"""The bounds on years have the confidence that they state."""

from fractions import Fraction
from math import comb

import pytest
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import beta, poisson

from mdl import Bits, acquisition
from mdl.corpus.prediction import bounds
from mdl.corpus.prediction.bounds import least_expected, lower_bound, most_q, upper_bound


def test_the_limit_on_the_rate_is_just_enough():
    most = bounds._MOST_EXPECTED
    assert arb("0.0249") < (-arb(most.numerator) / most.denominator).exp() < arb(1) / 40


@settings(max_examples=12)
@given(st.integers(0, 60), st.integers(1, 60))
def test_so_few_c_are_unlikely_at_the_limit_on_q(c, d):
    q, n = most_q(c, d), c + d
    assert sum(comb(n, k) * q**k * (1 - q) ** (n - k) for k in range(c + 1)) <= Fraction(1, 40)
    assert q < beta.ppf(1 - 1 / 2000, c + 1, d) or 1 - q < Fraction(1, 1000)


@pytest.mark.parametrize(("c", "d"), [(0, 10**15), (10**15, 1), (10**15, 10**15)])
def test_huge_counts_have_a_limit(c, d):
    assert Fraction(c, c + d) < most_q(c, d) < 1


def test_the_bound_is_rounded_down_from_its_limits():
    bound = lower_bound(Bits(189), 314, 181, Fraction(60, 27))
    needed = acquisition.occurrences_needed(189, acquisition.saving(bound.most_q))
    assert bound.most_per_year == Fraction(369, 100) * Fraction(60, 27)
    assert bound.years <= needed / bound.most_per_year < bound.years + Fraction(1, 10)
    assert (bound.years * 10).denominator == 1


@pytest.mark.parametrize("b", [1, 2, 25, 1000, 10**6])
def test_so_many_b_are_unlikely_at_the_least_mean(b):
    assert 1 / 1000 < poisson.sf(b - 1, float(least_expected(b))) < 1 / 40


@pytest.mark.parametrize("c", [1, 2, 30, 500])
def test_the_upper_bound_is_rounded_up_from_its_limits(c):
    bound = upper_bound(Bits(140), 25, c, Fraction(2))
    assert Fraction(1, 41) < bound.least_q**c <= Fraction(1, 40)
    assert bound.least_per_year == 2 * least_expected(25)
    needed = acquisition.occurrences_needed(140, acquisition.saving(bound.least_q))
    assert bound.years * Fraction(99, 100) < needed / bound.least_per_year <= bound.years


def test_huge_counts_have_an_upper_bound():
    assert upper_bound(Bits(140), 10**15, 10**15, Fraction(1)).years > 0
