from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mdl import occurrences_needed, occurrences_to_retreat, saving

rates = st.builds(lambda c, d: Fraction(c, c + d), st.integers(1, 30), st.integers(1, 30))


@given(rates, rates)
def test_it_is_the_first_run_as_unlikely_as_the_risk(q, risk):
    n = occurrences_to_retreat(q, risk)
    assert (1 - q) ** n <= risk < (1 - q) ** (n - 1)


@given(rates, st.integers(0, 500))
def test_at_the_costs_own_risk_it_is_the_learnability_formula(q, cost):
    assert occurrences_to_retreat(q, Fraction(1, 2**cost)) == occurrences_needed(cost, saving(q))


@pytest.mark.parametrize(("q", "risk"), [(0, "1/2"), ("1/2", 0)])
def test_no_run_is_enough(refusal, q, risk):
    assert refusal(occurrences_to_retreat, q, risk) == (
        "q or the risk is 0, so no run of b is enough; give both above 0"
    )


def test_a_refusal_names_its_argument(refusal):
    assert refusal(occurrences_to_retreat, 2, 1).startswith("q ")
    assert refusal(occurrences_to_retreat, "1/2", 2).startswith("the risk ")
