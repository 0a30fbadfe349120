from fractions import Fraction
from math import comb, log, sqrt

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cpi import Geometric, Grammar, NextTokenDistribution, necessary_draws, sufficient_draws
from spec import reference

THIRD, FAIR = (6, ["1/3", "2/3"]), (2, ["1/2", "1/2"])
weights = st.lists(st.integers(0, 4), min_size=4, max_size=4).filter(any)
# The last sentence is left unlisted.
priced = st.tuples(st.integers(0, 9), weights.map(lambda w: [Fraction(x, sum(w)) for x in w[:3]]))
confidences = st.integers(0, 99).map(lambda percent: Fraction(percent, 100))


@given(priced, st.lists(priced, max_size=3), confidences)
def test_it_is_the_reference(truth, rivals, confidence):
    assume(all(rival[1] != truth[1] for rival in rivals))
    found = necessary_draws(truth, iter(rivals), confidence)
    assert found == reference.necessary_draws(truth, rivals, confidence)


@given(priced, priced, confidences)
def test_mdl_needs_as_many_on_one_of_the_two_models(p, q, confidence):
    assume(p[1] != q[1])
    enough = max(sufficient_draws(p, [q], confidence), sufficient_draws(q, [p], confidence))
    assert necessary_draws(p, [q], confidence) <= enough


def best_learner_suffices(n, risk=Fraction(1, 100)):
    """Neyman and Pearson's test: name 1/3 on the fewest heads, until the risk is spent."""
    left, missed = risk, 1
    for heads in range(n + 1):
        fair, third = Fraction(comb(n, heads), 2**n), Fraction(comb(n, heads) << n - heads, 3**n)
        share = min(1, left / fair)
        left, missed = left - share * fair, missed - share * third
    return missed <= risk


def test_the_docstrings_best_learner():
    assert [best_learner_suffices(n) for n in (186, 187)] == [False, True]


def test_billions_of_draws_on_an_infinite_language():
    p, q = 0.5, 0.5005
    affinity = sqrt(p * q) / (1 - sqrt((1 - p) * (1 - q)))
    near = necessary_draws(Geometric(stop="0.5"), [Geometric(stop="0.5005")], "0.99")
    assert near == pytest.approx(log(0.0396) / log(affinity**2), rel=1e-5)
    assert necessary_draws(Geometric(stop="0.5"), [Geometric(stop="0.50002")], "0.99") > 10**9


def test_unlisted_mass_only_lowers_it():
    truth, rival = (Grammar.from_text(f"S -> 'a' S 'b' [{p}/10] | [{10 - p}/10]") for p in (5, 6))
    whole = log(0.0396) / (2 * log(sqrt(0.5 * 0.4) / (1 - sqrt(0.5 * 0.6))))
    found = {necessary_draws(truth, [rival], "0.99", seed=seed) for seed in range(6)}
    assert whole / 2 < min(found) < max(found) <= whole + 1


def test_certainty_needs_models_that_share_nothing(refusal):
    assert necessary_draws((1, [1, 0]), [(1, [0, 1])], 1) == 1
    assert necessary_draws(THIRD, [], 1) == necessary_draws(THIRD, [FAIR], "1/2") == 0
    assert refusal(necessary_draws, THIRD, [FAIR], 1) == (
        "no number of draws gives certainty; ask for a confidence below 1"
    )
    assert refusal(necessary_draws, THIRD, [FAIR], 2).startswith("the confidence")
    assert refusal(necessary_draws, THIRD, [FAIR, THIRD], 0).startswith("rival 2 agrees")


def test_a_users_model_needs_no_code():
    class Coin(NextTokenDistribution):
        def __init__(self, tails):
            self.tails = tails

        def weights(self, prefix):
            return {None: 1} if prefix else {"h": 1, "t": self.tails}

    assert necessary_draws(Coin(2), [Coin(1)], "0.99") == 111


@pytest.mark.parametrize("bare", [["1/3", "2/3"], ["1/3", "1/3", "1/3"], [1, 0]])
def test_probabilities_without_their_bits_are_refused(refusal, bare):
    assert refusal(necessary_draws, bare, [FAIR], "0.9").endswith("or (bits, chances)")


def test_the_manuals_long_tail():
    assert necessary_draws(Geometric(stop="1/200"), [Geometric(stop="1/201")], "0.99") == 5
    affinity = sqrt(1 / 200 / 201) / (1 - sqrt(199 / 201))
    assert round(log(0.0396) / log(affinity**2), -4) == 520_000
