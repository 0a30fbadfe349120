from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi.bound import FINEST, error_bound, sufficient_draws
from mdl import InputError

THIRD, FAIR = (6, ["1/3", "2/3"]), (2, ["1/2", "1/2"])

coins = st.fractions(0, 1, max_denominator=6).map(lambda heads: (heads, 1 - heads))
classes = st.lists(
    st.tuples(st.integers(0, 8), coins), min_size=2, max_size=4, unique_by=lambda model: model[1]
)


def chance_of_an_error(truth, rivals, first, last):
    """Exactly: that a rival ties or beats the true coin at some time from `first` to `last`."""

    def score(model, heads, draws):
        bits, (p, q) = model
        return p**heads * q ** (draws - heads) / 2**bits

    unbeaten, (p, q) = [Fraction(1)], truth[1]
    for draws in range(last + 1):
        for heads in range(draws + 1 if draws >= first else 0):
            if any(score(r, heads, draws) >= score(truth, heads, draws) for r in rivals):
                unbeaten[heads] = 0
        unbeaten = [a * q + b * p for a, b in zip([*unbeaten, 0], [0, *unbeaten], strict=True)]
    return 1 - sum(unbeaten)


@given(classes, st.integers(0, 25))
def test_the_bound_covers_the_exact_chance_of_an_error(models, draws):
    truth, *rivals = models
    assert chance_of_an_error(truth, rivals, draws, draws + 8) <= error_bound(truth, rivals, draws)


@given(classes, st.integers(0, 10))
def test_rivals_may_be_given_by_their_weight_alone(models, draws):
    truth, *rivals = models
    weight = min(sum(Fraction(1, 2**bits) for bits, _ in rivals), 1)
    bound = error_bound(truth, [], draws, others=weight)
    assert chance_of_an_error(truth, rivals, draws, draws + 8) <= bound


@given(classes, st.fractions(0, Fraction(999, 1000), max_denominator=1000))
def test_sufficient_draws_is_the_least_that_the_bound_allows(models, confidence):
    truth, *rivals = models
    draws = sufficient_draws(truth, rivals, confidence)
    assert error_bound(truth, rivals, draws) <= 1 - confidence
    assert draws == 0 or error_bound(truth, rivals, draws - 1) > 1 - confidence


def test_the_bound_halves_once_a_half_life():
    # The gap is 1/70, so the half-life is ⌈52.5⌉. The truth starts 4 bits, or 2 halvings, behind.
    bounds = [error_bound(THIRD, [FAIR], draws) for draws in (0, 158, 159, 211, 212)]
    assert bounds == [1, 1, Fraction(1, 2), Fraction(1, 2), Fraction(1, 4)]


def test_odd_lengths_round_against_the_truth():
    assert error_bound((3, [1, 0]), [(9, [0, 1])], 0) == Fraction(1, 4)


def test_shares_and_the_others_add_up_to_at_most_one():
    assert error_bound(THIRD, [FAIR, FAIR], 265, others="1/1024") == Fraction(5, 16)
    assert error_bound(THIRD, [FAIR, FAIR], 0) == 1


def test_part_of_a_language_is_enough():
    assert error_bound((0, ["1/2", 0]), [(0, ["1/4", 0])], 36) == Fraction(1, 2)


def test_a_class_with_no_rival_needs_no_draws():
    assert sufficient_draws(THIRD, [], 1) == 0


def test_any_number_of_draws_is_within_reach():
    assert error_bound(THIRD, [FAIR], 10**100) == Fraction(1, 2**FINEST)
    assert sufficient_draws(THIRD, [FAIR], 1 - Fraction(1, 2**FINEST)) == 53 * (FINEST + 2)
    hair = Fraction(1, 10**30)
    close = (2, [Fraction(1, 2) + hair, Fraction(1, 2) - hair])
    assert 10**60 < sufficient_draws(FAIR, [close], "0.99") < 11 * 10**60


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: error_bound(THIRD, [FAIR], -1), "draws is -1"),
        (lambda: error_bound(THIRD, [FAIR, THIRD], 1), "rival 2 agrees with the truth"),
        (lambda: error_bound(THIRD, [(2, [1])], 1), "rival 1 lists 1 probabilities"),
        (lambda: error_bound(THIRD, [(2, [1, 1])], 1), "rival 1's probabilities sum to '2'"),
        (lambda: error_bound((-1, [1]), [], 1), "the truth's length in bits is -1"),
        (lambda: error_bound((1, [0.5]), [], 1), "the truth's probability is the float"),
        (lambda: error_bound(THIRD, [], 1, others=2), "the others' weight '2' is above 1"),
        (lambda: sufficient_draws(THIRD, [FAIR], 95), "the confidence '95' is above 1"),
        (lambda: sufficient_draws(THIRD, [FAIR], 1), "never reaches"),
        (lambda: sufficient_draws(THIRD, [FAIR], "0.9", others="1/128"), "never reaches"),
    ],
)
def test_bad_input_is_named(call, complaint):
    with pytest.raises(InputError, match=complaint):
        call()
