"""Solving for the mass of a grammar, and for the expected uses of its rules."""

from fractions import Fraction as F

import pytest
from flint import arb, fmpq

from cpi.calculus.derivations import expectation
from cpi.calculus.derivations.expectation import Derivations
from cpi.calculus.derivations.rules import best_weights
from cpi.forms.grammar import fixed_point
from mdl import TooLarge

HALF = F(1, 2)


def test_rules_are_recursive_only_through_a_cycle():
    ending = {("a",): HALF}
    assert not Derivations([{(1,): HALF}, ending]).recursive
    assert Derivations([{(1,): HALF}, {("a", 0): HALF} | ending]).recursive


def test_weights_above_one_are_solved_only_where_rules_do_not_branch():
    assert Derivations([{("a", 0): HALF, (1,): F(1)}, {(): F(1, 4)}]).ends == [HALF, F(1, 4)]
    branching = Derivations([{(0, 0): HALF, (1,): F(1)}, {(): F(3, 8)}])
    assert branching.ends is None
    with pytest.raises(TooLarge, match=r"^the chance that a draw ends is not known as a fraction"):
        _ = branching.proper
    bounds = branching.mean(lambda head, _: F(1, 1 + head))
    assert (F(3, 4) in bounds, bounds.reason) == (True, "the mass is not a fraction")


def test_what_an_endless_cycle_leads_to_is_endless():
    rules = [{(0, 0): HALF, (1,): HALF}, {("a",): F(1)}]
    assert Derivations(rules).visits == {0: None, 1: None}
    with pytest.raises(TooLarge, match=r"^the mean is a difference of infinities"):
        Derivations(rules)._exact_mean(lambda head, _: F(2) if head else HALF)


def test_the_limits_on_solving(monkeypatch):
    rules = [{("a", 1): HALF, (): HALF}, {("b", 0): HALF, (): HALF}]
    monkeypatch.setattr(expectation, "MAX_SOLVED", 8)
    assert Derivations(rules).visits == {0: fmpq(4, 3), 1: fmpq(2, 3)}
    monkeypatch.setattr(expectation, "MAX_SOLVED", 7)
    with pytest.raises(TooLarge, match=r"^the system is too large to solve"):
        _ = Derivations(rules).visits
    monkeypatch.setattr(fixed_point, "MAX_CYCLE", 1)
    monkeypatch.setattr(expectation, "MAX_ITERATED", 0)
    with pytest.raises(TooLarge, match=r"^solving the model's equations takes over 0 steps"):
        Derivations([rules[0], {("b", 0): HALF}]).mean(lambda *_: HALF)


def test_a_hull_holds_both_ends_of_every_ball():
    assert expectation._hull([arb(0, 1), arb(5, 2)]).contains(arb(3, 3.99))


def test_the_likeliest_derivation_multiplies_its_parts():
    rules = [{(1,): F(1, 2), ("a",): F(1, 4), (1, 1): F(1, 4)}, {("b",): F(2, 3), ("c",): F(1, 3)}]
    assert {head: str(p) for head, p in best_weights(rules).items()} == {0: "1/3", 1: "2/3"}
