"""How numbers are written in tables and figures."""

from typing import SupportsFloat

ABSENT = "–"


def amount(value: SupportsFloat | None) -> str:
    """Three significant figures, or a whole number from 100 up."""
    if value is None:
        return ABSENT
    number = float(value)
    return f"{number:,.0f}" if 100 <= number < 1e9 else f"{number:.3g}"


def two_places(value: SupportsFloat | None) -> str:
    """Two decimal places, and no minus sign on a zero."""
    return ABSENT if value is None else f"{float(value):z.2f}"


def coefficient(r: float | None, places: int = 2) -> str:
    """A correlation as journals print it, without the leading zero."""
    return ABSENT if r is None else f"{r:z.{places}f}".replace("0.", ".")


def p_value(p: float) -> str:
    """A p-value to three places."""
    return "<.001" if p < 0.001 else coefficient(p, 3)
