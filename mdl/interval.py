"""What is known of a number that could not be found exactly."""

from collections.abc import Callable, Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NoReturn, Self

from flint import arb
from pydantic import model_validator

from mdl.bits import Bits, Exact, Ordered, comparable, midpoint
from mdl.errors import InputError
from mdl.rational import Frozen, Rational, RationalLike

_ACCURACY = 64
"""The bits to which a logarithm is bounded: more than any report prints."""


class Undecided(InputError):
    """A question that the bounds on a number do not settle."""


class Interval(Ordered, Frozen):
    """Certain bounds on a number, ends included, and the `reason` that it is not exact.

    A `high` of None means that no finite bound is known: the number may be infinite. A function
    that knows its answer exactly returns `Bits` or a `Fraction`, and never an interval.

    A comparison is about the number. It raises `Undecided` unless the bounds settle it.

    >>> third = Interval(low="1/3", high="2/3")
    >>> print(third, Interval(low=2, high=None), Bits.log2("3/2") in third)
    [0.333333, 0.666667] [2, Infinity] True
    >>> third < 1, third == 0
    (True, False)
    """

    low: Rational
    high: Rational | None
    reason: str = ""

    if TYPE_CHECKING:

        def __init__(
            self, *, low: RationalLike, high: RationalLike | None, reason: str = ...
        ) -> None: ...

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.high is not None and self.high < self.low:
            raise InputError("the interval ends before it starts", "give low ≤ high")
        return self

    @staticmethod
    def around(value: "Interval | Exact | arb") -> "Interval":
        """Rational bounds on a finite number. An interval is left as it is.

        >>> print(Interval.around(Bits.log2(3)))
        [1.58496, 1.58497]
        """
        if isinstance(value, Bits):
            return Interval.around(value.approximation(_ACCURACY))
        if isinstance(value, arb):
            middle, radius = midpoint(value), midpoint(value.rad())
            return Interval(low=middle - radius, high=middle + radius)
        if isinstance(value, Interval):
            return value
        return Interval(low=Fraction(value), high=Fraction(value))

    def __contains__(self, value: Any) -> bool:
        low, high = self._ends()
        return bool(low <= value <= high)

    # A set would find two numbers different whenever their bounds are.
    __hash__ = None  # type: ignore[assignment]

    def __iter__(self) -> NoReturn:
        raise TypeError("an interval cannot be unpacked; read its low and high")

    def _stands(self, relation: Callable[[int, int], bool], other: object) -> bool:
        """The answer that all pairs of numbers within the bounds give."""
        if isinstance(other, Interval):
            least, most = other._ends()
        elif (exact := comparable(other)) is not None:
            least = most = exact
        else:
            return NotImplemented  # type: ignore[no-any-return]
        low, high = self._ends()
        possible = {-1: low < most, 0: low <= most and least <= high, 1: high > least}
        answers = {relation(sign, 0) for sign in possible if possible[sign]}
        if len(answers) > 1:
            raise Undecided(
                f"a number in {self} cannot be compared with {other}: the bounds leave it open",
                "compare low and high yourself, or ask cpi.diff whether two models are the same",
            )
        return answers.pop()

    def _ends(self) -> tuple[Bits, Bits]:
        return Bits(self.low), Bits.infinity() if self.high is None else Bits(self.high)

    def __and__(self, other: "Interval") -> "Interval":
        """What two intervals round one number say together, with the first reason given."""
        highs = [high for high in (self.high, other.high) if high is not None]
        low, reason = max(self.low, other.low), self.reason or other.reason
        return Interval(low=low, high=min(highs, default=None), reason=reason)

    def __neg__(self) -> "Interval":
        if self.high is None:
            raise InputError("an unbounded interval cannot be negated", "check that high is known")
        return Interval(low=-self.high, high=-self.low, reason=self.reason)

    def because(self, reason: str) -> "Interval":
        """The same bounds with this reason."""
        return self.model_copy(update={"reason": reason})

    def decimals(self, digits: int = 6) -> tuple[Decimal, Decimal]:
        """The ends to so many significant digits, rounded outward so that they still hold."""
        low = Context(digits, ROUND_FLOOR).divide(*self.low.as_integer_ratio())
        if self.high is None:
            return low, Decimal("Infinity")
        return low, Context(digits, ROUND_CEILING).divide(*self.high.as_integer_ratio())

    def __str__(self) -> str:
        return "[{}, {}]".format(*self.decimals())

    def __repr__(self) -> str:
        return f"<Interval {self}>"


def is_infinite(value: "Exact | Interval") -> bool:
    """Whether a number is known to be infinite. An interval never is."""
    return isinstance(value, Bits) and not value.is_finite


def weighted_sum(terms: Iterable[tuple[Fraction | int, "Exact | Interval"]]) -> Bits | Interval:
    """The sum of weight · value, for weights of 0 or more. It is exact if the values all are."""
    exact, loose = Bits(), []
    for weight, value in terms:
        if not isinstance(value, Interval):
            exact += weight * value
        elif weight:
            loose.append((weight, value))
    if not (loose and exact.is_finite):
        return exact
    loose.append((1, Interval.around(exact)))
    highs = [weight * value.high for weight, value in loose if value.high is not None]
    return Interval(
        low=sum(weight * value.low for weight, value in loose),
        high=sum(highs) if len(highs) == len(loose) else None,
        reason=loose[0][1].reason,
    )
