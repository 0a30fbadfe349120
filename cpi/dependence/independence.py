"""The test of independence, on a stream of draws."""

from collections.abc import Iterable
from itertools import islice

from cpi.sample import SentenceLike, as_sentence, in_turn
from cpi.urns import FIT_BITS
from mdl.rational import NoTruthValue, as_natural

_BATCH = 1 << 15
"""Draws held at once. More would be a little faster."""


class IndependenceTest(NoTruthValue):
    """Tests whether draws are independent and all from one distribution, in bounded memory.

    If they are, then however often it is asked as they come, it ever rejects with chance at most
    2^−bits. Draws that pass may still be dependent in a way that it does not look for.

    >>> test = IndependenceTest(["yes", "no"] * 5)
    >>> test.rejects()
    False
    >>> test.update(["yes", "no"] * 10)
    >>> test.rejects()
    True
    """

    def __init__(self, draws: Iterable[SentenceLike] = ()) -> None:
        from cpi.order.classes import ClassCounts

        self.counts = ClassCounts()
        """How often each class of sentence came in each context, which gives the leads."""
        self.update(draws)

    def update(self, draws: Iterable[SentenceLike]) -> None:
        """Take further draws, in order."""
        import numpy as np

        from cpi.order.classes import views

        stream = in_turn(draws)
        while batch := list(islice(stream, _BATCH)):
            places = {draw: place for place, draw in enumerate(set(batch))}
            known = b"".join(views(as_sentence(draw)) for draw in places)
            self.counts.add(known, np.array([places[draw] for draw in batch]))

    def rejects(self, bits: int = FIT_BITS) -> bool:
        """Whether the draws so far refute independence."""
        return self.counts.reject(as_natural(bits, "bits"))
