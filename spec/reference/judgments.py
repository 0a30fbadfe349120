"""The judgment score: "Testing learnability predictions"."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean
from typing import TypeAlias

from spec.reference.values import as_rational

_Ratings: TypeAlias = Sequence[Fraction | int]


def relative_grammaticality(a: _Ratings, b: _Ratings, c: _Ratings, d: _Ratings) -> Fraction:
    """(a − b) − (c − d), from the ratings of a quadruplet's four sentences.

    Nobody rates more than one of the four ("Procedure"), so each letter is read as a mean.

    >>> relative_grammaticality([5, 4], [1], [2], [1])
    Fraction(5, 2)
    """
    mean_a, mean_b, mean_c, mean_d = (mean(map(as_rational, ratings)) for ratings in (a, b, c, d))
    return (mean_a - mean_b) - (mean_c - mean_d)
