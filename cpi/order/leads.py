"""The lead of a rival of the test of independence, from a table of its counts.

A table has a row for each context and a column for each class.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpi.numeric import Number
from cpi.urns import Urns

Integers: TypeAlias = NDArray[np.integer[Any]]

STRENGTHS = (1, 16)
"""The weak urn suits contexts that allow few classes, and the strong one those that allow many."""


def merged(table: Integers, size: int) -> Integers:
    """The table with its columns added up modulo `size`."""
    return table if table.shape[1] == size else table.reshape(len(table), -1, size).sum(axis=1)


def leads(urns: Urns[Number], tables: Sequence[Integers], share: Fraction) -> Iterator[Number]:
    """The weighted lead of an urn a row, for each strength and each table of the same draws."""
    number, draws = urns.number, int(tables[0].sum())
    classes = ((number(n) / draws) ** (n * k) for n, k in _tally(tables[0].sum(axis=0)).items())
    best = prod(classes, start=number(1 / share))
    for table in tables:
        cells, rows = _tally(table), _tally(table.sum(axis=1))
        for strength in STRENGTHS:
            yield urns.probability(strength, table.shape[1], cells, rows) / best


def _tally(counts: Integers) -> Counter[int]:
    """Each count above 0, with how often it occurs."""
    return Counter(counts[counts > 0].tolist())
