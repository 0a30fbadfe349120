"""The lead of a rival of the test of independence, from a table of its counts.

A table has a row for each context and a column for each class.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import prod
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpi.numeric import Arithmetic, Number
from cpi.urns import rising

Integers: TypeAlias = NDArray[np.integer[Any]]

STRENGTHS = (1, 16)
"""The weak urn suits contexts that allow few classes, and the strong one those that allow many."""


def merged(table: Integers, size: int) -> Integers:
    """The table with its columns added up modulo `size`."""
    return table if table.shape[1] == size else table.reshape(len(table), -1, size).sum(axis=1)


class Urns(Generic[Number]):
    """Leads in one arithmetic. Tables have many counts in common, so their factors are kept."""

    def __init__(self, number: Arithmetic[Number]) -> None:
        self._number: Arithmetic[Number] = number
        start = cache(lambda strength, size: number(strength) / size)
        self._rising: Callable[[int, int, int], Number] = cache(
            lambda strength, size, count: rising(start(strength, size), count)
        )

    def leads(self, tables: Sequence[Integers], share: Fraction) -> Iterator[Number]:
        """The weighted lead of an urn a row, for each strength and each table of the same draws."""
        number, draws = self._number, int(tables[0].sum())
        classes = ((number(n) / draws) ** (n * k) for n, k in _tally(tables[0].sum(axis=0)))
        best = prod(classes, start=number(1 / share))
        for table in tables:
            cells, rows, size = _tally(table), _tally(table.sum(axis=1)), table.shape[1]
            for strength in STRENGTHS:
                tops = (self._rising(strength, size, n) ** k for n, k in cells)
                bottoms = (self._rising(strength, 1, n) ** k for n, k in rows)
                yield prod(tops, start=number(1)) / prod(bottoms, start=best)


def _tally(counts: Integers) -> Iterable[tuple[int, int]]:
    """Each count above 0, with how often it occurs."""
    return Counter(counts[counts > 0].tolist()).items()
