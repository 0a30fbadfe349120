"""Self-delimiting codes for integers, text and rational distributions.

Each method of `BitWriter` has a namesake in `BitReader` that undoes it. Each is prefix-free, so
any sequence of them is too. Model codes are built from nothing else.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from mdl.errors import InputError
from mdl.kernel import gamma_length, index_width


def binary(value: int, width: int) -> str:
    """`value` in exactly `width` binary digits, for 0 ≤ value < 2^width."""
    return bin(value | 1 << width)[3:]


def common_scale(probabilities: Sequence[Fraction]) -> tuple[list[int], int]:
    """Rationals as integer numerators over their least common denominator."""
    ratios = [p.as_integer_ratio() for p in probabilities]
    denominator = lcm(*{bottom for _, bottom in ratios})
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def in_proportion(numerators: Sequence[int]) -> tuple[Fraction, ...]:
    """The rationals in these ratios that sum to 1."""
    total = sum(numerators)
    return tuple(Fraction(numerator, total) for numerator in numerators)


class Truncated(InputError):
    """The bits are fine so far, but more are needed."""


class BitWriter:
    """Builds a bit string.

    >>> writer = BitWriter()
    >>> writer.gamma(5)
    >>> writer.distribution([Fraction(1, 3), Fraction(2, 3)])
    >>> writer.bits
    '0010101000'
    """

    def __init__(self) -> None:
        self._parts: list[str] = []

    @property
    def bits(self) -> str:
        """Everything written so far."""
        return "".join(self._parts)

    def flag(self, value: bool) -> None:
        """One bit."""
        self._parts.append("1" if value else "0")

    def index(self, value: int, choices: int) -> None:
        """One of `choices` things, in ⌈log2 choices⌉ bits."""
        if not 0 <= value < choices:
            raise InputError(f"index {value} is out of range", f"give 0 to {choices - 1}")
        self._parts.append(binary(value, index_width(choices)))

    def gamma(self, number: int) -> None:
        """Elias gamma: a positive number in binary, after a 0 for each digit but its first."""
        _require_positive(number)
        self._parts.append(binary(number, gamma_length(number)))

    def delta(self, number: int) -> None:
        """Elias delta: the number of binary digits in gamma, then each digit but the first."""
        _require_positive(number)
        self.gamma(number.bit_length())
        self._parts.append(bin(number)[3:])

    def natural(self, number: int) -> None:
        """A number from 0 up, as the gamma code of its successor."""
        self.gamma(number + 1)

    def text(self, value: str) -> None:
        """A non-empty string: the length of its UTF-8 form, then those bytes."""
        data = value.encode()
        self.gamma(len(data))
        self._parts.append(binary(int.from_bytes(data), 8 * len(data)))

    def distribution(self, probabilities: Sequence[Fraction]) -> None:
        """Positive rationals that sum to 1. The reader must know how many there are.

        The common denominator comes first, then how it is shared between the two halves of the
        list, and so on within each half. Each share is written twice: that surcharge stops MDL
        from flickering to over-precise fractions.
        """
        numerators, denominator = common_scale(probabilities)
        if sum(numerators) != denominator or min(numerators) <= 0:
            raise InputError("the weights are no distribution", "give positive ones that sum to 1")
        if len(numerators) > 1:
            self.natural(denominator - len(numerators))
            self._shares([numerator - 1 for numerator in numerators])

    def _shares(self, spare: list[int]) -> None:
        if len(spare) > 1:
            half = len(spare) // 2
            for _ in range(2):
                self.index(sum(spare[:half]), sum(spare) + 1)
            self._shares(spare[:half])
            self._shares(spare[half:])


class BitReader:
    """Reads what a `BitWriter` wrote. Any other bits raise `InputError`.

    >>> reader = BitReader("0010101000")
    >>> reader.gamma(), reader.distribution(2), reader.remaining
    (5, (Fraction(1, 3), Fraction(2, 3)), 0)
    """

    def __init__(self, bits: str) -> None:
        require_bits(bits)
        self._bits = bits
        self._position = 0

    @property
    def remaining(self) -> int:
        """How many bits are still unread."""
        return len(self._bits) - self._position

    def _take(self, width: int) -> int:
        if width > self.remaining:
            raise Truncated("the bits end too soon", "pass the encoder's output unchanged")
        self._position += width
        return int("0" + self._bits[self._position - width : self._position], 2)

    def flag(self) -> bool:
        """One bit."""
        return self._take(1) == 1

    def index(self, choices: int) -> int:
        """One of `choices` things."""
        value = self._take(index_width(choices))
        if value >= choices:
            raise malformed("an index is out of range")
        return value

    def gamma(self) -> int:
        """A positive number in Elias gamma."""
        zeros = 0
        while not self.flag():
            zeros += 1
        return self._after_leading_one(zeros)

    def delta(self) -> int:
        """A positive number in Elias delta."""
        return self._after_leading_one(self.gamma() - 1)

    def _after_leading_one(self, width: int) -> int:
        return self._take(width) + (1 << width)

    def natural(self) -> int:
        """A number from 0 up."""
        return self.gamma() - 1

    def text(self) -> str:
        """A non-empty string."""
        size = self.gamma()
        try:
            return self._take(8 * size).to_bytes(size).decode()
        except UnicodeDecodeError:
            raise malformed("a string is not UTF-8") from None

    def distribution(self, size: int) -> tuple[Fraction, ...]:
        """`size` positive rationals that sum to 1."""
        if size < 1:
            raise malformed("a distribution has no outcomes")
        spare = self.natural() if size > 1 else 0
        numerators = [share + 1 for share in self._shares(spare, size)]
        if gcd(*numerators) != 1:
            raise malformed("a distribution is not in lowest terms")
        return in_proportion(numerators)

    def _shares(self, spare: int, size: int) -> list[int]:
        if size == 1:
            return [spare]
        left = self.index(spare + 1)
        if self.index(spare + 1) != left:
            raise malformed("the two copies of a share differ")
        return self._shares(left, size // 2) + self._shares(spare - left, size - size // 2)


def require_bits(bits: str) -> None:
    """Refuse a string that holds anything but 0 and 1."""
    if not set(bits) <= {"0", "1"}:
        raise malformed("they hold a character other than 0 and 1")


def malformed(reason: str) -> InputError:
    """The error for bits that the encoder cannot have written."""
    return InputError(f"the bits do not decode: {reason}", "pass the encoder's output unchanged")


def _require_positive(number: int) -> None:
    if number < 1:
        raise InputError(f"{number} has no Elias code", "give a whole number, 1 or more")
