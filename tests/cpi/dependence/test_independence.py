"""The test of independence equals its definition, however the draws are fed to it."""

import pickle
import random
import tracemalloc
from fractions import Fraction
from itertools import islice, product
from math import prod

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cpi import IndependenceTest, MarkovChain, MDLLearner, Sample, Table, rational_dice
from cpi.dependence import order
from cpi.dependence.classes import views
from cpi.fit.urns import exactly
from cpi.sample import order_of
from spec.reference import independence as reference

SENTENCES = st.lists(st.sampled_from(["a", "bé", "10", "x y", "c", "d", "e"]), max_size=5).map(
    tuple
)
BATCHES = st.lists(SENTENCES, min_size=1, max_size=4).flatmap(
    lambda few: st.lists(st.lists(st.sampled_from(few), min_size=1, max_size=9), max_size=4)
)


def leads(counts):
    return sorted(Fraction(int(x.p), int(x.q)) * 216 for x in counts.weighted_leads(exactly))


@given(SENTENCES)
@example(("a",) * 300)
@settings(max_examples=min(settings.default.max_examples, 500))
def test_the_views_are_the_references(sentence):
    assert list(views(sentence)) == [view % 256 for view in reference.views(sentence)]


@given(BATCHES)
@example([[("a",)], [("b", "c")], [("a",), ("b", "c"), ("b", "c")] * 5, [()], [("a",)] * 3])
@example([])
@settings(max_examples=min(settings.default.max_examples // 6, 60))
def test_every_lead_is_the_references_however_the_draws_are_batched(batches):
    test = IndependenceTest()
    for batch in batches:
        test.update(batch)
    assert leads(test._counts) == sorted(reference.leads([x for batch in batches for x in batch]))


@pytest.mark.parametrize("batch", [1, 2, 3, 100])
def test_a_sample_keeps_the_same_counts(monkeypatch, batch):
    monkeypatch.setattr(order, "_BATCH", batch)
    draws = ["a", "b c", ["b", "c"], "a", 7, "7", "", "a", " a", "d", "b c"]
    sample = Sample(iter(draws))
    assert sample == Sample({"a": 4, "b c": 3, "7": 2, "": 1, "d": 1})
    for _ in range(2):
        assert leads(order_of(sample).classes()) == leads(IndependenceTest(draws)._counts)


def test_only_the_latest_spellings_are_remembered(monkeypatch):
    monkeypatch.setattr(order, "_BATCH", 2)
    read = []
    number_of = order.Order().numbering(lambda draw: read.append(draw) or (draw,))
    assert [number_of(draw) for draw in "ababca"] == [0, 1, 0, 1, 2, 0]
    assert read == list("abca")


@pytest.mark.parametrize("pairs", [11, 12])
def test_the_verdict_turns_where_the_references_does(pairs):
    draws = [("yes",), ("no",)] * pairs
    expected = reference.is_dependent(draws)
    assert IndependenceTest(draws).rejects() == expected == (pairs == 12)
    assert Sample(draws).independence == ("rejected" if expected else "consistent")
    assert [IndependenceTest(draws).rejects(bits) for bits in (5, 20)] == [True, False]


def test_a_lead_has_mean_at_most_one_under_independence():
    coin = {("yes",): Fraction(1, 3), ("no",): Fraction(2, 3)}
    runs = list(product(coin, repeat=4))
    weighted = ([prod(map(coin.get, run)) * x for x in reference.leads(run)] for run in runs)
    assert max(map(sum, zip(*weighted, strict=True))) <= 1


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


def test_memory_does_not_grow_with_distinct_draws(monkeypatch):
    monkeypatch.setattr("cpi.dependence.independence._BATCH", 100)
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
