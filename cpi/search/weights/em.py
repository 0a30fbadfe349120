"""Expectation–maximisation, on the whole sample or stepwise on batches."""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Floats, Ints


class Expected(NamedTuple):
    """The bits of the sample under some weights, and how often each weight's event happened."""

    bits: float
    counts: Floats


def normalised(weights: Floats, rows: Ints) -> Floats:
    """The weights with each row scaled to sum to 1, unless it is all 0."""
    return np.asarray(weights / np.maximum(np.bincount(rows, weights), 1e-300)[rows])


def maximised(
    rounds: Iterable[Callable[[Floats], Work[Expected]]],
    counts: Floats,
    rows: Ints,
    *,
    tolerance: float = -inf,
    rate: float = 1,
    sparsity: float = 0,
) -> Work[Expected]:
    """The counts after these rounds, or after the first that gains under `tolerance` bits.

    A round takes weights and, on a batch, scales its answer up to the whole sample.
    It moves the counts by `rate` of the way to those expected. A rate below 1 averages over
    batches, and needs starting counts of the sample's size. With `sparsity`, each event gives up
    about that many counts before it is weighed, so that events which others can stand in for die.
    """
    last = inf
    for expect in rounds:
        kept = counts * counts / (counts + sparsity) if sparsity else counts
        bits, fresh = yield from expect(normalised(kept, rows))
        counts = (1 - rate) * counts + rate * fresh
        last, gain = bits, last - bits
        if gain < tolerance:
            break
    return Expected(last, counts)
