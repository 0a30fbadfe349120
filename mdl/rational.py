"""Exact rationals: read from text, printed at any size, and checked in pydantic fields."""

import numbers
import re
from fractions import Fraction
from typing import Annotated, NamedTuple, NoReturn, TypeAlias, cast

from flint import fmpq, fmpz
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from mdl.errors import InputError, quoted

RationalLike: TypeAlias = Fraction | int | str
"""What `as_rational` takes. A type checker sees only a field's stored type, so a class whose fields
take more than they store declares its `__init__` under `TYPE_CHECKING`."""
MAX_DIGITS = 100_000
"""The most characters in a written number, and the largest size of its exponent."""

_RATIO = re.compile(r"([+-]?)([0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?)([0-9]+))?")
_FORMS = "write a fraction such as 2/9 or a decimal such as 0.25"


def parse_rational(text: str) -> Fraction:
    """Read a fraction or a decimal exactly.

    >>> parse_rational("2/6"), parse_rational("1.5e-2")
    (Fraction(1, 3), Fraction(3, 200))
    """
    text = text.strip()
    if len(text) > MAX_DIGITS:
        raise InputError(f"{quoted(text)} is too long", f"use at most {MAX_DIGITS:,} digits")
    if ratio := _RATIO.fullmatch(text):
        sign, top, bottom = ratio.groups()
        if not _integer("", bottom):
            raise InputError(f"{quoted(text)} divides by zero", _FORMS)
        return Fraction(_integer(sign, top), _integer("", bottom))
    if decimal := _DECIMAL.fullmatch(text):
        sign, whole, places, exponent_sign, exponent_digits = decimal.groups("")
        exponent = _integer(exponent_sign, exponent_digits or "0")
        if abs(exponent) > MAX_DIGITS:
            raise InputError(
                f"the exponent of {quoted(text)} is too large",
                f"keep it between -{MAX_DIGITS:,} and {MAX_DIGITS:,}",
            )
        return _integer(sign, whole + places) * Fraction(10) ** (exponent - len(places))
    raise InputError(f"{quoted(text)} is not a rational number", _FORMS)


def _integer(sign: str, digits: str) -> int:
    # FLINT, because int() and str() refuse more than 4,300 digits.
    value = int(fmpz(digits))
    return -value if sign == "-" else value


def format_rational(value: Fraction | int) -> str:
    """Write a rational of any size as ``"2/9"``, or as ``"2"`` if it is whole."""
    top = str(fmpz(value.numerator))
    return top if value.denominator == 1 else f"{top}/{fmpz(value.denominator)}"


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def from_flint(value: fmpq) -> Fraction:
    """FLINT's rational as Python's, in linear time.

    `Fraction` reduces two integers by a gcd that takes quadratic time, but trusts a `Rational`.
    """
    return Fraction(cast(numbers.Rational, _LowestTerms(int(value.p), int(value.q))))


def to_flint(value: Fraction | int | fmpq) -> fmpq:
    """Python's rational as FLINT's."""
    return fmpq(value.numerator, value.denominator)


def as_rational(value: object, name: str = "the value") -> Fraction:
    """An integer, a `Fraction` or its text as a `Fraction`. A float is refused."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, str):
        return parse_rational(value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    raise InputError(
        f"{name} is the {type(value).__name__} {quoted(value)}, where an exact rational is needed",
        'give an integer, a Fraction or a string such as "1/3"',
    )


def as_probability(value: object, name: str = "the probability") -> Fraction:
    """Like `as_rational`, for a value from 0 to 1."""
    rational = as_rational(value, name)
    if not 0 <= rational.numerator <= rational.denominator:
        fault = "negative" if rational < 0 else "above 1"
        raise InputError(
            f"{name} {quoted(format_rational(rational))} is {fault}", "give a value from 0 to 1"
        )
    return rational


_WHOLE = int, numbers.Integral


def as_natural(value: object, name: str, least: int = 0) -> int:
    """A whole number from `least` up, or an error that names the argument."""
    if isinstance(value, bool) or not isinstance(value, _WHOLE) or int(value) < least:
        raise InputError(f"{name} is {quoted(value)}", f"give a whole number, {least} or more")
    return int(value)


_AS_TEXT = PlainSerializer(format_rational, return_type=str, when_used="json")
Rational = Annotated[Fraction, PlainValidator(lambda value: as_rational(value)), _AS_TEXT]
Probability = Annotated[Fraction, PlainValidator(lambda value: as_probability(value)), _AS_TEXT]


class Frozen(BaseModel):
    """The base of public values: immutable, with no unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, protected_namespaces=()
    )

    def __contains__(self, item: object) -> bool:
        # Python would otherwise search pydantic's pairs of a field's name and value, and say no.
        raise TypeError(f"`in` does not apply to {type(self).__name__}; read one of its fields")


class NoTruthValue:
    """A verdict, or a result that holds one. `if` would take any verdict for a yes."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"{type(self).__name__} is neither true nor false; compare the verdict with the one "
            "that you mean"
        )
