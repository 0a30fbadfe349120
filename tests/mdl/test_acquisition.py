from fractions import Fraction as F

from hypothesis import given
from hypothesis import strategies as st

from mdl import (
    Bits,
    Code,
    entrenchment,
    expected_rate,
    grammar_cost,
    learnability,
    occurrences_needed,
    occurrences_per_year,
    saving,
    years_needed,
)
from mdl.acquisition import PROBABILITY_BITS, grammar_size


def test_expected_rate():
    assert expected_rate(30, 10) == F(3, 4)
    assert expected_rate(1, 0) == 1
    assert expected_rate(1, 4, smoothing=F(1, 2)) == F(1, 4)


def test_saving_under_both_codes():
    assert saving(F(1, 4)) == Bits.log2("4/3")
    assert [saving(F(k, 8), Code.CEILING) for k in range(8)] == [0, 1, 1, 1, 1, 2, 2, 3]
    assert saving(F(1, 4), "ceiling") == 1


def test_grammar_cost():
    assert grammar_cost(3) == grammar_cost(3, 2) == 3 * Bits.log2(100_000)
    assert grammar_cost(3, 2, total_symbols=2, probability_bits=7) == 17
    assert grammar_cost(3, total_symbols=4, probability_bits=7) == 6


@given(st.integers(1, 60), st.integers(1, 20), st.integers(1, 20))
def test_occurrences_needed_is_the_least_that_pays(cost, c, d):
    n = occurrences_needed(cost, saving(expected_rate(c, d)))
    assert F(c + d, d) ** (n - 1) < 2**cost <= F(c + d, d) ** n


def test_a_rule_that_costs_nothing_needs_no_occurrences():
    assert [occurrences_needed(cost, 2) for cost in (-5, 0, 1, 4, 5)] == [0, 0, 1, 2, 3]


def test_from_counts_to_years():
    assert occurrences_per_year(77, 385_000_000) == F(6, 5)
    assert occurrences_per_year(3, 1, words_per_year=10) == 30
    assert years_needed(171, F(2, 5)) == F(855, 2)
    assert (learnability(8), entrenchment(8)) == (-3, 3)


def test_no_estimate_says_why(refusal):
    smooth = "count more text or smooth"
    assert refusal(expected_rate, 0, 0) == f"c and d are both 0, so q is undefined; {smooth}"
    assert refusal(saving, F(1)) == f"q is 1, so the old grammar cannot code b; {smooth}"
    assert refusal(years_needed, 1, 0) == (
        "frame b never occurs, so there is no estimate; count more text"
    )
    assert refusal(occurrences_per_year, 1, 0) == "the corpus has no words; give its size in words"


def test_bad_arguments_are_named(refusal):
    assert refusal(expected_rate, 1, 1, F(-1, 2)) == "smoothing is -1/2; give 0 or more"
    assert refusal(grammar_cost, 1, total_symbols=1) == "total_symbols is 1; give 2 or more"
    assert refusal(saving, F(1, 2), Code.SEQUENCE) == (
        "the sequence code has no saving per item; use ideal or ceiling"
    )
    calls = {
        "c": lambda x: expected_rate(x, 1),
        "d": lambda x: expected_rate(1, x),
        "smoothing": lambda x: expected_rate(1, 1, x),
        "q": saving,
        "total_symbols": lambda x: grammar_cost(1, total_symbols=x),
        "b": lambda x: occurrences_per_year(x, 1),
        "words": lambda x: occurrences_per_year(1, x),
        "words_per_year": lambda x: occurrences_per_year(1, 1, x),
        "needed": lambda x: years_needed(x, 1),
        "per_year": lambda x: years_needed(1, x),
    }
    for name, call in calls.items():
        assert refusal(call, 0.5).startswith(f"{name} is ")


def test_a_grammars_size_counts_names_symbols_end_marks_and_free_probabilities():
    assert grammar_size([]) == (0, 0)
    assert grammar_size([["abc", "", "d"], ["ef"]]) == (1 + 4 + 1 + 2 + 1 + 3, 2)
    assert Bits.log2(100) == PROBABILITY_BITS
