"""Charging the work of scoring a model to the budget of the search."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from operator import eq

from cpi.distribution import Distribution, Model
from cpi.sample import Sentence
from mdl.errors import TooLarge

_STEPS_PER_TOKEN = {"grammar": 0.01, "program": 0.005, "hmm": 0.002}
_DEFAULT_STEPS_PER_TOKEN = 0.001
_CUBIC = {"grammar", "program"}
_MOST_WORK = 4_000_000


class MeteredModel(Distribution):
    """A model that reports the steps of each piece of work before it does that work."""

    def __init__(self, model: Model, charge: Callable[[float], None]) -> None:
        self.model, self._charge = model, charge
        self.answers: list[Fraction] = []
        """Every probability given, in the order asked, so that none is computed twice."""
        self.too_large = False

    def probability(self, sentence: Sentence) -> Fraction:
        """The model's probability."""
        return self.probabilities([sentence])[0]

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The model's probabilities."""
        family, found = self.model.family, dict[Sentence, Fraction]()
        rate = _STEPS_PER_TOKEN.get(family, _DEFAULT_STEPS_PER_TOKEN)
        for piece in _pieces(sentences) if family in _CUBIC else [sentences]:
            self._charge(sum(map(len, piece)) * rate)
            try:
                found.update(zip(piece, self.model.evaluate(piece), strict=True))
            except TooLarge:
                self.too_large = True
                raise
        answers = [found[sentence] for sentence in sentences]
        self.answers += answers
        return answers


def _pieces(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    """Runs of bounded work for a cubic parser, which does a shared beginning only once."""
    piece: list[Sentence] = []
    work = 0
    for sentence in sorted(sentences):
        shared = sum(takewhile(bool, map(eq, piece[-1], sentence))) if piece else 0
        work += len(sentence) ** 3 - shared**3
        if piece and work > _MOST_WORK and 2 * shared < len(sentence):
            yield piece
            piece, work = [], len(sentence) ** 3
        piece.append(sentence)
    yield piece
