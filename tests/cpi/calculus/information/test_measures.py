"""Entropy, cross-entropy, divergence and mean length: exact where they say so, else bounded."""

from fractions import Fraction as F
from math import comb, isnan, log2, sqrt

import pytest
from flint import fmpq
from hypothesis import given, settings

from cpi import (
    Automaton,
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    Noisy,
    Program,
    Sameness,
    StoppingProgram,
    Table,
    cross_entropy,
    diff,
    divergence,
    entropy,
    length_probabilities,
    likeliest_parse,
    likeliest_path,
    likeliest_sentences,
    mean_length,
)
from cpi.arithmetic import parse_expression
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations import ambiguity, beliefs, expectation, runs
from cpi.calculus.derivations.rules import best_weights
from cpi.calculus.information import markov_bounds, measures, pairing, partial_sums, tail_bounds
from cpi.calculus.information.measures import divergence_given
from cpi.coding import as_model
from mdl import Bits, InputError, Interval, TooLarge
from proofs.cases.fit import Own, automaton
from spec.reference import information as reference
from tests.cpi.calculus.small_models import FINITE, MOSTLY_SHORT, defined, sentences

G = Grammar.from_text
INFINITY, LOG3 = Bits.infinity(), Bits.log2(3)
ANBN = G("S -> 'a' S 'b' [1/3] | [2/3]")
UNIGRAM = automaton(("1/4", [("a", 0, "1/4"), ("b", 0, "1/2")]))
CRITICAL = G("S -> 'a' S S [1/2] | 'b' [1/2]")
ABC = Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n")
N = "n ~ geometric(1/2) from 1;"
TREES, RARE = "S -> S S [2/5] | 'a' [3/5]", F(1, 2**80)
ENDS_IN_A = Automaton(
    states=[{"arcs": [("a", 0, "1/4"), ("b", 0, "1/4"), ("a", 1, "1/2")]}, {"stop": 1}]
)


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(markov_bounds, "MAX_STEPS", 20_000)
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 20_000)


def hmm(a, stop=F(3, 4)):
    def state(a, stay):
        moves = {0: (1 - stop) * stay, 1: (1 - stop) * (1 - stay)}
        return {"emit": {"a": a, "b": 1 - a}, "stop": stop, "next": moves}

    start = {"next": {0: "1/2", 1: "1/2"}}
    return HiddenMarkov(start=start, states=[state(F(a), F(3, 4)), state(F(1, 5), F(1, 3))])


def as_bits(length):
    return Bits.log2(1 / length.chance) / length.per if length.chance else INFINITY


def ends(value):
    if isinstance(value, Interval):
        return float(value.low), float("inf" if value.high is None else value.high)
    return float(value), float(value)


def assert_bounds(value, truth, width, slack=1e-9):
    low, high = ends(value)
    assert isinstance(value, Interval)
    assert value.reason
    assert low - slack <= truth <= high + slack
    assert high - low <= width


def summed(source, model, texts):
    pairs = zip(source.probabilities(texts), model.probabilities(texts), strict=True)
    return sum(p * -log2(q) if q else float("inf") for p, q in pairs if p)


@settings(max_examples=30)
@given(FINITE, FINITE | MOSTLY_SHORT)
def test_a_finite_source_gets_exactly_the_defined_sums(source, model):
    texts = [x for x in sentences(4) if source.probability(x)]
    p, q = defined(source), defined(model)
    assert entropy(source) == as_bits(reference.entropy(p, texts))
    assert mean_length(source) == reference.mean_length(p, texts)
    assert cross_entropy(source, model) == as_bits(reference.cross_entropy(p, q, texts))
    assert divergence(source, model) == as_bits(reference.divergence(p, q, texts))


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


@pytest.mark.parametrize(
    ("model", "bits", "tokens"),
    [
        (Table(entries={"a b": "1/4", "ε": "3/4"}), 2 - LOG3 * F(3, 4), F(1, 2)),
        (Geometric(stop="1/3"), 3 * LOG3 - 2, 1),
        (Geometric(stop=1), 0, 1),
        (UNIGRAM, 6, 3),
        (ENDS_IN_A, 3, 2),
        (ANBN, LOG3 * F(3, 2) - 1, 1),
        (G("S -> 'a' S 'a' [1/4] | 'b' S 'b' [1/4] | 'a' [1/4] | [1/4]"), 4, F(5, 2)),
        (CRITICAL, INFINITY, INFINITY),
        (G("S -> 'a' S S [3/4] | 'b' [1/4]"), F(4, 3) - LOG3 / 6, F(2, 3)),
        (G("S -> 'a' S [1]"), 0, 0),
        (G("S -> S S [1/2] | [1/2]"), 0, 0),
        (G("S -> A 'c' [1]\nA -> A A B [1/2] | 'b' [1/2]\nB -> 'a' [1]"), INFINITY, INFINITY),
        (ABC, 3 * LOG3 - 2, 9),
        (Program(text="n ~ geometric(1/2) from 1; x=('a' [1/2] | 'b' [1/2])^n x"), 4, 4),
        (Program(text="n ~ geometric(1/2) from 1; for i to n ('a'^i 'b')"), 2, 6),
        (Program(text="n ~ geometric(1/2) from 0; 'a'^(n^3 + 1)"), 2, 14),
        (Program(text="x=('a' [1/2] | 'b' [1/2])^3 x"), 3, 6),
        (StoppingProgram(chance="n/2 + 1/2"), 1, 1),
        (Program(text=f"{N} m ~ geometric(1/2) from 0; 'a'^n 'b'^m 'c'^n 'd'^m"), 4, 6),
        (Program(text=f"{N} for i to (n^2) ('a'^(i * n))"), 2, 554),
        (Program(text=f"{N} x=('a'^(n * n)) x x"), 2, 18),
        (Program(text=f"{N} for i to 2 ('a'^(n * i^2)) 'b'^n 'c'^n"), 2, 14),
    ],
)
def test_exact_entropies_and_mean_lengths(model, bits, tokens):
    assert (entropy(model), mean_length(model)) == (bits, tokens)
    assert (cross_entropy(model, model), divergence(model, model)) == (bits, 0)
    assert type(mean_length(model)) is (Bits if tokens == INFINITY else F)


@pytest.mark.parametrize(
    ("source", "model", "bits"),
    [
        (ANBN, UNIGRAM, F(9, 2) - LOG3 * F(3, 2)),
        (ANBN, G("T -> [1/2] | 'a' T 'b' [1/2]"), F(5, 2) - LOG3 * F(3, 2)),
        (UNIGRAM, ANBN, INFINITY),
        (UNIGRAM, hmm("1/2"), INFINITY),
        (UNIGRAM, ENDS_IN_A, INFINITY),
        (ENDS_IN_A, UNIGRAM, F(5, 2)),
        (automaton((0, [("a", 1, 1)]), ("1/2", [("a", 1, "1/2")])), ENDS_IN_A, 1),
        (CRITICAL, G("S -> 'a' S S [1/3] | 'b' [2/3]"), INFINITY),
        (CRITICAL, G("S -> 'b' [1/2] | 'a' S S [1/2]"), 0),
        (CRITICAL, ENDS_IN_A, INFINITY),
        (G("S -> 'a' S S [3/4] | 'b' [1/4]"), G("S -> 'a' S S [1/4] | 'b' [3/4]"), -LOG3 / 3),
        (Table(entries={"a b c": 1}), ABC, LOG3),
        (Table(entries={"a": 1}), Own(lambda _: F(1, 8)), 3),
        (Geometric(stop="1/2"), Table(entries={n: F(1, 100) for n in range(100)}), INFINITY),
        (Geometric(stop="1/2"), Table(entries={"a": 1}), INFINITY),
        (ABC, UNIGRAM, INFINITY),
        (ABC, Program(text=f"{N} 'a'^n 'b'^n 'c'^n"), 5 - 3 * LOG3),
        (
            Program(text=f"{N} x=('a' [1/2] | 'b' [1/2])^n x"),
            Program(text=f"{N} x=('a' [1/4] | 'b' [3/4])^n x"),
            2 - LOG3,
        ),
        (Noisy(model=ANBN, edits="1/2"), ANBN, INFINITY),
        (G(f"S -> S S [2/5] | 'a' [{F(3, 5) - RARE}] | 'z' [{RARE}]"), G(TREES), INFINITY),
        (hmm("1/2"), Mixture(components=[("1/3", hmm("1/2")), ("2/3", hmm("1/2"))]), 0),
    ],
)
def test_exact_divergences(source, model, bits):
    assert divergence(source, model) == bits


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
    assert entropy(model) == as_bits(reference.entropy(model, texts))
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


def test_programs_of_unlike_form_are_not_paired_by_their_runs():
    unlike = Program(text=f"{N} 'a'^n 'b'^n 'c'^(2*n)")
    alike = Program(text=f"{N} 'a'^n 'b'^n 'c'^n")
    assert measures._by_runs(ABC, unlike) is None
    assert measures._by_runs(ABC, alike) == 3


def test_a_source_too_large_to_analyse_is_not_taken_for_finite(monkeypatch):
    def refuse(model):
        raise TooLarge("too large", "use less")

    finite = G("S -> 'a' [1/2] | 'b' [1/2]")
    assert measures._is_finite(finite)
    monkeypatch.setattr(measures, "derivations_of", refuse)
    assert not measures._is_finite(finite)


def test_what_diff_found_spares_the_sums():
    unknown = Own(ANBN.probability)
    assert divergence_given(Sameness(verdict="same"), unknown, ANBN) == 0
    one, other = Table(entries={"": "1/2", "a": "1/2"}), Table(entries={"": "1/2", "b b": "1/2"})
    assert divergence_given(diff(one, other), unknown, other) == INFINITY
    assert divergence_given(diff(ANBN, UNIGRAM), ANBN, UNIGRAM) == divergence(ANBN, UNIGRAM)


def test_a_grammar_past_its_limits_gets_bounds():
    model = G("\n".join(f"A{n} -> A{(n + 1) % 201} [1/2] | 'a' [1/2]" for n in range(201)))
    for value in entropy(model), mean_length(model), cross_entropy(model, UNIGRAM):
        assert "over 200 nonterminals" in value.reason


@pytest.mark.parametrize(
    "ask",
    [
        entropy,
        mean_length,
        lambda x: cross_entropy(x, ANBN),
        lambda x: divergence(ANBN, x),
        lambda x: length_probabilities(x, 1),
        lambda x: likeliest_sentences(x, 1),
        lambda x: likeliest_parse(x, "a"),
        lambda x: likeliest_path(x, "a"),
    ],
)
def test_only_a_model_is_taken(ask):
    with pytest.raises(InputError, match="is no model"):
        ask([F(1)])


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


def test_noise_adds_at_most_the_name_of_each_edit(monkeypatch):
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    bounds = entropy(Noisy(model=Table(entries={"a b": 1}), edits="1/2"))
    assert ends(bounds) == pytest.approx((0, 1 + log2(3 * 3 * 2) / 2))


def test_close_bounds_are_made_exact_only_for_a_finite_language(monkeypatch):
    rare = F(1, 10**6)
    finite = G(f"S -> 'a' [{1 - 2 * rare}] | A 'b' [{rare}] | 'a' 'b' [{rare}]\nA -> 'a' [1]")
    assert entropy(finite) == entropy(Table(entries={"a": 1 - 2 * rare, "a b": 2 * rare}))
    monkeypatch.setattr(measures, "Listing", None)
    close = G(f"S -> S S [{rare}] | 'a' [{(1 - rare) / 2}] | 'b' [{(1 - rare) / 2}]")
    assert_bounds(entropy(close), 1, 1e-4, slack=1e-4)


def test_a_refusal_does_not_stop_the_other_methods(monkeypatch):
    monkeypatch.setattr(pairing, "MAX_STEPS", 0)
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 0)
    model = Mixture(components=[("1/2", UNIGRAM), ("1/2", ENDS_IN_A)])
    assert cross_entropy(UNIGRAM, model).high == 7


@pytest.mark.parametrize(
    ("body", "tokens"),
    [
        ("x=('a'^n) (x [1/2] | 'b'^n 'b'^n [1/2])", 5),
        ("x=('a'^n) (x 'b'^n)^n", 14),
        ("x=('a'^n) y=(x x) 'b'^n y", 12),
        ("x=('a'^n) for i to n (x)", 8),
        ("x=('a') 'b'^(n * n) x", 8),
    ],
)
def test_a_programs_mean_follows_its_counts_and_copies(body, tokens):
    assert mean_length(Program(text=f"{N} {body}")) == tokens


def test_a_programs_mean_uses_no_higher_degree_than_it_needs(monkeypatch):
    model = Program(text=f"{N} for i to 1 ('a'^(n + n))")
    monkeypatch.setattr(runs, "MAX_STEPS", 13)
    assert mean_length(model) == 4
    monkeypatch.setattr(runs, "MAX_STEPS", 12)
    assert mean_length(model).reason == "the program's mean takes over 12 steps"


@pytest.mark.parametrize(
    ("chance", "rate", "first", "above"),
    [
        ("1/(n + 2)", F(1, 2), 1, True),
        ("1/(n + 2)", F(1, 2), 0, False),
        ("1/(n + 2)", F(1), 5, False),
        ("1/(n + 2)", F(3, 2), 0, False),
        ("(n*n + 1)/(n + 1)", F(1, 2), 0, True),
        ("1", F(1, 2), 0, True),
        ("1 + 0/(n - 9)", F(1, 2), 9, False),
        ("1 + 0/(n - 9)", F(1, 2), 10, True),
        ("1 + 0/(9 - n)", F(1, 2), 10, True),
        ("1/(2/(n*n - 81) * (n*n - 81))", F(1, 4), 9, False),
        ("(1/(n - 9)) * (n - 9)", F(1, 2), 9, False),
        ("1 + 0 * 1", F(1, 2), 0, True),
    ],
)
def test_a_floor_under_the_chance_of_stopping(chance, rate, first, above):
    assert tail_bounds._stays_above(parse_expression(chance, "n", "+-*/"), rate, first) is above


def test_a_division_is_found_at_any_depth():
    found = tail_bounds._divisors(parse_expression("1/2 + 3 * (4/5)", "n", "+-*/"))
    assert list(found) == [2, 5]


def test_an_allowance_can_be_spent_to_the_last_step():
    allowance = Allowance(2, "this")
    allowance.spend(2)
    with pytest.raises(TooLarge, match=r"^this takes over 2 steps; use a smaller model$"):
        allowance.spend(1)


def test_the_likeliest_derivation_of_each_nonterminal():
    rules = [{(1, 1): F(1, 2), (1,): F(1, 16)}, {("a",): F(1, 3)}, {(2,): F(1)}]
    assert {head: str(p) for head, p in best_weights(rules).items()} == {0: "1/18", 1: "1/3"}


def test_a_grammar_that_is_a_machine_is_decided_as_one():
    assert entropy(G("S -> S [1/2] | 'a' S [1/4] | [1/4]")) == 2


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


def test_windows_that_meet_add_their_weights():
    def costs(rows, starts, model=None, origins=()):
        rows, model = (
            beliefs.arcs_of([{b: F(*p) for b, p in r.items()} for r in m or ()])
            for m in (rows, model)
        )
        found = markov_bounds._costs(rows, starts, model, origins, Allowance(1000, "the test"))
        return float(next(found)), float(next(found))

    coin = [{("a", 0): (1, 4), ("b", 0): (1, 4), (): (1, 2)}]
    assert costs(coin, [{0: fmpq(1)}] * 2) == pytest.approx((3, 1.5))
    assert isnan(costs(coin, [{0: fmpq(1)}], [*coin, {(): (1, 1)}], [0, 1])[0])


def test_a_long_belief_counts_as_more_steps():
    rows, belief = beliefs.arcs_of([{(): F(1)}]), frozenset([(0, fmpq(1, 2**255))])
    beliefs.successors(rows, belief, Allowance(16, "the test"))
    with pytest.raises(TooLarge):
        beliefs.successors(rows, belief, Allowance(15, "the test"))


def test_a_listing_of_unknown_mass_gives_only_what_it_summed():
    golden = G("S -> 'a' S S S [1/2] | 'b' [1/2]")
    assert golden.mass() is None
    for found, whole in [
        (partial_sums.Listing(golden).entropy(), entropy(golden)),
        (partial_sums.Listing(golden, UNIGRAM).cross_entropy(), cross_entropy(golden, UNIGRAM)),
    ]:
        assert found.high is None
        assert 0 < found.low <= whole.high
