"""Which models are proved to derive each sentence in one way only."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings

from cpi import (
    Geometric,
    Grammar,
    Program,
    likeliest_parse,
    likeliest_path,
)
from cpi.calculus.derivations import ambiguity, runs
from cpi.forms import machine_of
from cpi.forms.pattern import tree
from proofs.cases.fit import automaton
from tests.cpi.calculus.small_models import FINITE, MOSTLY_SHORT, sentences

G = Grammar.from_text
HALF = F(1, 2)
N = "n ~ geometric(1/2) from 1;"


@pytest.mark.parametrize(
    ("text", "proved"),
    [
        ("S -> '(' S ')' S | ", True),
        ("E -> E '+' T | T\nT -> T '*' F | F\nF -> 'x' | '(' E ')'", True),
        ("S -> A 'x' 'x' 'a' S S | B 'x' 'x' 'b' 'b' 'c' | 'e'\nA -> 'y'\nB -> 'y'", True),
        ("S -> 'a' S 'a' | 'b' S 'b' | 'a' 'a' | B B\nB -> 'b' | 'c'", True),
        ("S -> 'a' S 'a' | 'a' 'a' | ", False),
        ("S -> 'a' S 'a' | 'a' 'a' 'a' | 'a'", False),
        ("S -> S S | 'a'", False),
        ("S -> 'a' S | 'a' S 'b' | ", False),
        ("S -> A A 'b'\nA -> 'a' | ", False),
        ("S -> A 'b' | 'a'\nA -> A | S", False),
    ],
)
def test_which_grammars_are_proved_unambiguous(text, proved):
    assert ambiguity.is_unambiguous(G(text, skeleton=True)) is proved


@settings(max_examples=30)
@given(FINITE | MOSTLY_SHORT)
def test_a_model_proved_unambiguous_has_no_second_derivation(model):
    if ambiguity.is_unambiguous(model):
        explain = likeliest_path if machine_of(model) else likeliest_parse
        for x, p in zip(sentences(4), model.probabilities(sentences(4)), strict=True):
            assert not p or explain(model, x).probability == p


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("'a'^n 'b'^m 'b'^n", True),
        ("'a'^n 'b'^(n + m)", True),
        ("'a'^(n + m) 'b'^(n + m)", False),
        ("'a'^n 'a'^m", False),
        ("'a'^n 'a'^m 'b'", False),
        ("'a'^n 'b'", False),
        ("'a'^n x=('b'^m) x", True),
        ("'a'^n 'b'^m ('c' [1/2] | 'd' [1/2])", True),
        ("'a'^n 'b'^m ('c' [1/2] | 'd' 'd' [1/2])", False),
        ("'a'^n 'b'^m ('c' [1/2] | 'c'^n [1/2])", False),
        ("'a'^n 'b'^m (k ~ geometric(1/2) from 1; 'b'^k)", False),
    ],
)
def test_which_programs_are_proved_to_have_one_run(body, shown):
    model = Program(text=f"{N} m ~ geometric(1/2) from 1; {body}")
    assert runs.shows_its_run(model.form.root) is shown


def test_a_replaced_token_hides_a_count():
    parts = tree.Repeat(tree.Word(("a",)), "n"), tree.Repeat(tree.Word(("b",)), "m")

    def program(relabel):
        copy = tree.Keep(parts[1], tree.Reuse(0, relabel=relabel))
        return tree.Draw(F(1, 2), 1, tree.Draw(F(1, 2), 1, tree.Chain((parts[0], copy))))

    assert runs.shows_its_run(program((("b", "c"),)))
    assert not runs.shows_its_run(program((("b", "a"),)))


def test_paths_that_part_are_followed_until_they_meet(monkeypatch):
    def model(last):
        rows = [(0, [("a", 1, HALF), ("a", 2, HALF)]), (0, [("b", 3, 1)]), (0, [("b", 4, 1)])]
        loop = [("b", 3, HALF), ("c", 5, HALF)], [("b", 4, HALF), (last, 5, HALF)]
        return automaton(*rows, (0, loop[0]), (0, loop[1]), (1, []))

    assert not ambiguity.is_unambiguous(model("c"))
    for steps in 4, 5:
        monkeypatch.setattr(ambiguity, "MAX_STEPS", steps)
        assert ambiguity.is_unambiguous(model("d")) is (steps == 5)
    assert ambiguity.is_unambiguous(Geometric(stop="1/2")) is False


@pytest.mark.parametrize(
    "text",
    [
        "S -> 'a' A 'z' [1/2] | 'a' B 'z' [1/2]\nA -> 'b' [1/2] | 'c' [1/2]\nB -> 'b' [1]",
        "S -> A C E [1/2] | B D E [1/2]\nA -> 'a' [1]\nB -> 'a' 'b' [1]\nC -> 'b' 'c' [1]\n"
        "D -> 'c' [1]\nE -> [1]",
    ],
)
def test_two_derivations_that_part_late_are_not_overlooked(text):
    assert not ambiguity.is_unambiguous(G(text))
