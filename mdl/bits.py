"""Ideal code lengths, held exactly."""

import operator
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import count
from math import floor, lcm
from typing import Any, NoReturn, TypeAlias

from flint import arb, ctx, fmpq, fmpz
from pydantic_core import core_schema

from mdl import kernel
from mdl.coprime import over_coprime_base
from mdl.errors import InputError
from mdl.rational import as_rational, format_rational

Exact: TypeAlias = "Bits | Fraction | int"
_NUMBER_FORMAT = re.compile(r"(?=.)(?:\.(?P<places>[0-9]+))?(?P<kind>[eEfFgG%]?)$")
_FIRST_PRECISION = 96
_MOST_PRODUCT_BITS = 4096
"""It changes only the speed. Longer products have their common factors cancelled first."""


class Ordered:
    """A number whose comparisons all come from `_stands`."""

    __slots__ = ()

    @abstractmethod
    def _stands(self, relation: Callable[[int, int], bool], other: object) -> bool:
        """Whether the relation holds between the sign of this less the other, and 0."""

    def __eq__(self, other: object) -> bool:
        # Like a `Fraction`, it never equals text, whose hash differs.
        return not isinstance(other, str) and self._stands(operator.eq, other)

    def __lt__(self, other: "Ordered | Exact") -> bool:
        return self._stands(operator.lt, other)

    def __le__(self, other: "Ordered | Exact") -> bool:
        return self._stands(operator.le, other)

    def __gt__(self, other: "Ordered | Exact") -> bool:
        return self._stands(operator.gt, other)

    def __ge__(self, other: "Ordered | Exact") -> bool:
        return self._stands(operator.ge, other)

    def __bool__(self) -> bool:
        return self != 0


class Bits(Ordered):
    """A rational plus a sum of terms c·log2(r) with rational c and r, or infinity.

    Values are immutable. Comparisons are exact, ties included, and take about as long for a
    coefficient of a billion as for 1. `float` is for display: nothing here decides by it.

    >>> Bits.log2(9) == 2 * Bits.log2(3)
    True
    >>> 10**9 * Bits.log2(3) > 1_584_962_500
    True
    >>> print(Bits.log2("8/3") + 1)
    4 - log2(3)
    """

    __slots__ = ("_infinite", "_logs", "_rational")

    def __init__(self, value: Fraction | int | str = 0) -> None:
        self._rational = as_rational(value, "the number of bits")
        # Keys are odd and above 1, so the rational part is the same for all equal values.
        self._logs: dict[int, Fraction | int] = {}
        self._infinite = False

    @staticmethod
    def of(value: Exact) -> "Bits":
        """`value` itself, or a rational or a `spec.reference.Length` as `Bits`."""
        if isinstance(value, Bits):
            return value
        # Neither package may import the other, so a length is known by its fields.
        if hasattr(value, "chance") and hasattr(value, "per"):
            return -Bits.log2(value.chance) / value.per if value.chance else Bits.infinity()
        return Bits(value)

    @staticmethod
    def infinity() -> "Bits":
        """The length of something that has probability 0."""
        result = Bits()
        result._infinite = True
        return result

    @staticmethod
    def log2(value: Fraction | int | str) -> "Bits":
        """log2 of a positive rational."""
        return Bits.sum_of_logs([(1, as_rational(value, "the argument of log2"))])

    @staticmethod
    def sum_of_logs(terms: Iterable[tuple[Fraction | int, Fraction | int]]) -> "Bits":
        """The sum of c·log2(r) over pairs (c, r) of rationals with r > 0, in one pass."""
        twos: Fraction | int = 0
        logs: dict[int, Fraction | int] = {}
        for coefficient, value in terms:
            if value.numerator <= 0:
                raise InputError(f"log2({format_rational(value)}) is undefined", "give r > 0")
            for number, weight in (value.numerator, coefficient), (value.denominator, -coefficient):
                shift = (number & -number).bit_length() - 1
                twos += weight * shift
                logs[number >> shift] = logs.get(number >> shift, 0) + weight
        return Bits._build(twos, logs)

    @staticmethod
    def _build(rational: Fraction | int, logs: dict[int, Fraction | int]) -> "Bits":
        result = Bits(rational)
        result._logs = {number: weight for number, weight in logs.items() if weight and number > 1}
        return result

    @property
    def is_finite(self) -> bool:
        """False only for `Bits.infinity()`."""
        return not self._infinite

    def as_fraction(self) -> Fraction | None:
        """The value if it is rational, else None."""
        return None if self._infinite or over_coprime_base(self._logs) else self._rational

    def __add__(self, other: Exact) -> "Bits":
        other = Bits.of(other)
        if self._infinite or other._infinite:
            return Bits.infinity()
        logs = dict(self._logs)
        for number, weight in other._logs.items():
            logs[number] = logs.get(number, 0) + weight
        return Bits._build(self._rational + other._rational, logs)

    __radd__ = __add__

    def __mul__(self, factor: Fraction | int) -> "Bits":
        """Scale by a rational. Nothing sent costs nothing, so 0 · infinity is 0."""
        scale = as_rational(factor, "the factor")
        if self._infinite:
            if scale < 0:
                return -self  # That refuses.
            return self if scale else Bits()
        logs: dict[int, Fraction | int] = {n: weight * scale for n, weight in self._logs.items()}
        return Bits._build(self._rational * scale, logs)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Fraction | int) -> "Bits":
        return self * (1 / as_rational(divisor, "the divisor"))

    def __neg__(self) -> "Bits":
        if self._infinite:
            raise InputError("an infinite length cannot be negated", "check is_finite first")
        return Bits._build(-self._rational, {n: -weight for n, weight in self._logs.items()})

    def __sub__(self, other: Exact) -> "Bits":
        return self + -Bits.of(other)

    def __rsub__(self, other: Exact) -> "Bits":
        return -self + other

    def _stands(self, relation: Callable[[int, int], bool], other: object) -> bool:
        if (bits := comparable(other)) is None:
            return NotImplemented  # type: ignore[no-any-return]
        if self._infinite or bits._infinite:
            return relation(self._infinite - bits._infinite, 0)
        return relation((self - bits)._sign(), 0)

    def __hash__(self) -> int:
        return hash(self._rational)

    def _sign(self) -> int:
        """An integer with the sign of this finite value."""
        ball = self.enclosure(_FIRST_PRECISION)
        if ball.contains(0):
            # Intervals never settle a tie. Integers do, and over a coprime base a tie is short.
            if (balance := _balance(self._rational, self._logs)) is not None:
                return balance
            logs = over_coprime_base(self._logs)
            if (balance := _balance(self._rational, logs)) is not None:
                return balance
            balls = map(Bits._build(self._rational, logs).enclosure, precisions())
            ball = next(ball for ball in balls if not ball.contains(0))
        return 1 if ball > 0 else -1

    def enclosure(self, precision: int) -> arb:
        """A FLINT interval that certainly holds this finite value."""
        if self._infinite:
            raise InputError("the length is infinite", "check is_finite first")
        with ctx.workprec(precision):
            logs = sum((ball_of(c) * arb(n).log() for n, c in self._logs.items()), arb(0))
            return ball_of(self._rational) + logs / arb.const_log2()

    def approximation(self, accuracy: int) -> Fraction | arb:
        """The value if its logarithms cancel, or else a ball with over `accuracy` correct bits."""
        if self == self._rational:
            return self._rational
        balls = map(self.enclosure, precisions())
        return next(ball for ball in balls if ball.rel_accuracy_bits() > accuracy)

    def divided_up(self, divisor: Exact) -> int:
        """The least integer n with n · divisor ≥ self, for a finite divisor above 0.

        >>> Bits.log2(27).divided_up(Bits.log2(3))
        3
        """
        divisor = Bits.of(divisor)
        if divisor <= 0:
            raise InputError(f"cannot divide by {divisor} bits", "give a divisor above 0")
        balls = (self._quotient(divisor, precision) for precision in precisions())
        narrow = next(ball for ball in balls if ball.rad() * 4 < 1)
        # The quotient is within 1/4 of the midpoint, so within 3/4 of the nearest integer to that.
        return kernel.ceiling_near(self, divisor, round(midpoint(narrow)))

    def _quotient(self, divisor: "Bits", precision: int) -> arb:
        with ctx.workprec(precision):
            return self.enclosure(precision) / divisor.enclosure(precision)

    def __ceil__(self) -> int:
        return self.divided_up(1)

    def __floor__(self) -> int:
        return -(-self).divided_up(1)

    def __float__(self) -> float:
        if self._infinite:
            return float("inf")
        if not self:
            return float()  # noqa: UP018  (the core holds no float literal)
        balls = map(self.enclosure, precisions())
        return float(next(ball for ball in balls if ball.rel_accuracy_bits() > 60))

    def to_sympy(self) -> Any:
        """The value as a SymPy expression, for closed forms. Compare `Bits`, not these."""
        import sympy

        if self._infinite:
            return sympy.oo
        logs = (sympy.Rational(c) * sympy.log(n) / sympy.log(2) for n, c in self._logs.items())
        return sympy.Add(sympy.Rational(self._rational), *logs)

    def _sympy_(self) -> NoReturn:
        """Without this, SymPy rounds the value to a float and compares that."""
        from sympy import SympifyError

        raise SympifyError(f"{self!r}; compare it as Bits, or call to_sympy")

    def __str__(self) -> str:
        if self._infinite:
            return "infinity"
        parts = [format_rational(self._rational)] if self._rational or not self._logs else []
        for number, weight in sorted(self._logs.items()):
            scale = {1: "", -1: "-"}.get(weight, f"{format_rational(weight)}*")  # type: ignore[arg-type]
            parts.append(f"{scale}log2({format_rational(number)})")
        return " + ".join(parts).replace("+ -", "- ")

    def __format__(self, spec: str) -> str:
        """A float's formats. Those with fixed places are rounded exactly, at any length.

        >>> f"{Bits.log2(3):.2f}, {Bits.log2(3):.25f}, {Bits.log2(3):.1e}, {Bits.log2(3):>8}"
        '1.58, 1.5849625007211561814537389, 1.6e+00,  log2(3)'
        """
        form = _NUMBER_FORMAT.search(spec)
        if not form:
            return format(str(self), spec)
        if self._infinite or form["kind"] not in ("f", "F"):
            return format(float(self), spec)
        places = int(form["places"] or 6)
        scaled = self * 10**places + Fraction(1, 2)
        nearest = floor(scaled)
        even_on_a_tie = nearest - (nearest % 2 and scaled == nearest)
        return format(Decimal(f"{format_rational(even_on_a_tie)}e-{places}"), spec)

    def __repr__(self) -> str:
        return f"<Bits {self}>"

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.of, serialization=core_schema.to_string_ser_schema()
        )


def comparable(value: Any) -> Bits | None:
    """The other side of a comparison, or None if it is no number. An inexact one is refused."""
    if isinstance(value, int | fmpz | fmpq):
        return Bits(Fraction(int(value.numerator), int(value.denominator)))
    try:
        return Bits.of(value)
    except InputError:
        if hasattr(value, "__float__") or hasattr(value, "__complex__"):
            raise
        return None


def precisions() -> Iterator[int]:
    """Working precisions that double without end."""
    return (_FIRST_PRECISION << doublings for doublings in count())


def ball_of(value: Fraction | int) -> arb:
    """An interval round a rational, at the working precision."""
    return arb(fmpq(value.numerator, value.denominator))


def integer_below(ball: arb) -> int:
    """The lower end of an interval, rounded down to an integer at the working precision."""
    mantissa, exponent = ball.lower().floor().man_exp()
    return int(mantissa) << int(exponent)


def _balance(rational: Fraction, logs: dict[int, Fraction | int]) -> int | None:
    """An integer with the sign of a `Bits` value, or None if its powers are too long to take."""
    weights = {2: rational, **logs}
    scale = lcm(*[weight.denominator for weight in weights.values()])
    terms = [(number, w.numerator * scale // w.denominator) for number, w in weights.items()]
    size = sum(number.bit_length() * abs(times) for number, times in terms)
    return kernel.log_balance(terms) if size <= _MOST_PRODUCT_BITS else None


def midpoint(ball: arb) -> Fraction:
    """The middle of an interval."""
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)
