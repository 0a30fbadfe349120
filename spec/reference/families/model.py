"""What every family defines."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from spec.reference.values import Frozen, Sentence, as_sentence


class Model(Frozen):
    """A computable distribution over sentences: "Gold revisited", second paragraph.

    Its fields are those of a saved model's JSON. Get one from `read_model`.

    >>> from spec.reference import read_model
    >>> coin = read_model({"family": "table", "entries": {"heads": "1/3", "tails": "2/3"}})
    >>> coin.probability("tails"), coin.mass()
    (Fraction(2, 3), Fraction(1, 1))
    """

    family: str

    def probability(self, sentence: Iterable[str] | str | int) -> Fraction:
        """p(x): the chance of drawing exactly this sentence. A string is split on white space."""
        return self._probability(as_sentence(sentence))

    def __contains__(self, sentence: Any) -> bool:
        """Whether the sentence is in the model's language: p(x) > 0."""
        return self.probability(sentence) > 0

    @abstractmethod
    def mass(self) -> Fraction | None:
        """The sum of p(x) over all sentences, or None if that is not known as a fraction."""

    @abstractmethod
    def _probability(self, sentence: Sentence) -> Fraction:
        """`probability`, on a tuple of tokens."""

    @abstractmethod
    def vocabulary(self) -> set[str]:
        """The tokens that the model's code mentions."""

    @abstractmethod
    def code(self, alphabet: Sequence[str]) -> str:
        """The bits that follow the family's number in the model's code."""
