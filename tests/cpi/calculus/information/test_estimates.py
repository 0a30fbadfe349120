from collections import Counter
from fractions import Fraction
from math import exp, fsum, log, log2

import pytest

import cpi
from benchmarks.divergence_coverage import BEYOND_THE_CAP, PAIRS, Plain, measured, rare, words
from cpi import Geometric, Grammar, Table, estimate_divergence
from mdl import Bits
from mdl.errors import BadAnswer, InputError, TooLarge

THIRD, HALF = Geometric(stop="1/3"), Geometric(stop="1/2")


class Rule(cpi.NextTokenDistribution):
    def __init__(self, rule):
        self.rule, self.asked = rule, Counter()

    def weights(self, prefix):
        self.asked[prefix] += 1
        return self.rule(prefix)


@pytest.mark.parametrize("name", [name for name in PAIRS if name != BEYOND_THE_CAP])
def test_the_interval_covers(name):
    assert measured(name, draws=60, seeds=20)[0] >= 19


def test_a_rare_sentence_beyond_the_cap_is_missed_unless_it_can_be_listed():
    p, q = rare(Fraction(1, 10**6), 10**5)
    truth = cpi.divergence(p, q)
    assert estimate_divergence(Plain(p), q).high < truth
    listed = estimate_divergence(p, q, draws=1)
    assert listed.low < truth < listed.high == listed.low + Fraction(1, 10**9)


@pytest.mark.parametrize("draws", [1, 30, 3000])
@pytest.mark.parametrize("cap", [0, 16, 300])
def test_the_ends_are_those_of_markovs_inequality(draws, cap):
    p, q = Geometric(stop="1/4"), HALF
    ys = [log2(p.probability(x) / q.probability(x)) for x in p.draws(draws, seed=5)]
    found = estimate_divergence(Plain(p), q, draws=draws, seed=5, cap=cap)

    def floor(k, sign):
        logs = fsum(log(8 * 2**k + sign * y) for y in ys)
        return exp((logs - log(40 * k * (k + 1))) / draws) - 8 * 2**k

    low = max(floor(k, 1) - 2.0 ** -(8 * 2**k) for k in range(1, 15))
    high = min(-floor(k, -1) for k in range(1, 15) if 8 * 2**k >= found.cap)
    assert cap <= found.cap <= max(cap, 2 * max(ys) + 4)
    assert found.cap > 2 * max(ys)
    expected = max(fsum(ys) / draws, 0), max(low, 0), high
    assert found[:3] == pytest.approx(expected, abs=1e-8)


def test_listed_and_drawn_sentences_add_up():
    p, q = words("1/2", "3/10"), words("7/10", "1/10")
    found = estimate_divergence(p, q, draws=2000, seed=1)
    assert found.low < cpi.divergence(p, q) < found.high < found.low + Fraction(1, 2)
    assert found.low < found.bits < found.high
    assert found == estimate_divergence(p, q, draws=2000, seed=1)
    assert found != estimate_divergence(p, q, draws=2000, seed=2)


def test_with_no_draw_off_the_list_the_rest_lies_between_its_least_and_the_cap():
    found = estimate_divergence(Geometric(stop="9/10"), HALF, draws=2, seed=0)
    listed = 0.9 * log2(0.9 / 0.5) + 0.09 * log2(0.09 / 0.25)
    least = listed + 0.01 * log2(0.01 / 0.25)
    assert found == pytest.approx((least, least, listed + 0.01 * 16, 16), abs=1e-8)


def test_a_very_cheap_draw_gives_no_low_end():
    p = Table(entries={"a": Fraction(1, 2**40), "b": 1 - Fraction(1, 2**40)})

    class Unlucky(Plain):
        def draw_many(self, source, count):
            return [("a",)] * count

    assert estimate_divergence(Unlucky(p), Table(entries={"a": 1}), draws=3)[:2] == (0, 0)


def test_equal_models_are_at_0():
    rule, model = Rule(lambda _: {"a": 0.5, "b": 0.25, None: 0.25}), words("1/2", "1/4")
    for p, q in (THIRD, Geometric(stop="1/3")), (rule, rule), (model, words("2/4", "2/8")):
        assert estimate_divergence(p, q)[:3] == (0, 0, 0)
    unproved = estimate_divergence(model, rule, draws=300)
    assert 0 == unproved.bits == unproved.low < unproved.high < Fraction(1, 2)


@pytest.mark.parametrize(
    ("p", "q"),
    [
        (Plain(THIRD), Table(entries={0: 1})),
        (words("1/3", "1/3", "1e-12"), words("1/3", "1/3")),
        (words("1/3", "1/3"), Rule(lambda x: {"a": 1, "b": len(x) < 2, None: 1})),
        (words("1/3"), Rule(lambda x: {"a": not x, None: not x})),
    ],
    ids=["drawn", "a rare rule", "a class", "a failed step"],
)
def test_what_the_model_forbids_is_infinite(p, q):
    found = estimate_divergence(p, q, draws=50)
    assert found[:3] == (Bits.infinity(),) * 3
    assert str(found) == "inf bits, 95% interval [inf, inf]"


def test_a_class_is_scored_as_its_grammar_is_and_asked_each_prefix_once():
    p, rule = words("1/2", "1/4"), Rule(lambda _: {"a": 0.125, "b": 0.375, None: 0.5})
    expected = estimate_divergence(p, words("1/8", "3/8"), draws=200)
    assert estimate_divergence(p, rule, draws=200) == expected
    assert set(rule.asked.values()) == {1}


def test_a_table_against_a_noisy_model_and_back():
    clean = Table(entries={"a b": "2/3", "b": "1/3"})
    noisy = cpi.Noisy(model=clean, edits="1/10")
    found = estimate_divergence(clean, noisy, draws=10)
    assert found.low < cpi.divergence(clean, noisy) < found.high
    assert estimate_divergence(noisy, clean, draws=10).low == Bits.infinity()


def test_a_class_can_be_the_source():
    found = estimate_divergence(Rule(lambda _: {"a": 2, None: 1}), words("1/2"), draws=200)
    assert found.low < cpi.divergence(THIRD, HALF) < found.high < found.low + Fraction(1, 1000)


def test_a_source_whose_draws_may_not_end_is_refused():
    with pytest.raises(InputError, match="total mass 1/2, so a draw may never end"):
        estimate_divergence(Grammar.from_text("S -> S S [2/3] | 'a' [1/3]"), words("1/2"))
    with pytest.raises(TooLarge, match="had not ended after 10,000 tokens"):
        estimate_divergence(cpi.NextTokenProgram(text="def weights(x): return {'a': 1}"), HALF)


def test_nonsense_in_the_source_is_reported_though_no_draw_meets_it():
    rule = Rule(lambda x: {"a": float("nan") if x == ("a",) else 1e-9, "b": 1e-12, None: 1})
    with pytest.raises(BadAnswer, match=r"after 'a', Rule.weights gave 'a' the weight nan"):
        estimate_divergence(rule, words("1/3", "1/3"), draws=5)


def test_a_sampler_that_belies_its_scorer_is_reported():
    class Wrong(Plain):
        def draw_many(self, source, count):
            return ["x y"] * count

    with pytest.raises(BadAnswer, match="p drew 'x y', but gives it no chance"):
        estimate_divergence(Wrong(THIRD), HALF)


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({"draws": 0}, "the number of draws is 0"),
        ({"draws": 2.5}, "the number of draws is 2.5"),
        ({"seed": -1}, "the seed is -1"),
        ({"cap": -1}, "the cap is -1"),
        ({"p": "p.json"}, "'p.json' is no model"),
        ({"q": "q.json"}, "'q.json' is no model"),
    ],
)
def test_bad_arguments_are_refused(arguments, fault):
    with pytest.raises(InputError, match=fault):
        estimate_divergence(**{"p": THIRD, "q": HALF, **arguments})
