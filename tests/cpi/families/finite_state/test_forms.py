"""The fields, text, drawing and code of automata, n-gram models and HMMs."""

import shutil
import subprocess

import pytest

from cpi import Automaton, HiddenMarkov, NGram, decode_model, encode_model
from cpi.families.finite_state import model as finite_state
from cpi.families.finite_state import ngram

AUTOMATON = Automaton(
    states=[
        {"stop": "1/3", "arcs": [("a", 1, "2/3")]},
        {"arcs": [("b", 1, "1/2"), ("a", 0, "1/2")]},
    ]
)
HIDDEN = HiddenMarkov(
    start={"stop": "1/2", "next": {1: "1/2"}},
    states=[{"emit": {"b": 1}, "stop": 1}, {"emit": {"a": "1/3", "b": "2/3"}, "next": {0: 1}}],
)
TRIGRAM = NGram(
    order=3,
    contexts=[
        {"next": {"a": 1}},
        {"after": "a", "next": {"b": 1}},
        {"after": "a b", "stop": "1/2", "next": {"b": "1/2"}},
        {"after": "b b", "stop": "1/3", "next": {"b": "2/3"}},
    ],
)
UNIGRAM = NGram(order=1, contexts=[{"stop": "1/2", "next": {"a": "1/2"}}])


def test_text():
    assert str(AUTOMATON).split("\n") == [
        "q0 -> 'a' q1 [2/3] | stop [1/3]",
        "q1 -> 'a' q0 [1/2] | 'b' q1 [1/2]",
    ]
    assert str(HIDDEN).split("\n") == [
        "start -> h1 [1/2] | stop [1/2]",
        "h0 emits 'b' [1]",
        "h0 -> stop [1]",
        "h1 emits 'a' [1/3] | 'b' [2/3]",
        "h1 -> h0 [1]",
    ]
    assert str(TRIGRAM).split("\n") == [
        "start -> 'a' [1]",
        "start 'a' -> 'b' [1]",
        "'a' 'b' -> 'b' [1/2] | stop [1/2]",
        "'b' 'b' -> 'b' [2/3] | stop [1/3]",
    ]
    assert str(UNIGRAM) == "always -> 'a' [1/2] | stop [1/2]"


# The size or order comes first. A row is whether it stops, its size, its keys, then its weights.
@pytest.mark.parametrize(
    ("model", "body"),
    [
        (AUTOMATON, "010  1 010 01 01011  0 010 00 11 1"),
        (HIDDEN, "011  1 010 1 1  1 1  0 1 0  1 1  010 0 1 01000"),
        (TRIGRAM, "011  0 1 0  0 1 1  1 010 1 1  1 010 1 01011"),
    ],
    ids=["automaton", "hmm", "ngram"],
)
def test_codewords(check_codeword, model, body):
    check_codeword(model, "ab", body)


def test_the_order_of_entries_and_those_without_effect_do_not_matter():
    first, second = AUTOMATON.states
    padded = {"arcs": [*second.arcs[::-1], ("c", 7, 0)]}
    assert Automaton(states=[first, padded]) == AUTOMATON
    unreachable = {"after": "b a", "next": {"c": 1}}
    assert NGram(order=3, contexts=[unreachable, *TRIGRAM.contexts[::-1]]) == TRIGRAM


def test_a_model_may_have_no_moves():
    assert HiddenMarkov(start={"stop": 1}, states=[]).probability("ε") == 1
    assert Automaton(states=[{"stop": 1}]).probability("ε") == 1


@pytest.mark.parametrize(
    ("family", "fields", "message"),
    [
        (Automaton, {"states": []}, "Tuple should have at least 1"),
        (Automaton, {"states": [{"stop": "1/2"}]}, "the probabilities sum to '1/2'"),
        (
            Automaton,
            {"states": [{"arcs": [("a", 1, 1)]}]},
            "there is no state 1; number the 1 states from 0",
        ),
        (
            Automaton,
            {"states": [{"arcs": [("a", 0, "1/3"), ("a", 0, "2/3")]}]},
            "'a', 0 is listed twice; list it once",
        ),
        (
            NGram,
            {"order": 2, "contexts": [{"next": {"a": 1}}]},
            "nothing is listed after 'a'; add its row",
        ),
        (NGram, {"order": 1, "contexts": [{"stop": 1}] * 2}, "() is listed twice"),
        (NGram, {"order": 1, "contexts": [{"stop": "1/2"}]}, "the probabilities sum to '1/2'"),
        (NGram, {"order": 0, "contexts": [{"stop": 1}]}, "Input should be greater"),
        (HiddenMarkov, {"start": {"next": {0: 1}}, "states": []}, "there is no state 0"),
        (HiddenMarkov, {"start": {"stop": "1/2"}, "states": []}, "the probabilities sum to '1/2'"),
        (
            HiddenMarkov,
            {"start": {"stop": 1}, "states": [{"stop": 1, "emit": {}}]},
            "the probabilities sum to '0'",
        ),
    ],
)
def test_an_invalid_model_cannot_be_built(complaint, family, fields, message):
    assert complaint(family, **fields).startswith(message)


@pytest.mark.parametrize(
    ("model", "arcs"),
    [(AUTOMATON, 3), (HIDDEN, 3), (TRIGRAM, 4)],
    ids=["automaton", "hmm", "ngram"],
)
def test_the_number_of_arcs_has_a_limit(monkeypatch, complaint, refusal, model, arcs):
    monkeypatch.setattr(finite_state, "MAX_ARCS", arcs)
    assert model.model_copy() == model
    monkeypatch.setattr(finite_state, "MAX_ARCS", arcs - 1)
    message = f"the model has over {arcs - 1} arcs; use fewer states or tokens"
    assert complaint(model.model_copy) == message
    monkeypatch.setattr(finite_state, "MAX_ARCS", 1)
    assert "over 1 arcs" in refusal(decode_model, encode_model(model))


def test_a_coded_order_has_a_limit(monkeypatch, refusal):
    monkeypatch.setattr(ngram, "MAX_ORDER", 3)
    assert decode_model(encode_model(TRIGRAM)) == TRIGRAM
    monkeypatch.setattr(ngram, "MAX_ORDER", 2)
    assert "decode: the order is too high; " in refusal(decode_model, encode_model(TRIGRAM))


AWKWARD = Automaton(states=[{"arcs": [('"];x\\N&lt;', 1, 1)]}, {"stop": 1}])


def test_the_drawing_escapes_its_tokens():
    assert AWKWARD.to_dot().split("\n") == [
        "digraph automaton {",
        "  rankdir=LR;",
        "  start [shape=point];",
        "  start -> 0;",
        '  0 [shape=circle, label="q0"];',
        r'  0 -> 1 [label="\"];x\\N&amp;lt;  1"];',
        r'  1 [shape=doublecircle, label="q1\nstop 1"];',
        "}",
        "",
    ]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_awkward_tokens_as_text():
    svg = subprocess.run(["dot", "-Tsvg"], input=AWKWARD.to_dot(), capture_output=True, text=True)
    assert "&quot;];x\\N&amp;lt;" in svg.stdout
    assert "stop 1" in svg.stdout
