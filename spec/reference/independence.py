"""The test of independence. It is ours: the paper assumes independent draws.

Sentences fall into classes that are fixed before any draw. A rival predicts each draw's class from
earlier draws. Its lead is its probability of the classes over that of the best independent model of
them, so the lead is never above its ratio to an independent truth.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from zlib import crc32

from spec.reference.fit import Draws, urn
from spec.reference.values import Sentence

VIEWS, SIZES, STRENGTHS = 9, (2, 4, 16, 256), (1, 16)


def views(x: Sentence) -> list[int]:
    """Hashes of the sentence and of four parts; its length, twice; its MinHash and its SimHash."""
    whole, tokens = " ".join(x), [crc32(token.encode()) for token in x]
    parts = whole[:1], "".join(x[:1]), "".join(x[1:2]), "".join(x[-1:])
    hashes = [crc32(whole.encode()) >> 24, *(crc32(part.encode()) for part in parts)]
    vote = sum(bit for bit in (1, 2) if 2 * sum(token & bit > 0 for token in tokens) > len(x))
    return [*hashes, len(x), len(x).bit_length(), min(tokens, default=0), vote]


def contexts(classes: list[int]) -> list[list[int]]:
    """For each draw: the class one back, the class two back, and the binary digits of its place."""
    return [[0, *classes], [0, 0, *classes], [t.bit_length() for t in range(len(classes))]]


def leads(draws: Draws) -> Iterator[Fraction]:
    """The leads of the 216 rivals: one for each view, number of classes, context and strength."""
    for view in range(VIEWS):
        for size in SIZES:
            classes = [views(x)[view] % size for x in draws]
            best = prod(Fraction(n, len(draws)) ** n for n in Counter(classes).values())
            for given in contexts(classes):
                events = [(given[t], c, Fraction(1, size)) for t, c in enumerate(classes)]
                yield from (urn(events, strength) / best for strength in STRENGTHS)


def is_dependent(draws: Draws, bits: int = 10) -> bool:
    """Whether some lead reaches 2^bits times the number of rivals.

    >>> [is_dependent([("yes",), ("no",)] * n) for n in (11, 12)]
    [False, True]
    """
    found = list(leads(draws))
    return max(found) >= len(found) << bits
