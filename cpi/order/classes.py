"""The rivals of the test of independence. Each predicts a draw's class from earlier draws.

A rival's **lead** is its probability of the classes over that of the best independent model of
them. The classes are fixed before any draw, so an independent truth is one such model, and the lead
is never above the rival's ratio to the truth. By Ville's inequality that ratio ever reaches c with
chance at most 1/c. That still holds if earlier draws decide which draws the rival predicts at all.

The rivals here predict every draw. They share 7/8 of the chance of a false alarm, and those of
`history` have the rest. Their context is the class one or two draws back, or the epoch, which ends
when the draws have doubled. Nine fixed views give classes, such as a hash of the sentence or of one
token, or its length. The counts take 14 MB, and the history under 4 MB.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from zlib import crc32

import numpy as np

from cpi.numeric import Arithmetic, Number
from cpi.order.history import History
from cpi.order.leads import STRENGTHS, Integers, leads, merged
from cpi.urns import FIT_BITS, Urns, reaches

VIEWS, _CONTEXTS, _BYTE = 9, 3, 256
_SIZES = (256, 16, 4, 2)
"""Numbers of classes, each dividing the last. Few are soon learned, and many tell more apart."""
_SHARE = Fraction(7, 8) / (VIEWS * _CONTEXTS * len(_SIZES) * len(STRENGTHS))


def views(sentence: tuple[str, ...]) -> bytes:
    """A byte for each way of sorting sentences into classes.

    They hash the whole sentence, its first character, and its first, second and last token. Two
    give its length. Two tend to agree on sentences that share words: the least hash of a token
    (MinHash), and the vote of all tokens on two bits (SimHash).
    """
    whole, length = " ".join(sentence), len(sentence)
    hashes = list(map(_short_hash, sentence)) or [0]
    votes = [hashed % 4 for hashed in hashes]
    both = votes.count(3)
    low, high = 2 * (votes.count(1) + both) > length, 2 * (votes.count(2) + both) > length
    # Another byte of the hash, or two one-token sentences would collide in many views at once.
    numbers = [_hash(whole) >> 24, _short_hash(whole[:1]), *[*hashes, 0][:2]]
    numbers += hashes[-1], length, length.bit_length(), min(hashes), low + 2 * high
    return bytes([number % _BYTE for number in numbers])


def _hash(text: str) -> int:
    # Python makes lone surrogates of bytes that it cannot decode, as in file names.
    return crc32(text.encode(errors="surrogatepass"))


_short_hash = lru_cache(1 << 12)(_hash)
"""Tokens repeat far more than sentences do."""


class ClassCounts:
    """How often each class came in each context. Its size does not grow with the draws.

    The contexts are the class one draw back, the class two back, and the epoch, which ends when
    the number of draws has doubled.
    """

    def __init__(self) -> None:
        self._counts = np.zeros((_CONTEXTS, VIEWS, _BYTE * _BYTE), np.int64)
        self._last_two = np.zeros((2, VIEWS), np.uint8)
        self._draws = 0
        self._history = History(VIEWS)

    def add(self, known: bytes | bytearray, draws: Integers) -> None:
        """Count more draws, given as places in a list of sentences whose `views` are `known`."""
        rows = np.frombuffer(known, np.uint8).reshape(-1, VIEWS)
        self._history.add(rows, draws)
        for tables, lag in zip(self._counts, (1, 2), strict=False):
            first = rows[draws[:lag]]
            _count(tables, self._last_two[-lag:][: len(first)], first, 1)
            before, after, times = _pairs(draws[:-lag], draws[lag:], len(rows))
            _count(tables, rows.take(before, axis=0), rows.take(after, axis=0), times)
        self._last_two = np.vstack([self._last_two, rows[draws[-2:]]])[-2:]
        while len(draws):
            epoch = self._draws.bit_length()
            within, draws = np.split(draws, [2**epoch - self._draws])
            times = np.bincount(within)
            seen = rows[times.nonzero()]
            _count(self._counts[2], np.full_like(seen, epoch), seen, times[times > 0])
            self._draws += len(within)

    def reject(self, bits: int = FIT_BITS) -> bool:
        """Whether some lead times its share reaches 2^bits."""
        return reaches(self.weighted_leads, bits, self._draws)

    def weighted_leads(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """Each rival's lead times its share."""
        urns = Urns(number)
        for *lagged, epochs in self._counts.swapaxes(0, 1).reshape(VIEWS, -1, _BYTE, _BYTE):
            for size in _SIZES:
                lagged = [merged(merged(table, size).T, size).T for table in lagged]
                epochs = merged(epochs, size)
                yield from leads(urns, [*lagged, epochs], _SHARE)
        yield from self._history.weighted_leads(urns)


def _pairs(
    before: Integers, after: Integers, size: int
) -> tuple[Integers, Integers, Integers | int]:
    """Pairs of numbers below `size`, with their counts. They are merged if many must repeat."""
    if size * size > len(after):
        return before, after, 1
    counts = np.bincount(before * size + after)
    return *np.divmod(np.flatnonzero(counts), size), counts[counts > 0]


def _count(tables: Integers, contexts: Integers, classes: Integers, times: Integers | int) -> None:
    """Add to each view's table. Contexts and classes have a column for each view."""
    cells = (contexts.astype(np.uint16) * _BYTE + classes).T.astype(np.intp, order="C")
    for table, column in zip(tables, cells, strict=True):
        np.add.at(table, column, times)
