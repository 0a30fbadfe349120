"""The shipped test of independence, chains and noise against their Lean definitions.

- `cpi.IndependenceTest` is compared with `Independence.isRejected`, and each lead with that in
  `Independence.weightedLeads`, on up to 28 draws. The contexts that need more are compared at five
  places in 420. Python supplies the hashes that sort sentences into classes, and the theorem holds
  for any.
- `cpi.MarkovChain.data_bits` is compared with `Chain.likelihood`, on up to 3 sentences and 6 draws.
- `spec.claims.dependence.next_stage` is compared with `toeplitz`, on two stages and blocks of 4.
- `cpi.Noisy` is compared with `Noise.wrap`, on tables over 2 tokens, and every string of up to 3 of
  4 tokens.
"""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import IndependenceTest, MarkovChain, Noisy, Sample, Table
from cpi.order import history
from cpi.order.classes import VIEWS, views
from mdl import Bits
from mdl.rational import to_flint
from spec.claims.dependence import next_stage
from spec.reference import independence as reference
from spec.strategies import tables
from spec.strategies.choices import chances

rates = st.sampled_from(["0", "1/7", "1/2"]).map(Fraction)
clean_tables = tables(tokens="a b", extreme_weights=False)
dice = st.dictionaries(st.sampled_from("abc"), st.integers(1, 4), min_size=1).map(
    lambda shares: Table(entries=chances(shares.items()))
)


@pytest.mark.parametrize(
    ("turns", "opening"),
    [
        ("yes|no|" * 13 + "yes|", history.OPENING),
        ("a b|a|b|a b c|b|b||a|é b|a b", history.OPENING),
        ("a", history.OPENING),
        ("a|b|c|c|b|" * 3, 8),
    ],
)
def test_the_test_of_independence_has_the_same_leads_and_verdicts(ask, monkeypatch, turns, opening):
    monkeypatch.setattr(history, "OPENING", opening)
    draws = [tuple(turn.split()) for turn in turns.split("|")]
    test, viewed = IndependenceTest(draws), [list(views(draw)) for draw in draws]
    weighted = sorted(Fraction(*x) for x in ask("independenceLeads", VIEWS, opening, viewed))
    assert sorted(test.counts.weighted_leads(to_flint)) == list(map(to_flint, weighted))
    turn = int(weighted[-1]).bit_length()
    for bits in {max(turn - 1, 0), turn}:
        assert test.rejects(bits) == ask("independenceIsRejected", VIEWS, opening, bits, viewed)


def test_the_contexts_that_need_a_long_sample_are_the_references(ask, monkeypatch):
    """Lean takes too long over whole leads here. The shipped ones are tested against these."""
    monkeypatch.setattr(reference, "OPENING", 300)
    draws = [(str(n),) for n in Random(3).choices(range(4), k=30)] * 14
    viewed = [list(views(draw)) for draw in draws]
    classes = [row[0] % 16 for row in viewed]
    *runs, thinned = reference.matches(draws)
    for t in 63, 64, 299, 300, max(thinned):
        first, *rest = (classes[m[t]] if t in m else None for m in (thinned, *runs))
        sums = [reference.recent_sums(classes, window)[t] for window in reference.WINDOWS]
        assert ask("independenceFarContexts", VIEWS, 300, viewed[:t]) == [first, *sums, *rest]


@settings(max_examples=40)
@given(
    st.lists(dice, min_size=3, max_size=3),
    st.lists(st.integers(0, 2), min_size=1, max_size=6),
)
def test_a_chain_gives_a_run_the_same_probability(ask, rows, run):
    chain = MarkovChain(rows=dict(zip("abc", rows, strict=True)))
    listed = [row.probabilities(list("abc")) for row in rows]
    chance = Fraction(*ask("chainLikelihood", [Fraction(1, 3)] * 3, listed, run))
    expected = Bits.log2(1 / chance) if chance else Bits.infinity()
    assert chain.data_bits(Sample(["abc"[x] for x in run])) == expected


@pytest.mark.parametrize("waits", [(0, 0), (1, 0), (0, 2)])
def test_the_stages_of_the_toeplitz_source_give_leans_chances(ask, waits):
    period, by_period = "?", []
    for wait in waits:
        by_period.append((len(period), wait))
        period = next_stage(period, wait)
    cycles = [period.replace("?", side) * 2 for side in "ht"]
    for block in map("".join, product("ht", repeat=4)):
        seen = [cycle.startswith(block, phase) for cycle in cycles for phase in range(len(period))]
        chance = Fraction(*ask("toeplitz", by_period, block.replace("h", "1").replace("t", "0")))
        assert chance == Fraction(sum(seen), len(seen))


@settings(max_examples=20)
@given(clean_tables, rates, rates, st.sampled_from("ac"), st.integers(1, 5), st.booleans())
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
