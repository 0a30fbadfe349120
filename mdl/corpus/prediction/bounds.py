"""The fewest or the most years that the counts allow, where b or d is 0 and none is estimated.

Each bound joins a limit on the rate of b to one on q, by Chernoff's bound unless the count is 0.
The years at those limits are exact, and are rounded outward to three figures. The lower bound
ignores smoothing, and holds for a pooled q, whose years are never fewer. The upper one is not given
with either, or where a / (a + b) reaches the limit on q.
"""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction

from mdl import acquisition
from mdl.bits import Bits
from mdl.lengths import total_length
from mdl.rational import Frozen, Rational

_MISS = Fraction(1, 40)
"""The chance that either limit, on the rate of b or on q, is on the wrong side of the truth."""

CONFIDENCE = 1 - 2 * _MISS

_MOST_EXPECTED = Fraction(369, 100)
"""Just above −ln(_MISS). A Poisson or binomial count of a greater mean is 0 less often."""

_LOG2_E = Fraction(14427, 10000)
"""Just above log2(e)."""

_TOLERANCE = Fraction(1, 1000)
"""How near to Chernoff's limit a search comes. Nearer is slower, and moves only a third figure."""


class LowerBound(Frozen):
    """With this `confidence`, the ideal code needs at least these `years`. It is no estimate.

    It rests on two upper limits: on the occurrences of b a year, and on q.
    """

    years: Rational
    confidence: Rational
    most_per_year: Rational
    most_q: Rational


class UpperBound(Frozen):
    """With this `confidence`, the ideal code needs at most these `years`. It is no estimate.

    It rests on two lower limits: on the occurrences of b a year, and on q.
    """

    years: Rational
    confidence: Rational
    least_per_year: Rational
    least_q: Rational


def lower_bound(cost: Bits, c: int, d: int, passes: Fraction) -> LowerBound:
    """The bound for b = 0 and d > 0, when a year of input is `passes` corpora.

    Years fall as the rate of b or q rises, so upper limits on both give a lower limit on them.
    Every step is exact or rounds towards fewer years, the last one to three figures.

    >>> lower_bound(Bits(100), 300, 300, Fraction(2)).years
    Fraction(58, 5)
    """
    q, per_year = most_q(c, d), _MOST_EXPECTED * passes
    years = _years(cost, q, per_year, ROUND_FLOOR)
    return LowerBound(years=years, confidence=CONFIDENCE, most_per_year=per_year, most_q=q)


def upper_bound(cost: Bits, b: int, c: int, passes: Fraction) -> UpperBound:
    """The mirror of `lower_bound`, for d = 0 with b and c above 0. It rounds towards more years.

    >>> upper_bound(Bits(100), 25, 1, Fraction(2)).years
    Fraction(498, 5)
    """
    q, per_year = 1 - most_q(0, c), least_expected(b) * passes
    years = _years(cost, q, per_year, ROUND_CEILING)
    return UpperBound(years=years, confidence=CONFIDENCE, least_per_year=per_year, least_q=q)


def _years(cost: Bits, q: Fraction, per_year: Fraction, rounding: str) -> Fraction:
    needed = acquisition.occurrences_needed(cost, acquisition.saving(q))
    years = acquisition.years_needed(needed, per_year)
    return Fraction(Context(3, rounding).divide(years.numerator, years.denominator))


def most_q(c: int, d: int) -> Fraction:
    """A rate below 1 at or above which c or fewer in c + d trials has a chance of at most `_MISS`.

    By Chernoff's bound, that holds for any rate above c / (c + d) that codes the trials in
    −log2(_MISS) bits more than that rate does. Lengths compare exactly, for counts of any size.
    """

    def length(rate: Fraction) -> Bits:
        return total_length([(rate, Fraction(c)), (1 - rate, Fraction(d))])

    best = Fraction(c, c + d)
    enough = length(best) - Bits.log2(_MISS)
    return _limit(best, Fraction(1), lambda rate: length(rate) >= enough)


def least_expected(b: int) -> Fraction:
    """A Poisson mean above 0 at or below which b or more has a chance of at most `_MISS`.

    By Chernoff's bound, at a share s of b that chance is at most (s·e^(1 − s))^b.
    """

    def unlikely(share: Fraction) -> bool:
        return (Bits.log2(share) + Bits((1 - share) * _LOG2_E)) * b <= Bits.log2(_MISS)

    return b * _limit(Fraction(1), Fraction(0), unlikely)


def _limit(likely: Fraction, far: Fraction, unlikely: Callable[[Fraction], bool]) -> Fraction:
    """An `unlikely` point strictly between these two, near the first such on the way to `far`."""
    while abs(far - likely) > _TOLERANCE * min(far, 1 - far):
        middle = (likely + far) / 2
        likely, far = (likely, middle) if unlikely(middle) else (middle, far)
    return far
