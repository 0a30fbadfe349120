"""The form of a model with noise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from cpi.distribution import Model
from cpi.forms.numbers import geometric_probability
from cpi.sample import Sentence


@dataclass(frozen=True, eq=False)
class Edited:
    """A model whose draws get one edit, or give way to a stray sentence, as `cpi.Noisy` defines."""

    model: Model
    edits: Fraction
    strays: Fraction
    edit_tokens: Sentence
    """All that an edit may add or remove, the model's own included."""
    stray_tokens: Sentence
    """All that a stray may have, the `edit_tokens` included."""
    stray_length: int
    may_empty: bool
    edited: Callable[[Sequence[Sentence]], list[Fraction]]
    """The chance of each sentence, given that the draw was edited."""

    @property
    def stray_stop(self) -> Fraction:
        """The chance that a stray ends before each token."""
        return Fraction(1, self.stray_length + 1)

    def stray_chance(self, length: int) -> Fraction:
        """The chance that a draw is one given stray of this length."""
        ways: int = len(self.stray_tokens) ** length
        return self.strays * geometric_probability(self.stray_stop, length) / ways

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        return [said + edit + stray for said, edit, stray in self.causes(sentences)]

    def causes(self, sentences: Sequence[Sentence]) -> list[tuple[Fraction, Fraction, Fraction]]:
        """The chance of each sentence with no noise, by an edit and as a stray."""
        kept, tokens = 1 - self.edits - self.strays, set(self.stray_tokens)
        stray = {size: self.stray_chance(size) for size in set(map(len, sentences))}
        edited = self.edited(sentences) if self.edits else [Fraction(0)] * len(sentences)
        return [
            (kept * p, self.edits * q, stray[len(x)] if tokens.issuperset(x) else Fraction(0))
            for x, p, q in zip(sentences, self.model.evaluate(sentences), edited, strict=True)
        ]
