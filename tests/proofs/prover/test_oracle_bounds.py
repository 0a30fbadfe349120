"""The shipped bounds against their Lean definitions.

- `cpi.necessary_draws` is compared with `tooFewDraws`, on two dice.
- `cpi.expected_overgeneralisation` and its bound are compared with `overgeneralisation`, on up to 4
  dice and 4 draws.
- `mdl.occurrences_to_retreat` is compared with `occurrencesNeeded`, on finite lengths.
"""

from fractions import Fraction

from hypothesis import assume, given
from hypothesis import strategies as st

import cpi
from mdl import occurrences_to_retreat

weights = st.lists(st.integers(0, 4), min_size=3, max_size=3).filter(any)
dice = weights.map(lambda w: [Fraction(x, sum(w)) for x in w])
rates = st.builds(lambda c, d: Fraction(c, c + d), st.integers(1, 30), st.integers(1, 30))


@given(st.lists(st.tuples(st.integers(2, 9), dice), min_size=1, max_size=4), st.integers(0, 4))
def test_overgeneralisation_and_its_bound(ask, listed, draws):
    truth, *rivals = (
        cpi.Candidate(cpi.Table(entries={f"w{x}": p for x, p in enumerate(die) if p}), bits)
        for bits, die in listed
    )
    defined = ask("overgeneralisation", listed, len(listed), 0, [0, 1, 2], draws)
    assert cpi.expected_overgeneralisation(truth, rivals, draws) == Fraction(*defined)
    bound = ask("overgeneralisationBound", truth.bits)
    assert cpi.overgeneralisation_bound(truth) == Fraction(*bound)


@given(dice, dice, st.integers(2, 3), rates)
def test_the_necessary_draws_are_the_first_that_are_not_too_few(ask, p, q, listed, risk):
    assume(p[:listed] != q[:listed])
    found = cpi.necessary_draws((1, p[:listed]), [(1, q[:listed])], 1 - risk)
    for draws in {0, max(found - 1, 0), found}:
        assert ask("tooFewDraws", p, q, list(range(listed)), risk, draws) == (draws < found)


@given(rates, rates)
def test_the_occurrences_to_retreat(ask, q, risk):
    assert occurrences_to_retreat(q, risk) == ask("occurrencesNeeded", 1 / risk, 1 / (1 - q))
