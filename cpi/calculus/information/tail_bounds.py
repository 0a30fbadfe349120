"""Bounds on the entropy of a stopping program, from a floor under its chance of stopping.

Suppose the chance at each n ≥ N is at least c / (n + 1), and a draw X reaches N. Then
Y = (X + 1) / (N + 1) passes t with chance at most t^−c, so the mean of log2 Y is below 3 / (2c).
The code (N + 1) / ((X + 1)(X + 2)) spends at most log2(N + 2) + 2·log2 Y bits on it.
"""

from collections.abc import Iterator
from fractions import Fraction

from flint import fmpz_poly

from cpi.arithmetic import Expression
from cpi.forms import Numbers
from cpi.forms.numbers import as_polynomials
from mdl.bits import Bits
from mdl.interval import Interval
from mdl.lengths import total_length

_MOST_SUMMED, _MOST_BITS = 5000, 1000
"""N is the first number whose chance of being reached has so many bits, if that comes sooner.
The bounds differ by a few bits times that chance, and take under a second."""


def stopping_entropy(model: Numbers) -> Bits | Interval:
    """The sum below N, and bounds on the rest."""
    chances: list[Fraction] = []
    reached = Fraction(1)
    while reached and len(chances) < _MOST_SUMMED and reached.denominator < 1 << _MOST_BITS:
        chances.append(reached * model.stop(len(chances)))
        reached -= chances[-1]
    bits, first = total_length((p, p) for p in chances), len(chances)
    if not reached:
        return bits
    rate = model.stop(first) * (first + 1) / 2
    if not (rate and _stays_above(model.expression, rate, first)):
        reason = "the chance of stopping has no known floor"
        return Interval(low=Interval.around(bits).low, high=None, reason=reason)
    bits += total_length([(reached, reached)])
    most = Interval.around(bits + reached * (Bits.log2(first + 2) + 3 / rate)).high
    return Interval(low=Interval.around(bits).low, high=most, reason="the tail was only bounded")


def _stays_above(chance: Expression, rate: Fraction, first: int) -> bool:
    """Whether the chance is a ratio of polynomials that stays above rate / (n + 1)."""
    if not (ratio := as_polynomials(chance)):
        return False
    (top, bottom), divisors = ratio, filter(None, map(as_polynomials, _divisors(chance)))
    margin = (fmpz_poly([1, 1]) * top * rate.denominator - bottom * rate.numerator) * bottom
    # Where a divisor is 0, the expression is not its ratio of polynomials.
    shifted = (p(fmpz_poly([first, 1])) for p in [margin, *(d**2 for d, _ in divisors)])
    return all(p[0] > 0 and min(p.coeffs()) >= 0 for p in shifted)


def _divisors(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, tuple):
        operator, left, right = expression
        yield from (*_divisors(left), *_divisors(right), *[right] * (operator == "/"))
