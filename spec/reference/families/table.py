"""Finite tables. They are ours, and include the biased coin of footnote 2."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from spec.reference import codes
from spec.reference.families.model import Model
from spec.reference.values import PAIRS, Probability, Sentence, Tokens, require_distribution


class Table(Model):
    """Each listed sentence has the chance beside it.

    >>> Table(entries={"heads": "1/3", "tails": "2/3"}).probability("tails")
    Fraction(2, 3)
    """

    family: str = "table"
    entries: Annotated[tuple[tuple[Tokens, Probability], ...], PAIRS]

    def model_post_init(self, context: object) -> None:
        require_distribution(p for _, p in self.entries)

    def _probability(self, sentence: Sentence) -> Fraction:
        return sum((p for listed, p in self.entries if listed == sentence), Fraction(0))

    def mass(self) -> Fraction:
        """Always 1."""
        return Fraction(1)

    def vocabulary(self) -> set[str]:
        return {token for sentence, p in self.entries if p for token in sentence}

    def code(self, alphabet: Sequence[str]) -> str:
        """The sentences, shortest first and then in alphabetical order, and then their chances."""
        entries = sorted((len(sentence), sentence, p) for sentence, p in self.entries if p)
        return (
            codes.gamma(len(entries))
            + "".join(codes.sentence(sentence, alphabet) for _, sentence, _ in entries)
            + codes.weights([p for _, _, p in entries])
        )
