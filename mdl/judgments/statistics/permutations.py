"""The p-value of Spearman's r, from every pairing of the two lists of ranks."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from mdl.judgments.statistics.significance import Floats, correlation_p_value

_MOST_STATES = 2**12
_MOST_CELLS = 50_000_000
"""These trade time against reach: any twelve points are counted, in about a tenth of a second."""
_Whole = NDArray[np.int64]


def spearman_p_value(x_ranks: Floats, y_ranks: Floats, r: float) -> float:
    """The share of all pairings of these mid-ranks whose |r| is at least that of the given one.

    It is exact up to twelve points, and further where ties leave few pairings. Otherwise it is
    Student's approximation from `r`, but never less than the share of the strongest pairing.

    >>> spearman_p_value(np.arange(4.0), np.arange(4.0), 1.0) == 1 / 12
    True
    """
    x, y = sorted((_whole(x_ranks), _whole(y_ranks)), key=_states)
    n, ties = len(x), _ties(x)
    if _states(x) <= _MOST_STATES:
        width = int(np.sort(x) @ np.sort(y)) + 1
        if width * _states(x) <= _MOST_CELLS:
            ways, centre = _ways_by_sum(x, y, width), int(x.sum()) * int(y.sum())
            as_far = np.abs(n * np.arange(width) - centre) >= abs(n * int(x @ y) - centre)
            return min(1.0, float(ways[as_far].sum() / ways.sum()))
    one_pairing = math.exp(sum(math.lgamma(tie + 1) for tie in ties) - math.lgamma(n + 1))
    return max(correlation_p_value(r, n), one_pairing * (2 if ties == ties[::-1] else 1))


def _whole(ranks: Floats) -> _Whole:
    """The smallest whole numbers that are spaced as the ranks are, either way up."""
    doubled = np.rint(2 * ranks).astype(np.int64)
    lowest = min(doubled - doubled.min(), doubled.max() - doubled, key=np.sum)
    return np.asarray(lowest // np.gcd.reduce(lowest))


def _ties(values: _Whole) -> tuple[int, ...]:
    return tuple(np.unique(values, return_counts=True)[1].tolist())


def _states(values: _Whole) -> int:
    return math.prod(tie + 1 for tie in _ties(values))


def _ways_by_sum(x: _Whole, y: _Whole, width: int) -> Floats:
    """How many orders of `x` give each sum of products. A state says which of `x` are left."""
    levels = np.unique(x).tolist()
    layer: dict[tuple[int, ...], Floats] = {_ties(x): np.eye(1, width)[0]}
    for value in y.tolist():
        before, layer = layer, defaultdict(lambda: np.zeros(width))
        for left, ways in before.items():
            for at in filter(left.__getitem__, range(len(levels))):
                step = levels[at] * value
                layer[*left[:at], left[at] - 1, *left[at + 1 :]][step:] += ways[: width - step]
    return layer[(0,) * len(levels)]
