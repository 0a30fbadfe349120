"""The same measures, where they are only bounded, as when their steps are spent."""

from fractions import Fraction as F
from math import comb, log2, sqrt

import pytest
from flint import fmpq
from hypothesis import given, settings

from cpi import (
    Geometric,
    Mixture,
    Noisy,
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
from cpi.coding import as_model
from mdl import TooLarge
from proofs.cases.fit import Own, automaton
from spec.claims.agreement import as_length
from spec.reference import information as reference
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
    summed,
)
from tests.cpi.calculus.small_models import MOSTLY_SHORT, sentences

pytestmark = pytest.mark.usefixtures("less_work")


@settings(max_examples=20)
@given(MOSTLY_SHORT, MOSTLY_SHORT)
def test_the_sums_over_short_sentences_come_close(source, other):
    texts = sentences(6)
    model = Mixture(components=[("1/2", other), ("1/2", UNIGRAM)])
    slack = 1e-9 + 200 * float(source.mass() - sum(source.probabilities(texts)))
    own, cross = summed(source, source, texts), summed(source, model, texts)
    for value, partial in [
        (entropy(source), own),
        (mean_length(source), reference.mean_length(source, texts)),
        (cross_entropy(source, UNIGRAM), summed(source, UNIGRAM, texts)),
        (divergence(source, model), cross - own),
    ]:
        low, high = ends(value)
        assert low - slack <= partial <= high + slack


def test_hidden_states_give_close_bounds():
    source, model, texts = hmm("3/4", F(9, 10)), hmm("2/3", F(9, 10)), sentences(9)
    own, cross = summed(source, source, texts), summed(source, model, texts)
    assert_bounds(entropy(source), own, 1e-7, slack=1e-7)
    assert_bounds(cross_entropy(source, model), cross, 1e-5, slack=1e-7)
    assert_bounds(divergence(source, model), cross - own, 1e-5)


def test_an_ambiguous_grammar_is_bounded_once_its_synonyms_are_merged(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 100_000)
    sizes = [comb(2 * n, n) / (n + 1) * 0.1**n * 0.9 ** (n + 1) for n in range(60)]
    truth = sum(p * (n + 1 - log2(p)) for n, p in enumerate(sizes))
    assert_bounds(entropy(G("S -> S S [1/10] | 'a' [9/20] | 'b' [9/20]")), truth, 1e-5)


def test_a_critical_grammar_may_have_finite_entropy():
    assert ends(entropy(G("S -> S S [1/2] | 'a' [1/2]")))[0] >= 2
    assert entropy(G("S -> S S [1/2] | 'a' [1/4] | 'b' [1/4]")) == INFINITY
    assert ends(divergence(CRITICAL, UNIGRAM))[0] > 1


def test_an_irrational_mass_gives_close_bounds():
    model = G("S -> 'a' S S S [1/2] | 'b' [1/2]")
    assert_bounds(entropy(model), 1 + 1 / sqrt(5), 1e-11)
    assert_bounds(mean_length(model), 1 + 1 / sqrt(5), 1e-11)
    assert ends(entropy(G("S -> S S S [1/2] | 'b' [1/2]")))[1] < 1.45


def test_a_grammar_that_branches_is_bounded_against_an_automaton():
    source = G("S -> 'a' S S [2/5] | 'b' [1/10] | 'a' [1/2]")
    rows = [("1/4", [("a", 1 - n, "1/4"), ("b", n, "1/2")]) for n in (0, 1)]
    exact = cross_entropy(source, UNIGRAM)
    assert exact == F(23, 2)
    assert_bounds(cross_entropy(source, automaton(*rows)), float(exact), 1e-11)


def test_mixtures_of_numerals_are_bounded_closely():
    parts = [("1/2", Geometric(stop="1/3")), ("1/4", Geometric(stop="2/3"))]
    model = Mixture(components=[*parts, ("1/4", Table(entries={3: 1}))])
    assert_bounds(entropy(model), summed(model, model, list(range(99))), 1e-10)
    assert mean_length(model) == 1


@pytest.mark.parametrize(
    ("model", "texts", "width"),
    [
        (Mixture(components=[("1/2", ABC), ("1/2", ANBN)]), "abc", 0.3),
        (Program(text="n ~ geometric(9/10) from 0; ('a' [1/2] | 'a' 'a' [1/2])^(n^2)"), "a", 0.1),
        (Mixture(components=[("1/2", Geometric(stop="1/2")), ("1/2", ANBN)]), "abc", 1),
    ],
)
def test_other_models_are_bounded_by_their_likeliest_sentences(model, texts, width):
    shapes = ["a", "ab", "abc"] if texts == "abc" else ["a"]
    listed = {tuple(sorted(shape * n)) for shape in shapes for n in range(60)}
    listed = [*listed, *range(60)]
    assert_bounds(entropy(model), summed(model, model, listed), width, slack=1e-5)


def test_noise_is_bounded_from_the_clean_model():
    clean = Table(entries={"a b": "1/2", "ε": "1/2"})
    model, texts = Noisy(model=clean, edits="1/20"), sentences(3)
    assert as_length(entropy(model)) == reference.entropy(model, texts)
    assert mean_length(model) == reference.mean_length(model, texts)
    assert mean_length(Noisy(model=clean, strays="1/10", stray_length=3)) == F(6, 5)
    lone = Table(entries={"": "1/6", "a": "1/3", "a b": "1/2"})
    assert mean_length(Noisy(model=lone, edits="1/2", may_empty=False)) == F(4, 3) + F(1, 12)
    assert entropy(Noisy(model=CRITICAL, edits="1/20")) == INFINITY
    assert entropy(Noisy(model=G("S -> 'a' S S [3/4] | 'b' [1/4]"), edits="1/9")).high < 3
    assert ends(divergence(ANBN, Noisy(model=ANBN, edits="1/2")))[1] < 1.0001


def test_a_heavy_tail_is_bounded():
    truth = sum(log2((n + 1) * (n + 2)) / ((n + 1) * (n + 2)) for n in range(50_000))
    assert_bounds(entropy(StoppingProgram(chance="1/(n + 2)")), truth, 0.004)
    assert entropy(StoppingProgram(chance="1/3")) == 3 * LOG3 - 2


@pytest.mark.parametrize("chance", ["1/(n*n + 2)", "1/(2 + n % 3)", "0", "1/2 + 0/(n - 9000)"])
def test_no_ceiling_without_a_floor_under_the_chance_of_stopping(chance):
    assert entropy(as_model({"family": "stopping", "chance": chance})).high is None


def test_noise_adds_at_most_the_name_of_each_edit(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    bounds = entropy(Noisy(model=Table(entries={"a b": 1}), edits="1/2"))
    assert ends(bounds) == pytest.approx((0, 1 + log2(3 * 3 * 2) / 2))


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
