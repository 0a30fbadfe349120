import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from mdl import Bits, InputError
from mdl.corpus import Assumptions, Counts, predict, sensitivity, treebank_counts


def counts_of(*rows, cost=100):
    entries = [
        {
            "name": name,
            "counts": dict(zip("abcd", four, strict=True)),
            "words": 10**6,
            "cost_bits": cost,
        }
        for name, *four in rows
    ]
    return Counts(words=10**6, constructions=entries)


def one(a, b, c, d, cost=100, **assumed):
    return predict(counts_of(("x", a, b, c, d), cost=cost), Assumptions(**assumed))[0]


def test_the_papers_figure_under_both_codes():
    p = one(0, 5, 1, 2)
    assert (p.q, p.occurrences_per_year) == (Fraction(1, 3), 30)
    assert (p.ideal.occurrences_needed, p.ideal.years) == (171, Fraction(57, 10))
    assert (p.ceiling.occurrences_needed, p.ceiling.years) == (100, Fraction(10, 3))
    assert (p.learnability, p.entrenchment) == (Bits.log2("10/57"), Bits.log2(30))
    assert (p.log_odds, p.exceptions) == (Bits.log2(11), p.ideal)


def test_a_saving_too_small_for_floats_is_exact():
    p = one(0, 1, 1, 10**15 - 1, cost=1)
    needed, saving = p.ideal.occurrences_needed, p.ideal.saving
    assert (needed - 1) * saving < 1 <= needed * saving


@pytest.mark.parametrize(
    ("four", "reason"),
    [
        ((1, 0, 2, 2), "b = 0"),
        ((0, 3, 0, 2), "c = 0"),
        ((0, 3, 2, 0), "d = 0"),
        ((0, 3, 0, 0), "c = d"),
    ],
)
def test_a_zero_gives_a_reason_and_smoothing_cures_c_and_d(four, reason):
    p = one(*four)
    assert (p.ideal, p.ceiling, p.learnability, p.interval) == (None,) * 4
    assert p.reason.startswith(reason)
    assert (one(*four, smoothing="1/2").ideal is None) == (reason == "b = 0")
    assert (p.lower_bound is not None) == (reason == "b = 0")


def test_only_a_restriction_with_no_d_and_a_fixed_q_has_an_upper_bound():
    assert one(0, 25, 30, 0).upper_bound.years > one(0, 25, 30, 1).ideal.years
    others = [one(0, 0, 5, 0), one(0, 5, 0, 0), one(0, 5, 5, 1), one(9, 9, 1, 0)]
    others += [one(0, 5, 5, 0, q="pooled"), one(0, 5, 5, 0, smoothing=1)]
    assert [p.upper_bound for p in others] == [None] * 6


def test_a_lower_bound_needs_d_and_ignores_smoothing():
    assert one(0, 0, 5, 0, smoothing=1).lower_bound is None
    assert one(0, 0, 0, 5, smoothing=1).lower_bound == one(0, 0, 0, 5).lower_bound is not None


def _length(first, second):
    return -sum(n * math.log2(n / (first + second)) for n in (first, second) if n)


@given(st.integers(0, 30), *[st.integers(1, 500)] * 3)
def test_pooled_and_exception_savings_are_differences_of_code_lengths(a, b, c, d):
    pooled, fixed = one(a, b, c, d, q="pooled"), one(a, b, c, d)
    if a * d >= b * c:
        assert fixed.exceptions is pooled.exceptions is fixed.ideal is pooled.ideal is None
        assert fixed.reason.startswith("no restriction")
        return
    assert pooled.q == Fraction(c, b + c + d)
    assert float(pooled.ideal.saving) == pytest.approx((_length(c, b + d) - _length(c, d)) / b)
    assert pooled.ideal.saving < fixed.ideal.saving
    assert fixed.interval[0] <= fixed.ideal.years <= fixed.interval[1]
    assert pooled.interval[0] <= pooled.ideal.years <= pooled.interval[1]
    old = -a * math.log2(c / (c + d)) - b * math.log2(d / (c + d))
    assert float(fixed.exceptions.saving) == pytest.approx((old - _length(a, b)) / b, abs=1e-9)
    assert fixed.exceptions.years >= fixed.ideal.years


def test_exceptions_cost_one_more_probability():
    # (1, 3) at q = 3/4 costs log2(4/3) + 6 bits, and at its own rate 2 + 3 log2(4/3).
    estimate = one(1, 3, 3, 1).exceptions
    assert estimate.saving == 2 * Bits.log2(3) / 3
    assert estimate.occurrences_needed == math.ceil((100 + math.log2(100)) / float(estimate.saving))


def test_the_interval_covers_the_truth_and_narrows():
    random = np.random.default_rng(1)
    truth = one(0, 40, 30, 70)
    draws = zip(
        random.poisson(40, 150).tolist(), random.binomial(100, 0.3, 150).tolist(), strict=True
    )
    intervals = [one(0, b, c, 100 - c).interval for b, c in draws]
    assert sum(low <= truth.ideal.years <= high for low, high in intervals) >= 0.95 * 150
    low, high = one(0, 40_000, 30_000, 70_000).interval
    assert high / low < 1.06 < truth.interval[1] / truth.interval[0]


def test_a_shipped_name_supplies_its_cost_and_another_is_refused():
    (p,) = predict(counts_of(("Donate", 0, 1, 1, 1), cost=None), Assumptions(total_symbols=200))
    assert p.grammar_cost == 7 * Bits.log2(200)
    with pytest.raises(InputError, match=r"'shout'.*cost_bits"):
        predict(counts_of(("shout", 0, 1, 1, 1), cost=None))


def test_the_ranking_moves_with_the_code():
    counts = counts_of(("is", 0, 100, 1, 99), ("come", 0, 50, 1, 1), ("that", 0, 9, 1, 1))
    assumed, ceiling, *_ = sensitivity(counts)
    assert assumed.ranks == {"come": 1, "that": 2, "is": 3}
    assert ceiling.ranks == {"is": 1, "come": 2, "that": 3}
    assert (ceiling.spearman, ceiling.spearman_with_paper) == pytest.approx((-0.5, 1))


def test_the_correlation_with_the_paper_is_scipys():
    estimated = [(i, p.ideal.years) for i, p in enumerate(predict(treebank_counts())) if p.ideal]
    expected = spearmanr(np.array(estimated, float)).statistic
    assert sensitivity(treebank_counts())[0].spearman_with_paper == pytest.approx(expected)
