"""Distributions over the naturals, the plainest countable set ("Gold revisited"). They are ours."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any

from spec.reference import codes
from spec.reference.families import arithmetic
from spec.reference.families.model import Model
from spec.reference.families.syntax import Node, parse
from spec.reference.values import Probability, Sentence


def _natural(sentence: Sentence) -> int | None:
    """A natural is the sentence whose one token is its numeral."""
    return int(sentence[0]) if re.fullmatch("0|[1-9][0-9]*", " ".join(sentence)) else None


class Geometric(Model):
    """The natural n has the chance of going on n times and then stopping.

    >>> Geometric(stop="1/3").probability(2)
    Fraction(4, 27)
    """

    family: str = "geometric"
    stop: Probability

    def _probability(self, sentence: Sentence) -> Fraction:
        n = _natural(sentence)
        return Fraction(0) if n is None else (1 - self.stop) ** n * self.stop

    def mass(self) -> Fraction:
        """1, if it can stop at all."""
        return Fraction(self.stop > 0)

    def vocabulary(self) -> set[str]:
        return set()

    def code(self, alphabet: Sequence[str]) -> str:
        return "1" if self.stop == 1 else "0" + codes.weights([self.stop, 1 - self.stop])


class StoppingProgram(Model):
    """The same, where the chance of stopping at n is an expression in n, clipped to 0 and 1.

    >>> StoppingProgram(chance="1/(n + 2)").probability(3)
    Fraction(1, 20)
    """

    family: str = "stopping"
    chance: str

    @cached_property
    def _expression(self) -> Node:
        return parse(self.chance, "sum")

    def _stop(self, n: int) -> Fraction:
        chance = arithmetic.value(self._expression, {"n": Fraction(n)})
        return min(max(chance, Fraction(0)), Fraction(1))

    def _probability(self, sentence: Sentence) -> Fraction:
        n = _natural(sentence)
        return (
            Fraction(0) if n is None else prod(1 - self._stop(k) for k in range(n)) * self._stop(n)
        )

    def mass(self) -> Fraction | None:
        """1 if the chances of stopping have an infinite sum.

        That is decided only for a ratio of polynomials: it must end up positive, and fall no faster
        than 1/n.
        """
        ratio = _ratio_of_polynomials(self._expression)
        if ratio is None:
            return None
        top, bottom = ratio.numer, ratio.denom
        diverges = top.LC * bottom.LC > 0 and top.degree() - bottom.degree() >= -1
        return Fraction(1) if diverges else None

    def vocabulary(self) -> set[str]:
        return set()

    def code(self, alphabet: Sequence[str]) -> str:
        return arithmetic.code(self._expression, ["n"], "+-*/%^")


def _ratio_of_polynomials(expression: Node) -> Any:
    """The expression in SymPy's field of such ratios, or None if its form does not show one."""
    from sympy import QQ, field

    ratios, n = field("n", QQ)
    match expression:
        case "number", digits:
            return ratios(int(digits))
        case "variable", _:
            return n
        case "negative", minus, operand:
            return _ratio_of_polynomials(("operation", ("number", "0"), minus, operand))
        case "operation", left, "^", ("number", digits):
            base = _ratio_of_polynomials(left)
            return None if base is None else prod([base] * int(digits), start=ratios(1))
        case "operation", left, "+" | "-" | "*" | "/" as sign, right:
            a, b = _ratio_of_polynomials(left), _ratio_of_polynomials(right)
            return None if a is None or b is None else ratios(arithmetic.OPERATIONS[sign](a, b))
    return None
