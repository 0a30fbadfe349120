"""The distribution that a given learner never identifies. It is ours, against "Gold revisited".

Its outcomes are naturals. A learner takes the draws so far, and guesses a probability for each.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeAlias

Guesser: TypeAlias = Callable[[Sequence[int]], Callable[[int], Fraction]]


def diagonal(learner: Guesser, positions: int) -> dict[int, Fraction]:
    """The first outcomes with their probabilities: at position m, either 2m or 2m + 1.

    From position 5 on, take all samples of m − 4 draws from the outcomes so far. If the learner
    mostly expects 2m after them, the outcome is 2m + 1.

    >>> always_even = lambda draws: lambda x: Fraction(x % 2 == 0, 2 ** (x // 2 + 1))
    >>> list(diagonal(always_even, 7))
    [0, 2, 4, 6, 8, 11, 13]
    """
    known: dict[int, Fraction] = {}
    for m in range(positions):
        chance, odd = Fraction(1, 2 ** (m + 1)), False
        if m >= 5:
            samples = {xs: prod(known[x] for x in xs) for xs in product(known, repeat=m - 4)}
            expecting_even = sum(p for xs, p in samples.items() if learner(xs)(2 * m) == chance)
            odd = 2 * expecting_even >= sum(samples.values())
        known[2 * m + odd] = chance
    return known


def forced_stages(
    learner: Callable[[Sequence[tuple[int, int]]], object], longest: int
) -> Iterator[tuple[str, Fraction]]:
    """Bits that keep changing a guess of any kind, stage by stage, with each change's chance.

    The learner sees a toss beside each draw, and takes one draw for each bit. A stage appends the
    first of 0, 1, 00, 11, … for which, with chance at least 1/8, the draws stay within the bits
    and change the guess of the stage before. The search stops at the `longest` bits.

    >>> [bits for bits, _ in forced_stages(lambda xs: sum(x % 2 for x, _ in xs), 3)]
    ['1', '10', '100']
    """
    bits = ""
    for length in range(1, longest + 1):
        for longer in (bits.ljust(length, "0"), bits.ljust(length, "1")):
            tossed = [(2 * k + int(bit), toss) for k, bit in enumerate(longer) for toss in (0, 1)]
            runs = product(tossed, repeat=length)
            changed = (xs for xs in runs if learner(xs[: len(bits)]) != learner(xs))
            chance = sum(Fraction(1, 2 ** sum(x // 2 + 2 for x, _ in xs)) for xs in changed)
            if chance >= Fraction(1, 8):
                yield (bits := longer), Fraction(chance)
                break
