"""The two learners: "Gold revisited", third paragraph.

Both are reconstructed, because our copy of the paper lacks the appendix that has the algorithm.
Each sees a list of models and how often each sentence was drawn, and returns a place in the list.
After n draws it looks at the first `reach` + ⌊√n⌋ models, and if none will do it guesses the first.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import count, islice
from math import isqrt
from typing import TypeAlias

from spec.reference.two_part import cheapest, two_part_cost
from spec.reference.values import Sentence

Chances: TypeAlias = Callable[[Sentence], Fraction]
"""A model, as the probability that it gives to each sentence."""
Bounds: TypeAlias = Callable[[Sentence, int], tuple[Fraction, Fraction]]
"""A model, as two fractions around a sentence's probability that are at most 2^−bits apart."""


def mdl_guess(
    models: Iterable[tuple[Chances, int]], counts: Mapping[Sentence, int], reach: int = 1000
) -> int:
    """The first model of least two-part cost, with ideal lengths. Each comes with its bits.

    >>> fair = {("h",): Fraction(1, 2), ("t",): Fraction(1, 2)}
    >>> bent = {("h",): Fraction(1, 3), ("t",): Fraction(2, 3)}
    >>> coins = [(fair.get, 2), (bent.get, 6)]
    >>> [mdl_guess(coins, {("h",): n, ("t",): 2 * n}) for n in (16, 17)]
    [0, 1]
    """
    in_view = islice(models, reach + isqrt(sum(counts.values())))
    return cheapest(
        [two_part_cost(bits, [(p(x), n) for x, n in counts.items()]) for p, bits in in_view]
    )


def threshold_guess(
    models: Iterable[Chances], counts: Mapping[Sentence, int], reach: int = 1000
) -> int:
    """The first model within √(ln n / n) of the frequency of every sentence seen in n draws.

    This is the route by the strong law of large numbers, which the sixth paragraph names.

    >>> fair = {("h",): Fraction(1, 2), ("t",): Fraction(1, 2)}
    >>> bent = {("h",): Fraction(1, 3), ("t",): Fraction(2, 3)}
    >>> [threshold_guess([fair.get, bent.get], {("h",): n, ("t",): 2 * n}) for n in (62, 63)]
    [0, 1]
    """

    def exact(p: Chances) -> Bounds:
        return lambda x, bits: (p(x), p(x))

    return approximate_threshold_guess(map(exact, models), counts, reach)


def approximate_threshold_guess(
    models: Iterable[Bounds], counts: Mapping[Sentence, int], reach: int = 1000
) -> int:
    """The same, where a gap is from the frequency to bounds that are under 1/n apart.

    >>> def around(p):
    ...     return lambda x, bits: (p - Fraction(1, 2 << bits), p + Fraction(1, 2 << bits))
    >>> models = around(Fraction(1, 4)), around(Fraction(1, 2))
    >>> approximate_threshold_guess(models, {"h": 99, "t": 99})
    1
    """
    n = sum(counts.values())
    for place, p in enumerate(islice(models, reach + isqrt(n))):
        seen = [(Fraction(times, n), *p(x, n.bit_length())) for x, times in counts.items() if times]
        gaps = [max(low - share, share - high, Fraction(0)) for share, low, high in seen]
        # |gap| ≤ √(ln n / n) says that e^(n · gap²) ≤ n.
        if all(_exp_at_most(n * gap**2, n) for gap in gaps):
            return place
    return 0


def _exp_at_most(x: Fraction, bound: int) -> bool:
    """Whether e^x ≤ bound, for x ≥ 0, by summing 1 + x + x²/2 + … until that is plain."""
    total, term = Fraction(0), Fraction(1)
    for k in count(1):
        total, term = total + term, term * x / k
        # From k ≥ 2x on each term is under half the last, so the rest is at most twice the next.
        if total > bound or (k >= 2 * x and total + 2 * term <= bound):
            break
    return total <= bound
