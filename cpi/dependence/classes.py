"""The rivals of the test of independence. Each predicts a draw's class from earlier draws.

A rival's **lead** is its probability of the classes over that of the best independent model of
them. The classes are fixed before any draw, so an independent truth is one such model, and the lead
is never above the rival's ratio to the truth. By Ville's inequality that ratio ever reaches c with
chance at most 1/c. The rivals share the chance of a false alarm equally.
"""

from collections.abc import Iterator
from math import prod
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cpi.fit.urns import Arithmetic, Number, reaches, rising

Integers: TypeAlias = NDArray[np.integer[Any]]

VIEWS, _CONTEXTS, _BYTE = 9, 3, 256
_SIZES = (256, 16, 4, 2)
"""Numbers of classes, each dividing the last. Few are soon learned, and many tell more apart."""
_STRENGTHS = (1, 16)
"""The weak urn suits contexts that allow few classes, and the strong one those that allow many."""
_RIVALS = VIEWS * _CONTEXTS * len(_SIZES) * len(_STRENGTHS)


def views(sentence: tuple[str, ...]) -> bytes:
    """A byte for each way of sorting sentences into classes.

    They hash the whole sentence, its first character, and its first, second and last token. Two
    give its length. Two tend to agree on sentences that share words: the least hash of a token
    (MinHash), and the vote of all tokens on two bits (SimHash).
    """
    whole, length = " ".join(sentence), len(sentence)
    hashes = list(map(_hash, sentence)) or [0]
    votes = [hashed % 4 for hashed in hashes]
    low, high = (2 * (votes.count(bit) + votes.count(3)) > length for bit in (1, 2))
    # Another byte of the hash, or two one-token sentences would collide in many views at once.
    numbers = [_hash(whole) >> 24, _hash(whole[:1]), *[*hashes, 0][:2]]
    numbers += hashes[-1], length, length.bit_length(), min(hashes), low + 2 * high
    return bytes([number % _BYTE for number in numbers])


def _hash(text: str) -> int:
    # Python makes lone surrogates of bytes that it cannot decode, as in file names.
    return crc32(text.encode(errors="surrogatepass"))


class ClassCounts:
    """How often each class came in each context. Its size does not grow with the draws.

    The contexts are the class one draw back, the class two back, and the epoch, which ends when
    the number of draws has doubled.
    """

    def __init__(self) -> None:
        self._counts = np.zeros((_CONTEXTS, VIEWS, _BYTE * _BYTE), np.int64)
        self._last_two = np.zeros((2, VIEWS), np.uint8)
        self._draws = 0

    def add(self, known: bytes | bytearray, draws: Integers) -> None:
        """Count more draws, given as places in a list of sentences whose `views` are `known`."""
        rows = np.frombuffer(known, np.uint8).reshape(-1, VIEWS)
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

    def reject(self, bits: int) -> bool:
        """Whether some lead times its share reaches 2^bits."""
        return reaches(self.weighted_leads, bits, self._draws)

    def weighted_leads(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """Each rival's lead times its share."""
        for *lagged, epochs in self._counts.swapaxes(0, 1).reshape(VIEWS, -1, _BYTE, _BYTE):
            for size in _SIZES:
                lagged = [_merged(_merged(table, size).T, size).T for table in lagged]
                epochs = _merged(epochs, size)
                best = prod(
                    ((number(n) / self._draws) ** (n * k) for n, k in _tally(epochs.sum(axis=0))),
                    start=number(1),
                )
                for table in *lagged, epochs:
                    yield from (q / (best * _RIVALS) for q in _urns(table, number))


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
    for table, cells in zip(tables, (contexts.astype(np.uint16) * _BYTE + classes).T, strict=True):
        np.add.at(table, cells, times)


def _merged(table: Integers, size: int) -> Integers:
    """The table with its columns added up modulo `size`."""
    merged: Integers = table.reshape(len(table), -1, size).sum(axis=1)
    return merged


def _tally(counts: Integers) -> list[list[int]]:
    """Each count above 0, with how often it occurs."""
    pairs: list[list[int]] = np.transpose(np.unique_counts(counts[counts > 0])).tolist()
    return pairs


def _urns(table: Integers, number: Arithmetic[Number]) -> Iterator[Number]:
    """For each strength, the probability of the counts under an urn a row that starts uniform."""
    cells, rows = _tally(table), _tally(table.sum(axis=1))
    for strength in map(number, _STRENGTHS):
        tops = (rising(strength / table.shape[1], n) ** k for n, k in cells)
        bottoms = (rising(strength, n) ** k for n, k in rows)
        yield prod(tops, start=number(1)) / prod(bottoms, start=number(1))
