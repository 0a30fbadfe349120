"""Distributions over the naturals, each of which is the sentence of its numeral."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

from flint import fmpq, fmpz_poly

from cpi.arithmetic import Expression, evaluate, variables_of
from cpi.distribution import require_computable
from cpi.sample import Sentence, as_number
from mdl.errors import TooLarge
from mdl.rational import from_flint, to_flint

MAX_NUMBER = 100_000
"""The largest natural that is scored if the chance varies, or drawn if the mass is unknown."""
_MAX_DEGREE = 64


class Numbers:
    """Counts n = 0, 1, 2, … and stops at each with the chance that an expression in n gives."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression

    def stop(self, number: int) -> Fraction:
        """The chance of stopping at a number, once it is reached."""
        return Fraction(min(max(evaluate(self.expression, {"n": number}), 0), 1))

    @cached_property
    def steady(self) -> Fraction | None:
        """The chance of stopping, if it does not mention n. Unless it is 0, n is geometric."""
        return None if variables_of(self.expression) else self.stop(0)

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        return [Fraction(0) if n is None else self._stops_at(n) for n in map(as_number, sentences)]

    def _stops_at(self, number: int) -> Fraction:
        if steady := self.steady:
            return geometric_probability(steady, number)
        if number > MAX_NUMBER:
            raise TooLarge(f"the number is over {MAX_NUMBER:,}", "ask about a smaller one")
        reached = product_by_halves(lambda n: 1 - to_flint(self.stop(n)), 0, number)
        return from_flint(reached) * self.stop(number)

    @cached_property
    def mass(self) -> Fraction | None:
        """1 where the chance is a ratio of polynomials that falls no faster than 1/n, else None."""
        ratio = as_polynomials(self.expression)
        if ratio is None:
            return None
        top, bottom = ratio
        positive = top.leading_coefficient() * bottom.leading_coefficient() > 0
        return Fraction(1) if positive and top.degree() + 1 >= bottom.degree() else None


def product_by_halves(factor: Callable[[int], fmpq], start: int, end: int) -> fmpq:
    """The product from start to end − 1, within the limit on size. It stops at a factor of 0."""
    if end - start <= 1:
        return factor(start) if end > start else fmpq(1)
    middle = (start + end) // 2
    first = product_by_halves(factor, start, middle)
    product = first and first * product_by_halves(factor, middle, end)
    require_computable(product.q.bit_length())
    return product


def geometric_probability(stop: Fraction, failures: int) -> Fraction:
    """stop · (1 − stop)^failures."""
    require_computable(failures * (stop.denominator - 1).bit_length())
    return stop * (1 - stop) ** failures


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
