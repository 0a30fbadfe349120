"""Holding the shipped lengths and formulas to the reference."""

import math
import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from mdl import Bits
from spec import reference
from spec.reference import Length

Logs: TypeAlias = Sequence[tuple[Fraction | int, Fraction | int]]
"""The sum of c·log2(r) over pairs (c, r)."""

_LOGARITHM = re.compile(r"(-?)(?:(?![01]\*)([0-9/]+)\*)?log2\((?!1\))([0-9]*[13579])\)")
"""A term as `Bits` prints it: of an odd number above 1, and with no factor of 0 or 1."""
ORDERS = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt


def as_length(bits: Bits) -> Length:
    """Shipped bits as a reference length. They are read as printed, so `Bits` decides nothing.

    >>> print(as_length(Bits.log2("8/3") + 1))
    log2(16/3)
    """
    if str(bits) == "infinity":
        return reference.ideal_length(0)
    total = Length.of(0)
    for term in str(bits).replace(" - ", " + -").split(" + "):
        if log := _LOGARITHM.fullmatch(term):
            total += Fraction(log[1] + (log[2] or "1")) * reference.ideal_length(f"1/{log[3]}")
        else:
            total += Fraction(term)
    return total


def _both_ways(logs: Logs) -> tuple[Bits, Length]:
    terms = (c * Length(chance=Fraction(1, r)) for c, r in logs)
    return Bits.sum_of_logs(logs), sum(terms, Length.of(0))


def rounding_agrees(logs: Logs) -> bool:
    """A number of bits rounds and converts as its exact value says."""
    bits, length = _both_ways(logs)
    top, bottom = length.chance.as_integer_ratio()
    # Its value is rational only if its chance is a power of two.
    power = bottom.bit_length() - top.bit_length()
    rational = Fraction(power, length.per) if length * length.per == power else None
    return (
        as_length(bits) == length
        and math.ceil(bits) - 1 < length <= math.ceil(bits)
        and math.floor(bits) <= length < math.floor(bits) + 1
        and bits.as_fraction() == rational
        and abs(float(f"{bits:.3f}") - float(length)) < 0.000501
        and (rational is None or Fraction(f"{bits:.1f}") == round(rational, 1))
        and bits == length
        and bool(bits) == (length != 0)
        and all(math.isclose(x, length, abs_tol=1e-9) for x in (bits, bits.to_sympy()))
    )


def arithmetic_agrees(first: Logs, second: Logs, factor: Fraction) -> bool:
    """Two numbers of bits add, scale, compare and divide as reference lengths do."""
    (a, x), (b, y) = _both_ways(first), _both_ways(second)
    results = a + b, a - b, factor - a, a + factor, factor * a, a / factor
    expected = x + y, x - y, factor - x, x + factor, factor * x, x / factor
    infinity = Bits.infinity()
    return (
        tuple(map(as_length, results)) == expected
        and all(order(a, b) == order(x, y) for order in ORDERS)
        and all(order(a, factor) == order(x, factor) for order in ORDERS)
        and (x != y or hash(a) == hash(b))
        and (y < 1 or (n := a.divided_up(b)) * y >= x > (n - 1) * y)
        and a < infinity == infinity + a == abs(factor) * infinity
        and 0 * infinity == 0
        and (float(infinity), infinity.as_fraction()) == (math.inf, None)
        and infinity.to_sympy() == math.inf
    )
