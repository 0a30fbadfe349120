"""The one source of randomness: uniform integers from a seed."""

import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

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
        """The faces of `count` rolls, all at once where tickets fit a machine word."""
        import numpy as np

        bound = self._cumulative[-1]
        width = index_width(bound)
        if width > 63:
            return [faces[self.roll(source)] for _ in range(count)]
        size = 4 if width < 32 else 8
        cumulative = np.array(self._cumulative, dtype=f"<u{size}")
        batches, missing = [cumulative[:0]], count
        while missing:
            words = source.bits(8 * size * missing).to_bytes(size * missing, "little")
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
