"""A model's chances of each length are the sums of its probabilities."""

from fractions import Fraction as F
from itertools import islice, product

import pytest
from hypothesis import given, settings

from cpi import (
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    NGram,
    Noisy,
    Program,
    Sample,
    StoppingProgram,
    Table,
    length_probabilities,
    mean_length,
)
from cpi.calculus import lengths
from cpi.fit.lengths import weighted_leads
from cpi.forms.pattern import tree
from cpi.forms.pattern.rewriting import rewritten
from mdl import InputError, TooLarge
from mdl.rational import to_flint
from proofs.cases.fit import Own, automaton
from spec.reference import fit as reference
from spec.reference.information import length_probability
from tests.cpi.calculus.small_models import AUTOMATA, GRAMMARS, defined

LOOP = automaton(("1/3", [("a", 0, "1/3"), ("b", 0, "1/3")]))
TREES = Grammar.from_text("S -> S S [3/5] | 'a' [1/5] | 'b' [1/5]")
COUNTED = Program(text="n ~ geometric(1/2) from 0; 'a'^(n^2)")
STATE = {"emit": {"a": "1/4", "b": "3/4"}, "stop": "1/3", "next": {0: "1/3", 1: "1/3"}}
MODELS = [
    LOOP,
    TREES,
    automaton(("1/2", [("a", 1, "1/4"), ("b", 0, "1/4")]), ("0", [("a", 1, "1")])),
    NGram(order=1, contexts=[{"stop": "1/4", "next": {"a": "1/4", "b": "1/2"}}]),
    HiddenMarkov(start={"next": {0: "1/3", 1: "2/3"}}, states=[STATE, STATE]),
    Grammar.from_text(
        "S -> A A 'a' A A [1/2] | A [1/4] | 'b' S [1/4]\nA -> [1/3] | 'a' 'b' [1/3] | 'b' [1/3]"
    ),
    Program(text="n ~ geometric(1/3) from 1; for i to n (('a' [1/4] | 'b' 'a' [3/4])^i)"),
    Program(text="x=('a' [1/2] | 'b' 'a' [1/2]) ('b' [1/3] | 'a' 'a' [2/3]) reverse(x)"),
    Table(entries={"ε": "1/6", "a b": "1/3", "b b": "1/2"}),
    Mixture(components=[("1/3", LOOP), ("2/3", TREES)]),
    Noisy(model=LOOP, edits="1/4", may_empty=False),
    Noisy(model=Mixture(components=[("1/3", LOOP), ("2/3", COUNTED)]), edits="1/4", strays="1/5"),
]


def listed(model, most=6):
    return list(islice(lengths.length_chances(model, to_flint), most))


@pytest.mark.parametrize("model", MODELS)
def test_each_length_gets_the_sum_over_its_sentences(model):
    sums = [sum(model.probabilities(list(product("ab", repeat=n)))) for n in range(6)]
    assert listed(model) == list(map(to_flint, sums))


@settings(max_examples=30)
@given(AUTOMATA | GRAMMARS)
def test_the_chances_are_those_defined(model):
    chances = [length_probability(defined(model), "ab", length) for length in range(3)]
    assert length_probabilities(model, 2) == chances


def test_a_numeral_is_one_token():
    mixed = Mixture(components=[("1/2", Geometric(stop="1/2")), ("1/2", LOOP)])
    assert length_probabilities(mixed, 2) == [F(1, 6), F(11, 18), F(2, 27)]


@pytest.mark.parametrize(
    "model",
    [
        Own(LOOP.probability),
        StoppingProgram(chance="1/(n*n + 2)"),
        Noisy(model=Geometric(stop="1/2"), edits="1/2", edit_tokens=["a"]),
    ],
)
def test_nothing_is_known_without_rules_or_a_mass(model):
    with pytest.raises(TooLarge, match="chance of 0 tokens is out of reach; give a model that"):
        length_probabilities(model, 0)


def test_lengths_out_of_reach_are_refused(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 2)
    with pytest.raises(TooLarge, match="3 tokens is out of reach; ask for at most 2"):
        length_probabilities(LOOP, 3)
    with pytest.raises(TooLarge, match="over 100,000 tokens"):
        length_probabilities(LOOP, 100_001)
    with pytest.raises(InputError, match="the longest length is -1"):
        length_probabilities(LOOP, -1)


@pytest.mark.parametrize(
    ("model", "work", "reached"),
    [(LOOP, 2, 3), (LOOP, 3, 4), (TREES, 5, 4), (TREES, 6, 5), (COUNTED, 0, 1), (COUNTED, 400, 4)],
)
def test_the_list_ends_when_the_work_is_spent(monkeypatch, model, work, reached):
    monkeypatch.setattr(lengths, "MOST_WORK", work)
    assert len(listed(model, 50)) == reached


def test_a_program_that_turns_ambiguous_late_has_its_early_lengths():
    counts = "".join(f"{name} ~ geometric(1/2) from 0; " for name in "abcdefgh")
    runs = " ".join(f"'{name}'^{name}" for name in "abcdefgh" * 2)
    chances = length_probabilities(Program(text=f"{counts}'x'^200 {runs}"), 202)
    assert chances[199:] == [0, F(1, 256), 0, F(1, 64)]


def test_lengths_past_the_list_count_as_one(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 1)
    draws = [(), ("a",), ("b",), ("a", "a"), ("a",) * 3, ("b",) * 7]
    defined = reference.by_lengths(reference.Subject(None, (), [F(1, 3), F(2, 9)]), draws)
    shipped = weighted_leads(LOOP, Sample(draws), to_flint)
    assert list(shipped) == list(map(to_flint, defined))


def test_each_prefix_of_a_rule_adds_to_the_work(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 5)
    assert len(listed(Grammar.from_text("S -> S S S [1/4] | 'a' [3/4]"), 50)) == 3


def test_chances_too_long_to_list_are_refused(monkeypatch):
    monkeypatch.setattr(lengths, "MAX_LISTED_BITS", 20)
    halving = automaton(("1/2", [("a", 0, "1/2")]))
    assert length_probabilities(halving, 3)[-1] == F(1, 16)
    with pytest.raises(TooLarge, match=r"^the chances need over 20 bits; ask for fewer$"):
        length_probabilities(halving, 4)


def test_means_of_models_that_have_no_rules():
    word = Table(entries={"a": 1})
    mixed = Mixture(components=[("1/2", COUNTED), ("1/2", word)])
    assert mean_length(mixed) == 2
    for may_empty, mean in (True, 1), (False, F(7, 6)):
        assert mean_length(Noisy(model=word, edits="1/2", may_empty=may_empty)) == mean


def test_a_copy_keeps_its_length_when_its_tokens_are_replaced():
    root = tree.Keep(tree.Word(("a",)), tree.Reuse(0, relabel=(("a", "b"),)))
    one = tree.Keep(tree.Word(("",)), tree.Reuse(0))
    assert rewritten(root, lengths._with_one_token) == one


def test_noise_lists_one_length_fewer_than_its_model(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 2)
    assert len(listed(Noisy(model=LOOP, edits="1/4"))) == len(listed(LOOP)) - 1


def test_a_mixture_lists_as_many_lengths_as_its_shortest_list(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 2)
    assert len(listed(Mixture(components=[("1/2", LOOP), ("1/2", Table(entries={"a": 1}))]))) == 3


def test_a_table_lists_any_length_up_to_the_longest_sentence_allowed(monkeypatch):
    monkeypatch.setattr(lengths, "MOST_WORK", 0)
    monkeypatch.setattr(lengths, "MAX_TOKENS", 3)
    assert length_probabilities(Table(entries={"a b": 1}), 3) == [0, 0, 1, 0]


def test_the_longest_draws_have_a_length_of_their_own():
    draws = [(), ("a",), ("a", "a"), ("a", "b"), ("b",) * 3]
    defined = reference.by_lengths(
        reference.Subject(None, (), [F(2**n, 3 ** (n + 1)) for n in range(4)]), draws
    )
    assert list(weighted_leads(LOOP, Sample(draws), to_flint)) == list(map(to_flint, defined))


def test_a_mean_out_of_reach_keeps_the_lengths_summed_before_a_refusal(monkeypatch):
    def chances(model, number):
        yield from map(number, [F(1, 2), F(1, 4)])
        raise TooLarge("too long", "use less")

    monkeypatch.setattr(lengths, "length_chances", chances)
    found = mean_length(Own(LOOP.probability))
    assert (found.low, found.high) == (F(1, 4), None)
