"""What a spreadsheet's cell says: a name, a number, or the label of a total."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import SupportsFloat

from mdl.errors import InputError, quoted
from mdl.rational import parse_rational

_GROUPED = re.compile(
    r"[+-]?[1-9][0-9]{0,2}([,. '’\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*((?!\1)[.,][0-9]+)?"
)
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+(?:[eE][+-]?[0-9]+)?")
_NUMERAL = re.compile(r"[-+0-9.,/eE'’\s]+")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name without differences of case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def is_total(label: str) -> bool:
    """Whether a row with this label adds up the others."""
    return name_key(label).rstrip(":") in ("total", "totals", "grand_total", "sum")


def read_number(text: str, delimiter: str, *, whole: bool = False) -> Fraction:
    """A cell as an exact number, in a file whose cells `delimiter` separates.

    Thousands may be grouped, and the decimal mark may be a comma, as is expected between
    semicolons. In a number that must be `whole`, 2.500 can only group thousands. A number that
    could still be read in two ways is refused.

    >>> read_number("2,500", ";"), read_number("2,500", ";", whole=True)
    (Fraction(5, 2), Fraction(2500, 1))
    """
    text = text.replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        mark, expected = grouped[1], "," if delimiter == ";" else "."
        may_be_decimal = mark in ".," and text.count(mark) == 1 and not grouped[2]
        if whole:
            doubtful = mark == expected and text.endswith("000")
        else:
            doubtful = mark == "," and expected == "."
        if may_be_decimal and doubtful:
            raise InputError(
                f"the mark in {quoted(text)} could be for thousands or for decimals",
                "write it without a thousands mark, and a whole number without decimals",
            )
        if whole or not may_be_decimal:
            text = text.replace(mark, "")
    return parse_rational(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)


def read_count(text: str, delimiter: str) -> int:
    """A cell as a whole number from 0 up. Thousands may be grouped."""
    if text.isascii() and text.isdigit() and len(text) < 20:
        return int(text)  # Much quicker, for samples of millions of lines.
    value = read_number(text, delimiter, whole=True) if _NUMERAL.fullmatch(text) else None
    if value is None or value.denominator != 1 or value < 0:
        raise InputError(f"the count is {quoted(text)}", "give a whole number, 0 or more")
    return int(value)


def as_float(value: SupportsFloat | None) -> float | None:
    """A number to write as a decimal, since a spreadsheet would read 2/9 as a date."""
    return None if value is None else float(value)
