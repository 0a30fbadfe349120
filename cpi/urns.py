"""Pólya urns, and whether their leads are enough to reject.

An urn of strength α round a distribution p gives the next outcome x the chance
(times x was seen + α·p(x)) / (draws + α). A weak urn soon follows the frequencies, and a strong one
stays near p. Its probability of a whole sample does not depend on the order of the draws.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import prod
from typing import Any, Generic, TypeAlias

from flint import arb, ctx, fmpq

from cpi.numeric import Arithmetic, Number
from mdl.bits import ball_of
from mdl.rational import to_flint

STRENGTHS = tuple(4**power for power in range(16))
"""More strengths would catch smaller faults in samples of over 10^9 draws, and take longer."""
FIT_BITS = 10
"""By default the true model is ever rejected with chance at most 2^−10."""
MOST_DRAWS_MULTIPLIED = 20_000
"""In a larger sample a tie is not multiplied out. It does not reject, which is always safe."""
Times: TypeAlias = Mapping[int, int]
"""For each count, how many cells or contexts have it."""
_PRECISION = 192
"""Bits beyond those of the sample's size. Fewer would send more near ties to exact arithmetic."""


def reaches(leads: Callable[[Arithmetic[Any]], Iterable[Any]], bits: int, draws: int) -> bool:
    """Whether any of some weighted leads is at least 2^bits. Intervals decide if they can."""
    undecided = False
    with ctx.workprec(_PRECISION + draws.bit_length()):
        bar = ball_of(2) ** bits
        for lead in leads(ball_of):
            if lead >= bar:
                return True
            undecided |= not lead < bar
    if not undecided or draws > MOST_DRAWS_MULTIPLIED:
        return False
    return any(lead >= to_flint(2) ** bits for lead in leads(to_flint))


def rising(start: Number, count: int) -> Number:
    """start · (start + 1) · … · (start + count − 1). On an interval, time hardly grows with count.

    >>> rising(to_flint(3), 2)
    12
    """
    if isinstance(start, arb):
        return start.rising(count)
    return prod((start + step for step in range(count)), start=fmpq(1))


def cell_factors(
    cells: Iterable[tuple[Number, int, int]], number: Arithmetic[Number]
) -> list[Number]:
    """For each strength α, what some cells contribute to the lead of an urn round the model.

    Each item is (p, count, how many cells are alike). A cell contributes rising(αp, count) /
    p^count. The lead is the product over all cells, divided by rising(α, draws).
    """
    singletons, repeated = 0, []
    for p, count, times in cells:
        if count == 1:
            singletons += times  # The factor is α whatever p is, so most sentences cost no time.
        else:
            repeated.append((p, count, times))
    likelihood = prod((p ** (count * times) for p, count, times in repeated), start=number(1))
    return [
        prod(
            (rising(p * strength, count) ** times for p, count, times in repeated),
            start=number(strength) ** singletons / likelihood,
        )
        for strength in STRENGTHS
    ]


def empty_urns(draws: int, number: Arithmetic[Number]) -> list[Number]:
    """For each strength, the part of an urn's weighted lead that no cell contributes."""
    return [1 / (rising(number(strength), draws) * len(STRENGTHS)) for strength in STRENGTHS]


class Urns(Generic[Number]):
    """Uniform urns in one arithmetic. Counts recur between tallies, so their factors are kept."""

    def __init__(self, number: Arithmetic[Number]) -> None:
        self.number: Arithmetic[Number] = number
        start = cache(lambda strength, size: number(strength) / size)
        self._rising: Callable[[int, int, int], Number] = cache(
            lambda strength, size, count: rising(start(strength, size), count)
        )

    def probability(self, strength: int, size: int, cells: Times, contexts: Times) -> Number:
        """That of some draws, with an urn over `size` outcomes for each context."""
        tops = (self._rising(strength, size, n) ** k for n, k in cells.items())
        bottoms = (self._rising(strength, 1, n) ** k for n, k in contexts.items())
        return prod(tops, start=self.number(1)) / prod(bottoms, start=self.number(1))
