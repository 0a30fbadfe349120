"""How much of a sample a test of fit had the power to test.

The gross fault to be caught is to waste half of some probability on what never occurs. It is
planted in all the draws, then in all but the commonest, and so on. When the test first misses it,
the draws that still have it are **untested**. So common draws cannot vouch for rare ones.

The fault is put in probabilities below 1, 1/2, 1/4 and so on to 2^−32. Only the rivals on sentences
are asked, since to others the wasted sentences may look like the rest. The model must also expect
enough repeats, because unexpected ones are evidence against it and no sign of power.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from cpi.numeric import Arithmetic
from cpi.urns import FIT_BITS, reaches

ENOUGH_TESTED = Fraction(3, 4)
"""With less, a pass is inconclusive. The draws left untested can then hide only half of the gross
fault. A higher bar would ask for more draws from every infinite language."""


def tested_share(
    draws: Mapping[int, int], halved_leads: Callable[[int, Arithmetic[Any]], Iterable[Any]]
) -> Fraction:
    """The share that was tested, given the number of draws at each level of rarity.

    `halved_leads` gives the weighted leads when probabilities are halved from some level on.
    """
    tested, size = 0, sum(draws.values())
    for level in sorted(draws):
        if not reaches(partial(halved_leads, level), FIT_BITS, size):
            break
        tested += draws[level]
    return Fraction(tested, size)


def has_little_power(tested: Fraction | None) -> bool:
    """Whether a pass is inconclusive. None stands for a model that did not pass."""
    return tested is not None and tested < ENOUGH_TESTED
