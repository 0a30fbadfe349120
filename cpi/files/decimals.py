"""Probabilities from and to formats that hold decimals or logarithms, and no fractions."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple, Self, TypeVar
from warnings import warn

_FEWEST_DIGITS, _SINGLE_DIGITS, DOUBLE_DIGITS = 6, 9, 17
"""How many digits C++ prints by default, how many `fstprint` does, and how many a double needs."""
SLACK = Fraction(1, 1024)
"""How far a sum may be from 1: OpenFst's own tolerance when it pushes weights."""
WORKING = Context(2 * DOUBLE_DIGITS)
_Key = TypeVar("_Key")


def decimal_shares(weights: Sequence[Fraction], digits: int) -> list[Decimal]:
    """Positive weights as shares of their total, to so many significant digits.

    The largest takes up the others' rounding, so that the sum is exactly 1.

    >>> [str(share) for share in decimal_shares([Fraction(1), Fraction(1), Fraction(1)], 2)]
    ['0.34', '0.33', '0.33']
    """
    with localcontext(WORKING):
        values = [Decimal(weight.numerator) / weight.denominator for weight in weights]
        total, context = sum(values), Context(digits)
    shares = [context.normalize(context.divide(value, total)) for value in values]
    with localcontext(prec=MAX_PREC):
        shares[shares.index(max(shares))] += 1 - sum(shares)
    return shares


class Precision(NamedTuple):
    """The most significant digits and the most decimal places among a file's numbers.

    A program fixes one or the other, and may leave off final zeros.
    """

    digits: int
    places: int

    @classmethod
    def of(cls, numbers: Iterable[Decimal], fewest_places: int = _FEWEST_DIGITS) -> Self:
        """That with which these were printed."""
        forms = {number.as_tuple() for number in numbers if number.is_finite()}
        digits = max([_FEWEST_DIGITS, *(len(form.digits) for form in forms)])
        places = max([fewest_places, *(-int(form.exponent) for form in forms)])
        return cls(min(digits, DOUBLE_DIGITS), places)

    def error(self, number: Decimal) -> Fraction:
        """How far a value may be from this, after it was stored as a float and then printed."""
        stored = Fraction(1, 2**23 if self.digits <= _SINGLE_DIGITS else 2**52)
        by_digits = abs(Fraction(number)) * (Fraction(5, 10**self.digits) + stored)
        return max(by_digits, Fraction(1, 2 * 10**self.places))

    def rounded(self, weights: Mapping[_Key, Fraction]) -> dict[_Key, Fraction]:
        """The `decimal_shares` of some weights, to these digits."""
        shares = decimal_shares(list(weights.values()), self.digits)
        return dict(zip(weights, map(Fraction, shares), strict=True))

    def warn_of_rounding(self) -> None:
        """Tell the caller of a reader that its chances are decimals."""
        change = f"rounded to {self.digits} digits and scaled to sum to 1"
        warn(f"no simple fractions fit, so chances are {change}", stacklevel=3)
