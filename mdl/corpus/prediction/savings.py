"""The evidence of the four frames, and the bits that a restriction saves on it, exactly.

The interval for the years takes Garwood's for b and Clopper and Pearson's for q, each at 97.5%.
Years fall as either rises, so the upper limits give the fewest years, and the lower the most.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, SupportsFloat

from mdl.acquisition import saving
from mdl.bits import Bits
from mdl.lengths import code_length, total_length
from mdl.two_part import Code

_TAIL = 0.05 / 4
"""Two quantities with two tails each share the 5% that a 95% interval may miss."""

_NEAREST_TO_CERTAIN = 1e-15


class FrameWeights(NamedTuple):
    """The weights of the four frames, with b, c and d above 0. The paper takes a to be 0."""

    a: Fraction
    b: Fraction
    c: Fraction
    d: Fraction

    @property
    def q(self) -> Fraction:
        """The rate of the forbidden form where both forms are allowed."""
        return self.c / (self.c + self.d)

    @property
    def pooled_q(self) -> Fraction:
        """Its rate over all four frames: the best fit of a grammar with no restriction."""
        return (self.a + self.c) / sum(self)

    @property
    def slip_rate(self) -> Fraction:
        """Its rate where it is forbidden."""
        return self.a / (self.a + self.b)

    def extremes(self) -> tuple["FrameWeights", "FrameWeights"]:
        """The strongest and the weakest evidence in a region with a 95% chance to cover the truth.

        The region joins Garwood's interval for the Poisson count b and Clopper and Pearson's for q.
        Years fall as either rises, so the corners bound them.
        """
        from scipy.special import betaincinv, gammaincinv

        b, c, d = map(float, self[1:])
        return (
            self._with(gammaincinv(b + 1, 1 - _TAIL), betaincinv(c + 1, d, 1 - _TAIL)),
            self._with(gammaincinv(b, _TAIL), betaincinv(c, d + 1, _TAIL)),
        )

    def _with(self, b: SupportsFloat, q: SupportsFloat) -> "FrameWeights":
        rate = Fraction(min(max(float(q), _NEAREST_TO_CERTAIN), 1 - _NEAREST_TO_CERTAIN))
        both = self.c + self.d
        return FrameWeights(self.a, Fraction(float(b)), rate * both, (1 - rate) * both)


def saving_per_b(evidence: FrameWeights, code: Code, *, pooled: bool) -> Bits:
    """The old grammar's length for all four frames less the new one's, for each b.

    The new grammar codes a and b at the slip rate, and c and d at q. The old one codes all four at
    one rate: q, or if `pooled` the pooled q. With a = 0 and q fixed, this is −log2(1 − q).

    >>> print(saving_per_b(FrameWeights(*map(Fraction, (0, 2, 1, 1))), Code.IDEAL, pooled=True))
    3 - 3/2*log2(3)
    """
    a, b, c, d = evidence
    if not a and not pooled:
        return saving(evidence.q, code)
    old = _choices(evidence.pooled_q if pooled else evidence.q, a + c, b + d)
    new = _choices(evidence.slip_rate, a, b) + _choices(evidence.q, c, d)
    return (_length(old, code) - _length(new, code)) / b


def _choices(rate: Fraction, first: Fraction, second: Fraction) -> list[tuple[Fraction, Fraction]]:
    return [(rate, first), (1 - rate, second)]


def _length(choices: Iterable[tuple[Fraction, Fraction]], code: Code) -> Bits:
    if code is Code.IDEAL:
        return total_length(choices)
    return Bits(sum(weight * code_length(p) for p, weight in choices if weight))


def log_odds(a: int, b: int) -> Bits:
    """log2 of the odds of the allowed form over the forbidden one, with a half added to each.

    >>> print(log_odds(0, 1))
    log2(3)
    """
    return Bits.log2(Fraction(2 * b + 1, 2 * a + 1))
