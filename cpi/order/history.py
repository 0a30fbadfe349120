"""Rivals of the test of independence that look far back, and the bounded history that they need.

| A draw's context | It catches |
|---|---|
| The class L draws back | Speakers in turn, and periods up to `MOST_LAG` |
| The sum of the recent classes | A distribution that changes back and forth |
| The class that last followed the same run of sentences | Pasted text, and any period |

All three are tried on the opening draws. The last is also tried on the whole stream, thinned: a
draw is kept if the run before it has a small hash, so a copy is kept where its original was.
That uses runs of 256, and has a share of 1/128. Windows and runs in the opening have 7/128. Lags
from 3 to 256 share 1/16, and the one that stands out most is tried. All use at most 16 classes.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt

import numpy as np

from cpi.numeric import Number
from cpi.order.leads import STRENGTHS, Integers, leads, merged
from cpi.urns import Urns

OPENING = 1 << 15
"""Draws kept in full. More would show weaker patterns, and delay the verdict. Of the whole stream,
draw t is kept with chance OPENING / 8t, until twice this many are."""
MOST_LAG = 256
_LAGS = range(3, MOST_LAG + 1)
_WINDOWS = (16, 64)
"""Draws whose classes are summed. The sum is rounded to about its spread, their square root."""
_RUNS = (1, 4, 16, 64, 256)
"""Short runs survive changes to a copy. Long ones tell places apart when few sentences differ."""
_VIEWS = [0, 4]
"""Windows and runs use two hashes, of the sentence and of its last token, in case one collides."""
_SIZES = (16, 4, 2)
_MULTIPLIER = 0x9E3779B97F4A7C15
"""2^64 over the golden ratio, which mixes the top bits of a hash well."""
_SHARE = Fraction(1, 16) / (len(_SIZES) * len(STRENGTHS))
"""Of each size and strength: once for the lags, and once for the windows and runs."""


class History:
    """The views of the opening draws, and of a thinned stream with the hash of each one's run."""

    def __init__(self, views: int) -> None:
        self._opening: Integers = np.zeros((0, views), np.uint8)
        self._kept: Integers = self._opening
        self._keys: Integers = np.zeros(0, np.uint64)
        self._recent: Integers = np.zeros(_RUNS[-1], np.uint64)
        self._draws = 0

    def add(self, rows: Integers, draws: Integers) -> None:
        """Take more draws, given as places in a list of sentences with a row of views each."""
        opening = rows[draws[: OPENING - len(self._opening)]]
        self._opening = np.vstack([self._opening, opening])
        prints = np.concatenate([self._recent, _fingerprints(rows)[draws]])
        keys = _run_hashes(prints, _RUNS[-1])
        # Draw t is kept if t times the top 20 bits of its key is small. The least t rules out most.
        near = np.flatnonzero(keys <= ((OPENING << 17) // max(self._draws, 1) + 1) << 44)
        small = (keys[near] >> 44).astype(np.int64) * (self._draws + near) < OPENING << 17
        kept = near[small][: 2 * OPENING - len(self._keys)]
        self._kept = np.vstack([self._kept, rows[draws[kept]]])
        self._keys = np.concatenate([self._keys, keys[kept]])
        self._recent = prints[-_RUNS[-1] :]
        self._draws += len(draws)

    def weighted_leads(self, urns: Urns[Number]) -> Iterator[Number]:
        """Each rival's lead times its share. Every lag has a share, and one a view is tried."""
        share = _SHARE / (self._opening.shape[1] * len(_LAGS))
        for view in self._opening.T.copy():
            lag = _strongest_lag(view)
            yield from _class_leads(view[:-lag], view[lag:], urns, share)
        share = _SHARE / (len(_VIEWS) * (len(_WINDOWS) + len(_RUNS) + 1))
        for view, window, size in product(self._opening.T[_VIEWS], _WINDOWS, _SIZES):
            sums = np.concatenate([[0], np.cumsum(view % size, dtype=np.intp)])[:-1]
            recent = (sums[window:] - sums[:-window]) // isqrt(window)
            yield from leads(urns, [_table(recent, view[window:], size)], share)
        prints = np.concatenate([np.zeros_like(self._recent), _fingerprints(self._opening)])
        streams = [(_run_hashes(prints[_RUNS[-1] - run :], run), self._opening) for run in _RUNS]
        streams.append((self._keys, self._kept))
        for keys, kept in streams:
            earlier, later = _matches(keys)
            for view in kept.T[_VIEWS]:
                yield from _class_leads(view[earlier], view[later], urns, share)


def _fingerprints(rows: Integers) -> Integers:
    """The first eight views of each sentence, as one number."""
    return rows[:, :8].view("<u8")[:, 0]


def _run_hashes(prints: Integers, run: int) -> Integers:
    """From draw `run` on, the hash of that many draws before it.

    The draw i back adds its fingerprint times the multiplier to the i, modulo 2^64. That is a
    difference of two running sums, so a long run costs no more than a short one.
    """
    size = len(prints)
    sums = np.zeros(size + 1, np.uint64)
    np.multiply(prints, _powers(-1, size.bit_length())[:size], out=sums[1:])
    np.cumsum(sums, out=sums)
    hashes = sums[run:-1] - sums[: -run - 1]
    hashes *= _powers(1, size.bit_length())[run:size]
    return hashes


@cache
def _powers(step: int, bits: int) -> Integers:
    """The multiplier to the powers step, 2·step, …, modulo 2^64: 2^bits of them."""
    return np.full(2**bits, pow(_MULTIPLIER, step, 2**64), np.uint64).cumprod()


def _matches(keys: Integers) -> tuple[Integers, Integers]:
    """The places of each key that came before: where it last came, and where it came again."""
    order = np.argsort(keys, kind="stable")
    again = np.flatnonzero(keys[order[1:]] == keys[order[:-1]])
    return order[again], order[again + 1]


def _strongest_lag(view: Integers) -> int:
    """The least lag at which the number of equal views is furthest from what chance gives."""
    size, alike = len(view), int((np.bincount(view) ** 2).sum())

    def excess(lag: int) -> int:
        equal = int(np.count_nonzero(view[:-lag] == view[lag:]))
        return abs(equal * size**2 - max(size - lag, 0) * alike)

    return max(_LAGS, key=excess)


def _table(contexts: Integers, view: Integers, size: int) -> Integers:
    rows = max(int(contexts.max(initial=0)) + 1, size)
    return np.bincount(contexts * size + view % size, minlength=rows * size).reshape(rows, size)


def _class_leads(
    before: Integers, after: Integers, urns: Urns[Number], share: Fraction
) -> Iterator[Number]:
    """The weighted leads of the rivals whose context is the class of an earlier draw."""
    table = _table(before % _SIZES[0], after, _SIZES[0])
    for size in _SIZES:
        yield from leads(urns, [merged(merged(table, size).T, size).T], share)
