"""The test of independence. It is ours: the paper assumes independent draws.

Sentences fall into classes that are fixed before any draw. From earlier draws a rival finds a
context in which to predict the next class, or passes. Its lead is its probability of the classes
that it predicted over that of the best independent model of them, so the lead is never above its
ratio to an independent truth. The test rejects when some lead times its share reaches 2^10.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import isqrt, prod
from zlib import crc32

from spec.reference.fit import Draws, urn
from spec.reference.values import Sentence

VIEWS, SIZES, STRENGTHS = 9, (2, 4, 16, 256), (1, 16)
OPENING, LAGS, WINDOWS, RUNS = 2**15, range(3, 257), (16, 64), (1, 4, 16, 64, 256)


@lru_cache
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


def leads(given: Sequence[int | None], classes: list[int], size: int) -> Iterator[Fraction]:
    """The leads of a weak and a strong rival, given each draw's context or None for a pass."""
    pairs = [(given[t], c) for t, c in enumerate(classes) if given[t] is not None]
    best = prod(Fraction(n, len(pairs)) ** n for n in Counter(c for _, c in pairs).values())
    return (urn([(*pair, Fraction(1, size)) for pair in pairs], a) / best for a in STRENGTHS)


def strongest_lag(view: list[int]) -> int:
    """The least lag at which the number of equal views is furthest from what chance gives."""
    chance = Fraction(sum(n**2 for n in Counter(view).values()), len(view) ** 2 or 1)
    equal = {lag: list(map(int.__eq__, view, view[lag:])) for lag in LAGS}
    return max(LAGS, key=lambda lag: abs(sum(equal[lag]) - chance * len(equal[lag])))


def recent_sums(classes: list[int], window: int) -> list[int | None]:
    """For each opening draw after a full window: the sum of its classes, over its square root."""
    return [
        sum(classes[t - window : t]) // isqrt(window) if window <= t < OPENING else None
        for t in range(len(classes))
    ]


def run_hashes(draws: Draws, run: int) -> list[int]:
    """For each draw, a hash of the first eight views of the `run` draws before it."""
    prints = [sum(view % 256 * 256**i for i, view in enumerate(views(x)[:8])) for x in draws]
    powers = [pow(0x9E3779B97F4A7C15, back, 2**64) for back in range(run + 1)]
    return [
        sum(prints[t - back] * powers[back] for back in range(1, min(run, t) + 1)) % 2**64
        for t in range(len(draws))
    ]


def matches(draws: Draws) -> Iterator[dict[int, int]]:
    """For each way of keeping draws: the last kept draw that followed the same run as this one."""
    ways = [(run_hashes(draws, run), list(range(len(draws))[:OPENING])) for run in RUNS]
    longest = ways[-1][0]
    thinned = [t for t, key in enumerate(longest) if (key >> 44) * t < OPENING << 17]
    for keys, kept in *ways, (longest, thinned[: 2 * OPENING]):
        yield {t: s for t in kept for s in kept if s < t and keys[s] == keys[t]}


def weighted_leads(draws: Draws) -> Iterator[Fraction]:
    """Each lead times its share: 216 rivals share 7/8, all lags 1/16, windows and runs 1/16."""
    places, matched = range(len(draws)), list(matches(draws))
    for number in range(VIEWS):
        view = [views(x)[number] % 256 for x in draws]
        lag = strongest_lag(view[:OPENING])
        for size in SIZES:
            classes = [value % size for value in view]
            rivals: list[tuple[Fraction, Sequence[int | None]]] = [
                (Fraction(7, 8 * 216), given) for given in contexts(classes)
            ]
            if size < 256:
                back = [classes[t - lag] if lag <= t < OPENING else None for t in places]
                rivals.append((Fraction(1, 16 * 54 * len(LAGS)), back))
            if size < 256 and number in (0, 4):
                far = [recent_sums(classes, window) for window in WINDOWS]
                far += [[classes[m[t]] if t in m else None for t in places] for m in matched]
                rivals += [(Fraction(1, 16 * 96), given) for given in far]
            for share, given in rivals:
                yield from (share * lead for lead in leads(given, classes, size))
