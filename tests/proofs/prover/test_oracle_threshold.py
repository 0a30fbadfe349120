"""The shipped threshold learner against its Lean definition.

`cpi.ThresholdLearner` is compared with `Class.threshold` and `Approximable.threshold`, on up to 40
draws, with exact probabilities and with bounds. Lean decides v ≤ ln n from 24 terms of the series
for e^v, where the theorem has them all.
"""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from cpi import ModelClass, Sample, Table, ThresholdLearner, learners
from tests.cpi.test_computable import blurred

TERMS = 24
"""Where Lean cuts off the series for e^v. At v ≤ ln 40 the rest is below 10^-10."""
seldom = settings(max_examples=40)

shares = st.lists(st.integers(0, 6), min_size=4, max_size=4).filter(lambda drawn: any(drawn[:3]))
models = shares.map(lambda drawn: [Fraction(share, sum(drawn)) for share in drawn[:3]])
"""Probabilities of three sentences. The fourth share goes to one that is never drawn."""


def table(model):
    return Table(entries=tuple(enumerate([*model, 1 - sum(model)])))


def same_guess(ask, listed, reach, counts):
    """The guess on which Python and Lean agree."""
    listed = [[Fraction(p) for p in model] for model in listed]
    draws = [x for x, count in enumerate(counts) for _ in range(count)]
    sentences = list(range(len(counts)))
    tables = ModelClass(map(table, listed))
    guess = ThresholdLearner(tables, reach=reach).guess(Sample(draws))
    # Lean's classes are infinite. Copies of the first model change no guess.
    padded = [(0, model) for model in listed + listed[:1] * 12]
    defined = [Fraction(*p) for p in ask("threshold", padded, TERMS, reach, draws, sentences)]
    assert [guess.probability(x) for x in sentences] == defined
    return defined


@seldom
@given(
    st.lists(models, min_size=1, max_size=10),
    st.integers(0, 4),
    st.lists(st.integers(0, 2) | st.integers(0, 13), min_size=3, max_size=3).filter(any),
)
@example([[Fraction(1, 2)] * 2 + [0], [1, 0, 0]], 1, [1, 0, 0])
@example([[Fraction(2, 5)] * 2 + [0], [Fraction(1, 3)] * 3], 1, [20, 20, 0])
def test_the_threshold_learner(ask, listed, reach, counts):
    same_guess(ask, listed, reach, counts)


@seldom
@given(st.integers(1, 15), st.integers(1, 15), st.sampled_from([-1, 1]), st.booleans())
def test_just_inside_and_outside_the_threshold(ask, heads, tails, side, inside):
    n = heads + tails
    radius = Fraction(round((Decimal(n).ln() / n).sqrt(), 8))
    bias = Fraction(heads, n) + side * (radius + Fraction(-1 if inside else 1, 10**7))
    assume(0 < bias < 1)
    near, exact = [bias, 1 - bias], [Fraction(heads, n), Fraction(tails, n)]
    assert same_guess(ask, [near, exact], 2, [heads, tails]) == (near if inside else exact)


def same_place(ask, listed, reach, counts):
    """The place on which Python and Lean agree, among models that give only bounds."""
    draws = [x for x, count in enumerate(counts) for _ in range(count)]
    guess = ThresholdLearner(ModelClass(listed), reach=reach).guess(Sample(draws))
    padded = [
        [[model.bounds((str(x),), bits) for bits in range(8)] for x in range(len(counts))]
        for model in listed + listed[:1] * 12
    ]
    place = ask("approximateThreshold", padded, TERMS, reach, draws)
    assert guess is listed[place]
    return place


@seldom
@given(
    st.lists(st.builds(blurred, models.map(table), st.sampled_from([0, "1/3", 1])), min_size=1),
    st.integers(0, 4),
    st.lists(st.integers(0, 2) | st.integers(0, 13), min_size=3, max_size=3).filter(any),
)
def test_the_threshold_learner_on_bounds(ask, listed, reach, counts):
    same_place(ask, listed, reach, counts)


@pytest.mark.parametrize("n", [2, 7, 8, 31, 32])
@pytest.mark.parametrize("inside", [True, False])
def test_a_bound_just_inside_and_outside_the_threshold(ask, n, inside):
    radius = Fraction(round((Decimal(n).ln() / n).sqrt(), 8))
    high = 1 - radius + Fraction(1 if inside else -1, 10**7)
    near = blurred(table([high - Fraction(1, 2 ** n.bit_length())]), 0)
    assert same_place(ask, [near, blurred(table([Fraction(1)]), 0)], 2, [n]) == (0 if inside else 1)


def test_the_comparison_catches_a_planted_fault(ask, monkeypatch):
    case = [[0, 1], [1, 0]], 0, [9, 0]
    assert same_guess(ask, *case) == [1, 0]
    monkeypatch.setattr(learners.ThresholdLearner, "_select", lambda self, pool, sample: pool[0])
    with pytest.raises(AssertionError):
        same_guess(ask, *case)
