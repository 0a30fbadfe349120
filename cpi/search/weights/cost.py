"""What weights cost in bits, and the events that they code."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from cpi.search.encoded import Floats, Ints
from mdl.codes.stream import common_scale


def empirical_bits(counts: Floats, rows: Ints | None = None) -> float:
    """The bits of events under their own frequencies in their rows, which no weights can beat."""
    totals = counts.sum() if rows is None else np.bincount(rows, counts)[rows]
    return float(counts @ np.log2(totals / counts))


def weight_bits(weights: Sequence[Fraction]) -> float:
    """The length of the code of positive weights that sum to 1."""
    return float(code_bits(np.array([common_scale(weights)[0]], float))[0])


def code_bits(numerators: Ints | Floats) -> Floats:
    """The length of `BitWriter.distribution` for each line of numerators, in lowest terms."""
    spare = np.cumsum(np.insert(numerators - 1, 0, 0, axis=1), axis=1)
    starts, ends = _halves(numerators.shape[1])
    widths = np.frexp(spare[:, ends] - spare[:, starts])[1].sum(axis=1)
    bits = 2.0 * widths + 2 * np.frexp(spare[:, -1] + 1)[1] - 1
    return np.asarray(bits * (numerators.shape[1] > 1), float)


@lru_cache(maxsize=256)
def _halves(size: int) -> tuple[list[int], list[int]]:
    """The starts and ends of the spans that the code splits."""
    spans = [(0, size)]
    for start, end in spans:
        middle = start + (end - start) // 2
        spans += [(a, b) for a, b in ((start, middle), (middle, end)) if b - a > 1]
    return [start for start, _ in spans], [end for _, end in spans]
