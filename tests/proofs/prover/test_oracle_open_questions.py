"""The shipped test of independence, chains and noise against their Lean definitions."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import IndependenceTest, MarkovChain, Noisy, Sample, Table
from cpi.dependence.classes import VIEWS, views
from cpi.fit.urns import exactly
from mdl import Bits
from proofs.cases.distributions import normalised

sentences = st.lists(st.sampled_from("ab"), max_size=3).map(tuple)
rates = st.sampled_from(["0", "1/7", "1/2"]).map(Fraction)


def tables(keys):
    weights = st.dictionaries(keys, st.integers(1, 4), min_size=1, max_size=3)
    return weights.map(
        lambda w: Table(entries=dict(zip(w, normalised([*w.values()]), strict=True)))
    )


@pytest.mark.parametrize("turns", ["yes|no|" * 13 + "yes|", "a b|a|b|a b c|b|b||a|é b|a b", "a"])
def test_the_test_of_independence_has_the_same_leads_and_verdicts(ask, turns):
    draws = [tuple(turn.split()) for turn in turns.split("|")]
    test, viewed = IndependenceTest(draws), [list(views(draw)) for draw in draws]
    leads = sorted(Fraction(*lead) for lead in ask("independenceLeads", VIEWS, viewed))
    weighted = [lead / len(leads) for lead in leads]
    assert sorted(test._counts.weighted_leads(exactly)) == list(map(exactly, weighted))
    turn = int(weighted[-1]).bit_length()
    for bits in {max(turn - 1, 0), turn}:
        assert test.rejects(bits) == ask("independenceIsRejected", VIEWS, bits, viewed)


@settings(max_examples=40)
@given(
    st.lists(tables(st.sampled_from("abc")), min_size=3, max_size=3),
    st.lists(st.integers(0, 2), min_size=1, max_size=6),
)
def test_a_chain_gives_a_run_the_same_probability(ask, rows, run):
    chain = MarkovChain(rows=dict(zip("abc", rows, strict=True)))
    listed = [row.probabilities(list("abc")) for row in rows]
    chance = Fraction(*ask("chainLikelihood", [Fraction(1, 3)] * 3, listed, run))
    expected = Bits.log2(1 / chance) if chance else Bits.infinity()
    assert chain.data_bits(Sample(["abc"[x] for x in run])) == expected


@settings(max_examples=20)
@given(tables(sentences), rates, rates, st.sampled_from("ac"), st.integers(1, 5), st.booleans())
def test_noise_gives_the_same_probabilities(ask, clean, edits, strays, extra, length, may_empty):
    fields = {"edits": edits, "strays": strays}
    more = {"stray_tokens": "d", "stray_length": length, "may_empty": may_empty}
    noisy = Noisy(model=clean, edit_tokens=extra, **more, **fields)
    tokens = sorted({*clean.vocabulary(), extra})
    noise = {"tokens": tokens, "strayTokens": [*tokens, "d"], "strayLength": length, **fields}
    noise["mayEmpty"] = may_empty
    heard = [x for size in range(4) for x in product("abcd", repeat=size)]
    defined = [Fraction(*p) for p in ask("noisy", noise, clean.entries, heard)]
    assert noisy.probabilities(heard) == defined
