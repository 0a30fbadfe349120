"""Pairing the rules of two grammars, so that one's derivations can be priced by the other."""

from fractions import Fraction as F

import pytest

from cpi import (
    Grammar,
    cross_entropy,
    divergence,
)
from cpi.calculus.information import pairing, partial_sums
from mdl import Bits, TooLarge

G = Grammar.from_text
LOG3 = Bits.log2(3)


def test_rules_are_paired_whatever_their_names_and_order(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 20_000)
    source = G("S -> A S B [1/4] | B [3/4]\nA -> 'a' [1]\nB -> 'b' [1/2] | 'c' [1/2]")
    model = G(
        "T -> Y [1/2] | Z T Y [1/4] | X T Y [1/4]\n"
        "Z -> 'z' [1]\nX -> 'a' [1]\nY -> 'c' [1/2] | 'b' [1/2]"
    )
    assert cross_entropy(source, model) == 3
    trees = [G(f"S -> S S [{p}] | 'a' [{1 - p}]") for p in (F(2, 5), F(41, 100))]
    bounds = divergence(*trees)
    assert 0 < float(bounds.low) < float(bounds.high) < 0.002


def test_namesakes_are_paired_without_a_search(monkeypatch):
    monkeypatch.setattr(pairing, "MAX_STEPS", 12)
    rest = "\nA -> 'a' [1]\nB -> 'b' [1]"
    source = G("S -> A S B [1/4] | B S A [1/4] | [1/2]" + rest)
    model = G("S -> B S A [1/8] | A S B [3/8] | [1/2]" + rest)
    assert divergence(source, model) == 1 - LOG3 / 2


def test_a_pairing_past_its_limit_says_which(monkeypatch):
    monkeypatch.setattr(pairing, "MAX_STEPS", 0)
    rules = [{(): F(1)}]
    with pytest.raises(TooLarge, match=r"^the product of the models takes"):
        pairing.escapes(rules, rules)
    with pytest.raises(TooLarge, match=r"^matching the models' rules takes"):
        pairing.along_rules(rules, rules, {})


def test_a_rule_is_paired_with_the_nearest_in_weight():
    word = {("a",): F(1)}
    source = [{(1, 1): F(1)}, word]
    model = [{(2, 2): F(1, 4), (3, 3): F(3, 4)}, {}, word, word]
    derivations, charge = pairing.along_rules(source, model, {})
    assert derivations.mean(charge) == 2 - LOG3


def test_paired_nonterminals_are_numbered_afresh():
    source = G("S -> A A S 'c' [1/2] | [1/2]\nA -> 'a' [1/2] | 'b' [1/2]")
    model = G(
        "S -> X Y S 'c' [1/2] | [1/2]\nX -> 'a' [1/2] | 'b' [1/2]\nY -> 'a' [1/4] | 'b' [3/4]"
    )
    assert divergence(source, model) == 1 - LOG3 / 2
