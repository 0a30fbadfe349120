"""Rivals that learn how often each sentence comes up: urns round the model.

An urn bets that sentences will repeat, so it falls behind a little with each new one. Many rare
sentences could therefore hide a fault in the common ones. So the urns also run on 16 coarsenings of
the sample. Coarsening j keeps each sentence of probability at least 4^−j, and treats all the others
as one outcome, the lump.

The lump's probability is unknown. It is at most what the kept sentences of the sample leave over,
and using that bound can only lower a lead.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from operator import mul
from typing import TypeAlias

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


def draws_in(sentences: Tally) -> int:
    """How many draws these sentences account for."""
    return sum(count * times for (_, _, count), times in sentences.items())


def repeats_are_due(draws: Mapping[int, int], rarest_from: int) -> bool:
    """Whether the model expects enough repeats from a level on, given the draws at each level.

    Repeats beyond its expectation are evidence against a model, and must not count as power. A
    draw counts for a quarter of the times that its sentence is surely expected, up to 1.
    """
    size = sum(draws.values())
    levels = (level for level in draws if rarest_from <= level < _RAREST)
    return sum(draws[n] * Fraction(min(size, 4 << n), 4 << n) for n in levels) >= _REPEATS_DUE


def weighted_leads(
    levels: Levels, draws: int, number: Arithmetic[Number], halved_from: int = _RAREST + 1
) -> Iterator[Number]:
    """Each urn's lead times its share, from the coarsest view to the sample as it is.

    The probabilities are halved from the level `halved_from` on. By default none is.
    """
    kept, lump_mass, lump_count = empty_urns(draws, number), to_flint(1), draws
    for band in _bands(levels, halved_from):
        cells = ((number(top) / bottom, count, n) for (top, bottom, count), n in band.items())
        kept = list(map(mul, kept, cell_factors(cells, number)))
        lump_count -= draws_in(band)
        if not lump_count:
            continue
        lump_mass -= sum(fmpq(top * n, bottom) for (top, bottom, _), n in band.items())
        if lump_mass > 0:  # It is, unless the probabilities given sum to over 1.
            mass = number(int(lump_mass.p)) / lump_mass.q
            lump = cell_factors([(mass, lump_count, 1)], number)
            yield from (lead * number(_COARSE_SHARE) for lead in map(mul, kept, lump))
    yield from (lead * number(_WHOLE_SHARE) for lead in kept)


def _bands(levels: Levels, halved_from: int) -> Iterator[Tally]:
    """The sentences, grouped by the first coarsening that keeps them, likeliest first.

    Empty bands are left out: their coarsenings repeat another or the sample itself, or have only
    the lump, on which no urn leads.
    """

    def first_to_keep(level: int) -> int:
        return min((level + (level >= halved_from) + 1) // 2, COARSENINGS + 1)

    for _, together in groupby(levels, first_to_keep):
        band: Tally = Counter()
        for level in together:
            for (top, bottom, count), times in levels[level].items():
                band[top, bottom << (level >= halved_from), count] += times
        yield band
