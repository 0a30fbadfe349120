"""Rivals that learn how often each sentence comes up: urns round the model.

An urn bets that sentences will repeat, so it falls behind a little with each new one. Many rare
sentences could therefore hide a fault in the common ones. So the urns also run on 16 coarsenings of
the sample. Coarsening j keeps each sentence of probability at least 4^−j, and treats all the others
as one outcome, the lump.

The lump's probability is unknown. It is at most what the kept sentences of the sample leave over,
and using that bound can only lower a lead.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from operator import mul
from typing import Any, TypeAlias

from flint import fmpq

from cpi.numeric import Arithmetic, Number
from cpi.urns import cell_factors, empty_urns
from mdl.rational import to_flint

COARSENINGS = 16
"""The last keeps the sentences that can be expected once in 4·10^9 draws."""
_WHOLE_SHARE, _COARSE_SHARE = Fraction(1, 2), Fraction(1, 4) / COARSENINGS

Tally: TypeAlias = Counter[tuple[int, int, int]]
"""How many distinct sentences have each (numerator, denominator, count)."""
Levels: TypeAlias = dict[int, Tally]
"""Sentences by rarity: the least n such that their probability is at least 2^−n. Those that no
coarsening keeps are one level."""
_RAREST = 2 * COARSENINGS + 1
_REPEATS_DUE = 16
"""About where halved probabilities begin to show: in 16 draws of common sentences, or in rare ones
of which the model expects 32 pairs alike."""


def tally(probabilities: Iterable[Fraction], counts: Iterable[int]) -> Tally:
    """Group the sentences that the urns cannot tell apart."""
    pairs = zip(probabilities, counts, strict=True)
    return Counter((p.numerator, p.denominator, count) for p, count in pairs)


def by_rarity(sentences: Tally) -> Levels:
    """The levels that hold a sentence, likeliest first. No sentence may be impossible."""
    levels: defaultdict[int, Tally] = defaultdict(Counter)
    for (top, bottom, count), times in sentences.items():
        levels[min(((bottom - 1) // top).bit_length(), _RAREST)][top, bottom, count] = times
    return dict(sorted(levels.items()))


def _draws_in(sentences: Tally) -> int:
    """How many draws these sentences account for."""
    return sum(count * times for (_, _, count), times in sentences.items())


class SentenceRivals:
    """The urns on one sample, in which no sentence may be impossible.

    The test of power asks about the same cells at each level, so their factors are kept.
    """

    def __init__(self, sentences: Tally) -> None:
        self._levels = by_rarity(sentences)
        self.draws = {level: _draws_in(each) for level, each in self._levels.items()}
        """At each level."""
        self._size = sum(self.draws.values())
        self._empty: Callable[..., list[Any]] = cache(partial(empty_urns, self._size))
        self._factors: Callable[..., list[Any]] = cache(_factors)

    def halved_leads(self, level: int, number: Arithmetic[Number]) -> Iterator[Number]:
        """The weighted leads if probabilities are halved from a level on, where repeats are due."""
        if self._repeats_are_due(level):
            yield from self.weighted_leads(number, level)

    def weighted_leads(
        self, number: Arithmetic[Number], halved_from: int = _RAREST + 1
    ) -> Iterator[Number]:
        """Each urn's lead times its share, from the coarsest view to the sample as it is."""
        kept, lump_mass, lump_count = self._empty(number), to_flint(1), self._size
        coarse, whole = number(_COARSE_SHARE), number(_WHOLE_SHARE)
        for band in _bands(self._levels, halved_from):
            kept = list(map(mul, kept, self._factors(number, *band.items())))
            lump_count -= _draws_in(band)
            if not lump_count:
                continue
            lump_mass -= sum(fmpq(top * n, bottom) for (top, bottom, _), n in band.items())
            if lump_mass > 0:  # It is, unless the probabilities given sum to over 1.
                lump = (int(lump_mass.p), int(lump_mass.q), lump_count), 1
                yield from (lead * coarse for lead in map(mul, kept, self._factors(number, lump)))
        yield from (lead * whole for lead in kept)

    def _repeats_are_due(self, rarest_from: int) -> bool:
        """Whether the model expects enough repeats from a level on.

        Repeats beyond its expectation are evidence against a model, and must not count as power. A
        draw counts for a quarter of the times that its sentence is surely expected, up to 1.
        """
        draws, size = self.draws, self._size
        levels = (level for level in draws if rarest_from <= level < _RAREST)
        return sum(draws[n] * Fraction(min(size, 4 << n), 4 << n) for n in levels) >= _REPEATS_DUE


def _factors(number: Arithmetic[Number], *cells: tuple[tuple[int, int, int], int]) -> list[Number]:
    """`cell_factors`, for the items of a tally."""
    return cell_factors(((number(p) / q, count, n) for (p, q, count), n in cells), number)


def _bands(levels: Levels, halved_from: int) -> Iterator[Tally]:
    """The sentences, grouped by the first coarsening that keeps them, likeliest first.

    Empty bands are left out: their coarsenings repeat another or the sample itself, or have only
    the lump, on which no urn leads.
    """

    def first_to_keep(level: int) -> int:
        return (level + (level >= halved_from) + 1) // 2

    for _, together in groupby(levels, first_to_keep):
        band: Tally = Counter()
        for level in together:
            for (top, bottom, count), times in levels[level].items():
                band[top, bottom << (level >= halved_from), count] = times
        yield band
