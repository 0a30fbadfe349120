"""Code lengths: "The Minimum Description Length hypothesis", third paragraph."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import total_ordering
from math import inf, lcm, log2
from typing import Any, NoReturn

from pydantic import PositiveInt

from spec.reference.values import (
    Frozen,
    Rational,
    as_probability,
    as_rational,
    require_distribution,
)


@total_ordering
class Length(Frozen):
    """The number of bits −log2(chance) / per. It is infinite if the chance is 0.

    Lengths add by multiplying their chances, and the shorter is the one with the greater chance.
    So the digits grow in proportion to any factor. Only `float`, for display, takes a logarithm.

    >>> third = Length(chance="1/3")
    >>> third + third == Length(chance="1/9"), 1 < third < 2, 12 * third > 19
    (True, True, True)
    >>> round(float(3 - third / 2), 3)
    2.208
    """

    chance: Rational
    per: PositiveInt = 1

    @staticmethod
    def of(bits: "Length | Fraction | int") -> "Length":
        """A rational number of bits as a length. A length is left as it is."""
        return bits if isinstance(bits, Length) else Length(chance=Fraction(1, 2)) * bits

    def _over_one_per(self, bits: "Length | Fraction | int") -> tuple[Fraction, Fraction, int]:
        other = Length.of(bits)
        per = lcm(self.per, other.per)
        return self.chance ** (per // self.per), other.chance ** (per // other.per), per

    def __add__(self, other: "Length | Fraction | int") -> "Length":
        mine, theirs, per = self._over_one_per(other)
        return Length(chance=mine * theirs, per=per)

    def __mul__(self, factor: Fraction | int) -> "Length":
        top, bottom = as_rational(factor).as_integer_ratio()
        if top < 0 and not self.chance:
            raise ValueError("an infinite length cannot be negated or subtracted")
        return Length(chance=self.chance**top, per=self.per * bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, divisor: Fraction | int) -> "Length":
        return self * (1 / as_rational(divisor))

    def __neg__(self) -> "Length":
        return self * -1

    def __sub__(self, other: "Length | Fraction | int") -> "Length":
        return self + -other

    def __rsub__(self, other: Fraction | int) -> "Length":
        return -self + other

    def __float__(self) -> float:
        top, bottom = self.chance.as_integer_ratio()
        return (log2(bottom) - log2(top)) / self.per if top else inf

    def _sympy_(self) -> NoReturn:
        """Without this, SymPy rounds the length to a float and compares that."""
        raise TypeError("SymPy cannot compare a Length exactly; give a Fraction")

    def __bool__(self) -> bool:
        return self.chance != 1

    def __eq__(self, other: Any) -> bool:
        if not _is_read_here(other):
            return NotImplemented
        mine, theirs, _ = self._over_one_per(other)
        return mine == theirs

    __hash__ = None  # type: ignore[assignment]  # Equal lengths may have different fields.

    def __lt__(self, other: "Length | Fraction | int") -> bool:
        if not _is_read_here(other):
            return NotImplemented
        mine, theirs, _ = self._over_one_per(other)
        return mine > theirs

    def __str__(self) -> str:
        if not self.chance:
            return "infinity"
        return f"log2({1 / self.chance})" + (f" / {self.per}" if self.per > 1 else "")


def _is_read_here(other: Any) -> bool:
    """Whether it is a number. `mdl.Bits` is left to read the length itself."""
    is_number = hasattr(other, "__float__") or hasattr(other, "__complex__")
    return is_number and not hasattr(other, "sum_of_logs")


def least(suffices: Callable[[int], bool]) -> int:
    """The least natural that suffices, given that one does, and then all greater ones do."""
    enough = 1
    while not suffices(enough):
        enough *= 2
    return bisect_left(range(enough), True, key=suffices)


def ideal_length(probability: Fraction | int | str) -> Length:
    """−log2 p: the quantity that the third paragraph rounds up.

    >>> print(ideal_length("2/3"))
    log2(3/2)
    """
    return Length(chance=as_probability(probability))


def code_length(probability: Fraction | int | str) -> int:
    """⌈−log2 p⌉: the whole bits that the third paragraph gives to an item.

    >>> code_length("1/3"), code_length("1/4"), code_length(1)
    (2, 2, 0)
    """
    chance = as_probability(probability)
    if not chance:
        raise ValueError("probability 0 has no finite code length; give a value above 0")
    return least(lambda bits: Fraction(1, 2**bits) <= chance)


def cross_entropy(source: Sequence[Fraction], model: Sequence[Fraction]) -> Length:
    """The mean ideal length of a draw from `source`, coded by `model`. Reconstructed.

    It measures what the end of the third paragraph says in words: how briefly a grammar codes.

    >>> cross_entropy([Fraction(1, 3), Fraction(2, 3)], [Fraction(1, 2), Fraction(1, 2)]) == 1
    True
    """
    require_distribution(map(as_probability, source))
    if (mass := sum(map(as_probability, model))) > 1:
        raise ValueError(f"the model's probabilities sum to {mass}; make them sum to at most 1")
    return sum((p * ideal_length(q) for p, q in zip(source, model, strict=True)), Length.of(0))


def divergence(source: Sequence[Fraction], model: Sequence[Fraction]) -> Length:
    """The mean bits that a draw wastes when `model` codes `source`. Reconstructed.

    >>> divergence([Fraction(1), Fraction(0)], [Fraction(1, 4), Fraction(3, 4)]) == 2
    True
    """
    return cross_entropy(source, model) - entropy(source)


def entropy(source: Sequence[Fraction]) -> Length:
    """The mean ideal length of a draw under its own distribution. Reconstructed.

    >>> print(entropy([Fraction(1, 3), Fraction(2, 3)]))
    log2(27/4) / 3
    """
    return cross_entropy(source, source)
