"""What a sample keeps of the order of its draws, in memory that does not grow with their number."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np

from cpi.order.classes import VIEWS, ClassCounts, views
from cpi.order.leads import Integers
from mdl.errors import TooLarge

MAX_CHAIN_SENTENCES = 256
"""The most distinct sentences whose transitions are counted. Memory grows with its square."""
EARLIER_CLASSES = 8
"""The sentence two draws back is known by its number modulo this power of 2."""
_BATCH = 1 << 15
"""Draws counted at once, and spellings remembered. It trades memory for speed."""

Draw = TypeVar("Draw", bound=Hashable)


class _Memo(dict[Draw, int]):
    """A function's latest values. A hit takes a third of the time that `lru_cache` does."""

    def __init__(self, function: Callable[[Draw], int]) -> None:
        self._function = function

    def __missing__(self, draw: Draw) -> int:
        if len(self) == _BATCH:
            self.clear()
        return self.setdefault(draw, self._function(draw))


class Order:
    """Counts of sentences, of classes in their contexts, and of runs of three sentences.

    Sentences are numbered as they first come.
    """

    def __init__(self) -> None:
        self.sentences: list[tuple[str, ...]] = []
        self._numbers: dict[tuple[str, ...], int] = {}
        self._counts, self._views = array("q"), bytearray()
        self._last_two: Integers = np.zeros(2, np.intp)
        # The latest batch waits, so that a small sample pays for its order only if it is asked.
        self._waiting: Integers = self._last_two[:0]

    def numbering(self, read: Callable[[Draw], tuple[str, ...]]) -> Callable[[Draw], int]:
        """A function from a draw to its sentence's number. It seldom reads one spelling twice."""

        def number_of(draw: Draw) -> int:
            sentence = read(draw)
            number = self._numbers.setdefault(sentence, len(self.sentences))
            if number == len(self.sentences):
                self.sentences.append(sentence)
                self._counts.append(0)
            return number

        return _Memo(number_of).__getitem__

    def extend(self, numbers: Iterable[int]) -> None:
        """Count more draws."""
        stream = iter(numbers)
        # An unsigned array takes Python's integers several times as fast as `np.fromiter` does.
        while len(batch := np.frombuffer(array("Q", islice(stream, _BATCH)), np.int64)):
            np.add.at(np.frombuffer(self._counts, np.int64), batch, 1)
            self._catch_up()
            self._waiting = batch

    def counts(self) -> Iterable[tuple[tuple[str, ...], int]]:
        """Each sentence, with how often it was drawn."""
        return zip(self.sentences, self._counts, strict=True)

    def classes(self) -> ClassCounts:
        """The counts for the test of independence."""
        self._catch_up()
        return self._classes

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
        self._catch_up()
        runs = self._runs[:, :size, :size].copy()
        runs[0, 0, 0] -= 1  # The first draw follows only the padding.
        return runs

    @cached_property
    def _classes(self) -> ClassCounts:
        return ClassCounts()

    @cached_property
    def _runs(self) -> Integers:
        return np.zeros((EARLIER_CLASSES, MAX_CHAIN_SENTENCES, MAX_CHAIN_SENTENCES), np.int64)

    def _catch_up(self) -> None:
        if not len(self._waiting):
            return
        self._views += b"".join(map(views, self.sentences[len(self._views) // VIEWS :]))
        self._classes.add(self._views, self._waiting)
        if len(self.sentences) <= MAX_CHAIN_SENTENCES:
            seen = np.concatenate([self._last_two, self._waiting])
            contexts = (seen[:-2] & EARLIER_CLASSES - 1) * MAX_CHAIN_SENTENCES + seen[1:-1]
            np.add.at(self._runs.ravel(), contexts * MAX_CHAIN_SENTENCES + seen[2:], 1)
            self._last_two = seen[-2:]
        self._waiting = self._waiting[:0]
