"""The operations on a program's values, which count their work and bound their results.

Values are Python's own, and a whole number is never a `Fraction`. An operation that fails raises
what Python would.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce
from math import lcm
from typing import Any

from mdl.errors import TooLarge

MAX_STEP_WORK = 5_000_000
"""The most work in one step of a next-token program. A unit is a node, or a member of a tuple."""
MAX_NUMBER_BITS = 200_000
"""The most bits in a number that a next-token program computes."""
MAX_RANGE = 2**60
"""The largest start, stop or step of a range in a next-token program."""
MAX_VALUE_DEPTH = 50
"""How deep a tuple or dict may nest, if a next-token program compares it or uses it as a key."""

Operator = Callable[[Any, Any], Any]
SMALL = 2**64
"""Below this, arithmetic on integers costs no more than the node that asks for it."""


def members(value: Any) -> Any:
    """The value, if it is a tuple, a range or a dict."""
    if isinstance(value, tuple | range | dict):
        return value
    raise TypeError("a number, a token or None has no members")


def _require_bits(bits: int) -> None:
    if bits > MAX_NUMBER_BITS:
        raise TooLarge(f"a number has over {MAX_NUMBER_BITS:,} bits", "use smaller numbers")


def bounded(value: range) -> range:
    """The range, if its numbers are small."""
    if max(abs(value.start), abs(value.stop), abs(value.step)) > MAX_RANGE:
        raise TooLarge(f"a range goes past {MAX_RANGE:,}", "use a shorter one")
    return value


class Meter:
    """Does the operations, and raises `TooLarge` once their `work` passes the `limit`."""

    def __init__(self) -> None:
        self.work, self.limit = 0, MAX_STEP_WORK

    def spend(self, work: int) -> None:
        """Count work that is about to be done."""
        self.work += work
        if self.work > self.limit:
            cause = f"one step takes over {MAX_STEP_WORK:,} units of work"
            raise TooLarge(cause, "use shorter loops, smaller values or shorter sentences")

    def number(self, value: Any) -> Any:
        """The value, if it is a number. It is charged for as if it were to be divided."""
        if not isinstance(value, int | Fraction):
            raise TypeError("a token, None, a tuple, a range or a dict is no number")
        top, bottom = value.as_integer_ratio()
        _require_bits(bits := top.bit_length() + bottom.bit_length())
        self.spend(8 + bits // 64 + (bits // 256) ** 2)
        return top if bottom == 1 else value

    def _visit(self, value: Any, depth: int = 0) -> int:
        """Charge for comparing or hashing a value, and return the charge."""
        before = self.work
        if depth > MAX_VALUE_DEPTH:
            raise TooLarge(f"a value nests over {MAX_VALUE_DEPTH} deep", "flatten it")
        if isinstance(value, tuple):
            self.spend(len(value))
            for member in value:
                if not isinstance(member, str):
                    self._visit(member, depth + 1)
        elif isinstance(value, dict):
            for key, member in value.items():
                self._visit((self._key(key, value), member), depth)
        elif isinstance(value, int) and -SMALL < value < SMALL:
            self.spend(1)
        elif isinstance(value, int | Fraction):
            self.number(value)
        return 1 + self.work - before

    def _key(self, key: Any, table: dict[Any, Any]) -> Any:
        # The hashes of numbers are no secret, so all the keys of a dict may collide.
        if not (key is None or isinstance(key, str)):
            self.spend(self._visit(key) * (len(table) // 8))
        return key

    def calculate(self, op: Operator, left: Any, right: Any) -> Any:
        """+, -, *, // or %."""
        if isinstance(left, int) and isinstance(right, int) and abs(left) + abs(right) < SMALL:
            return op(left, right)
        if op is operator.add and isinstance(left, tuple) and isinstance(right, tuple):
            self.spend(len(left) + len(right))
            return left + right
        for row, times in (left, right), (right, left):
            if op is operator.mul and isinstance(row, tuple) and isinstance(times, int):
                self.spend(len(row) * max(times, 0))
                return row * times if row and times > 0 else ()
        return self.number(op(self.number(left), self.number(right)))

    def divide(self, left: Any, right: Any) -> Any:
        """The exact quotient."""
        return self.number(Fraction(self.number(left), self.number(right)))

    def power(self, base: Any, exponent: Any) -> Any:
        """The exact power."""
        top, bottom = self.number(base).as_integer_ratio()
        if not isinstance(self.number(exponent), int):
            raise TypeError("an exponent is not a whole number")
        _require_bits((max(abs(top), bottom).bit_length() - 1) * abs(exponent))
        return self.number((Fraction(base) if exponent < 0 else base) ** exponent)

    def compare(self, op: Operator, left: Any, right: Any) -> Any:
        """==, !=, <, <=, > or >=."""
        cost = self._visit(right)
        if op is not operator.eq and op is not operator.ne:
            # Python compares tuples for equality at each level before it orders them.
            self.spend((cost + self._visit(left)) * 4 * isinstance(left, tuple))
        return op(left, right)

    def count(self, sequence: Any, value: Any) -> int:
        """How many members of a tuple or range equal the value."""
        if isinstance(sequence, range):
            return isinstance(value, int) and value in sequence
        if not isinstance(sequence, tuple):
            raise TypeError("only a tuple or a range has members to count")
        self.spend(self._visit(value) * len(sequence))
        return sequence.count(value)

    def contains(self, value: Any, container: Any) -> bool:
        """`in`."""
        if isinstance(members(container), dict):
            return self._key(value, container) in container
        return self.count(container, value) > 0

    def index(self, container: Any, key: Any) -> Any:
        """A member of a tuple or range, or a value of a dict."""
        if isinstance(members(container), dict) and not self.contains(key, container):
            raise LookupError("a dict has no such key")
        return container[key]

    def cut(self, sequence: Any, *bounds: Any) -> Any:
        """A slice."""
        if isinstance(members(sequence), range):
            return bounded(sequence[slice(*bounds)])
        self.spend(len(part := sequence[slice(*bounds)]))
        return part

    def stream(self, container: Any) -> Iterator[Any]:
        """The members, each charged for when it is read."""
        for member in members(container):
            self.spend(2)
            yield member

    def total(self, values: Iterable[Any]) -> Any:
        """The sum."""
        return reduce(partial(self.calculate, operator.add), values, 0)

    def common_total(self, weights: Collection[Any]) -> Any:
        """The sum over a common denominator. The plain sum may cancel, and so be far cheaper."""
        scale = reduce(lambda low, weight: self.number(lcm(low, weight.denominator)), weights, 1)
        return self.total(w.numerator * (scale // w.denominator) for w in weights)

    def extreme(self, op: Operator, values: Iterator[Any]) -> Any:
        """The first value that no other beats."""
        for best in values:
            for value in values:
                best = value if self.compare(op, value, best) else best
            return best
        raise ValueError("there is no least or greatest of nothing")

    def table(self, pairs: Iterable[Any]) -> dict[Any, Any]:
        """A dict."""
        table: dict[Any, Any] = {}
        for key, value in pairs:
            table[self._key(key, table)] = value
        return table
