"""The values that the definitions take: exact fractions, and sentences."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, PlainValidator

Sentence: TypeAlias = tuple[str, ...]


class Frozen(BaseModel):
    """An immutable value with no unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __contains__(self, item: object) -> bool:
        raise TypeError(f"`in` does not apply to {type(self).__name__}; read one of its fields")


def as_rational(value: Fraction | int | str) -> Fraction:
    """A rational, or its text, as a `Fraction`. A float is refused."""
    if not isinstance(value, Fraction | int | str):
        raise ValueError(f"{value!r} is not exact; give a Fraction, or a string such as '1/3'")
    return Fraction(value)


def as_probability(value: Fraction | int | str) -> Fraction:
    """Like `as_rational`, for a value from 0 to 1."""
    if not 0 <= (p := as_rational(value)) <= 1:
        raise ValueError(f"{value} is no probability; give a value from 0 to 1")
    return p


def positive(value: Fraction | int, name: str) -> Fraction:
    """Like `as_rational`, for a value above 0."""
    if (number := as_rational(value)) <= 0:
        raise ValueError(f"{name} is {value}; give a value above 0")
    return number


def require_not_negative(**amounts: Fraction | int) -> None:
    """Refuse a count or other amount below 0, by its name."""
    for name, amount in amounts.items():
        if as_rational(amount) < 0:
            raise ValueError(f"{name} is {amount}; give 0 or more")


def require_distribution(weights: Iterable[Fraction]) -> None:
    """Refuse weights that do not sum to 1."""
    if (total := sum(weights)) != 1:
        raise ValueError(f"the weights sum to {total}; make them sum to 1")


def as_sentence(value: Iterable[str] | str | int) -> Sentence:
    """Tokens as a tuple. A string is split on white space, and a natural is its numeral.

    >>> as_sentence("the cat"), as_sentence("ε"), as_sentence(12)
    (('the', 'cat'), (), ('12',))
    """
    if isinstance(value, str | int):
        return () if str(value).strip() == "ε" else tuple(str(value).split())
    return tuple(value)


def _as_pairs(value: Any) -> Any:
    return tuple(value.items()) if isinstance(value, Mapping) else value


Rational = Annotated[Fraction, PlainValidator(as_rational), PlainSerializer(str, when_used="json")]
Probability = Annotated[
    Fraction, PlainValidator(as_probability), PlainSerializer(str, when_used="json")
]
Tokens = Annotated[Sentence, BeforeValidator(as_sentence)]
PAIRS = BeforeValidator(_as_pairs)
"""Lets a field of pairs be given as a mapping."""
