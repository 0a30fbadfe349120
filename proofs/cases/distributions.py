"""Finite distributions to try: all the small ones, and large ones from Hypothesis."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from math import gcd

from hypothesis import strategies as st

from spec.claims.code_lengths import Chances

# Weights next to a power of two are where rounded logarithms go wrong.
_NEAR_POWERS = st.builds(lambda k, step: 2**k + step, st.integers(1, 200), st.integers(-1, 1))
_WEIGHTS = st.integers(1, 2**80) | st.integers(1, 9) | _NEAR_POWERS


def normalised(weights: Sequence[int]) -> Chances:
    """The weights over their sum."""
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def every_distribution(largest: int, size: int | None = None) -> Iterator[Chances]:
    """Each list of positive probabilities with a common denominator of at most `largest`.

    >>> [" ".join(map(str, chances)) for chances in every_distribution(3)]
    ['1', '1/2 1/2', '1/3 2/3', '2/3 1/3', '1/3 1/3 1/3']
    """
    for total in range(1, largest + 1):
        for outcomes in [size] if size else range(1, total + 1):
            for cuts in combinations(range(1, total), outcomes - 1):
                weights = [high - low for low, high in pairwise((0, *cuts, total))]
                if gcd(*weights) == 1:
                    yield normalised(weights)


def every_chance(largest: int) -> list[Fraction]:
    """The fractions from 0 to 1 with a denominator of at most `largest`, in order."""
    return sorted({Fraction(k, total) for total in range(1, largest + 1) for k in range(total + 1)})


def any_distribution(fewest: int, most: int) -> st.SearchStrategy[Chances]:
    """Distributions over this many outcomes, with weights of up to 200 bits."""
    return st.lists(_WEIGHTS, min_size=fewest, max_size=most).map(normalised)
