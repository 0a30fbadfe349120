"""Snapping estimated weights to the fractions that cost least under the two-part code."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import numpy as np

from cpi.search.encoded import Floats
from cpi.search.weights.cost import code_bits
from mdl.codes.stream import in_proportion

Weights: TypeAlias = tuple[Fraction, ...]
_MOST_SCALES, _MOST_CELLS = 4096, 400_000
"""Every denominator is tried up to so many, or so many over the size of the row. More would find
larger true denominators, in more time. Guesses."""
_SMOOTH = np.unique(np.outer(2.0 ** np.arange(42), [1, 3, 5, 7, 9, 15, 21, 35, 45, 63, 105, 315]))
"""Powers of 2 times the factors of 315: every number up to 10, then about a dozen to an octave."""


class Snapped(NamedTuple):
    """Exact weights, and the estimated bits of writing them and then the counted events."""

    weights: Weights
    bits: float


def snap(counts: Sequence[float] | Floats, *, smooth: bool = False) -> Snapped:
    """The positive fractions that best code events with these positive counts.

    If `smooth`, the denominator has only small factors. Many such rows then have a small common
    denominator, which the exact judge needs where it adds up paths.

    >>> snap([3290, 6710]).weights
    (Fraction(1, 3), Fraction(2, 3))
    """
    return snappings(counts, 1, smooth=smooth)[0]


def snappings(
    counts: Sequence[float] | Floats, keep: int, *, smooth: bool = False
) -> list[Snapped]:
    """The `keep` best choices for `snap`, best first."""
    events = np.asarray(counts, dtype=float)
    if len(events) == 1:
        return [Snapped((Fraction(1),), 0.0)]
    shares = events / events.sum()
    entropy = -float(events @ np.log2(np.maximum(shares, 1e-300)))
    found: dict[tuple[int, ...], float] = {}
    for scales in (_smooth_scales if smooth else _scales)(len(events), float(events.sum())):
        least = 4 * np.log2(max(1.0, scales[0] - 2 * len(events)))
        if len(found) >= keep and entropy + least > sorted(found.values())[keep - 1]:
            break
        numerators = np.maximum(1, np.rint(np.outer(scales, shares))).astype(np.int64)
        if smooth:
            numerators[:, shares.argmax()] += scales.astype(np.int64) - numerators.sum(axis=1)
            numerators = numerators[numerators.min(axis=1) > 0]
        numerators //= np.gcd.reduce(numerators, axis=1, keepdims=True)
        costs = code_bits(numerators) - np.log2(numerators / numerators.sum(1)[:, None]) @ events
        # Rounded, so that the last bit of a float, which varies by machine, breaks no tie.
        _, rows = np.unique(np.round(costs, 4), return_index=True)
        found |= {tuple(numerators[row].tolist()): float(costs[row]) for row in rows[:keep]}
    ranked = sorted(found.items(), key=lambda item: round(item[1], 4))[:keep]
    return [Snapped(in_proportion(row), bits) for row, bits in ranked]


def snapped_row(
    tokens: Sequence[int], counts: Floats, end: int
) -> tuple[Fraction, list[tuple[int, Fraction]]]:
    """The chance of stopping and the chance of each token. The tokens are in rising order."""
    weights = dict(zip(tokens, snap(counts).weights, strict=True))
    return weights.pop(end, Fraction(0)), list(weights.items())


def _scales(size: int, total: float) -> Iterator[Floats]:
    """Blocks of denominators to round at: each small one, then a thinning ladder."""
    dense = max(1, min(_MOST_SCALES, _MOST_CELLS // size, int(total) + 1))
    start, end = 0, min(16, dense)
    while start < dense:
        yield np.arange(size + start, size + end, dtype=float)
        start, end = end, min(4 * end, dense)
    if total > size + dense:
        yield np.rint(np.geomspace(size + dense, min(total, 2.0**50), min(64, 4 + dense)))


def _smooth_scales(size: int, total: float) -> Iterator[Floats]:
    """One block, which reaches a scale at which the largest share can absorb any rounding."""
    yield _SMOOTH[_SMOOTH.searchsorted(size) : _SMOOTH.searchsorted(total + 2 * size**2, "right")]
