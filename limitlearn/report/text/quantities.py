"""Numbers that may be exact, infinite or only bounded, as text and as JSON."""

import math
import sys
from decimal import Decimal
from fractions import Fraction

from mdl import Bits, Interval
from mdl.interval import is_infinite

_JSON_DIGITS = 12
"""Few enough that a JSON reader's float prints as the same decimal."""
_LONGEST_FORMULA, _LONGEST_JSON_FORMULA = 50, 10_000


def quantity_text(value: Bits | Fraction | Interval, unit: str) -> str:
    """The number with its unit, and its formula if that is short, or its bounds and their reason.

    >>> quantity_text(Bits.log2(3), "bits")
    '1.58496 bits (exactly log2(3))'
    >>> quantity_text(Interval(low=2, high=None, reason="it is ambiguous"), "bits")
    'at least 2 bits (it is ambiguous)'
    """
    if isinstance(value, Interval):
        low, high = value.decimals()
        bounds = f"at least {low}" if value.high is None else f"from {low} to {high}"
        return f"{bounds} {unit} ({value.reason})"
    exact = Bits.of(value)
    if not exact.is_finite:
        return "infinite"
    decimal, formula = f"{float(exact):.6g}", str(exact)
    if exact and not sys.float_info.min <= abs(float(exact)) < math.inf:
        decimal = f"{Interval.around(exact).decimals(_JSON_DIGITS)[0]:.6g}"
    shown = formula != decimal and len(formula) <= _LONGEST_FORMULA
    return f"{decimal} {unit}" + (f" (exactly {formula})" if shown else "")


def bounds_document(value: Bits | Fraction | Interval) -> dict[str, object]:
    """The JSON form, with the ends rounded outward. An infinite end is null.

    >>> bounds_document(Bits.log2(3))
    {'low': 1.58496250072, 'high': 1.58496250073, 'exact': 'log2(3)', 'reason': None}
    """
    if is_infinite(value):
        return {"low": None, "high": None, "exact": str(value), "reason": None}
    ends = Interval.around(value).decimals(_JSON_DIGITS)
    low, high = map(_outward, ends, (-math.inf, math.inf))
    if isinstance(value, Interval):
        return {"low": low, "high": high, "exact": None, "reason": value.reason}
    if len(formula := str(Bits.of(value))) > _LONGEST_JSON_FORMULA:
        return {"low": low, "high": high, "exact": None, "reason": "the formula is too long"}
    return {"low": low, "high": high, "exact": formula, "reason": None}


def _outward(end: Decimal, toward: float) -> float | None:
    """The end as a float. One that is beyond their range moves outward, so that it still holds."""
    number = float(end)
    if (Decimal(repr(number)) < end) if toward > 0 else (Decimal(repr(number)) > end):
        number = math.nextafter(number, toward)
    return number if math.isfinite(number) else None
