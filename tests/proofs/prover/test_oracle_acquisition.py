"""The shipped learnability formulas against their Lean definitions, which take 2^bits.

`mdl.occurrences_needed` and `mdl.crossover` are compared with `occurrencesNeeded` and `crossover`,
on finite lengths.
"""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from mdl import Bits, crossover, occurrences_needed

ratios = st.builds(Fraction, st.integers(1, 12), st.integers(1, 12))
costs = ratios | st.builds(Fraction, st.integers(1, 2**60), st.integers(1, 1000))
savings = ratios.map(lambda excess: 1 + excess)
hairs = st.sampled_from([0, Fraction(1, 10**60), Fraction(-1, 10**60)])
roots = st.integers(1, 5)


def bits(power, root):
    """Any finite length has this form. Lean sees only the power, as the root cancels."""
    return Bits.log2(power) / root


@given(costs, savings, roots)
def test_occurrences_needed(ask, cost, saving, root):
    shipped = occurrences_needed(bits(cost, root), bits(saving, root))
    assert shipped == ask("occurrencesNeeded", cost, saving)


@given(savings, st.integers(0, 100), hairs)
def test_occurrences_needed_at_and_beside_a_tie(ask, saving, times, hair):
    cost = saving**times + hair
    shipped = occurrences_needed(Bits.log2(cost), Bits.log2(saving))
    assert shipped == ask("occurrencesNeeded", cost, saving)


@given(st.tuples(costs, ratios), st.tuples(costs, ratios), roots)
@example((2, 3), (2, 3), 1)
@example((2, 3), (4, 3), 1)
@example((4, 2), (2, 3), 1)
@example((4, 3), (9, 2), 1)
def test_the_crossover(ask, cheap, accurate, root):
    shipped = crossover(*(bits(power, root) for power in (*cheap, *accurate)))
    exact = [list(map(Fraction, grammar)) for grammar in (cheap, accurate)]
    assert shipped == ask("crossover", *exact)
