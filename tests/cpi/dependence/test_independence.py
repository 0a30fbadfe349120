"""The test of independence equals its definition, however the draws are fed to it."""

import pickle
import random
import tracemalloc
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice, product
from math import prod

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cpi import IndependenceTest, MarkovChain, MDLLearner, Sample, Table, rational_dice
from cpi.order import classes, counter, history
from cpi.order.classes import views
from cpi.sample import order_of
from mdl.rational import to_flint
from spec.reference import independence as reference

SENTENCES = st.lists(st.sampled_from(["a", "bé", "10", "x y", "c", "d", "e"]), max_size=5).map(
    tuple
)
BATCHES = st.lists(SENTENCES, min_size=1, max_size=4).flatmap(
    lambda few: st.lists(st.lists(st.sampled_from(few), min_size=1, max_size=9), max_size=4)
)


def leads(counts):
    return sorted(Fraction(int(x.p), int(x.q)) for x in counts.weighted_leads(to_flint))


@given(SENTENCES)
@example(("a",) * 300)
def test_the_views_are_the_references(sentence):
    assert list(views(sentence)) == [view % 256 for view in reference.views(sentence)]


@given(BATCHES)
@example([[("a",)], [("b", "c")], [("a",), ("b", "c"), ("b", "c")] * 5, [()], [("a",)] * 3])
@example([])
@settings(max_examples=10)
def test_every_lead_is_the_references_however_the_draws_are_batched(batches):
    test = IndependenceTest()
    for batch in batches:
        test.update(batch)
    assert leads(test.counts) == sorted(reference.weighted_leads(list(chain(*batches))))


@pytest.mark.parametrize("batch", [1, 2, 3, 100])
def test_a_sample_keeps_the_same_counts(monkeypatch, batch):
    monkeypatch.setattr(counter, "_BATCH", batch)
    draws = ["a", "b c", ["b", "c"], "a", 7, "7", "", "a", " a", "d", "b c"]
    sample = Sample(iter(draws))
    assert sample == Sample({"a": 4, "b c": 3, "7": 2, "": 1, "d": 1})
    for _ in range(2):
        assert leads(order_of(sample).classes) == leads(IndependenceTest(draws).counts)


def test_only_the_latest_spellings_are_remembered(monkeypatch):
    monkeypatch.setattr(counter, "_BATCH", 2)
    read = []
    number_of = counter.DrawCounter().numbering(lambda draw: read.append(draw) or (draw,))
    assert [number_of(draw) for draw in "ababca"] == [0, 1, 0, 1, 2, 0]
    assert read == list("abca")


@pytest.mark.parametrize("pairs", [11, 12])
def test_the_verdict_turns_where_the_references_does(pairs):
    draws = [("yes",), ("no",)] * pairs
    expected = max(reference.weighted_leads(draws)) >= 2**10
    assert IndependenceTest(draws).rejects() == expected == (pairs == 12)
    assert Sample(draws).independence == ("rejected" if expected else "consistent")
    assert [IndependenceTest(draws).rejects(bits) for bits in (5, 20)] == [True, False]


def test_a_lead_has_mean_at_most_one_under_independence():
    coin = {("yes",): Fraction(1, 3), ("no",): Fraction(2, 3)}
    runs = list(product(coin, repeat=4))
    weighted = (prod(map(coin.get, run)) * sum(reference.weighted_leads(run)) for run in runs)
    assert sum(weighted) <= 1


def test_draws_past_the_opening_are_thinned_as_the_reference_does(monkeypatch):
    monkeypatch.setattr(history, "OPENING", 280)
    monkeypatch.setattr(reference, "OPENING", 280)
    draws = [(str(n),) for n in random.Random(3).choices(range(4), k=30)] * 14
    assert 0 < len(list(reference.matches(draws))[-1]) < 100
    expected = sorted(reference.weighted_leads(draws))
    for batch in 1, 7, 1000:
        monkeypatch.setattr("cpi.dependence.independence._BATCH", batch)
        assert leads(IndependenceTest(draws).counts) == expected


def test_the_thinned_stream_has_a_limit(monkeypatch):
    monkeypatch.setattr(history, "OPENING", 8)
    monkeypatch.setattr(history, "_fingerprints", lambda rows: np.zeros(len(rows), np.uint64))
    assert len(IndependenceTest(["a"] * 100).counts._history._kept) == 16


def prose(count, words, seed=0):
    """Sentences that hardly ever repeat."""
    generator = random.Random(seed)
    return [[f"w{n}" for n in generator.choices(words, k=6)] for _ in range(count)]


STICKY = MarkovChain(rows={"a": {"a": "3/4", "b": "1/4"}, "b": {"a": "1/4", "b": "3/4"}})


@pytest.mark.parametrize(
    "draws",
    [
        list(STICKY.draws(500, seed=0)),
        ["a", "a", "b", "b"] * 20,
        sorted(prose(300, range(30))),
        prose(500, range(20)) + prose(500, range(20, 40)),
        list(range(1000)),
    ],
    ids=["sticky", "two back", "sorted", "new topic", "counting"],
)
def test_dependent_draws_are_rejected_and_pass_once_shuffled(draws):
    assert IndependenceTest(draws).rejects()
    assert not IndependenceTest(random.Random(0).sample(draws, len(draws))).rejects()


def coin(count, heads=0.5, seed=0):
    return random.Random(seed).choices(["yes", "no"], [heads, 1 - heads], k=count)


def numerals(count):
    """Sentences that seldom repeat."""
    return random.Random(0).choices(range(20_000), k=count)


def speakers(fresh, count, repeats):
    """They speak in turn, and each says his last sentence again with the chance `repeats`."""
    generator, draws = random.Random(1), list(fresh)
    for t in range(count, len(draws)):
        if generator.random() < repeats:
            draws[t] = draws[t - count]
    return draws


FAR_BACK = {
    "three speakers": lambda source: speakers(source(3000), 3, 1 / 2),
    "forty speakers": lambda source: speakers(source(3000), 40, 1 / 2),
    "300 speakers": lambda source: speakers(source(3000), 300, 9 / 10),
    "a period of 37": lambda source: source(37) * 5,
    "500 lines pasted six times": lambda source: source(500) * 6,
    "a file twice": lambda source: source(3000) * 2,
    "each page twice": lambda source: [
        x for page in batched(source(1600), 400) for x in page + page
    ],
    "a late copy of a part": lambda source: (x := source(40_000)) + x[35_000:37_000],
    "a long file twice": lambda source: source(40_000) * 2,
}


def batched(draws, size):
    return [draws[start : start + size] for start in range(0, len(draws), size)]


@pytest.mark.parametrize("source", [coin, numerals])
@pytest.mark.parametrize("kind", FAR_BACK)
def test_a_dependence_far_back_is_rejected_and_passes_once_shuffled(kind, source):
    draws = FAR_BACK[kind](source)
    assert Sample(draws).independence == "rejected"
    assert Sample(random.Random(0).sample(draws, len(draws))).independence == "consistent"


def test_a_bias_that_changes_back_and_forth_is_rejected():
    draws = [x for block in range(16) for x in coin(500, (0.4, 0.6)[block % 2], block)]
    assert Sample(draws).independence == "rejected"


def test_memory_does_not_grow_with_distinct_draws(monkeypatch):
    monkeypatch.setattr("cpi.dependence.independence._BATCH", 100)
    monkeypatch.setattr(history, "OPENING", 100)
    monkeypatch.setattr(classes, "_short_hash", lru_cache(100)(classes._hash))
    test, stream = IndependenceTest(), iter(range(10**9))
    tracemalloc.start()
    test.update(islice(stream, 4000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150_000


def test_a_certificate_carries_the_verdict_when_the_order_is_known():
    learner = MDLLearner(rational_dice(["a", "b"]), reach=3)
    fair = Table(entries={"a": "1/2", "b": "1/2"})
    samples = Sample(["a", "b"] * 50), Sample(fair.draws(100, seed=0)), Sample({"a": 50, "b": 50})
    found = [learner.certify(sample).independence for sample in samples]
    assert found == ["rejected", "consistent", None]


def test_a_sample_keeps_its_order_when_pickled():
    assert pickle.loads(pickle.dumps(Sample(["a", "b"] * 50))).independence == "rejected"


def test_any_text_can_be_a_token():
    assert Sample(["\udcff", "\udcfe"] * 50).independence == "rejected"


def test_refusals(refusal):
    unordered = "counts have no order; give the draws themselves, in order"
    assert refusal(IndependenceTest, Sample(["a"])) == unordered
    assert refusal(IndependenceTest, "a b") == "the sample is one string; give a list of sentences"
    assert refusal(IndependenceTest().rejects, -1) == "bits is -1; give a whole number, 0 or more"
