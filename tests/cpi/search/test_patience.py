from fractions import Fraction
from math import inf

import pytest

from cpi import Geometric, Grammar, NGram, Sample, Table
from cpi.certificate import assess
from cpi.search import Search, identify
from cpi.search.engine import Engine
from cpi.search.finite_state.ngrams import ngrams
from cpi.search.patience import patience
from cpi.search.registry import Entry


def test_round_weights_are_trusted_sooner_only_if_the_sample_could_show_finer_ones():
    def is_early(stop, draws):
        given = Geometric(stop=stop), 0, Sample({"0": draws - 1, "1": 1}), 100
        return patience(*given, tested=True) < patience(*given, tested=False)

    assert is_early("1/3", 1000)
    assert not is_early("1/3", 100)
    assert not is_early("10/31", 100_000)


def test_a_short_model_that_wastes_bits_on_the_data_waits_longer_only_on_a_small_sample():
    def extra(copies):
        model, sample = Geometric(stop="1/2"), Sample(dict.fromkeys("0123456789", copies))
        thrifty, wasteful = (patience(model, b * sample.size, sample, 0, False) for b in (3, 9))
        return wasteful - thrifty

    assert extra(1) > 2000
    assert extra(10_000) < 1


def test_a_finite_language_with_awkward_weights_does_not_use_the_whole_budget():
    truth = Table(entries={f"w{k} v{k * k % 7}": Fraction(k, 300) for k in range(1, 25)})
    sample = Sample({sentence: int(p * 300_000) for sentence, p in truth.entries})
    early, late = (patience(truth, 0, sample, 0, tested) for tested in (True, False))
    assert 5 * early < late
    result = identify(sample, steps=20_000, families=["table", "program"])
    assert result.model == truth
    assert result.steps < 2 * early


@pytest.mark.parametrize(("draws", "seed", "first"), [(200, 1, "ngram"), (16_384, 0, "automaton")])
def test_counting_as_far_as_the_sample_goes_does_not_end_the_search(draws, seed, first):
    truth = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
    result = identify(Sample(truth.draws(draws, seed)), steps=5000)
    assert first in [lead.model.family for lead in result.leads]
    assert result.model.probability(["a"] * 30 + ["b"] * 30) == Fraction(1, 2**31)


@pytest.mark.parametrize(
    ("text", "thorough", "soonest", "latest"),
    [
        pytest.param("S -> 'a' 'b' 'c' S [1/2] | [1/2]", False, inf, inf, id="it fits"),
        pytest.param("S -> 'a' 'b' 'c' S [1/2] | [1/2]", True, 100, 1200, id="thorough"),
        pytest.param("S -> 'a' 'b' S 'c' [1/2] | [1/2]", False, 0, 100, id="it is rejected"),
    ],
)
def test_the_compiler_waits_only_for_a_leader_that_may_soon_end_the_search(
    monkeypatch, text, thorough, soonest, latest
):
    clock, started = [0], []

    def compiled(search):
        started.append(clock[-1])
        yield 1.0

    monkeypatch.setattr("cpi.search.engine.PROPOSERS", [Entry("program", compiled)])
    monkeypatch.setattr("cpi.search.engine.COMPILED", [compiled])
    sample = Sample(Grammar.from_text(text).draws(5000, seed=0))
    bigrams = [model for model in ngrams(Search(sample)) if isinstance(model, NGram)][:2]
    proposers = [(lambda _: iter(bigrams), 1), (compiled, 1)]
    Engine(sample, proposers, None, lambda now: clock.append(now.steps), thorough=thorough).run()
    assert soonest <= min(started, default=inf) <= latest


def test_a_leader_is_tested_once(monkeypatch):
    tested = []
    monkeypatch.setattr(
        "cpi.search.engine.assess", lambda best, *rest: tested.append(best) or assess(best, *rest)
    )
    result = identify(Sample({"a": 3000, "b": 6000}), steps=5000)
    assert result.stopped == "settled"
    assert [best.model for best in tested] == [result.model]


def test_a_leader_that_memorises_must_stand_the_longer_time():
    def idle(search):
        while True:
            yield 10.0

    sample = Sample({f"word{k} other{k}": 8 for k in range(4)})
    result = identify(sample, steps=50_000, families=["table"], proposers=[idle])
    early, late = (patience(result.model, 0, sample, 0, tested) for tested in (True, False))
    assert (result.fit, result.stopped) == ("memorised", "settled")
    assert result.steps >= late > early
