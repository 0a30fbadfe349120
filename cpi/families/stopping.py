"""Rational-valued programs over the naturals."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, Self

from pydantic import StrictStr, ValidationInfo, field_validator

from cpi import arithmetic
from cpi.arithmetic import Expression
from cpi.distribution import SAVED
from cpi.forms import FormedModel, Numbers
from cpi.forms.numbers import MAX_NUMBER
from cpi.sample import Sentence, as_sentence
from cpi.source import Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge
from mdl.rational import as_probability

MAX_DRAWN = 100_000_000
"""The largest natural that is drawn if the mass is 1."""
_VARIABLES, _OPERATORS = ["n"], "+-*/%^"
_CHECKED, _CHECKED_BITS = 10_000, 4_000
"""A typed chance that is not plain is tried up to this n, or until it has this many bits. That
takes about a tenth of a second."""


class StoppingProgram(FormedModel):
    """Counts n = 0, 1, 2, … and stops at each with the chance that an expression in n gives.

    A chance of 1 or more stops for certain, and one of 0 or less never does. A division by 0 or an
    exponent that is not whole is refused when typed. In a saved model, it is as in `arithmetic`.

    >>> StoppingProgram(chance="1 / (n + 2)").probability(3)
    Fraction(1, 20)
    """

    family: Literal["stopping"] = "stopping"
    chance: StrictStr

    @field_validator("chance")
    @classmethod
    def _canonical(cls, chance: str, info: ValidationInfo) -> str:
        expression = arithmetic.parse_expression(chance, _VARIABLES, _OPERATORS)
        if info.context != SAVED and info.mode != "json":
            with suppress(TooLarge):
                _require_meant(expression)
        return arithmetic.format_expression(expression)

    @cached_property
    def form(self) -> Numbers:
        return Numbers(arithmetic.parse_expression(self.chance, _VARIABLES, _OPERATORS))

    def draw(self, source: Source) -> Sentence:
        """One numeral."""
        limit = MAX_DRAWN if self.form.mass else MAX_NUMBER
        for number in range(limit + 1):
            if source.happens(self.form.stop(number)):
                return as_sentence(number)
        raise TooLarge(f"a draw had not stopped by {limit:,}", "raise the chance of stopping")

    def vocabulary(self) -> set[str]:
        return set()

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        arithmetic.write_expression(writer, self.form.expression, _VARIABLES, _OPERATORS)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        expression = arithmetic.read_expression(reader, _VARIABLES, _OPERATORS)
        return cls.model_validate(
            {"chance": arithmetic.format_expression(expression)}, context=SAVED
        )

    def __str__(self) -> str:
        return f"for n = 0, 1, 2, …: stop with chance {self.chance}"


def _require_meant(chance: Expression) -> None:
    """Refuse a chance that is not what it seems at an n that a draw can reach."""
    for number in range(2 if arithmetic.is_plain(chance) else _CHECKED + 1):
        try:
            value = arithmetic.evaluate(chance, {"n": number}, total=False)
        except InputError as error:
            raise type(error)(f"at n = {number:,}, {error.cause}", error.remedy) from None
        if not arithmetic.variables_of(chance):
            as_probability(value, "the chance")
        if value >= 1 or value.denominator.bit_length() > _CHECKED_BITS:
            return
