"""The symbol code, and the years at a crossover."""

from fractions import Fraction

import pytest

from cpi import (
    Candidate,
    Grammar,
    Noisy,
    Sample,
    Table,
    compare,
    encode_model,
    symbol_bits,
    years_to_hear,
)
from mdl import Bits

NESTED = Grammar.from_text("S -> 'a' S 'b' [1/3] | [2/3]")


def test_symbols_and_probabilities_are_counted():
    assert symbol_bits(NESTED) == 6 * Bits.log2(100_000) + Bits.log2(100)
    assert symbol_bits(Grammar.from_text("S -> A A [1]\nA -> 'a' [1]"), 4) == 2 * (4 + 3)


def test_weights_and_unusable_rules_cost_nothing_more():
    padded = Grammar.from_text("S -> 'a' S 'b' [1/997] | [996/997] | 'c' [0]\nX -> 'x' [1]")
    assert symbol_bits(padded) == symbol_bits(NESTED)


def test_noise_costs_what_it_adds_to_our_code():
    noisy = Noisy(model=NESTED, edits="1/10")
    added = len(encode_model(noisy)) - len(encode_model(NESTED))
    assert symbol_bits(noisy, 8) - symbol_bits(NESTED, 8) == added > 0


def test_only_a_grammar_has_a_price(refusal):
    assert refusal(symbol_bits, Table(entries={"a": 1})) == (
        "the symbol code prices only grammars, and this model's family is table; "
        "write it as a PCFG, or use the default code"
    )


def test_compare_prices_models_by_symbols_and_leaves_a_candidate_its_bits():
    result = compare([NESTED, Candidate(NESTED, 3)], Sample(["a b"]), total_symbols=8)
    assert [s.model_bits for s in result.ranking] == [3, symbol_bits(NESTED, 8)]


@pytest.mark.parametrize(("draws", "years"), [(0, 0), (8, Fraction(7, 3_000_000))])
def test_years_weigh_each_length_by_its_count(draws, years):
    assert years_to_hear(draws, Sample({"a b": 3, "a": 1})) == years
    assert years_to_hear(draws, Sample({"ε": 2}), 1) == 0


def test_years_need_words(refusal):
    message = refusal(years_to_hear, 1, Sample(["a"]), 0)
    assert message == "words_per_year is 0; give a whole number, 1 or more"
    assert "words_per_year" in refusal(years_to_hear, 1, Sample(["a"]), -1)
