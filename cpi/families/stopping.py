"""Rational-valued programs over the naturals."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from flint import fmpq, fmpz_poly
from pydantic import StrictStr, ValidationInfo, field_validator

from cpi import arithmetic
from cpi.arithmetic import Expression
from cpi.distribution import SAVED, Model, require_computable
from cpi.sample import Sentence, as_number, as_sentence
from cpi.source import Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge
from mdl.rational import as_probability

MAX_NUMBER = 100_000
"""The largest natural whose probability is computed, or that is drawn if the mass is unknown."""
MAX_DRAWN = 100_000_000
"""The largest natural that is drawn if the mass is 1."""
_VARIABLES, _OPERATORS = ["n"], "+-*/%^"
_MAX_DEGREE = 64
_CHECKED, _CHECKED_BITS = 10_000, 4_000
"""A typed chance that is not plain is tried up to this n, or until it has this many bits. That
takes about a tenth of a second."""


class StoppingProgram(Model):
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
    def _expression(self) -> Expression:
        return arithmetic.parse_expression(self.chance, _VARIABLES, _OPERATORS)

    def _stop(self, number: int) -> Fraction:
        return Fraction(min(max(arithmetic.evaluate(self._expression, {"n": number}), 0), 1))

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        return [self._stops_at(as_number(sentence)) for sentence in sentences]

    def _stops_at(self, number: int | None) -> Fraction:
        if number is None:
            return Fraction(0)
        if number > MAX_NUMBER:
            raise TooLarge(f"the number is over {MAX_NUMBER:,}", "ask about a smaller one")
        reached = self._survival(0, number)
        return Fraction(int(reached.p), int(reached.q)) * self._stop(number)

    def _survival(self, start: int, end: int) -> fmpq:
        """The chance of passing start to end − 1. Halving keeps the factors alike in size."""
        if end - start <= 1:
            stop = self._stop(start) if end > start else Fraction(0)
            return 1 - fmpq(stop.numerator, stop.denominator)
        middle = (start + end) // 2
        first = self._survival(start, middle)
        product = first and first * self._survival(middle, end)
        require_computable(product.q.bit_length())
        return product

    @cached_property
    def _surely_stops(self) -> bool:
        """Whether the chance is a ratio of polynomials whose sum over n diverges."""
        ratio = as_polynomials(self._expression)
        if ratio is None:
            return False
        top, bottom = ratio
        positive = top.leading_coefficient() * bottom.leading_coefficient() > 0
        return positive and top.degree() + 1 >= bottom.degree()

    def mass(self) -> Fraction | None:
        """1 where the chance is a ratio of polynomials that falls no faster than 1/n, else None."""
        return Fraction(1) if self._surely_stops else None

    def draw(self, source: Source) -> Sentence:
        """One numeral."""
        limit = MAX_DRAWN if self._surely_stops else MAX_NUMBER
        for number in range(limit + 1):
            if source.happens(self._stop(number)):
                return as_sentence(number)
        raise TooLarge(f"a draw had not stopped by {limit:,}", "raise the chance of stopping")

    def vocabulary(self) -> set[str]:
        return set()

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        arithmetic.write_expression(writer, self._expression, _VARIABLES, _OPERATORS)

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


def as_polynomials(expression: Expression) -> tuple[fmpz_poly, fmpz_poly] | None:
    """(top, bottom) whose ratio is the expression at all large n, if its form shows that."""
    if not isinstance(expression, tuple):
        return fmpz_poly([expression] if isinstance(expression, int) else [0, 1]), fmpz_poly([1])
    operator, exponent = expression[0], expression[2]
    left, right = as_polynomials(expression[1]), as_polynomials(expression[2])
    if left is None or right is None or operator == "%":
        return None
    (a, b), (c, d) = left, right
    if operator == "^":
        size = max(a.degree(), b.degree(), a.height_bits(), b.height_bits())
        small = isinstance(exponent, int) and exponent * size <= _MAX_DEGREE
        return (a**exponent, b**exponent) if small and isinstance(exponent, int) else None
    if operator == "/":
        return (a * d, b * c) if c else (c, d)
    return {"+": a * d + c * b, "-": a * d - c * b, "*": a * c}[operator], b * d
