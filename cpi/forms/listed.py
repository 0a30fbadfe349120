"""Finite lists of sentences."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from cpi.sample import Sentence


class Listed:
    """Finitely many sentences, shortest first, with positive chances that sum to 1."""

    mass = Fraction(1)

    def __init__(self, entries: Mapping[Sentence, Fraction]) -> None:
        self.entries = entries

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        return [chance or Fraction(0) for chance in map(self.entries.get, sentences)]
