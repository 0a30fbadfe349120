"""Ratings and predictions in cells: numbers that may be missing, or carry a scale's label."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, median

from mdl.errors import TooLarge, quoted
from mdl.files.cells import read_number
from mdl.files.tables import Row

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", "."}
_LABELLED = re.compile(r"([+-]?[0-9]+)\s*[-–—:=.()]\s*[^\W\d][^\d]*")
_MAX_DIGITS = 100


def is_missing(text: str) -> bool:
    """Whether a cell is empty or marked as missing."""
    return text.casefold() in _MISSING


def number(row: Row, column: str) -> Fraction | None:
    """The cell's exact value, or None if it is empty or marked as missing."""
    return None if is_missing(row.text(column)) else row.value(column, _bounded)


def choice(row: Row, column: str) -> Fraction | None:
    """Like `number`, but the scale's label may follow, as in ``4) Sounds odd``."""
    if labelled := _LABELLED.fullmatch(row.text(column)):
        return row.value(column, lambda _, delimiter: _bounded(labelled[1], delimiter))
    return number(row, column)


def sums_up(value: Fraction, others: Sequence[Fraction], rounding: float = 0) -> bool:
    """Whether a value is the sum, mean or median of the others, to within 1% or its `rounding`."""
    summaries: list[Fraction] = [sum(others, Fraction()), mean(others), median(others)]
    return any(math.isclose(value, s, rel_tol=0.01, abs_tol=rounding) for s in summaries)


def _bounded(text: str, delimiter: str) -> Fraction:
    value = read_number(text, delimiter)
    if max(abs(value.numerator), value.denominator) >= 10**_MAX_DIGITS:
        raise TooLarge(f"{quoted(text)} needs over {_MAX_DIGITS} digits", "round or rescale it")
    return value
