"""Counting draws as they come. Only their order needs NumPy."""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from cpi.order.record import Order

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


class DrawCounter:
    """Numbers sentences as they first come, and counts their draws."""

    def __init__(self) -> None:
        self.sentences: list[tuple[str, ...]] = []
        self._numbers: dict[tuple[str, ...], int] = {}
        # The latest batch waits, so that a small sample pays for its order only if it is asked.
        self._counts, self._waiting = array("q"), list[int]()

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
        while batch := list(islice(stream, _BATCH)):
            self._catch_up()
            self._waiting = batch

    def counts(self) -> Iterable[tuple[tuple[str, ...], int]]:
        """Each sentence, with how often it was drawn."""
        return zip(self.sentences, self._with_waiting(), strict=True)

    def order(self) -> "Order":
        """What is kept of the order of all the draws so far."""
        self._catch_up()
        return self._order

    @cached_property
    def _order(self) -> "Order":
        from cpi.order.record import Order

        return Order(self.sentences)

    def _with_waiting(self) -> "array[int]":
        counts = self._counts[:]
        for number, count in Counter(self._waiting).items():
            counts[number] += count
        return counts

    def _catch_up(self) -> None:
        if not self._waiting:
            return
        if find_spec("numpy"):
            import numpy as np

            # An unsigned array takes Python's integers several times as fast as NumPy does.
            batch = np.frombuffer(array("Q", self._waiting), np.int64)
            np.add.at(np.frombuffer(self._counts, np.int64), batch, 1)
            self._order.add(batch)
        else:  # No order is kept, and asking for it fails on the import of NumPy.
            self._counts = self._with_waiting()
        self._waiting = []
