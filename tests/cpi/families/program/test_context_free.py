"""The grammars and automata of programs."""

from itertools import product

import pytest
from hypothesis import given

from cpi import Program
from cpi.families.grammar.model import grammar_of
from cpi.forms import machine_of
from cpi.forms.pattern import unrolling
from spec.strategies import programs

SHORT = [s for n in range(7) for s in product("ab", repeat=n)]
N = "n ~ geometric(1/3) from 0; "
NM = N + "m ~ geometric(1/4) from 1; "
AB = "('a' [1/3] | 'b' [2/3])"


def kind(program):
    """The smallest class that the program is found to be in, once that form is checked."""
    sentences = [*SHORT, *(s for s in program.draws(15, seed=0) if len(s) < 25)]
    for name, form in ("regular", machine_of(program)), ("context-free", grammar_of(program)):
        if form:
            assert form.probabilities(sentences) == program.probabilities(sentences)
            return name
    return None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ε", "regular"),
        (f"{AB}^3 'a' 'b'", "regular"),
        (N + f"'b' {AB}^n 'a' 'b'", "regular"),
        (N + "'a'^n 'a'^(n*2 + 1)", "regular"),
        (N + "'a'^(n^1)", "regular"),
        (N + "('a'^n [1/3] | 'b'^(2*n) [2/3])", "regular"),
        (N + "for i to n ('a' 'b')", "regular"),
        (NM + "'a'^(n + m) 'b'", "regular"),
        (N + "('b' m ~ geometric(1/2) from 0; 'a'^m)^n", "regular"),
        (f"x={AB}^2 relabel(x, 'a' -> 'b') reverse(x)", "regular"),
        (f"x={AB} (x [1/2] | 'a' [1/2])", "regular"),
        (f"x=({AB} 'b') x", "regular"),
        ("for i to 3 ('a'^i 'b')", "regular"),
        (N + "'a'^n 'b'^n", "context-free"),
        (N + f"'a'^(2*n) {AB} 'b'^n 'a'", "context-free"),
        (N + "'a'^n ('b'^n [1/3] | 'b' [2/3])", "context-free"),
        (N + "('a'^n 'b')^2", "context-free"),
        (N + "x='a'^n 'b' x", "context-free"),
        (NM + "'a'^n 'b'^m 'a'^m 'b'^n", "context-free"),
        (NM + "'a'^m 'b'^n 'a'^n 'b'^m", "context-free"),
        (NM + "'a'^n 'b'^(n + m) 'a'^m", "context-free"),
        (NM + "'a'^(n + m) 'b'^n 'a'^m", "context-free"),
        (NM + "'a'^(n + m) 'b'^m 'a'^n", "context-free"),
        (N + f"{AB}^n 'b'^n", "context-free"),
        (NM + "'a'^n 'b'^m 'a'^(n + m)", "context-free"),
        (NM + f"x={AB}^m reverse(x)", "context-free"),
        (NM + f"x=({AB} 'a')^(2*n + m) relabel(reverse(x), 'a' -> 'b')", "context-free"),
        (N + "x=('b' m ~ geometric(1/2) from 0; 'a'^m)^n reverse(x)", "context-free"),
        (N + f"x={AB}^n x", None),
        (N + f"x={AB}^n {AB}^n reverse(x)", None),
        (N + "'a'^n 'b'^n 'a'^n", None),
        (NM + "'a'^n 'b'^m 'a'^n 'b'^m", None),
        (NM + "('a'^n 'b')^m", None),
        (NM + "'a'^(m*m)", None),
        (NM + "'a'^(m^2)", None),
        (N + "'a'^(2^n)", None),
        (N + "for i to n ('a'^i)", None),
    ],
)
def test_the_class_that_a_form_shows(text, expected):
    assert kind(Program(text=text)) == expected


@given(programs(tokens="a b"))
def test_rules_have_the_probabilities_of_the_program(program):
    if grammar := grammar_of(program):
        assert grammar.probabilities(SHORT[:31]) == program.probabilities(SHORT[:31])


@pytest.mark.parametrize("text", ["'a'^(9^9)", f"x={AB}^30 x", N + "'a'^(n*99999)"])
def test_a_grammar_that_would_be_too_large_is_given_up(monkeypatch, text):
    monkeypatch.setattr(unrolling, "MAX_PARTS", 500)
    assert Program(text=text).grammar_rules() is None


def test_the_limit_on_parts_is_exact(monkeypatch):
    """Unrolling a word costs 1 and its length, and its rule costs the length again."""
    monkeypatch.setattr(unrolling, "MAX_PARTS", 5)
    assert Program(text="'a' 'b'").grammar_rules() == [{("a", "b"): 1}]
    monkeypatch.setattr(unrolling, "MAX_PARTS", 4)
    assert Program(text="'a' 'b'").grammar_rules() is None
