"""How many draws identification takes, and how much a learner overgeneralises on the way.

The first is the third open question of "Gold revisited". The second is reconstructed from the work
that it cites. A model is a pair: its bits, and its probabilities of some sentences.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import ceil, prod
from typing import TypeAlias

from spec.reference.lengths import least

Priced: TypeAlias = tuple[int, Sequence[Fraction]]

_MOST_HALVINGS = 1024


def error_bound(
    truth: Priced, rivals: Sequence[Priced], draws: int, *, others: Fraction = Fraction(0)
) -> Fraction:
    """At most how often MDL guesses wrong at `draws` draws or later.

    Each wrong model has a share of the bound, which halves with every so many draws: fewer, the
    further it is from the truth. `others` is the sum of 2^−bits over wrong models left unlisted.

    >>> third, half = Fraction(1, 3), Fraction(1, 2)
    >>> error_bound((6, [third, 2 * third]), [(2, [half, half])], 500)
    Fraction(1, 128)
    """
    truth_bits, source = truth
    total = others * (1 << truth_bits)
    for bits, model in rivals:
        gap = sum((p - q) ** 2 / (4 * (p + q)) for p, q in zip(source, model, strict=True) if p + q)
        half_life = ceil(Fraction(3, 4) / gap)
        halvings = bits // 2 - ceil(Fraction(truth_bits, 2)) + draws // half_life
        total += Fraction(1, 2) ** min(max(halvings, 0), _MOST_HALVINGS)
    return min(total, Fraction(1))


def sufficient_draws(
    truth: Priced, rivals: Sequence[Priced], confidence: Fraction, *, others: Fraction = Fraction(0)
) -> int | None:
    """The fewest draws at which the bound is at most 1 − confidence, or None if it never is.

    >>> third, half = Fraction(1, 3), Fraction(1, 2)
    >>> sufficient_draws((6, [third, 2 * third]), [(2, [half, half])], Fraction(99, 100))
    477
    """
    lowest = others * (1 << truth[0]) + Fraction(len(rivals), 1 << _MOST_HALVINGS)
    if min(lowest, Fraction(1)) > 1 - confidence:
        return None
    return least(lambda n: error_bound(truth, rivals, n, others=others) <= 1 - confidence)


def necessary_draws(truth: Priced, rivals: Sequence[Priced], confidence: Fraction) -> int:
    """The fewest draws that Le Cam's bound leaves a learner, for a confidence below 1.

    Each term of the overlap is pq over the mean of the arithmetic and harmonic means of p and q,
    and so is at most √(pq).

    >>> third, half = Fraction(1, 3), Fraction(1, 2)
    >>> necessary_draws((6, [third, 2 * third]), [(2, [half, half])], Fraction(99, 100))
    111
    """
    overlaps = [
        sum(2 * p * q / ((p + q) / 2 + 2 * p * q / (p + q)) for p, q in pairs if p * q)
        for pairs in (zip(truth[1], model, strict=True) for _, model in rivals)
    ]
    limit = 4 * confidence * (1 - confidence) if 2 * confidence > 1 else 1
    return least(lambda n: all(overlap ** (2 * n) <= limit for overlap in overlaps))


def overgeneralisation_bound(bits: int) -> Fraction:
    """The truth's bits times ln 2, which is rounded up to four places.

    >>> overgeneralisation_bound(2500)
    Fraction(1733, 1)
    """
    return bits * Fraction("0.6932")


def expected_overgeneralisation(truth: Priced, rivals: Sequence[Priced], draws: int) -> Fraction:
    """The chance that the mixture says no sentence of the truth's, summed over the draws.

    >>> half = Fraction(1, 2)
    >>> expected_overgeneralisation((1, [2 * half, 0 * half]), [(1, [half, half])], 2)
    Fraction(5, 12)
    """

    def mixed(seen: Sequence[int]) -> Fraction:
        terms = (prod(model[x] for x in seen) / Fraction(2**b) for b, model in (truth, *rivals))
        return sum(terms, Fraction(0))

    language, total = [x for x, p in enumerate(truth[1]) if p], Fraction(0)
    for time in range(draws):
        for seen in product(language, repeat=time):
            possible = sum(mixed((*seen, x)) for x in language) / mixed(seen)
            total += prod(truth[1][x] for x in seen) * (1 - possible)
    return total
