"""An interval holds its number, however it is made or rounded."""

from decimal import Decimal
from fractions import Fraction as F

import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from mdl import Bits, InputError, Interval
from mdl.interval import weighted_sum


@given(st.fractions(), st.integers(1, 1000), st.integers(1, 15))
def test_bounds_and_their_decimals_hold_the_number(rational, number, digits):
    value = Bits.log2(number) + rational
    bounds = Interval.around(value)
    low, high = map(F, bounds.decimals(digits))
    assert low <= bounds.low <= value <= bounds.high <= high
    assert bounds.high - bounds.low <= abs(bounds.low) / 2**62
    assert high - low <= abs(low) * F(20, 10**digits)


def test_a_number_near_zero_is_bounded_as_closely_as_any():
    bounds = Interval.around(Bits.log2(1 + F(1, 3**100)))
    assert 0 < bounds.high - bounds.low < bounds.low / 2**62


@pytest.mark.parametrize("third", [F(1, 3), Bits("1/3") + Bits.log2(9) - 2 * Bits.log2(3)])
def test_a_rational_is_its_own_bound(third):
    assert Interval.around(third) == Interval(low="1/3", high="1/3")


def test_a_ball_and_an_interval_keep_their_ends():
    bounds = Interval.around(arb(3, 1))
    assert (round(bounds.low, 6), round(bounds.high, 6)) == (2, 4)
    assert Interval.around(bounds) is bounds


def test_the_ends_are_included():
    assert [n in Interval(low=1, high=2) for n in range(4)] == [False, True, True, False]
    assert Bits.infinity() in Interval(low=1, high=None)
    assert Bits.infinity() not in Interval(low=1, high=2)


def test_it_is_printed_rounded_outward():
    assert repr(Interval(low="-1/3", high="1/3")) == "<Interval [-0.333334, 0.333334]>"
    assert Interval(low="2/3", high=None).decimals(2) == (Decimal("0.66"), Decimal("Infinity"))


def test_crossed_ends_and_infinity_are_refused():
    with pytest.raises(
        ValueError, match="error, the interval ends before it starts; give low ≤ high "
    ):
        Interval(low=2, high=1)
    with pytest.raises(InputError, match="infinite"):
        Interval.around(Bits.infinity())


def fields(interval):
    return interval.low, interval.high, interval.reason


def test_intervals_are_intersected_and_negated():
    wide, narrow = Interval(low=1, high=None), Interval(low=0, high=2, reason="why")
    assert fields(wide & narrow) == fields(narrow & wide.because("else")) == (1, 2, "why")
    assert (fields(wide & wide), fields(-narrow)) == (fields(wide), (-2, 0, "why"))
    with pytest.raises(InputError, match=r"^an unbounded .* negated; check that high is known$"):
        _ = -wide


def test_a_weighted_sum_is_exact_only_if_its_terms_are():
    loose, endless = Interval(low=1, high=2, reason="why"), Interval(low=1, high=None)
    assert weighted_sum([(2, Bits.log2(3)), (0, endless), (F(1, 2), 4)]) == Bits.log2(36)
    assert fields(weighted_sum([(2, 3), (3, loose)])) == (9, 12, "why")
    assert fields(weighted_sum([(1, loose), (2, endless)])) == (3, None, "why")
    assert weighted_sum([(1, loose), (1, Bits.infinity())]) == Bits.infinity()
