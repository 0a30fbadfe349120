"""Mixtures of models of any family."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from textwrap import indent
from typing import TYPE_CHECKING, Literal, Self

from pydantic import model_validator

from cpi.coding import Submodel, read_body, write_body
from cpi.distribution import Distribution, deficient
from cpi.forms import FormedModel, WeightedSum
from cpi.sample import Sentence
from cpi.source import Die, Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge
from mdl.lengths import as_distribution
from mdl.rational import Probability, RationalLike, format_rational

MAX_NESTING = 20
"""The most mixtures within one another."""


class Mixture(FormedModel):
    """Picks a component by its positive weight, then draws from it.

    >>> from cpi import Geometric, Table
    >>> parts = [("1/2", Geometric(stop="1/2")), ("1/2", Table(entries={0: 1}))]
    >>> Mixture(components=parts).probability(0)
    Fraction(3, 4)
    """

    family: Literal["mixture"] = "mixture"
    components: tuple[tuple[Probability, Submodel], ...]

    if TYPE_CHECKING:

        def __init__(
            self, *, components: Iterable[tuple[RationalLike, Distribution | Mapping[str, object]]]
        ) -> None: ...

    @model_validator(mode="after")
    def _valid(self) -> Self:
        if 0 in as_distribution(self._weights, "the weights"):
            raise InputError("a component has weight 0", "leave it out")
        if self._nesting > MAX_NESTING:
            raise TooLarge(f"mixtures are nested over {MAX_NESTING} deep", "flatten them")
        return self

    @cached_property
    def _nesting(self) -> int:
        inner = (model._nesting for _, model in self.components if isinstance(model, Mixture))
        return 1 + max(inner, default=0)

    @property
    def _weights(self) -> list[Fraction]:
        return [weight for weight, _ in self.components]

    @cached_property
    def _die(self) -> Die:
        mass = self.mass()
        if mass is not None and mass < 1:
            raise deficient(mass)
        return Die(self._weights)

    @cached_property
    def form(self) -> WeightedSum:
        return WeightedSum(self.components)

    def draw(self, source: Source) -> Sentence:
        """One sentence."""
        return self.components[self._die.roll(source)][1].draw(source)

    def vocabulary(self) -> set[str]:
        return {token for _, model in self.components for token in model.vocabulary()}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        writer.gamma(len(self.components))
        for _, model in self.components:
            write_body(writer, model, alphabet)
        writer.distribution(self._weights)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        models = [read_body(reader, alphabet) for _ in range(reader.gamma())]
        return cls(components=tuple(zip(reader.distribution(len(models)), models, strict=True)))

    def __str__(self) -> str:
        return "\n".join(
            f"with chance {format_rational(weight)}:\n{indent(str(model), '  ')}"
            for weight, model in self.components
        )
