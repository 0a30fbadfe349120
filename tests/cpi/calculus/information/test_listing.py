"""Summing the likeliest sentences, and bounding the rest."""

from fractions import Fraction as F

import pytest

from cpi import (
    Geometric,
    Mixture,
    Noisy,
    Program,
    Table,
    cross_entropy,
    entropy,
)
from cpi.calculus.information import partial_sums
from mdl import TooLarge
from proofs.cases.fit import Own, automaton
from tests.cpi.calculus.information.examples import (
    ABC,
    ANBN,
    INFINITY,
    TREES,
    UNIGRAM,
    G,
)

pytestmark = pytest.mark.usefixtures("less_work")


def test_unknown_words_are_tried_first(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 150)
    source = G("S -> 'a' [1/2] | S S [1/4] | 'z' [1/4]")
    assert partial_sums.misses_a_rule(source, G(TREES))
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 400)
    assert not partial_sums.misses_a_rule(source, Noisy(model=G(TREES), edits="1/2"))


def test_the_rest_has_a_ceiling_only_where_the_model_misses_nothing(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    noisy = Noisy(model=ANBN, strays="1/2", stray_length=1)
    assert partial_sums.Listing(ANBN, noisy).cross_entropy().high == 4
    assert partial_sums.Listing(ABC, noisy).cross_entropy().high is None
    never_empty = automaton(
        (0, [(t, 1, "1/2") for t in "ab"]), ("1/2", [(t, 1, "1/4") for t in "ab"])
    )
    for least, most in (1, 9), (0, None):
        copy = Program(text=f"n ~ geometric(1/2) from {least}; x=('a' [1/2] | 'b' [1/2])^n x")
        assert partial_sums.Listing(copy, never_empty).cross_entropy().high == most
    numerals = Mixture(components=[("1/2", Geometric(stop="1/2")), ("1/2", ANBN)])
    assert partial_sums.Listing(numerals, noisy).cross_entropy().high is None
    assert partial_sums.Listing(numerals).entropy().high is None
    assert partial_sums.Listing(ANBN).entropy().reason == "listing the sentences takes over 0 steps"


def test_no_sentence_left_is_likelier_than_the_last_listed(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 700)
    chances = [F(1, 2), F(1, 8), F(1, 16), *[F(1, 16)] * 5]
    model = Table(entries=dict(enumerate(chances)))
    assert partial_sums.Listing(model).entropy().low == entropy(model)
    assert partial_sums.Listing(model, Table(entries={0: "1/2", 1: "1/2"})).divergence() == INFINITY
    full = Table(entries={0: "1/2", 1: "1/4", 2: "1/4"})
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 1100)
    assert partial_sums.Listing(model, full).divergence() == INFINITY


def test_a_mass_out_of_reach_is_unknown():
    class Huge(Own):
        def mass(self):
            raise TooLarge("the mass is out of reach")

    assert partial_sums.known_mass(Huge(ANBN.probability)) is None


def test_a_listing_of_unknown_mass_gives_only_what_it_summed():
    golden = G("S -> 'a' S S S [1/2] | 'b' [1/2]")
    assert golden.mass() is None
    for found, whole in [
        (partial_sums.Listing(golden).entropy(), entropy(golden)),
        (partial_sums.Listing(golden, UNIGRAM).cross_entropy(), cross_entropy(golden, UNIGRAM)),
    ]:
        assert found.high is None
        assert 0 < found.low <= whole.high
