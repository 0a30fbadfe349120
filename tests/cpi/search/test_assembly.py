"""Exact grammars from weights over word classes."""

from fractions import Fraction

import pytest

from cpi import Grammar, Sample, diff
from cpi.classes import as_candidate
from cpi.judge import score
from cpi.search import identify
from cpi.search.encoded import Encoded
from cpi.search.grammars import assembly
from cpi.search.grammars.lexicon import token_counts

CLASSES = [["ann", "bob", "kim", "she"], ["so"], ["that"]]
NAMES, SO, THAT = ~0, ~1, ~2
TWO_KINDS = Grammar.from_text("""
    S -> 'she' [6/11] | N [1/11] | 'so' S [3/11] | 'that' S S [1/11]
    N -> 'ann' [3/5] | 'bob' [1/5] | 'kim' [1/5]
""")
RULES = {(NAMES,): "7/11", (SO, 0): "3/11", (THAT, 0, 0): "1/11"}


def priced(sample, rules=RULES):
    assembler = assembly.Assembler(CLASSES, token_counts(Encoded.of(sample)))
    return assembler.priced({(0, body): (Fraction(weight),) for body, weight in rules.items()})


def cost(grammar, sample):
    return float(score(as_candidate(grammar), sample).total_bits)


@pytest.mark.parametrize("seed", range(4))
def test_a_list_of_two_kinds_of_word_is_divided_and_its_price_shows_the_gain(seed, monkeypatch):
    sample = Sample(TWO_KINDS.draws(5000, seed))
    divided, price = priced(sample)
    monkeypatch.setattr(assembly, "_MOST_DIVIDED", 0)
    whole, old_price = priced(sample)
    gain = cost(whole, sample) - cost(divided, sample)
    assert diff(divided, TWO_KINDS).verdict != "different"
    assert gain > 5
    assert old_price - price == pytest.approx(gain, abs=0.01)


def test_a_list_stays_whole_if_its_weights_are_simple():
    sample = Sample({"ann": 100, "bob": 100, "kim": 100, "she": 100, "so that ann bob": 1})
    assert len(priced(sample)[0].form.table[1]) == 4


@pytest.mark.parametrize("first", [(NAMES,), (SO,)])
def test_a_list_stays_whole_if_a_longer_rule_uses_it(first):
    rules = {first: "7/11", (NAMES, SO): "3/11", (THAT, 0, 0): "1/11"}
    assert len(priced(Sample(TWO_KINDS.draws(5000, 0)), rules)[0].form.table[1]) == 4


def test_a_share_may_be_taken_for_the_simple_weights_that_it_gives_the_user():
    """By itself `she` would get 2/3 of the list's 7/11, but 5/7 of it is simpler."""
    found, _ = priced(Sample({"she": 144, "ann": 34, "bob": 11, "kim": 11, "so that": 1}))
    assert found.form.table[0]["she",] == Fraction(5, 11)


@pytest.mark.parametrize(("words", "left"), [(2, 2), (3, 2), (8, 7), (9, 9)])
def test_only_a_list_of_three_to_eight_words_is_divided(words, left):
    counts = {"she": 30_000} | {f"name{n}": 5000 // (words - 1) for n in range(1, words)}
    assembler = assembly.Assembler([list(counts), ["so"]], counts | {"so": 1})
    weights = {(0, (NAMES,)): (Fraction(7, 11),), (0, (SO, 0)): (Fraction(4, 11),)}
    assert len(assembler.priced(weights)[0].form.table[1]) == left


def test_two_lists_under_one_head_are_both_divided(monkeypatch):
    truth = Grammar.from_text("""
        S -> 'she' [7/19] | N [2/19] | 'they' [7/19] | P [3/19]
        N -> 'ann' [4/5] | 'bob' [1/5]
        P -> 'a' [1/5] | 'b' [1/5] | 'c' [1/5] | 'd' [1/5] | 'e' [1/5]
    """)
    counts = token_counts(Encoded.of(sample := Sample(truth.draws(50_000, 0))))
    assembler = assembly.Assembler([["ann", "bob", "she"], [*"abcde", "they"]], counts)
    weights = {(0, (~0,)): (Fraction(9, 19),), (0, (~1,)): (Fraction(10, 19),)}
    found, price = assembler.priced(weights)
    monkeypatch.setattr(assembly, "_MOST_DIVIDED", 0)
    whole, old_price = assembler.priced(weights)
    assert old_price - price == pytest.approx(cost(whole, sample) - cost(found, sample), abs=0.01)
    assert diff(found, truth).verdict != "different"
    assert sorted(map(len, found.form.table)) == [2, 4, 5]


def test_the_search_finds_the_weights_of_both_kinds():
    found = identify(Sample(TWO_KINDS.draws(5000, 0)), families=["grammar"], steps=6000).model
    assert diff(found, TWO_KINDS).verdict != "different"
    assert sorted(map(len, found.form.table)) == [3, 4]
