"""The signs that a model has stored its sample."""

from fractions import Fraction as F

import pytest

from cpi import Geometric, Grammar, HiddenMarkov, Mixture, Noisy, Program, Sample, Table
from cpi.coding import alphabet_code
from cpi.fit import memorising
from cpi.fit.memorising import sign_of_memorising
from proofs.cases.fit import any_of, automaton, listed, table

BRANCH = "has a branch that only one draw needs, so that draw is stray or others are missing"
CLEAN = {"a b": 40, "a a b b": 20, "a a a b b b": 1}
WITH_A_STRAY_LINE = [
    Grammar.from_text("S -> A [63/64] | 'b' 'a' [1/64]\nA -> 'a' A 'b' [1/3] | 'a' 'b' [2/3]"),
    Program(text="n ~ geometric(2/3) from 1; ('b' 'a' [1/64] | 'a'^n 'b'^n [63/64])"),
    automaton(
        ("0", [("a", 1, "63/64"), ("b", 3, "1/64")]),
        ("0", [("a", 1, "1/3"), ("b", 2, "2/3")]),
        ("2/3", [("b", 2, "1/3")]),
        ("0", [("a", 2, "1")]),
    ),
]


def sign(model, counts, bits=0):
    return sign_of_memorising(model, bits, Sample(counts))


@pytest.mark.parametrize("model", WITH_A_STRAY_LINE)
def test_a_branch_is_a_sign_only_if_exactly_one_draw_needs_it(model):
    assert [sign(model, CLEAN | {"b a": n}) for n in (0, 1, 2)] == [None, BRANCH, None]


@pytest.mark.parametrize("model", WITH_A_STRAY_LINE)
def test_the_draws_that_need_a_branch_are_counted_across_batches(monkeypatch, model):
    monkeypatch.setattr(memorising, "_BATCH", 1)
    assert [sign(model, CLEAN | {"b a": n}) for n in (1, 2)] == [BRANCH, None]


def test_a_chance_of_stopping_is_a_branch():
    model = automaton(("1/8", [("a", 1, "7/8")]), ("1/2", [("a", 1, "1/2")]))
    assert sign(model, {"ε": 1, "a": 3, "a a": 2}) == BRANCH
    assert sign(model, {"ε": 2, "a": 1, "a a": 2}) is None


def test_a_rule_with_no_alternative_is_no_branch():
    model = Grammar.from_text("S -> A A [1]\nA -> 'a' [1/2] | 'b' [1/2]")
    assert sign(model, {"a a": 2, "b b": 2, "a b": 1}) is None


def test_numbers_and_mixtures_have_no_branch_to_try():
    assert sign(Geometric(stop="1/2"), {0: 9, 5: 1}) is None
    assert sign(Mixture(components=[(1, WITH_A_STRAY_LINE[0])]), CLEAN | {"b a": 1}) is None


def test_only_light_branches_are_tried():
    model = WITH_A_STRAY_LINE[0]
    assert [sign(model, {"a b": n, "b a": 1}) for n in (4095, 4096)] == [BRANCH, None]


def test_only_the_four_lightest_are_tried():
    options = " | ".join(f"'a'^{n} [{n}/21]" for n in range(1, 7))
    lone = [{"a " * n: 2 - (n == rare) for n in range(1, 7)} for rare in (4, 5)]
    assert [sign(Program(text=options), counts) for counts in lone] == [BRANCH, None]


def test_a_rule_is_no_sign_if_the_rest_has_no_rational_probabilities():
    model = Grammar.from_text("S -> S S [1/4] | [7/16] | 'a' [1/4] | 'a' 'a' [1/16]")
    assert sign(model, {"a": 5, "a a": 1, "ε": 4}) is None


def test_a_rare_pair_of_move_and_emission_is_no_sign():
    state = {"emit": {"a": "1/2", "b": "1/2"}, "stop": "1/2", "next": {0: "1/2"}}
    model = HiddenMarkov(start={"next": {0: 1}}, states=[state])
    assert sign(model, {"a": 3, "b": 3, "a b": 1}) is None


def test_a_table_with_a_sentence_seen_once():
    model = table(a="1/2", b="1/2")
    assert sign(model, {"a": 3, "b": 1}) == (
        "lists sentences that were seen only once, so others are likely to be missing"
    )
    assert sign(model, {"a": 3, "b": 2}) is None


def test_a_token_that_one_draw_had_however_often():
    model = Program(text=f"{any_of('ab')}^2")
    assert sign(model, {"a a": 3, "b b": 1}) == (
        "spells out tokens that only one draw had, so others are likely to be missing"
    )
    assert sign(model, {"a a": 3, "b b": 2}) is None


def test_more_bits_of_structure_than_draws():
    more = "has more bits of structure (1,001) than there are draws (1,000)"
    for model, spelling in (listed(a=F(1)), 0), (table(a="1"), len(alphabet_code(["a"]))):
        assert [sign(model, {"a": 1000}, spelling + n) for n in (1000, 1001)] == [None, more]


def test_two_sentences_in_different_batches_that_need_a_branch_are_no_sign(monkeypatch):
    monkeypatch.setattr(memorising, "_BATCH", 1)
    model = Program(text=f"'a' 'b' [63/64] | {any_of('ab')}^3 [1/64]")
    assert sign(model, {"a b": 200, "a a b": 1, "a b b": 1}) is None


def test_each_branch_is_cut_alone():
    arcs = automaton(("0", [("a", 1, "1/6"), ("b", 1, "1/3"), ("c", 1, "1/2")]), ("1", []))
    rules = Grammar.from_text("S -> A [1]\nA -> 'a' [1/6] | 'b' [1/3] | 'c' [1/2]")
    one_each = [(F(1, 6), "bc"), (F(1, 3), "ac"), (F(1, 2), "ab")]
    for model, expected in (arcs, [*one_each, (1, "")]), (rules, one_each):
        assert [
            (weight, "".join(token for token in "abc" if without()([(token,)])[0]))
            for weight, without in memorising._branches(model)
        ] == expected


def test_a_noisy_model_is_held_only_to_the_draws_that_are_no_errors():
    heard = Noisy(model=Table(entries={"a b": "99/100", "b b b": "1/100"}), edits="1/100")

    def sign(counts):
        return sign_of_memorising(heard, 10**6, Sample(counts))

    assert sign({"a b": 990, "b b b": 10, "a": 1}) is None
    assert sign({"a b": 990, "b b b": 1, "a": 5}).startswith("lists sentences that were seen only")
    assert sign({"a b": 2, "b b b": 2, "a": 999}).startswith("has more bits of structure")
    assert sign({"a": 5}) == "takes every draw for an error"
