"""A comparison is right, or it raises. It never says no for want of an answer."""

import operator
from decimal import Decimal
from fractions import Fraction as F
from itertools import product

import flint
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import mdl
from mdl import Bits, InputError, Interval, Undecided
from spec import reference

ORDERS = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt
ENDS = [0, 2, 4, None]
INTERVALS = [(a, b) for a, b in product(ENDS[:-1], ENDS) if b is None or a <= b]
OURS = {"bits": Bits, "length": reference.Length.of, "interval": Interval.around}


def members(low, high):
    return [n for n in (*range(7), np.inf) if low <= n and (high is None or n <= high)]


def answer(relation, left, right):
    try:
        return {relation(left, right)}
    except Undecided:
        return {True, False}


@pytest.mark.parametrize("relation", ORDERS)
def test_intervals_answer_just_when_all_their_members_agree(relation):
    for one, other in product(INTERVALS, repeat=2):
        left, right = (Interval(low=low, high=high) for low, high in (one, other))
        expected = {relation(a, b) for a in members(*one) for b in members(*other)}
        assert answer(relation, left, right) == expected


@pytest.mark.parametrize("relation", ORDERS)
@pytest.mark.parametrize("kind", [int, F, Bits, reference.Length.of])
def test_an_interval_and_a_number_in_either_order(relation, kind):
    for (low, high), n in product(INTERVALS, range(6)):
        bounds, inside = Interval(low=low, high=high), members(low, high)
        assert answer(relation, bounds, kind(n)) == {relation(a, n) for a in inside}
        assert answer(relation, kind(n), bounds) == {relation(n, a) for a in inside}


def test_an_interval_with_no_upper_end_may_be_infinite():
    endless = Interval(low=0, high=None)
    assert endless <= Bits.infinity() != Interval(low=0, high=9)
    with pytest.raises(Undecided) as caught:
        _ = endless == Bits.infinity()
    assert str(caught.value) == (
        "a number in [0, Infinity] cannot be compared with infinity: the bounds leave it open; "
        "compare low and high yourself, or ask cpi.diff whether two models are the same"
    )


def test_truth_membership_and_hashing_decide_nothing_more():
    wide, narrow = Interval(low=0, high=3), Interval(low=1, high=2)
    assert (bool(narrow), bool(Interval.around(0))) == (True, False)
    assert narrow in wide
    assert narrow not in Interval(low=5, high=6)
    for question in lambda: bool(wide), lambda: wide in narrow, lambda: 1 in [wide]:
        with pytest.raises(Undecided):
            question()
    for use, message in (hash, "unhashable"), (list, "read its low and high"), (len, "no len"):
        with pytest.raises(TypeError, match=message):
            use(wide)


@given(*[st.fractions(0, 1, max_denominator=30)] * 2, st.integers(1, 4))
def test_shipped_and_reference_lengths_compare_as_their_values_do(p, q, per):
    ours, theirs = mdl.ideal_length(p) / per, reference.ideal_length(q) / per
    assert ours == reference.ideal_length(p) / per == ours
    assert (bool(ours), bool(theirs)) == (p != 1, q != 1)
    for relation in ORDERS:
        assert (relation(ours, theirs), relation(theirs, ours)) == (relation(q, p), relation(p, q))


@pytest.mark.parametrize("ours", OURS)
@pytest.mark.parametrize(
    "kind",
    [
        *(float, complex, Decimal, np.int64, np.float64, np.float32),
        *(flint.fmpz, flint.fmpq, flint.arb, sympy.Integer, sympy.Float),
        lambda n: sympy.log(3**n) / sympy.log(3),
    ],
)
def test_other_kinds_of_number_are_compared_rightly_or_refused(ours, kind):
    # The last is so near 2 that a float cannot tell them apart.
    near = Bits.log2(4 + F(1, 10**30)), reference.ideal_length(1 / (4 + F(1, 10**30)))
    values = [(OURS[ours](n), n) for n in (1, 2)] + [(value, F(5, 2)) for value in near]
    for relation, (value, n) in product(ORDERS, values):
        for pair, plain in ((value, kind(2)), (n, 2)), ((kind(2), value), (2, n)):
            try:
                found = relation(*pair)
            except (TypeError, ValueError):
                continue
            assert found == relation(*plain), (relation, pair)


@pytest.mark.parametrize("kind", [np.int64, flint.fmpz, flint.fmpq, sympy.Integer])
def test_bits_read_every_exact_kind(kind):
    assert [relation(Bits(2), kind(2)) for relation in ORDERS] == [r(2, 2) for r in ORDERS]


def test_a_tie_with_a_rational_in_text_is_ordered_as_a_tie():
    assert ("1" <= Bits(1) <= "1", Bits(1) > "1") == (True, False)


def test_a_float_is_refused_with_the_remedy():
    with pytest.raises(InputError, match=r"is the float 1\.0, .*; give an integer, a Fraction"):
        _ = Bits(1) == 1.0
    with pytest.raises(ValueError, match="call to_sympy"):
        sympy.sympify(Bits.log2(3))


@pytest.mark.parametrize("ours", OURS)
@pytest.mark.parametrize("other", [None, "one", (1,)])
def test_what_is_no_number_is_unequal_and_has_no_order(ours, other):
    assert OURS[ours](1) != other
    with pytest.raises(TypeError):
        _ = OURS[ours](1) < other
