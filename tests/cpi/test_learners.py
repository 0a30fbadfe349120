import math
from fractions import Fraction as F
from itertools import islice, repeat

import pytest
from flint import arb, ctx

from cpi import Candidate, MDLLearner, ModelClass, Sample, Table, ThresholdLearner, rational_dice
from cpi.learners import _ln_bounds
from mdl import Bits

both = pytest.mark.parametrize("kind", [MDLLearner, ThresholdLearner])


def coin(bias):
    return Table(entries={"a": F(bias), "b": 1 - F(bias)})


def coins(*biases):
    return ModelClass(map(coin, biases))


@both
def test_learners_find_a_third(kind):
    learner = kind(rational_dice(["a", "b"]), reach=0)
    assert learner.guess(Sample({"a": 340, "b": 660})) == coin("1/3")


@both
def test_a_learner_is_a_function_of_the_draws(kind, refusal):
    learner, draws = kind(coins("1/2", "1/9")), [("a",), "b", *[["b"]] * 40]
    assert learner(draws) == learner.guess(draws) == coin("1/9")
    assert learner(draws[:2]) == coin("1/2")
    assert refusal(learner, "a b").startswith("the sample is one string")


@both
def test_a_stream_gives_the_guess_from_each_prefix(kind):
    learner, draws = kind(coins("1/2", 1, "1/9")), "aaaaab" + "b" * 40
    expected = [learner.guess(Sample(list(draws[:n]))) for n in range(1, len(draws) + 1)]
    assert list(learner.guesses(draws)) == expected
    assert len(set(expected)) == 3
    assert list(islice(learner.guesses(repeat("a")), 3)) == expected[:3]


@both
def test_the_view_grows_with_the_square_root_of_the_draws(kind):
    learner = kind(coins(*[0] * 11, 1), reach=2)
    assert [learner.guess(Sample({"a": n})) for n in (99, 100)] == [coin(0), coin(1)]
    assert kind(coins(0)).reach == 1000


@both
def test_with_nothing_that_will_do_the_guess_is_the_first_model(kind):
    learner, sample = kind(coins("1/2", "1/3")), Sample({"c": 50})
    certificate = learner.certify(sample)
    assert learner.guess(sample) == certificate.model == coin("1/2")
    assert (certificate.fit, certificate.runner_up) == ("rejected", None)


def test_threshold_takes_the_first_that_is_near_and_mdl_the_cheapest():
    models, sample = coins("1/10", "2/3", "1/2"), Sample({"a": 50, "b": 50})
    first, cheapest = (kind(models).certify(sample) for kind in (ThresholdLearner, MDLLearner))
    assert (first.model, cheapest.model) == (coin("2/3"), coin("1/2"))
    assert (cheapest.runner_up, cheapest.enumerated, cheapest.draws) == (coin("2/3"), 3, 100)
    assert cheapest.margin == -first.margin == 50 * Bits.log2("9/8")


def within_threshold(model, sample):
    return ThresholdLearner(coins(1))._select([Candidate(model, 1)], sample) is not None


def test_ln_is_bracketed_ever_more_closely():
    assert _ln_bounds(1, 0) == (0, 0, 2**64)
    for n, attempt in (2, 0), (3, 1), (10**18, 0), (10**18, 3):
        low, high, scale = _ln_bounds(n, attempt)
        assert (high - low, scale) == (1, 2 ** (64 << attempt))
        with ctx.workprec(2000):
            assert low < arb(n).log() * scale < high


def test_the_threshold_is_the_root_of_ln_n_over_n():
    for n in 2, 3, 10, 41:
        for heads in range(n + 1):
            expected = abs(heads / n - 1 / 5) <= math.sqrt(math.log(n) / n)
            assert within_threshold(coin("1/5"), Sample({"a": heads, "b": n - heads})) == expected


def test_the_threshold_is_exact_far_beyond_floats():
    with ctx.workprec(1000):
        edge = int(((arb(9).log() / 9).sqrt() * 2**400).floor().unique_fmpz())
    near, far = (coin(1 - F(edge + step, 2**400)) for step in (0, 1))
    assert within_threshold(near, Sample({"a": 9}))
    assert not within_threshold(far, Sample({"a": 9}))


def test_one_draw_has_a_threshold_of_zero():
    assert [within_threshold(coin(p), Sample(["a"])) for p in (1, "99/100", 0)] == [
        *(True, False, False)
    ]


def test_the_widest_gap_decides():
    model = Table(entries={"a": "1/2", "b": "1/20", "c": "9/20"})
    assert not within_threshold(model, Sample({"a": 50, "b": 50}))


def test_proposals_compete_at_their_own_price():
    def frequencies(sample):
        return [coin(F(sample["a",], sample.size))]

    learner = MDLLearner(rational_dice(["a", "b"]), [frequencies], reach=0)
    certificate = learner.certify(Sample({"a": 1, "b": 999}))
    assert (certificate.model, certificate.enumerated) == (coin("1/1000"), 31)
    assert learner.guess(Sample({"a": 51, "b": 49})) == coin("1/2")


def test_refusals(refusal):
    assert refusal(MDLLearner, coins()) == "the class is empty; list at least one model"
    assert refusal(MDLLearner, coins(1), reach=-1).startswith("reach is -1")
