"""Entropy, cross-entropy, divergence and mean length, where they are exact."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings

from cpi import (
    Geometric,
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
from cpi.calculus.information import measures
from cpi.calculus.information.measures import divergence_given
from mdl import Bits, InputError
from proofs.cases.fit import Own, automaton
from spec.claims.calculus import information_agrees
from spec.reference import information as reference
from tests.cpi.calculus.information.examples import (
    ABC,
    ANBN,
    CRITICAL,
    ENDS_IN_A,
    INFINITY,
    LOG3,
    RARE,
    TREES,
    UNIGRAM,
    G,
    N,
    assert_bounds,
    hmm,
)
from tests.cpi.calculus.small_models import FINITE, MOSTLY_SHORT, defined, saved, sentences

pytestmark = pytest.mark.usefixtures("less_work")


@settings(max_examples=30)
@given(FINITE, FINITE | MOSTLY_SHORT)
def test_a_finite_source_gets_exactly_the_defined_sums(source, model):
    assert information_agrees(saved(source), None)
    assert information_agrees(saved(source), saved(model))
    assert mean_length(source) == reference.mean_length(defined(source), sentences(4))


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


def test_what_diff_found_spares_the_sums():
    unknown = Own(ANBN.probability)
    assert divergence_given(Sameness(verdict="same"), unknown, ANBN) == 0
    one, other = Table(entries={"": "1/2", "a": "1/2"}), Table(entries={"": "1/2", "b b": "1/2"})
    assert divergence_given(diff(one, other), unknown, other) == INFINITY
    assert divergence_given(diff(ANBN, UNIGRAM), ANBN, UNIGRAM) == divergence(ANBN, UNIGRAM)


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


def test_close_bounds_are_made_exact_only_for_a_finite_language(monkeypatch):
    rare = F(1, 10**6)
    finite = G(f"S -> 'a' [{1 - 2 * rare}] | A 'b' [{rare}] | 'a' 'b' [{rare}]\nA -> 'a' [1]")
    assert entropy(finite) == entropy(Table(entries={"a": 1 - 2 * rare, "a b": 2 * rare}))
    monkeypatch.setattr(measures, "Listing", None)
    close = G(f"S -> S S [{rare}] | 'a' [{(1 - rare) / 2}] | 'b' [{(1 - rare) / 2}]")
    assert_bounds(entropy(close), 1, 1e-4, slack=1e-4)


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


def test_a_grammar_that_is_a_machine_is_decided_as_one():
    assert entropy(G("S -> S [1/2] | 'a' S [1/4] | [1/4]")) == 2
