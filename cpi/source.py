"""The one source of randomness: uniform integers from a seed."""

import random
from collections.abc import Sequence
from fractions import Fraction
from importlib.util import find_spec
from itertools import accumulate
from struct import iter_unpack

from cpi.kernel import pick
from mdl.codes.stream import common_scale
from mdl.errors import InputError
from mdl.kernel import index_width
from mdl.rational import as_natural


class Source:
    """Uniform integers, by rejection from the bits of a seeded Mersenne Twister.

    >>> source = Source(1)
    >>> [source.below(6) for _ in range(5)]
    [1, 4, 0, 2, 0]
    """

    def __init__(self, seed: int) -> None:
        self._generator = random.Random(as_natural(seed, "the seed"))

    def bits(self, width: int) -> int:
        """`width` fair bits. Every draw comes through here, so override this to script them."""
        return self._generator.getrandbits(width)

    def below(self, bound: int) -> int:
        """An integer from 0 to bound − 1, each equally likely."""
        if bound < 1:
            raise InputError(f"no natural is below {bound}", "give a bound of 1 or more")
        width = index_width(bound)
        while (ticket := self.bits(width)) >= bound:
            pass
        return ticket

    def happens(self, chance: Fraction) -> bool:
        """True with exactly this chance."""
        return self.below(chance.denominator) < chance.numerator


class Die:
    """Draws an index with given exact probabilities, which must sum to 1."""

    def __init__(self, probabilities: Sequence[Fraction]) -> None:
        self._cumulative = tuple(accumulate(common_scale(probabilities)[0]))

    def roll(self, source: Source) -> int:
        """One index."""
        return pick(self._cumulative, source.below(self._cumulative[-1]))

    def roll_many(self, source: Source, count: int, faces: Sequence[object]) -> list[object]:
        """The faces of `count` rolls, from one run of bits where tickets fit a machine word."""
        bound = self._cumulative[-1]
        if (width := index_width(bound)) > 63:
            return [faces[self.roll(source)] for _ in range(count)]
        size = 4 if width < 32 else 8
        if find_spec("numpy"):
            return self._roll_arrays(source, count, faces, size)
        rolled: list[object] = []
        while missing := count - len(rolled):
            words = iter_unpack("<I" if size == 4 else "<Q", _words(source, missing, size))
            tickets = (word & ((1 << width) - 1) for (word,) in words)
            rolled += (faces[pick(self._cumulative, t)] for t in tickets if t < bound)
        return rolled

    def _roll_arrays(
        self, source: Source, count: int, faces: Sequence[object], size: int
    ) -> list[object]:
        """The same rolls, faster."""
        import numpy as np

        width = index_width(bound := self._cumulative[-1])
        cumulative = np.array(self._cumulative, dtype=f"<u{size}")
        batches, missing = [cumulative[:0]], count
        while missing:
            words = _words(source, missing, size)
            tickets = np.frombuffer(words, dtype=cumulative.dtype) & ((1 << width) - 1)
            batches.append(tickets[tickets < bound])
            missing -= len(batches[-1])
        tickets = np.concatenate(batches)
        table = np.fromiter(faces, dtype=object, count=len(faces))
        if bound <= 16 * count:
            # A look-up over all tickets beats a binary search for each.
            shares = np.diff(np.array([0, *self._cumulative], dtype=np.intp)).tolist()
            indices = np.repeat(np.arange(len(faces), dtype=np.int32), shares)[tickets]
            return list(table[indices].tolist())
        return list(table[np.searchsorted(cumulative, tickets, side="right")].tolist())


def _words(source: Source, count: int, size: int) -> bytes:
    return source.bits(8 * size * count).to_bytes(size * count, "little")
