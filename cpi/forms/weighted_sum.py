"""Weighted sums of models."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from cpi.distribution import Model
from cpi.sample import Sentence


class WeightedSum:
    """Models of any form, or of none, with positive weights that sum to 1."""

    def __init__(self, components: Sequence[tuple[Fraction, Model]]) -> None:
        self.components = components

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        weights = [weight for weight, _ in self.components]
        columns = zip(*(model.evaluate(sentences) for _, model in self.components), strict=True)
        return [sum(map(mul, weights, column), Fraction(0)) for column in columns]

    @property
    def mass(self) -> Fraction | None:
        """The weighted mass of the components, if each is known."""
        total = Fraction(0)
        for weight, model in self.components:
            if (mass := model.mass()) is None:
                return None
            total += weight * mass
        return total
