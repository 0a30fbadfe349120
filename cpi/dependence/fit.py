"""The test of fit for Markov chains."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from cpi.dependence.chain import MarkovChain
from cpi.fit.power import tested_share
from cpi.numeric import Arithmetic, Number
from cpi.sample import Sample, Sentence, order_of
from cpi.urns import STRENGTHS, cell_factors, rising


class ChainTest:
    """The test of one chain on one run, in which no transition is impossible.

    Its rivals also look two draws back, with an urn round the chain's row for each context. They
    use only earlier draws, so Ville's inequality bounds their leads over the true chain.
    """

    def __init__(self, chain: MarkovChain, sample: Sample) -> None:
        chances = {move[:2]: move.probability for move in chain.transitions}
        order = order_of(sample)
        # Levels of rarity are below 0, and rise by 1 as a transition's count halves.
        levels = {move: -count.bit_length() for move, count in order.transitions().items()}
        self._cells: Counter[tuple[int, Fraction, int]] = Counter()
        contexts: Counter[tuple[int, Sentence]] = Counter()
        for earlier, after, following, count in order.runs():
            self._cells[levels[after, following], chances[after, following], count] += 1
            contexts[earlier, after] += count
        self._contexts = Counter(contexts.values())

    def weighted_leads(self, number: Arithmetic[Number], halved_from: int = 0) -> Iterator[Number]:
        """Each rival's lead times its share. The chances from a level of rarity on are halved."""
        cells = (
            (number(p / 2 if level >= halved_from else p), count, times)
            for (level, p, count), times in self._cells.items()
        )
        for strength, factor in zip(STRENGTHS, cell_factors(cells, number), strict=True):
            urns = (rising(number(strength), n) ** times for n, times in self._contexts.items())
            yield factor / prod(urns, start=number(len(STRENGTHS)))

    def tested(self) -> Fraction:
        """The share of the transitions in which a gross fault would show."""
        draws: Counter[int] = Counter()
        for (level, _, count), times in self._cells.items():
            draws[level] += count * times
        return tested_share(draws, lambda level, number: self.weighted_leads(number, level))
