"""No model is left out: from the pool of a learner, or from the bound on its errors."""

from fractions import Fraction

import pytest

import cpi
from cpi import Candidate, MDLLearner, ModelClass, Sample, Table, ThresholdLearner


def coin(heads):
    return Table(entries={"h": heads, "t": 1 - Fraction(heads)})


@pytest.mark.parametrize("kind", [MDLLearner, ThresholdLearner])
@pytest.mark.parametrize(("options", "draws"), [({}, 2**2), ({"reach": 0}, 1002**2)])
def test_the_pool_grows_past_a_thousand(kind, options, draws):
    learner = kind(ModelClass([coin(0)] * 1001 + [coin(1)]), **options)
    assert learner.guess(Sample({"h": draws - 1})) == coin(0)
    assert learner.guess(Sample({"h": draws})) == coin(1)


@pytest.mark.parametrize(("listed", "proposed"), [("1/3", "2/3"), ("2/3", "1/3")])
def test_a_listed_model_wins_a_tie_with_a_proposal(listed, proposed):
    assert len(cpi.encode_model(coin(listed))) == len(cpi.encode_model(coin(proposed)))
    learner = MDLLearner(ModelClass([coin(listed)], cpi.encode_model), [lambda _: [coin(proposed)]])
    assert learner.guess(Sample({"h": 5, "t": 5})) == coin(listed)


def test_each_rival_model_adds_its_share_to_the_bound():
    truth, far, near = (Candidate(coin(heads), 4) for heads in ("1/2", "1/100", "2/5"))
    shares = [cpi.error_bound(truth, [rival], 1000) for rival in (far, near)]
    assert shares[0] < shares[1] == Fraction(1, 2 ** (1000 // 149))  # 149 is its half-life.
    assert cpi.error_bound(truth, [far, near], 1000) == sum(shares)
    assert cpi.error_bound(truth, [near, far], 1000) == sum(shares)
