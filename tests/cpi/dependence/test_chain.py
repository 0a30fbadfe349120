"""Markov chains: their costs are the definition's, and the cheapest is chosen exactly."""

from collections import Counter
from fractions import Fraction as F
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cpi import MarkovChain, Sample, Table, decode_model, encode_model
from cpi.coding import read_sentence
from cpi.dependence.choice import certify_chain
from cpi.dependence.fit import ChainTest
from cpi.families.finite_state.rows import read_row
from cpi.order import counter
from cpi.sample import order_of
from cpi.search import identify_chain
from mdl import Bits, ideal_length
from mdl.codes import BitReader
from mdl.rational import to_flint
from spec.reference.chain import chain_leads, chain_probability, chain_tested_share

FEWER = settings(max_examples=30)
SENTENCES = st.sampled_from([(), ("a",), ("b",), ("a", "b"), ("é", "a", "a")])
ROWS = st.dictionaries(SENTENCES, st.integers(1, 4), min_size=1).map(
    lambda weights: {x: F(w, sum(weights.values())) for x, w in weights.items()}
)
CHAINS = st.dictionaries(SENTENCES, ROWS, min_size=1).map(lambda rows: MarkovChain(rows=rows))
TALK = MarkovChain(
    rows={
        "how are you": {"fine": "5/6", "what": "1/6"},
        "what": {"how are you": 1},
        "fine": {"fine": "1/5", "how are you": "2/5", "what": "2/5"},
    }
)
TWELVE = MarkovChain(rows={x: dict.fromkeys(range(12), "1/12") for x in range(12)})


def defined(chain):
    return {(after, following): p for after, following, p in chain.transitions}


@FEWER
@given(CHAINS, st.integers(0, 99), st.lists(SENTENCES, max_size=1), st.lists(SENTENCES, max_size=1))
def test_the_data_bits_are_the_references(chain, seed, before, after):
    draws = [*before, *chain.draws(8, seed), *after]
    assert chain.data_bits(Sample(draws)) == ideal_length(chain_probability(defined(chain), draws))


@FEWER
@given(CHAINS, st.integers(0, 99), st.just(20))
@example(TWELVE, 0, 150)
def test_the_leads_are_the_references(chain, seed, count):
    draws = list(chain.draws(count, seed))
    found = [
        F(int(x.p), int(x.q)) for x in ChainTest(chain, Sample(draws)).weighted_leads(to_flint)
    ]
    assert found == list(chain_leads(defined(chain), draws))


@pytest.mark.parametrize("batch", [1, 2, 5])
def test_runs_are_counted_across_batches(monkeypatch, batch):
    draws = list(TALK.draws(40, seed=0))
    whole = list(order_of(Sample(draws)).runs())
    monkeypatch.setattr(counter, "_BATCH", batch)
    assert list(order_of(Sample(draws)).runs()) == whole
    assert order_of(Sample(draws)).transitions() == Counter(pairwise(draws))


@FEWER
@given(CHAINS)
def test_the_code_decodes_and_ends_by_itself(chain):
    reader = BitReader(chain.code() + "01")
    alphabet = [reader.text() for _ in range(reader.natural())]
    assert reader.index(16) == 15
    sentences = [read_sentence(reader, alphabet) for _ in range(reader.gamma())]
    rows = {x: read_row(reader, lambda: sentences[reader.index(len(sentences))]) for x in sentences}
    assert MarkovChain(rows={x: moves for x, (stop, moves) in rows.items() if not stop}) == chain
    assert reader.remaining == 2


def test_no_model_has_a_chains_code(refusal):
    assert "they name no family" in refusal(decode_model, TALK.code())


@FEWER
@given(CHAINS)
def test_a_step_leaves_the_stationary_distribution_unchanged(chain):
    reach = {x: {x} for x in chain.sentences}
    for after, following, _ in chain.transitions * len(reach):
        reach[after] |= reach[following]
    closed = {frozenset(reach[x]) for x, _ in chain.rows if all(x in reach[y] for y in reach[x])}
    table = chain.stationary()
    assert (table is not None) == (len(closed) == 1)
    for x, p in table.entries if table else ():
        assert p == sum(table.probability(after) * row.probability(x) for after, row in chain.rows)


def test_a_run_starts_anywhere_and_ends_at_a_sentence_with_no_row():
    chain = MarkovChain(rows={"a": {"b": 1}, "b": Table(entries={"c": 1})})
    runs = {"".join(x for (x,) in chain.draws(9, seed)) for seed in range(20)}
    assert runs == {"abc", "bc", "c"}


def test_text_and_json():
    assert str(TALK).splitlines()[1:] == [
        "'what' -> 'how are you' [1]",
        "'how are you' -> 'fine' [5/6] | 'what' [1/6]",
    ]
    assert TALK.sentences == (("fine",), ("what",), ("how", "are", "you"))
    assert MarkovChain.model_validate_json(TALK.model_dump_json()) == TALK


def test_a_chain_is_identified_with_its_costs():
    draws = list(TALK.draws(3000, seed=1))
    sample = Sample(draws)
    result = identify_chain(sample)
    assert (result.chain, result.order, result.draws) == (TALK, 1, 3000)
    assert (result.fit, result.independence) == ("consistent", "rejected")
    assert result.reason == "The best chain found passes the test of fit."
    assert (result.model_bits, result.data_bits) == (len(TALK.code()), TALK.data_bits(sample))
    assert dict(result.visits) == Counter(draws[:-1])


def test_independent_draws_get_order_0():
    table = Table(entries={"a": "1/3", "b": "2/3"})
    sample = Sample(table.draws(2000, seed=0))
    result = identify_chain(sample)
    assert (result.order, result.fit, result.independence) == (0, "consistent", "consistent")
    assert result.chain == MarkovChain(rows={"a": table, "b": table})
    assert result.model_bits == len(encode_model(table))
    assert result.data_bits == sample.size * Bits.log2(3) - sample["b",]
    other = result.chain.data_bits(sample) + len(result.chain.code())
    assert result.margin == other - result.data_bits - result.model_bits > 0


def test_a_tie_goes_to_order_0():
    results = [identify_chain(Sample((["a", "b"] * 9)[:size])) for size in (5, 6, 7)]
    assert [(result.order, result.margin) for result in results] == [(0, 1), (0, 0), (1, 1)]


def test_a_row_pays_for_its_precision():
    def propose(sample):
        yield Table(entries={x: F(n, sample.size) for x, n in sample.items()})
        yield Table(entries={x: F(1, len(sample)) for x in sample})

    chain = MarkovChain(rows={"a": {"b": "1/2", "c": "1/2"}, "b": {"a": 1}, "c": {"a": 1}})
    assert certify_chain(Sample(chain.draws(203, seed=0)), propose).chain == chain


def test_a_sentence_seen_only_last_has_no_row():
    result = identify_chain(Sample(["a", "b"] * 100 + ["bye"]))
    assert [after for after, _ in result.chain.rows] == [("a",), ("b",)]
    assert (dict(result.visits)["bye",], result.fit) == (0, "memorised")
    assert result.reason == (
        "Too little data, or a source that is no finite chain: the best chain lists something "
        "that was seen only once, so more is likely to be missing."
    )


def test_at_order_0_only_a_sentence_seen_once_is_memorised():
    fits = [identify_chain(Sample(list(text))).fit for text in ("aabb", "aaab")]
    assert fits == ["inconclusive", "memorised"]


@given(st.lists(st.sampled_from(["ab", "abab" * 3, "ac", "b", "dd"]), min_size=2, max_size=12))
@example(["ab"] * 30 + ["acad"] * 2)
@example(["aabb"] * 20)
def test_the_verdict_and_the_share_tested_are_the_references(parts):
    run = [(turn,) for turn in "".join(parts)]
    found = identify_chain(Sample(run))
    chances = {move[:2]: move.probability for move in found.chain.transitions}
    rejected = max(chain_leads(chances, run)) >= 2**found.fit_bits
    assert (found.fit == "rejected") == rejected
    assert found.tested == (None if rejected else chain_tested_share(chances, run))


def test_a_short_run_is_inconclusive():
    short, long = (identify_chain(Sample(["a", "b"] * pairs)) for pairs in (4, 30))
    assert (short.fit, short.tested, long.fit, long.tested) == ("inconclusive", 0, "consistent", 1)
    assert short.reason == (
        "The test of fit has little power here: the best chain found passes, but too few "
        "transitions repeat to rule out a gross error."
    )


def test_common_transitions_do_not_vouch_for_rare_ones():
    result = identify_chain(Sample(list("ab" * 30 + "acad" * 2 + "a")))
    assert result.tested == F(60, 68)


def test_a_longer_memory_is_rejected():
    result = identify_chain(Sample(["a", "a", "b", "b"] * 50))
    assert result.fit == "rejected"
    assert result.reason == (
        "The best chain found fails the test of fit: the source remembers more than one sentence "
        "or changes, or the sample is too small to pay for the right chain."
    )


def test_refusals(refusal):
    assert refusal(identify_chain, Sample({"a": 2})).startswith("counts have no order")
    assert identify_chain(Sample(["a", "a"])).order == 0
    one = "one draw shows no transition; give at least two, in order"
    assert refusal(identify_chain, Sample(["a"])) == one
    assert len(order_of(Sample(range(256))).transitions()) == 255
    assert Sample(range(257)).independence == "rejected"
    assert refusal(identify_chain, Sample(range(257))) == (
        "the sample has 257 distinct sentences, and a Markov chain may have at most 256; replace "
        "each sentence by a label for its kind"
    )
    assert refusal(TALK.draws, -1, 0).startswith("the number of draws is -1")
    for rows, cause in ({"a": {"a": 1}, " a": {"a": 1}}, "'a' is listed twice"), ({}, "at least 1"):
        with pytest.raises(ValueError, match=cause):
            MarkovChain(rows=rows)


def test_sentences_that_are_spelled_alike_each_have_a_row():
    alike = [("a b",), ("a", "b"), ("ε",), ()]
    chain = MarkovChain(rows={x: {x: 1} for x in alike})
    assert [after for after, _ in chain.rows] == [(), ("a b",), ("ε",), ("a", "b")]
