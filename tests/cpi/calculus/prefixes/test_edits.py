"""Prefixes under noise, against the reference's edits of every sentence."""

from fractions import Fraction as F
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import (
    Geometric,
    Grammar,
    Mixture,
    Noisy,
    Program,
    Table,
    next_tokens,
    prefix_probability,
    surprisals,
)
from cpi.calculus.prefixes import edits
from mdl import Bits, Interval
from mdl.errors import InputError, TooLarge
from spec.reference.prefixes import listed_prefix_probability
from tests.cpi.calculus.small_models import FINITE, defined, sentences

G = Grammar.from_text
PAIR = Table(entries={"a b": 1})
RUN = G("S -> 'a' S [1/2] | 'a' [1/2]")
NESTED = G("S -> 'a' S 'b' [1/2] | [1/2]")
COPY = Program(text="n ~ geometric(3/4) from 0; w = ('a' [1/2] | 'b' [1/2])^n w")


@given(FINITE, st.lists(st.sampled_from("abcz"), max_size=3).map(tuple), st.booleans())
@settings(max_examples=30)
def test_a_finite_language_is_summed_exactly(model, prefix, may_empty):
    heard = Noisy(
        model=model,
        edits="1/5",
        strays="1/7",
        edit_tokens="c",
        stray_tokens="z",
        may_empty=may_empty,
    )
    begun = prefix_probability(heard, prefix)
    assert (type(begun), begun) == (
        F,
        listed_prefix_probability(defined(heard), prefix, sentences(4)),
    )
    chances = [each.probability for each in surprisals(heard, prefix)]
    assert prod(chances) * heard.mass() == heard.probability(prefix)
    if begun:
        following = next_tokens(heard, prefix)
        assert (sum(following.values()), following[None]) == (1, chances[-1])


@pytest.mark.parametrize("prefix", ["a", "b", "ab", "ba", "aab", "bbb"])
@pytest.mark.parametrize(
    ("model", "said"),
    [
        (NESTED, [("a",) * n + ("b",) * n for n in range(25)]),
        (COPY, [x + x for x in sentences(6)]),
        (
            Mixture(components=[("1/2", COPY), ("1/2", PAIR)]),
            [x + x for x in sentences(6)] + [("a", "b")],
        ),
    ],
)
def test_bounds_hold_the_sum_over_an_endless_language(model, said, prefix):
    heard = Noisy(model=model, edits="1/5")
    least, rest = (
        listed_prefix_probability(defined(heard), tuple(prefix), said),
        1 - sum(model.probabilities(said)),
    )
    found = Interval.around(prefix_probability(heard, tuple(prefix)))
    assert least <= found.high
    assert found.low <= least + rest
    assert found.high - found.low < F(1, 10**6)


def test_the_sum_can_be_a_logarithm(monkeypatch):
    """Only an edit in front gives b. Here E 1/n = ln 2 and E 1/(n + 1) = 2 ln 2 − 1."""
    heard = Noisy(model=RUN, edits=1, edit_tokens="b")
    close = prefix_probability(heard, "b")
    assert close.high - close.low < F(1, 10**15)
    assert (6 * close.low + 1) / 3 < F("0.693147180559945309418")
    assert (6 * close.high + 1) / 3 > F("0.693147180559945309417")
    monkeypatch.setattr(edits, "MAX_STEPS", 0)
    wide = prefix_probability(heard, "b")
    assert (wide.low, wide.high) == (0, F(1, 3))
    first = surprisals(heard, "b")[0]
    assert (float(first.bits.low), first.bits.high) == (pytest.approx(1.5849625), None)
    assert next_tokens(heard, "b")[None].high == 1
    monkeypatch.undo()
    monkeypatch.setattr(edits, "_FURTHER", [2])
    assert wide.low < prefix_probability(heard, "b").low < close.low


def test_bounded_surprisals_hold_the_sentences_probability():
    heard = Noisy(model=NESTED, edits="1/10", strays="1/100")
    scored, exact = surprisals(heard, "a"), heard.probability("a")
    assert (
        prod(s.probability.low for s in scored) < exact < prod(s.probability.high for s in scored)
    )
    assert sum(s.bits.low for s in scored) < -Bits.log2(exact) < sum(s.bits.high for s in scored)
    assert list(next_tokens(heard, "a b"))[:2] == [None, "b"]


def test_strays_alone_are_exact_on_any_model():
    heard = Noisy(model=Geometric(stop="1/2"), strays="1/2", edit_tokens="x", stray_length=1)
    assert [prefix_probability(heard, x) for x in ("", "1", "x")] == [1, F(1, 8), F(1, 4)]
    assert next_tokens(heard, "x") == {None: F(1, 2), "x": F(1, 2)}
    with pytest.raises(InputError, match="infinitely many numerals"):
        next_tokens(heard)
    with pytest.raises(InputError, match="not known for edits of this model"):
        prefix_probability(heard.model_copy(update={"edits": "1/2"}), "1")


def test_noise_within_a_mixture_and_impossible_tokens():
    heard = Noisy(model=PAIR, edits="1/10")
    mixed = Mixture(components=[("1/4", heard), ("3/4", NESTED)])
    assert prefix_probability(mixed, "a") == prefix_probability(heard, "a") / 4 + F(3, 8)
    assert [s.probability for s in surprisals(heard, "b b b a")][-2:] == [F(3, 11), 0]
    with pytest.raises(InputError, match="no sentence of the model begins"):
        next_tokens(heard, "z")
    assert surprisals(Noisy(model=G("S -> 'a' S [1]"), edits=1), "a") == [("a", 0)]


def test_a_long_sentence_is_refused_at_once():
    with pytest.raises(TooLarge, match="summing over edits takes over 1,000,000 steps"):
        surprisals(Noisy(model=RUN, edits="1/10"), ("a",) * 200)
