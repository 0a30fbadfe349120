"""A right sampler passes, and a wrong one is reported with a program that shows its fault."""

import random
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from cpi import Geometric, Grammar, Table
from mdl.errors import InputError
from proofs import check_sampler
from proofs.conformance import sampler
from proofs.conformance.result import DEEP
from spec.strategies import tables

COIN = st.just(Table(entries={"a": "1/2", "b": "1/2"}))
RUNS = st.just(Grammar.from_text("S -> 'a' S [3/4] | 'b' [1/4]"))


def right(model, count, seed):
    return list(model.draws(count, seed))


def coin(chance):
    def flips(_, count, seed):
        return random.Random(seed).choices([["a"], ["b"]], [chance, 1 - chance], k=count)

    return flips


def test_the_false_alarms_sum_to_under_one_in_a_million():
    assert sampler._MODELS * DEEP * Fraction(3, 2**sampler._BITS) < Fraction(1, 10**6)


@pytest.mark.parametrize("draw", [coin(0.5), Table.draws], ids=["lists", "iterator"])
def test_a_right_sampler_is_tested(draw):
    result = check_sampler(draw, COIN)
    assert (result.failed, result.verdict, result.basis) == (False, "holds", "tested")


def test_a_bias_of_two_in_a_hundred_is_found(fault_of):
    assert "were due" in fault_of(check_sampler(wrong := coin(0.52), COIN), wrong, coin(0.5))


def test_a_missing_tail_of_one_in_a_thousand_is_found(fault_of):
    def short(model, count, seed):
        return [x for x in model.draws(count + 20, seed) if len(x) <= 24][:count]

    assert "drew over 24 tokens 0 times" in fault_of(check_sampler(short, RUNS), short, None)


WRONG = {
    "unseeded": (lambda m, n, s: right(m, n, random.getrandbits(32)), "the second time"),
    "zero-is-no-seed": (lambda m, n, s: right(m, n, s or random.getrandbits(32)), "second time"),
    "one-seed": (lambda m, n, s: right(m, n, 0), "depend"),
    "sorted": (lambda m, n, s: sorted(right(m, n, s)), "depend"),
    "doubled": (lambda m, n, s: [x for x in right(m, n, s) for _ in "12"][:n], "depend"),
    "impossible": (lambda m, n, s: [x[::-1] for x in right(m, n, s)], "where 0 were due"),
    "raises": (lambda m, n, s: {}[n], "(model, 50, 0) raised KeyError(50)"),
    "raises-late": (lambda m, n, s: ({}[n] for _ in "1"), "(model, 50, 0) raised KeyError(50)"),
    "none": (lambda m, n, s: None, "(model, 50, 0) gave None"),
    "strings": (lambda m, n, s: list(map(" ".join, right(m, n, s))), "tuples of tokens"),
    "numbers": (lambda m, n, s: [(0,)] * n, "gave (0,)"),
    "generators": (lambda m, n, s: list(map(iter, right(m, n, s))), "tuples of tokens"),
    "endless": (lambda m, n, s: iter(lambda: ("b",), None), "too many"),
    "capped": (lambda m, n, s: right(m, min(n, 1000), s), "too few"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_fault_is_reported(name, fault_of):
    wrong, words = WRONG[name]
    assert words in fault_of(check_sampler(wrong, RUNS), wrong, None)


def test_the_model_is_shrunk(fault_of):
    def cut(model, count, seed):
        return [x[:1] for x in right(model, count, seed)]

    result = check_sampler(cut, tables())
    assert "('a',)" in fault_of(result, cut, None)
    assert '[[["a", "a"], "1"]]' in result.evidence[0].witness


@pytest.mark.parametrize(
    "model",
    [
        Grammar.from_text("S -> S S [3/5] | 'a' [2/5]"),
        Grammar.from_text("S -> S S [1/2] | 'a' [1/2]"),
        Grammar.from_text("S -> S [999/1000] | 'a' [1/1000]"),
        Geometric(stop="1/1000000"),
    ],
    ids=["leaks", "critical", "idles", "counts"],
)
def test_a_model_whose_draws_may_not_end_soon_is_skipped_and_earns_no_pass(model):
    result = check_sampler(lambda *_: pytest.fail("it was called"), st.just(model))
    assert (result.failed, result.verdict) == (True, "unchecked")
    assert "no model applied" in repr(result)


def test_the_work_is_bounded_whatever_the_models(monkeypatch):
    monkeypatch.setattr(sampler, "_BUDGET", 2 * sampler._ENTRY)
    made = []
    coins = st.integers(2).map(lambda n: made.append(n) or Geometric(stop=1 - Fraction(1, n)))
    assert repr(check_sampler(right, coins)).endswith("no fault in 1 model")
    assert len(made) <= sampler._MODELS


@pytest.mark.parametrize("depth", [0, DEEP + 1, 1.5])
def test_a_depth_outside_the_bound_on_false_alarms_is_refused(depth):
    with pytest.raises(InputError, match="depth"):
        check_sampler(right, COIN, depth=depth)
