"""A user's distribution works, or the error says what to do."""

from fractions import Fraction as F

import pytest

import cpi
from cpi import Candidate, Grammar, MDLLearner, ModelClass, Sample, Table, ThresholdLearner
from mdl import InputError
from spec import reference

COIN, SAMPLE = Table(entries={0: "1/2", 1: "1/2"}), Sample([0, 1])
ENDLESS = Grammar.from_text("S -> '0' [1/2] | '1' S [1/2]")


class Own(cpi.Distribution):
    def __init__(self, each, mass=None):
        self.each, self.total = each, mass

    def probability(self, sentence):
        return self.each

    def mass(self):
        return self.total


USES = {
    "divergence": lambda q: cpi.divergence(COIN, q),
    "cross-entropy": lambda q: cpi.cross_entropy(COIN, q),
    "endless divergence": lambda q: cpi.divergence(ENDLESS, q),
    "endless cross-entropy": lambda q: cpi.cross_entropy(ENDLESS, q),
    "mixture": lambda q: cpi.divergence(cpi.Mixture(components=[(1, COIN)]), q),
    "diff": lambda q: cpi.diff(COIN, q),
    "posterior": lambda q: cpi.posterior([q], SAMPLE, [1]),
    "compare": lambda q: cpi.compare([Candidate(q, 1)], SAMPLE),
    "choose": lambda q: cpi.choose([Candidate(q, 1)], SAMPLE),
    "fit": lambda q: cpi.fit_is_rejected(q, SAMPLE),
    "mdl": lambda q: MDLLearner(ModelClass([q])).guess(SAMPLE),
    "threshold": lambda q: ThresholdLearner(ModelClass([q])).guess(SAMPLE),
    "bound": lambda q: cpi.error_bound(COIN, [Candidate(q, 1)], 9),
    "adversary": lambda q: cpi.diagonal_adversary(lambda _: q, 1),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("each", "message"),
    [
        (F(3, 4), "sum to more than 1; rescale them"),
        (F(1, 2) + F(1, 10**30), "sum to more than 1; rescale them"),
        (F(-1, 4), "is negative"),
        (0.25, "is the float 0.25"),
        (None, "is the NoneType"),
    ],
)
def test_answers_that_are_no_probabilities_are_refused(use, each, message):
    with pytest.raises(InputError, match=message):
        USES[use](Own(each))


@pytest.mark.parametrize("mass", [F(2), 1.0])
@pytest.mark.parametrize("use", [cpi.entropy, lambda q: cpi.prefix_probability(q, ""), USES["mdl"]])
def test_a_mass_that_is_no_probability_is_refused(use, mass):
    with pytest.raises(InputError, match="a model's mass"):
        use(Own(F(1, 4), mass))


def test_valid_answers_are_used():
    assert cpi.divergence(COIN, Own(F(1, 4), F(1))) == 1
    assert ("a" in Own(F(1, 4)), "a" in Own(0)) == (True, False)
    assert cpi.choose([Candidate(Own(F(1, 4)), 99), COIN], SAMPLE).model == COIN


@pytest.mark.parametrize(
    ("use", "remedy"),
    [
        (lambda q: cpi.compare([q], SAMPLE), r"give it as Candidate\(model, bits\)"),
        (lambda q: cpi.choose([q], SAMPLE), r"give it as Candidate\(model, bits\)"),
        (cpi.encode_model, "write it as a NextTokenProgram"),
        (lambda q: MDLLearner(cpi.rational_dice("01"), [lambda _: [q]]).guess(SAMPLE), "a code of"),
    ],
)
def test_where_a_code_is_needed_the_error_says_how_to_give_one(use, remedy):
    with pytest.raises(InputError, match=f"^Own has no .*code; .*{remedy}"):
        use(Own(F(1, 4)))
    with pytest.raises(InputError, match=r"'coin\.json' is no model"):
        use("coin.json")


def test_the_reference_refuses_a_mass_above_1_too():
    fair, heavy = [F(1, 2)] * 2, [F(3, 4)] * 2
    with pytest.raises(ValueError, match="sum to 3/2"):
        reference.divergence(fair, heavy)
    with pytest.raises(ValueError, match="more than 1"):
        reference.posterior([fair, heavy], [1, 1], fair)
