"""What a sample keeps of the order of its draws, in memory that does not grow with their number."""

from collections.abc import Iterator, Sequence

import numpy as np

from cpi.order.classes import VIEWS, ClassCounts, views
from cpi.order.leads import Integers
from mdl.errors import TooLarge

MAX_CHAIN_SENTENCES = 256
"""The most distinct sentences whose transitions are counted. Memory grows with its square."""
EARLIER_CLASSES = 8
"""The sentence two draws back is known by its number modulo this power of 2."""


class Order:
    """Counts of classes in their contexts, and of runs of three sentences."""

    def __init__(self, sentences: Sequence[tuple[str, ...]]) -> None:
        """Draws are given as places in `sentences`, which may grow."""
        self.sentences, self.classes, self._views = sentences, ClassCounts(), bytearray()
        self._runs = np.zeros((EARLIER_CLASSES, MAX_CHAIN_SENTENCES, MAX_CHAIN_SENTENCES), np.int64)
        self._last_two: Integers = np.zeros(2, np.intp)

    def add(self, draws: Integers) -> None:
        """Count more draws."""
        self._views += b"".join(map(views, self.sentences[len(self._views) // VIEWS :]))
        self.classes.add(self._views, draws)
        if len(self.sentences) <= MAX_CHAIN_SENTENCES:
            seen = np.concatenate([self._last_two, draws])
            contexts = (seen[:-2] & EARLIER_CLASSES - 1) * MAX_CHAIN_SENTENCES + seen[1:-1]
            np.add.at(self._runs.ravel(), contexts * MAX_CHAIN_SENTENCES + seen[2:], 1)
            self._last_two = seen[-2:]

    def runs(self) -> Iterator[tuple[int, tuple[str, ...], tuple[str, ...], int]]:
        """(class two draws back, sentence one back, sentence, count), from the second draw on."""
        runs = self._counted_runs()
        for earlier, after, following in np.argwhere(runs).tolist():
            count = runs.item(earlier, after, following)
            yield earlier, self.sentences[after], self.sentences[following], count

    def transitions(self) -> dict[tuple[tuple[str, ...], tuple[str, ...]], int]:
        """How often the second sentence came straight after the first, if it ever did."""
        counts, sentences = self._counted_runs().sum(axis=0), self.sentences
        pairs = np.argwhere(counts).tolist()
        return {(sentences[x], sentences[y]): counts.item(x, y) for x, y in pairs}

    def _counted_runs(self) -> Integers:
        if (size := len(self.sentences)) > MAX_CHAIN_SENTENCES:
            raise TooLarge(
                f"the sample has {size:,} distinct sentences, and a Markov chain may have at most "
                f"{MAX_CHAIN_SENTENCES}",
                "replace each sentence by a label for its kind",
            )
        runs = self._runs[:, :size, :size].copy()
        runs[0, 0, 0] -= 1  # The first draw follows only the padding.
        return runs
