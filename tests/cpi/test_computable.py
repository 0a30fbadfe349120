"""Distributions that only bound their probabilities, and the threshold learner on them."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import count
from math import factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cpi
from cpi import Candidate, ComputableDistribution, ModelClass, Sample, Table, ThresholdLearner
from mdl import InputError
from spec import reference

HALF = Fraction(1, 2)
FAIR = Table(entries={"0": HALF, "1": HALF})
SAMPLE = Sample({"0": 50, "1": 50})


class Bounded(ComputableDistribution):
    def __init__(self, answer):
        self.answer = answer

    def bounds(self, sentence, bits):
        return self.answer(sentence, bits)


def blurred(model, below):
    """The model behind the widest bounds allowed, with this share of their width below it."""

    def answer(sentence, bits):
        low = model.probability(sentence) - Fraction(below) / 2**bits
        return low, low + Fraction(1, 2**bits)

    return Bounded(answer)


class Poisson(ComputableDistribution):
    def __init__(self, rate):
        self.rate = rate

    def bounds(self, sentence, bits):
        k = int(sentence[0])
        with localcontext(prec=bits + 10):
            near = Fraction(Decimal(-self.rate).exp()) * self.rate**k / factorial(k)
        return near - Fraction(1, 2 << bits), near + Fraction(1, 2 << bits)

    def draw(self, source):
        return (str(sum(self._at_rate_one(source) for _ in range(self.rate))),)

    @staticmethod
    def _at_rate_one(source):
        """An exact draw: the number of fixed points of a uniform permutation that keeps growing."""
        k, settled = 1, 0
        for n in count(2):
            ticket = 1 + source.below(n)
            if ticket == n:
                k += 1
            elif ticket > settled:
                k, settled = k - 1, n
            else:
                break
        return k


@pytest.mark.parametrize("rate", [1, 3, 6])
def test_a_poisson_rate_is_identified_from_draws(rate):
    learner = ThresholdLearner(ModelClass(map(Poisson, count(1))))
    draws = list(Poisson(rate).draws(10_000, seed=1))
    assert [learner.guess(Sample(draws[:n])).rate for n in (5000, 10_000)] == [rate, rate]


def test_rational_models_may_share_the_class():
    listed = [FAIR, Poisson(1), cpi.Geometric(stop="1/3"), Poisson(3)]
    learner = ThresholdLearner(ModelClass(listed))
    for truth in listed:
        assert learner.guess(Sample(truth.draws(3000, seed=2))) is truth


biases = st.fractions(0, 1, max_denominator=12)
coins = biases.map(lambda p: Table(entries={"0": p, "1": 1 - p}))
samples = st.tuples(st.integers(0, 40), st.integers(1, 40)).map(
    lambda counts: Sample(dict(enumerate(counts)))
)


@given(st.lists(st.builds(blurred, coins, biases), min_size=1, max_size=8), samples)
def test_the_guess_is_as_defined(listed, sample):
    place = reference.approximate_threshold_guess([m.bounds for m in listed], sample, 1)
    assert ThresholdLearner(ModelClass(listed), reach=1).guess(sample) is listed[place]


@given(st.lists(coins, min_size=1, max_size=8), samples)
def test_exact_bounds_guess_as_the_rational_models_do(listed, sample):
    bounded = [Bounded(lambda x, bits, m=m: (m.probability(x),) * 2) for m in listed]
    place = bounded.index(ThresholdLearner(ModelClass(bounded)).guess(sample))
    assert ThresholdLearner(ModelClass(listed)).guess(sample) is listed[place]


@pytest.mark.parametrize(("below", "fits"), [(0, True), (1, False)])
def test_the_nearer_bound_decides(below, fits):
    # At 100 draws the radius is 0.2146, and the bounds are 1/128 apart.
    model = blurred(Table(entries={"0": "39/50", "1": "11/50"}), below)
    guess = ThresholdLearner(ModelClass([FAIR, model])).guess(Sample({"0": 100}))
    assert (guess is model) == fits


@pytest.mark.parametrize(("draws", "bits"), [(1, 1), (7, 3), (8, 4)])
def test_bounds_are_asked_for_under_one_over_n_apart(draws, bits):
    asked = []
    model = Bounded(lambda *question: asked.append(question) or [1, 1])
    assert ThresholdLearner(ModelClass([model])).guess(Sample({"a b": draws})) is model
    assert asked == [(("a", "b"), bits)]


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (HALF, "gave Fraction.*return a pair"),
        ((0, 0, 0), "return a pair"),
        ((0.5, 0.5), "is the float 0.5"),
        ((0, Fraction(1, 127)), "gave '0' and '1/127'.*at most 2\\^−7 apart"),
        ((HALF, Fraction(499, 1000)), "low ≤ high"),
        ((Fraction(-1, 200), Fraction(-1, 300)), "from 0 to 1"),
        ((Fraction(301, 300), Fraction(201, 200)), "from 0 to 1"),
    ],
)
def test_broken_bounds_are_refused_with_the_input(answer, fault):
    learner = ThresholdLearner(ModelClass([Bounded(lambda *_: answer)]))
    with pytest.raises(InputError, match=f"(?s)Bounded.bounds for '0' at 7 bits.*{fault}"):
        learner.guess(SAMPLE)


def test_bounds_that_force_a_mass_above_one_are_refused():
    learner = ThresholdLearner(ModelClass([Bounded(lambda *_: (Fraction(51, 100),) * 2)]))
    with pytest.raises(InputError, match="sum to more than 1"):
        learner.guess(SAMPLE)


NEED_EXACT = {
    "probability": lambda p: p.probability(("0",)),
    "probabilities": lambda p: p.probabilities([("0",)]),
    "in": lambda p: "0" in p,
    "MDLLearner": lambda p: cpi.MDLLearner(ModelClass([FAIR, p])).guess(SAMPLE),
    "certify": lambda p: ThresholdLearner(ModelClass([FAIR, p])).certify(SAMPLE),
    "choose": lambda p: cpi.choose([FAIR, Candidate(p, 900)], SAMPLE),
    "compare": lambda p: cpi.compare([FAIR, p], SAMPLE),
    "compare priced": lambda p: cpi.compare([FAIR, Candidate(p, 3)], SAMPLE),
    "posterior": lambda p: cpi.posterior([FAIR, p], SAMPLE),
    "diff": lambda p: cpi.diff(p, p),
    "encode_model": cpi.encode_model,
    "entropy": cpi.entropy,
    "cross_entropy": lambda p: cpi.cross_entropy(FAIR, p),
    "divergence": lambda p: cpi.divergence(p, FAIR),
    "error_bound": lambda p: cpi.error_bound(Candidate(p, 1), [FAIR], 9),
    "sufficient_draws": lambda p: cpi.sufficient_draws(FAIR, [Candidate(p, 1)], HALF),
    "necessary_draws": lambda p: cpi.necessary_draws(FAIR, [Candidate(p, 1)], HALF),
    "overgeneralisation_bound": lambda p: cpi.overgeneralisation_bound(Candidate(p, 1)),
    "expected_overgeneralisation": lambda p: cpi.expected_overgeneralisation(FAIR, [p], 2),
    "fit_is_rejected": lambda p: cpi.fit_is_rejected(p, SAMPLE),
    "length_probabilities": lambda p: cpi.length_probabilities(p, 3),
    "mean_length": cpi.mean_length,
    "likeliest_sentences": lambda p: cpi.likeliest_sentences(p, 2),
    "likeliest_parse": lambda p: cpi.likeliest_parse(p, "0"),
    "likeliest_path": lambda p: cpi.likeliest_path(p, "0"),
    "next_tokens": lambda p: cpi.next_tokens(p, "0"),
    "prefix_probability": lambda p: cpi.prefix_probability(p, "0"),
    "surprisals": lambda p: cpi.surprisals(p, "0"),
}


@pytest.mark.parametrize("name", NEED_EXACT)
def test_what_needs_exact_probabilities_refuses(name):
    with pytest.raises(InputError, match=r"(?s)Poisson only bounds.*ThresholdLearner"):
        NEED_EXACT[name](Poisson(3))


def test_it_cannot_be_part_of_a_model():
    with pytest.raises(ValueError, match=r"Poisson .*; "):
        cpi.Mixture(components=[(HALF, FAIR), (HALF, Poisson(3))])
    with pytest.raises(ValueError, match=r"Poisson .*; "):
        cpi.Noisy(model=Poisson(3), edits="1/9")
