import math
from fractions import Fraction
from itertools import islice

import pytest
from flint import arb, ctx
from hypothesis import given
from hypothesis import strategies as st

from mdl import Bits
from mdl.bits import ball_of, integer_below, precisions
from mdl.rational import Frozen

log2 = Bits.log2
TINY = Fraction(1, 2**500)
ratios = st.builds(Fraction, st.integers(1, 60), st.integers(1, 60))
sums = st.lists(st.tuples(st.integers(-5, 5), ratios), max_size=4)


def _antilog(terms):
    return math.prod((value**weight for weight, value in terms), start=Fraction(1))


@given(sums, sums)
def test_order_and_arithmetic_match_the_products(first, second):
    a, b = Bits.sum_of_logs(first), Bits.sum_of_logs(second)
    x, y = _antilog(first), _antilog(second)
    assert (a < b, a == b, a > b) == (x < y, x == y, x > y)
    assert (a + b, a - b, 3 * a, -a) == (log2(x * y), log2(x / y), log2(x**3), log2(1 / x))
    assert hash(a) == hash(log2(x))


@given(ratios, st.builds(Fraction, st.integers(7, 30), st.integers(1, 6)))
def test_division_rounds_up(value, base):
    n = log2(value).divided_up(log2(base))
    assert base ** (n - 1) < value <= base**n


def test_ties_and_near_ties_are_settled_whether_their_powers_are_short_or_long():
    for scale in 1, Fraction(2, 7), 10**9:
        tie = scale * (log2(45) - 2 * log2(3) - log2(5))
        assert (tie == 0, tie + TINY > 0, tie - TINY < 0) == (True, True, True)
        for step in 1, -1:
            close = scale * (log2(9 * 2**200 + step) - 200 - 2 * log2(3))
            assert (close > 0, close < 0) == (step > 0, step < 0)


def test_ties_are_exact_even_with_large_or_fractional_coefficients():
    assert 10**30 * log2(15) == 10**30 * log2(3) + 10**30 * log2(5)
    assert log2(27) / 3 == log2(3) == log2(9) * Fraction(1, 2)
    assert 1 - log2(3) == log2("2/3")
    assert (log2(8), Bits("1/2"), Bits()) == (3, Fraction(1, 2), 0)


def test_gaps_far_below_the_first_precision_are_found():
    tie = log2(9) - 2 * log2(3)
    assert tie - TINY < 0 < tie + TINY
    assert log2(3 - TINY) < log2(3) < log2(3 + TINY)
    assert not tie < 0
    assert not tie > 0
    assert [bool(value) for value in (tie, tie + TINY, Bits(1))] == [False, True, True]


def test_a_rational_part_counts_when_huge_logs_cancel():
    tie = 2**200 * (log2(9) - 2 * log2(3))
    assert tie - 1 < 0 < tie + 1
    assert tie + 1 != 0


def test_rounding():
    assert [math.ceil(log2(n)) for n in (7, 8, 9)] == [3, 3, 4]
    assert [math.floor(log2(n)) for n in (7, 8, 9)] == [2, 3, 3]
    assert [log2(27 + step).divided_up(log2(3)) for step in (-TINY, 0, TINY)] == [3, 3, 4]
    assert [Bits(Fraction(k, 4)).divided_up(1) for k in range(-4, 6)] == [-1, *[0] * 4, *[1] * 4, 2]
    assert (3**200 * log2(9)).divided_up(log2(3)) == 2 * 3**200
    assert Bits(1).divided_up(TINY) == 2**500


def test_rounding_is_right_at_every_size_of_quotient():
    # Somewhere in this range the first interval is only just narrow enough.
    for k in range(85, 100):
        for n in range(2**k + 1, 2**k + 6):
            assert (n * log2(3) - TINY).divided_up(log2(3)) == n
            assert (n * log2(3) + TINY).divided_up(log2(3)) == n + 1


def test_as_fraction():
    assert (log2(36) - 2 * log2(3)).as_fraction() == 2
    assert log2(3).as_fraction() is None
    assert Bits.infinity().as_fraction() is None


def test_infinity():
    infinity = Bits.infinity()
    assert (infinity.is_finite, Bits(5).is_finite) == (False, True)
    assert infinity == infinity + 1 == log2(3) + infinity == infinity * Fraction(1, 2)
    assert infinity > 10**100
    assert log2(3) < infinity
    assert not infinity < infinity
    assert 0 * infinity == 0
    assert (str(infinity), float(infinity)) == ("infinity", math.inf)


def test_floats_are_accurate_after_cancellation():
    assert float(log2(3)) == math.log2(3)
    assert float(log2(9) - 2 * log2(3)) == 0
    for k in 40, 60, 80, 500:
        gap = log2(3 + Fraction(3, 2**k)) - log2(3)
        assert float(gap) == pytest.approx(math.log1p(2.0**-k) / math.log(2), rel=1e-15, abs=0)


def test_sympy_forms():
    import sympy

    value = Fraction(2, 3) * log2(5) + Fraction(1, 2)
    assert value.to_sympy() == sympy.S("1/2 + 2*log(5)/(3*log(2))")
    assert Bits.infinity().to_sympy() == sympy.oo


def test_text():
    assert str(Bits()) == "0"
    assert str(log2("5/3")) == "-log2(3) + log2(5)"
    assert str(Fraction(1, 2) - 2 * log2(3) + log2(7) / 3) == "1/2 - 2*log2(3) + 1/3*log2(7)"
    assert str(log2(3) - log2(3) + log2(1)) == "0"
    assert repr(log2(6)) == "<Bits 1 + log2(3)>"


def test_other_types_are_unequal_and_hashes_follow_equality():
    assert Bits(1) != "1"
    assert {Bits(3), log2(8), 3, Bits(4)} == {3, 4}
    assert hash(Bits("1/3")) == hash(Fraction(1, 3))


def test_as_a_field():
    class Cost(Frozen):
        bits: Bits

    assert Cost(bits=3).bits == log2(8)
    assert Cost(bits=log2(6)).model_dump_json() == '{"bits":"1 + log2(3)"}'


def test_intervals_narrow_as_precision_doubles():
    assert list(islice(precisions(), 3)) == [96, 192, 384]
    assert log2(3).enclosure(400).rad() < 2.0**-390
    with ctx.workprec(200):
        assert (3 * ball_of(Fraction(1, 3))).contains(arb(1))


def test_refusals(refusal):
    infinity = Bits.infinity()
    assert refusal(log2, 0) == "log2(0) is undefined; give r > 0"
    assert refusal(log2, "-1/2") == "log2(-1/2) is undefined; give r > 0"
    assert refusal(Bits(1).divided_up, 0) == "cannot divide by 0 bits; give a divisor above 0"
    assert refusal(math.ceil, infinity) == "the length is infinite; check is_finite first"
    assert refusal(lambda: -infinity) == (
        "an infinite length cannot be negated; check is_finite first"
    )
    assert refusal(Bits, 0.5).startswith("the number of bits is the float")
    assert refusal(log2, 0.5).startswith("the argument of log2 is the float")
    assert refusal(lambda: Bits(1) * 0.5).startswith("the factor is the float")
    assert refusal(lambda: Bits(1) / 0.5).startswith("the divisor is the float")


def test_a_quotient_near_the_limit_of_a_working_precision_is_rounded_exactly():
    for places in range(50, 140):
        times = (1 << places) // 3
        assert (Bits.log2(3) * times + Fraction(1, 7)).divided_up(Bits.log2(3)) == times + 1


def test_the_integer_below_an_interval_is_below_all_of_it():
    assert [integer_below(arb(middle, "1.25")) for middle in (6, -6)] == [4, -8]


def test_infinity_has_no_negative_multiple(refusal):
    message = "an infinite length cannot be negated; check is_finite first"
    assert refusal(Bits.infinity().__mul__, Fraction(-1, 2)) == message


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (Bits.log2(3), "", "log2(3)"),
        (Bits.log2(3), "<8", "log2(3) "),
        (Bits.log2(3), "f", "1.584963"),
        (Bits.log2(3), ".3", "1.58"),
        (Bits.log2(3), ".0%", "158%"),
        (-Bits.log2(3), "8.2F", "   -1.58"),
        (Bits.log2(3) * 10**20, "+,.1F", "+158,496,250,072,115,618,145.4"),
        (Bits.log2(3) * 10**20, ".0f", "158496250072115618145"),
        (Bits("1/8"), ".2f", "0.12"),
        (Bits("3/8"), ".2f", "0.38"),
        (Bits("1/8") + Fraction(1, 10**40), ".2f", "0.13"),
        (Bits.infinity(), ".2f", "inf"),
    ],
)
def test_formats(value, spec, text):
    assert format(value, spec) == text
