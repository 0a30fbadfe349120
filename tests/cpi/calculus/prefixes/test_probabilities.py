"""Prefix probabilities, next tokens and surprisal, against known values and the reference."""

from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cpi import (
    Automaton,
    Distribution,
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    NGram,
    Program,
    StoppingProgram,
    Table,
    next_tokens,
    prefix_probability,
    surprisals,
)
from cpi.calculus.prefixes import forecast
from cpi.calculus.prefixes import probabilities as prefixes
from cpi.families.grammar.model import grammar_of
from cpi.forms.grammar import trie
from mdl import Bits
from spec import strategies
from spec.claims.calculus import forecasts_agree
from spec.strategies import grammars, programs
from tests.cpi.calculus.small_models import saved

FEWER = settings(max_examples=30)
PREFIXES = st.lists(st.sampled_from("ab"), max_size=3).map(tuple)
N = "n ~ geometric(1/3) from 1; "
AB = "('a' [1/2] | 'b' [1/2])"
G = Grammar.from_text
TREES = G("S -> S S [2/5] | 'a' [3/5]")
LEAKY = G("S -> S S [3/5] | 'a' [2/5]")
IRRATIONAL = G("S -> S S S [1/2] | 'a' [1/2]")
TRAP = Automaton(
    states=[
        {"stop": "1/4", "arcs": [("a", 0, "1/4"), ("a", 1, "1/4"), ("b", 1, "1/4")]},
        {"stop": 0, "arcs": [("a", 1, 1)]},
    ]
)
MIXED = Mixture(components=[("1/4", LEAKY), ("3/4", Table(entries={"a b": "1/3", "c": "2/3"}))])


@given(grammars(tokens="a b"), PREFIXES, st.booleans())
@FEWER
def test_grammars_agree_with_the_reference(grammar, prefix, divided):
    assume(grammar.mass() is not None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trie, "PLAIN_BITS", 0 if divided else 64)
        assert forecasts_agree(saved(grammar), prefix[:2], None)


@given(programs(tokens="a b"), PREFIXES)
@FEWER
def test_programs_agree_with_the_reference(model, prefix):
    assert forecasts_agree(saved(model), prefix, None)


@given(strategies.models(Table, NGram, Automaton, HiddenMarkov), st.data())
@FEWER
def test_finite_state_models_agree_with_the_reference(model, data):
    grammar, prefix = grammar_of(model), data.draw(strategies.sentences(model, longest=1))
    assume(prefix_probability(model, prefix))
    assert forecasts_agree(saved(grammar), prefix, None)
    for ask in prefix_probability, next_tokens, surprisals:
        assert ask(model, prefix) == ask(grammar, prefix)


@pytest.mark.parametrize("bits", [0, 64])
@pytest.mark.parametrize(
    "text",
    [
        "S -> S S [1/5] | S 'b' S 'a' [1/7] | 'a' [16/35] | 'b' 'a' [1/5]",
        "S -> A S [1/3] | 'b' [2/3]\nA -> S 'a' [1/5] | A 'b' A [1/5] | [3/5]",
        "S -> A A A A A 'b' [1]\nA -> 'a' A 'a' [1/3] | [1/3] | D [1/3]\nD -> D 'a' [1]",
    ],
)
def test_a_long_prefix_is_the_sum_of_what_can_follow(monkeypatch, text, bits):
    monkeypatch.setattr(trie, "PLAIN_BITS", bits)
    grammar, prefix, begun = G(text), (), G(text).mass()
    for _ in range(9):
        following = prefixes.continuations(grammar, prefix)
        assert sum(following.values()) == begun == prefix_probability(grammar, prefix)
        assert following.pop("", 0) == grammar.probability(prefix)
        token = min(following)
        prefix, begun = (*prefix, token), following[token]


@pytest.mark.parametrize(
    ("model", "prefix", "expected"),
    [
        (TREES, "", "1"),
        (TREES, "a a", "2/5"),
        (TREES, "a z a", "0"),
        (G("S -> S S [1/2] | 'a' [1/2]"), "a a a", "3/8"),
        (G("S -> A [1/2] | 'a' [1/2]\nA -> S [1/2] | A S [1/2]"), "a a", "1/3"),
        (G("S -> S S [1/2] | [1/2]"), "a", "0"),
        (G("S -> S 'a' [1]"), "a", "0"),
        (LEAKY, "", "2/3"),
        (LEAKY, "a a", "4/15"),
        (TRAP, "a", "1/12"),
        (TRAP, "a a", "1/48"),
        (TRAP, "b", "0"),
        (G("S -> 'a' S 'a' [1/3] | 'a' 'a' [1/5] | 'b' [7/15]"), "a a", "17/45"),
        (G("S -> 'a' A [1/4] | 'a' B [3/4]\nA -> 'b' C [1]\nB -> 'b' C [1]\nC -> [1]"), "a b", "1"),
        (MIXED, "a", "5/12"),
        (MIXED, "a a", "1/15"),
        (MIXED, "a c a", "0"),
        (Geometric(stop="1/3"), 2, "4/27"),
        (Geometric(stop="1/3"), "2 2", "0"),
        (Geometric(stop="1/3"), "x", "0"),
        (StoppingProgram(chance="1/2^(n + 1)"), 1, "1/8"),
        (Program(text=N + "'a'^n 'b'^n 'c'^n"), "a a b", "2/9"),
        (Program(text=N + "'a'^(n*n)"), "a a a a a", "4/9"),
        (Program(text=N + f"x={AB}^n x"), "a a", "1/3"),
        (Program(text=N + f"x={AB}^n reverse(x)"), "a b b", "1/9"),
        (Program(text=N + "m ~ geometric(1/2) from 1; 'a'^(n*m) 'b'"), "a a b", "7/36"),
        (Program(text="'a'^(9^9^9)"), "a a", "1"),
    ],
)
def test_known_prefixes(model, prefix, expected):
    assert prefix_probability(model, prefix) == Fraction(expected)


@pytest.mark.parametrize(
    ("model", "prefix", "expected"),
    [
        (TREES, "a", {None: "3/5", "a": "2/5"}),
        (LEAKY, "", {"a": "1"}),
        (G("S -> 'a' S 'b' [1/3] | [2/3]"), "", {None: "2/3", "a": "1/3"}),
        (Program(text=N + "'a'^n 'b'^n 'c'^n"), "a a", {"a": "2/3", "b": "1/3"}),
        (Program(text=N + f"x={AB}^n x"), "a", {"a": "2/3", "b": "1/3"}),
        (
            G("S -> 'z' [1/4] | 'm' [1/4] | 'a' S 'b' [1/4] | 'c' [1/4]"),
            "",
            dict.fromkeys("acmz", "1/4"),
        ),
        (Program(text="'z' [1/2] | 'c' [1/2]"), "", dict.fromkeys("cz", "1/2")),
        (TRAP, "", {None: "3/4", "a": "1/4"}),
        (MIXED, "", {"c": "6/11", "a": "5/11"}),
        (MIXED, "a", {"b": "3/5", None: "6/25", "a": "4/25"}),
        (Geometric(stop="1/3"), 2, {None: "1"}),
        (
            Table(entries={"b": "1/3", "a": "1/3", "ε": "1/3"}),
            "",
            dict.fromkeys([None, *"ab"], "1/3"),
        ),
    ],
)
def test_next_tokens_come_likeliest_first(model, prefix, expected):
    assert [(t, str(p)) for t, p in next_tokens(model, prefix).items()] == list(expected.items())


def test_surprisal_is_exact_and_stops_at_an_impossible_token():
    rows = [(*each, each.bits) for each in surprisals(LEAKY, "a a z a")]
    assert rows == [("a", 1, 0), ("a", Fraction(2, 5), Bits.log2("5/2")), ("z", 0, Bits.infinity())]
    assert surprisals(Geometric(stop="1/3"), 1) == [("1", Fraction(2, 9)), (None, 1)]
    assert surprisals(Geometric(stop="1/3"), "") == [(None, 0)]
    assert surprisals(Geometric(stop="1/3"), "1 1") == [("1", Fraction(2, 9)), ("1", 0)]
    assert surprisals(Geometric(stop="1/3"), "x") == [("x", 0)]
    assert surprisals(G("S -> S [1]"), "a") == [("a", 0)]


def test_what_has_no_answer_is_refused_with_the_reason(refusal):
    class Greeting(Distribution):
        def probability(self, sentence):
            return Fraction(sentence == ("hello",))

    assert refusal(next_tokens, TREES, "a b") == (
        "no sentence of the model begins with 'a b'; give a prefix whose probability is above 0"
    )
    assert refusal(next_tokens, Geometric(stop="1/2")) == (
        "infinitely many numerals can come first; "
        "ask for the prefix probability of each one that you need"
    )
    assert refusal(surprisals, Greeting(), "hello") == (
        "the sum over a prefix's sentences is not known for Greeting; "
        "use a model of a built-in family, or a NextTokenDistribution"
    )
    for prefix in "", "a":
        assert refusal(prefix_probability, "a.json", prefix).startswith("'a.json' is no model")
        assert refusal(prefix_probability, IRRATIONAL, prefix) == (
            "the chance that a draw ends is not known as a fraction, so nor is that of a prefix; "
            "change the model so that its mass is 1"
        )


def test_a_deterministic_machine_takes_long_sentences(monkeypatch):
    monkeypatch.setattr(forecast, "MAX_PREFIX_BITS", 3000)
    assert surprisals(TRAP, ["a"] * 3000)[-2] == ("a", Fraction(1, 4))


@pytest.mark.parametrize(
    "model",
    [
        TREES,
        Program(text=N + "'a'^n"),
        G("S -> 'a' S [1/3] | 'a' A [2/3]\nA -> 'a' A [1/5] | [4/5]"),
        Mixture(components=[("1/2", TRAP), ("1/2", G("S -> 'a' S [2/3] | [1/3]"))]),
    ],
)
def test_long_numbers_along_a_long_prefix_are_refused(monkeypatch, refusal, model):
    monkeypatch.setattr(forecast, "MAX_PREFIX_BITS", 500)
    assert prefix_probability(model, "a a a")
    assert refusal(surprisals, model, ["a"] * 40) == (
        "the prefixes of 40 tokens need over 500 bits in all; "
        "use a shorter sentence or simpler weights"
    )


def test_the_limits_on_tokens_and_on_one_probability(monkeypatch, refusal):
    monkeypatch.setattr(prefixes, "MAX_TOKENS", 3)
    assert prefix_probability(TRAP, "a a a")
    assert "a sentence has over" in refusal(prefix_probability, TRAP, "a a a a")
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 6)
    assert "over 6 bits" in refusal(prefix_probability, TRAP, "a a a")


@pytest.mark.parametrize("model", [TREES, TRAP])
def test_a_surprisal_works_out_no_token_but_the_end(monkeypatch, model):
    forecaster = prefixes._forecaster(model)
    assert set(forecaster(("a",), False).following) == {""}
    asked = []
    monkeypatch.setitem(
        vars(model), "__forecaster", lambda *given: asked.append(given[1]) or forecaster(*given)
    )
    assert prefix_probability(model, "a") * surprisals(model, "a")[0].probability > 0
    assert asked == [False, False]


def test_a_model_that_always_ends_needs_no_equations_solved(monkeypatch):
    monkeypatch.setattr(forecast, "ending_chances", None)
    assert prefix_probability(G("S -> S S [1/3] | 'a' [2/3]"), "a a") == Fraction(1, 3)
    assert prefix_probability(G("S -> 'a' S [1/3] | [2/3]"), "a a") == Fraction(1, 9)
