"""Automata, n-gram models and HMMs: their probabilities, mass and draws."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import random_models
from cpi import Automaton, HiddenMarkov, NGram, Sample, Source, distribution
from cpi.families.grammar.model import grammar_of
from cpi.forms import machine
from mdl import InputError
from spec import strategies

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("family", [Automaton, HiddenMarkov, NGram])
@given(data=st.data())
def test_probabilities_are_those_of_the_reference(check_against_reference, family, data):
    model = data.draw(st.from_type(family))
    near = strategies.sentences(model, longest=4)
    check_against_reference(model, [data.draw(near) for _ in range(4)])


def test_long_sentences_do_not_underflow():
    half = Fraction(1, 2)
    states = [{"arcs": [("0", n + 1, half), ("1", n + 1, half)]} for n in range(1100)]
    model = Automaton(states=[*states, {"stop": 1}])
    assert model.probability(["0", "1"] * 550) == half**1100


def test_mass_lost_to_a_trap_is_reported_and_sampling_refuses():
    start = {"stop": "1/4", "arcs": [("a", 0, "1/4"), ("b", 1, "1/2")]}
    model = Automaton(states=[start, {"arcs": [("b", 1, 1)]}])
    assert model.mass() == Fraction(1, 3)
    assert Automaton(states=[{"arcs": [("a", 0, 1)]}]).mass() == 0
    assert Automaton(states=[{"stop": 1}, {"arcs": [("b", 1, 1)]}]).mass() == 1
    with pytest.raises(InputError, match="mass 1/3"):
        model.draw(Source(0))


def test_a_batch_may_hold_strings():
    model = Automaton(states=[{"stop": "1/2", "arcs": [("ab", 0, "1/2")]}])
    assert model.probabilities(["ab ab", "ε"]) == [Fraction(1, 8), Fraction(1, 2)]


# State 2 is a trap, and the two arcs on "a" make the machine nondeterministic.
LEAKY = [
    {"stop": "1/5", "arcs": [("a", 1, "1/5"), ("a", 3, "1/5"), ("b", 1, "2/5")]},
    {"arcs": [("a", 0, "1/3"), ("b", 2, "2/3")]},
    {"arcs": [("b", 2, 1)]},
    {"stop": "2/3", "arcs": [("c", 3, "1/3")]},
]


def test_known_values():
    automaton = Automaton(states=LEAKY)
    assert automaton.probabilities(["ε", "a", "a a", "b b", "z"]) == [
        Fraction(p) for p in ("1/5", "2/15", "1/75", 0, 0)
    ]
    assert automaton.probabilities([]) == []
    state = {"emit": {"a": "1/4", "b": "3/4"}, "stop": "1/3", "next": {0: "1/3", 1: "1/3"}}
    hidden = HiddenMarkov(start={"next": {0: 1}}, states=[state, {"emit": {"a": 1}, "stop": 1}])
    assert hidden.probability("b a") == Fraction(3, 4) * (Fraction(1, 36) + Fraction(1, 3))
    rows = [{"next": {"a": 1}}, {"after": "a", "stop": "1/3", "next": {"a": "2/3"}}]
    bigram = NGram(order=2, contexts=rows)
    assert bigram.probabilities(["ε", "a a a", "a b"]) == [0, Fraction(4, 27), 0]


def test_a_mass_is_solved_for_up_to_a_number_of_states(monkeypatch, refusal):
    monkeypatch.setattr(machine, "MAX_SOLVED_STATES", 3)
    assert Automaton(states=LEAKY).mass() == Fraction(1, 2)
    monkeypatch.setattr(machine, "MAX_SOLVED_STATES", 2)
    assert Automaton(states=LEAKY).mass() is None
    assert "total mass below 1, so" in refusal(Automaton(states=LEAKY).draw, Source(0))


def test_a_mass_of_one_or_zero_needs_no_solving(monkeypatch):
    monkeypatch.setattr(machine, "MAX_SOLVED_STATES", 0)
    chain = [{"arcs": [("a", n + 1, 1)]} for n in range(3)]
    assert Automaton(states=[*chain, {"stop": 1}]).mass() == 1
    assert Automaton(states=[*chain, chain[0], {"stop": 1}]).mass() == 0


def test_draws_have_their_probabilities():
    model = Automaton(states=[LEAKY[0], {"arcs": [("b", 0, 1)]}, LEAKY[2], LEAKY[3]])
    sample = Sample(model.draws(1000, seed=0))
    for sentence in list(sample)[:6]:
        expected = sample.size * model.probability(sentence)
        assert (sample[sentence] - expected) ** 2 < 16 * expected


def test_a_draw_has_a_limit_on_its_length(monkeypatch, refusal):
    model = Automaton(states=[{"arcs": [("a", 1, 1)]}, {"arcs": [("b", 2, 1)]}, {"stop": 1}])
    monkeypatch.setattr(machine, "MAX_TOKENS", 2)
    assert model.draw(Source(0)) == ("a", "b")
    monkeypatch.setattr(machine, "MAX_TOKENS", 1)
    assert "a sentence has over" in refusal(model.draw, Source(0))


@pytest.mark.parametrize(("second", "bits_a_step"), [("b", 3), ("a", 4)])
def test_a_probability_has_a_limit_on_its_size(monkeypatch, refusal, second, bits_a_step):
    """One path multiplies single denominators, up to 5. Several paths share 15."""
    start = {"stop": "1/3", "arcs": [("a", 0, "1/3"), (second, 1, "1/3")]}
    model = Automaton(states=[start, {"stop": "1/5", "arcs": [("c", 1, "4/5")]}])
    monkeypatch.setattr(distribution, "MAX_PROBABILITY_BITS", 3 * bits_a_step)
    assert model.probability("a a") > 0
    assert "the exact probability needs over" in refusal(model.probabilities, ["a", "a a a"])


@pytest.mark.parametrize("kind", ["automaton", "nondeterministic", "hmm"])
@pytest.mark.parametrize(
    "limits",
    [{}, {"_LONG": 0}, {"_LONG": 0, "_STATES_PER_ARC": 1}, {"_WIDEST_BLOCK": 1, "_LONG": 2}],
)
def test_every_way_of_scoring_agrees_with_the_grammar(monkeypatch, kind, limits):
    for name, value in limits.items():
        monkeypatch.setattr(machine, name, value)
    for seed in range(6):
        model = getattr(random_models, f"random_{kind}")(seed)
        drawn = list(model.draws(5, seed))
        sentences = [*drawn, *(s[::-1] for s in drawn), (*drawn[0], "?", *drawn[1])]
        assert model.probabilities(sentences) == grammar_of(model).probabilities(sentences)


@pytest.mark.parametrize(
    ("states", "tokens", "arcs", "matrices"),
    [
        (50, 2, 2, True),
        (51, 2, 2, False),
        (100, 1, 5, True),
        (101, 1, 5, False),
        (3, 63, 2, True),
        (3, 64, 2, False),
        (3, 64, 3, True),
    ],
)
def test_short_sentences_go_by_matrices_where_arcs_are_dense(states, tokens, arcs, matrices):
    p = Fraction(1, tokens * arcs + 1)
    row = p, [(f"t{token}", to, p) for token in range(tokens) for to in range(arcs)]
    scorer = machine.Machine([row] * states)
    assert scorer.probabilities([("t0",) * 300]) == [(arcs * p) ** 300 * p]
    assert bool(scorer._block.cache_info().currsize) == matrices
    scorer.probabilities([("t0",) * 301])
    assert scorer._block.cache_info().currsize


def test_a_block_is_no_wider_than_its_limit(monkeypatch):
    third = Fraction(1, 3)
    rows = [(third, [("a", 0, third), ("a", 1, third)]), (third, [("a", 2, 2 * third)]), (1, [])]
    monkeypatch.setattr(machine, "_WIDEST_BLOCK", 2)
    narrow = machine.Machine(rows)
    assert narrow._block((0,), "a")[1] == (0, 1)
    assert narrow._block((0, 1), "a") is None
    assert narrow._block((0,), "b")[1] == (0,)
    assert narrow._block.cache_info().maxsize == machine._MOST_BLOCKS
    monkeypatch.setattr(machine, "_WIDEST_BLOCK", 3)
    assert machine.Machine(rows)._block((0,), "a")[1] == (0, 1, 2)


def test_a_state_that_never_stops_has_no_empty_rule():
    model = Automaton(states=[{"arcs": [("a", 1, 1)]}, {"stop": 1}])
    assert model.grammar_rules() == [{("a", 1): 1}, {(): 1}]
