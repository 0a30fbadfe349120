"""Probabilities as decimals, for formats that hold no fractions."""

from collections.abc import Sequence
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction


def decimal_shares(weights: Sequence[Fraction], digits: int) -> list[Decimal]:
    """Positive weights as shares of their total, to so many significant digits.

    The largest takes up the others' rounding, so that the sum is exactly 1.

    >>> [str(share) for share in decimal_shares([Fraction(1), Fraction(1), Fraction(1)], 2)]
    ['0.34', '0.33', '0.33']
    """
    total, context = sum(weights), Context(digits)
    shares = [context.divide(*(weight / total).as_integer_ratio()) for weight in weights]
    with localcontext(prec=MAX_PREC):
        shares[shares.index(max(shares))] += 1 - sum(shares)
    return shares
