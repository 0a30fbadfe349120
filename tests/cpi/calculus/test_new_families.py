"""A family that gives only rows, or only rules, gets every answer that a built-in one does."""

from fractions import Fraction as F
from typing import Any

import pytest

import cpi
from cpi import Automaton, Grammar, Mixture, Model, Noisy, Table
from cpi.calculus.derivations.fingerprints import fingerprinter
from cpi.calculus.lengths import length_chances
from cpi.calculus.likeliest import viterbi
from cpi.calculus.likeliest.sentences import scoring_steps
from cpi.calculus.mass import loses_mass
from cpi.calculus.sameness.probes import probes
from cpi.families.finite_state.model import FiniteState
from cpi.files.nltk import model_to_nltk

TWO_PATHS = Automaton(
    states=[
        {"arcs": [("a", 0, "1/4"), ("a", 1, "3/4")]},
        {"stop": "3/4", "arcs": [("b", 1, "1/4")]},
    ]
)
LINEAR = Grammar.from_text("S -> 'a' S [1/4] | 'a' A [3/4]\nA -> 'b' [1/2] | [1/2]")
NESTED = Grammar.from_text("S -> 'a' S 'b' [1/4] | [3/4]")
PAIR = Table(entries={"a b": 1})


class Toy(Model):
    family: str = "toy"
    like: Any

    def evaluate(self, sentences):
        return self.like.evaluate(sentences)

    def vocabulary(self):
        return self.like.vocabulary()

    write_code = read_code = __str__ = vocabulary  # These tests neither code nor print it.


class OnlyRows(Toy):
    def automaton_rows(self):
        return self.like.automaton_rows()


class OnlyRules(Toy):
    def grammar_rules(self):
        return self.like.grammar_rules()


QUESTIONS = {
    "diff": lambda m: cpi.diff(m, PAIR).witness.sentence,
    "sameness": lambda m: [cpi.diff(m, x).verdict for x in (TWO_PATHS, LINEAR, NESTED)],
    "prefix_probability": lambda m: [cpi.prefix_probability(m, x) for x in ("", "a", "a a b")],
    "next_tokens": lambda m: [cpi.next_tokens(m, x) for x in ("", "a")],
    "surprisals": lambda m: cpi.surprisals(m, "a b"),
    "entropy": cpi.entropy,
    "cross_entropy": lambda m: (cpi.cross_entropy(PAIR, m), cpi.cross_entropy(m, TWO_PATHS)),
    "divergence": lambda m: (cpi.divergence(PAIR, m), cpi.divergence(m, TWO_PATHS)),
    "length_probabilities": lambda m: cpi.length_probabilities(m, 4),
    "mean_length": cpi.mean_length,
    "likeliest_sentences": lambda m: cpi.likeliest_sentences(m, 4),
    "likeliest_parse": lambda m: cpi.likeliest_parse(m, "a b"),
    "posterior": lambda m: cpi.posterior([m, PAIR], cpi.Sample(["a b"]), prior=[1, 1]),
    "mixed": lambda m: cpi.entropy(Mixture(components=[("1/2", m), ("1/2", PAIR)])),
    "noisy": lambda m: cpi.surprisals(Noisy(model=m, edits="1/10"), "b"),
    "nltk": model_to_nltk,
}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.parametrize(
    ("family", "like"), [(OnlyRows, TWO_PATHS), (OnlyRules, LINEAR), (OnlyRules, NESTED)]
)
def test_every_question_has_the_built_in_answer(family, like, question):
    assert repr(question(family(like=like))) == repr(question(like))


def test_rows_and_right_linear_rules_have_a_likeliest_path():
    assert cpi.likeliest_path(OnlyRows(like=TWO_PATHS), "a a b").states == (0, 0, 1, 1)
    assert cpi.likeliest_path(OnlyRules(like=LINEAR), "a b").probability == F(3, 8)


def test_a_parse_needs_no_numpy(monkeypatch):
    monkeypatch.setattr(viterbi, "find_spec", lambda name: None)
    monkeypatch.setattr("cpi.calculus.likeliest.pruning.Costs", None)
    assert str(cpi.likeliest_parse(NESTED, "a b")) == "(S a (S) b)"


@pytest.mark.parametrize(
    ("algorithm", "arguments"),
    [
        (scoring_steps, ()),
        (cpi.mean_length, ()),
        (cpi.entropy, ()),
        (length_chances, (F,)),
        (fingerprinter, (7,)),
        (probes, (None,)),
        (cpi.prefix_probability, ("a",)),
        (cpi.likeliest_sentences, (1,)),
    ],
)
def test_a_form_outside_the_closed_set_is_never_passed_over(monkeypatch, algorithm, arguments):
    for module in "cpi.forms", algorithm.__module__:
        monkeypatch.setattr(f"{module}.form_of", lambda _: "no form", raising=False)
    with pytest.raises(AssertionError, match="no form"):
        list(algorithm(Toy(like=PAIR), *arguments))


class GivenRows(FiniteState):
    family: str = "given"
    rows: Any

    def automaton_rows(self):
        return self.rows

    vocabulary = write_code = read_code = __str__ = automaton_rows  # None of these is used.


def test_a_finite_state_familys_repeated_arcs_add_up():
    model = GivenRows(rows=[(F(1, 2), [("a", 0, F(1, 4)), ("a", 0, F(1, 4)), ("b", 0, F(0))])])
    assert model.probabilities(["a", "a a", "b"]) == [F(1, 4), F(1, 8), 0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((F(1, 2), [("a", 0, F(1))]), "the chances of state 0 sum to '3/2'"),
        ((F(1, 2), [("a", -1, F(1, 2))]), "there is no state -1"),
    ],
)
def test_a_finite_state_familys_rows_are_checked(refusal, row, message):
    assert refusal(GivenRows(rows=[row]).mass).startswith(message)


def test_the_mass_of_a_part_that_gives_only_rules_counts_in_mixtures_and_noise():
    leaky = OnlyRules(like=Grammar.from_text("S -> S S [3/5] | 'a' [2/5]"))
    mixed = Mixture(components=[("1/2", PAIR), ("1/2", leaky)])
    heard, drowned = (Noisy(model=mixed, strays=strays) for strays in ("1/4", 1))
    assert (mixed.mass(), heard.mass(), drowned.mass()) == (F(5, 6), F(7, 8), 1)
    assert [loses_mass(model) for model in (mixed, heard, drowned)] == [True, True, False]
