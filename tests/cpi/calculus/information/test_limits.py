"""What the measures give when a model is out of reach, or their steps are spent."""

from fractions import Fraction as F

import pytest
from flint import fmpq

from cpi import (
    Geometric,
    Mixture,
    Program,
    StoppingProgram,
    Table,
    cross_entropy,
    divergence,
    entropy,
    mean_length,
)
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations import ambiguity, beliefs, expectation, runs
from cpi.calculus.information import markov_bounds, measures, pairing, partial_sums
from mdl import TooLarge
from proofs.cases.fit import Own, automaton
from tests.cpi.calculus.information.examples import (
    ABC,
    ANBN,
    CRITICAL,
    ENDS_IN_A,
    INFINITY,
    LOG3,
    UNIGRAM,
    G,
    N,
    assert_bounds,
    ends,
    hmm,
)

pytestmark = pytest.mark.usefixtures("less_work")


def test_a_system_too_large_to_solve_is_iterated(monkeypatch):
    states = ("1/2", [("a", 1, "1/2")]), (0, [("a", 0, "1/2"), ("b", 1, "1/4"), ("c", 2, "1/4")])
    model = automaton(*states, (0, [("a", 2, 1)]))
    exact = model.model_copy()
    tokens, bits = mean_length(exact), entropy(exact)
    monkeypatch.setattr(expectation, "MAX_SOLVED", 0)
    assert_bounds(mean_length(model), tokens, 1e-11)
    assert_bounds(entropy(model), float(bits), 1e-11)
    monkeypatch.setattr(expectation, "MAX_ITERATED", 0)
    assert mean_length(model).high is None
    assert 0.6 < mean_length(model).low < tokens


def test_what_is_out_of_reach_is_unbounded_with_a_reason():
    own, unknown = Own(ANBN.probability), StoppingProgram(chance="1/(n*n + 2)")
    for value in entropy(own), mean_length(own), cross_entropy(own, ANBN):
        assert (value.low, value.high, bool(value.reason)) == (0, None, True)
    assert ends(divergence(own, ANBN)) == (-1, float("inf"))
    assert ends(mean_length(unknown)) == (0, 1)
    assert 1 < entropy(unknown).low < 2
    assert (
        0
        < divergence(unknown, Geometric(stop="1/100")).low
        < cross_entropy(unknown, Geometric(stop="1/100")).low
    )
    doubling = mean_length(Program(text="n ~ geometric(2/3) from 0; 'a'^(2^n)"))
    assert (1.8 < doubling.low < 2, doubling.high) == (True, None)
    assert doubling.reason == "a count is an exponent"


def test_spent_allowances_widen_the_bounds_and_never_raise(monkeypatch):
    for module in ambiguity, pairing, runs, markov_bounds, partial_sums:
        monkeypatch.setattr(module, "MAX_STEPS", 0)
    fresh = ANBN.model_copy()
    assert LOG3 * F(3, 2) - 1 in entropy(fresh)
    assert "steps" in divergence(fresh, UNIGRAM).reason
    assert mean_length(ABC).low < 9


def test_a_source_too_large_to_analyse_is_not_taken_for_finite(monkeypatch):
    def refuse(model):
        raise TooLarge("too large", "use less")

    finite = G("S -> 'a' [1/2] | 'b' [1/2]")
    assert measures._is_finite(finite)
    monkeypatch.setattr(measures, "derivations_of", refuse)
    assert not measures._is_finite(finite)


def test_a_grammar_past_its_limits_gets_bounds():
    model = G("\n".join(f"A{n} -> A{(n + 1) % 201} [1/2] | 'a' [1/2]" for n in range(201)))
    for value in entropy(model), mean_length(model), cross_entropy(model, UNIGRAM):
        assert "over 200 nonterminals" in value.reason


def test_what_is_known_with_no_sentence_listed(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    assert divergence(CRITICAL, ENDS_IN_A) == INFINITY
    for model in UNIGRAM, ANBN:
        assert ends(divergence(CRITICAL, model)) == (0, float("inf"))
    assert ends(divergence(ABC, UNIGRAM)) == (0, float("inf"))
    assert divergence(G("S -> S S S [1/2] | 'b' [1/2]"), Own(ANBN.probability)).low == -1
    hidden = hmm("1/2")
    alike = Mixture(components=[(1, hmm("1/2"))])
    assert ends(cross_entropy(hidden, alike)) == ends(entropy(hidden))
    tables = [("1/2", Table(entries={word: 1})) for word in "ab"]
    assert entropy(Mixture(components=tables)) == 1


def test_a_refusal_does_not_stop_the_other_methods(monkeypatch):
    monkeypatch.setattr(pairing, "MAX_STEPS", 0)
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    model = Mixture(components=[("1/2", UNIGRAM), ("1/2", ENDS_IN_A)])
    assert cross_entropy(UNIGRAM, model).high == 7


def test_a_programs_mean_uses_no_higher_degree_than_it_needs(monkeypatch):
    model = Program(text=f"{N} for i to 1 ('a'^(n + n))")
    monkeypatch.setattr(runs, "MAX_STEPS", 13)
    assert mean_length(model) == 4
    monkeypatch.setattr(runs, "MAX_STEPS", 12)
    assert mean_length(model).reason == "the program's mean takes over 12 steps"


def test_an_allowance_can_be_spent_to_the_last_step():
    allowance = Allowance(2, "this")
    allowance.spend(2)
    with pytest.raises(TooLarge, match=r"^this takes over 2 steps; use a smaller model$"):
        allowance.spend(1)


def test_a_long_belief_counts_as_more_steps():
    rows, belief = beliefs.arcs_of([{(): F(1)}]), frozenset([(0, fmpq(1, 2**255))])
    beliefs.successors(rows, belief, Allowance(16, "the test"))
    with pytest.raises(TooLarge):
        beliefs.successors(rows, belief, Allowance(15, "the test"))
