"""The pieces that model codes are made of, each a prefix code.

The paper gives a grammar a length in bits ("The Minimum Description Length hypothesis", first
paragraph) and no code. These are ours, and version 1 of the released format.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from spec.reference.lengths import code_length
from spec.reference.values import Sentence


def flag(value: bool) -> str:
    """One bit."""
    return "1" if value else "0"


def index(value: int, choices: int) -> str:
    """One of `choices` things, in binary, in as many digits as the last of them needs.

    >>> index(2, 5), index(0, 1)
    ('010', '')
    """
    width = code_length(Fraction(1, choices))
    return f"{value:b}".zfill(width) if width else ""


def gamma(number: int) -> str:
    """Elias gamma: a positive number in binary, after a 0 for each digit but its first.

    >>> gamma(1), gamma(5)
    ('1', '00101')
    """
    digits = f"{number:b}"
    return "0" * (len(digits) - 1) + digits


def natural(number: int) -> str:
    """A number from 0 up."""
    return gamma(number + 1)


def rate(chance: Fraction) -> str:
    """The numerator. Unless it is 0, then 1 more than the rest of the denominator, in Elias delta.

    >>> rate(Fraction(0)), rate(Fraction(1, 5))
    ('1', '01001101')
    """
    digits = f"{chance.denominator - chance.numerator + 1:b}"
    return natural(chance.numerator) + (gamma(len(digits)) + digits[1:] if chance else "")


def text(value: str) -> str:
    """The number of bytes in UTF-8, then the bytes."""
    return gamma(len(value.encode())) + "".join(f"{byte:08b}" for byte in value.encode())


def spelling(alphabet: Sequence[str]) -> str:
    """The number of tokens, then the text of each."""
    return natural(len(alphabet)) + "".join(map(text, alphabet))


def token(value: str, alphabet: Sequence[str]) -> str:
    """A token's place in the alphabet."""
    return index(alphabet.index(value), len(alphabet))


def sentence(tokens: Sentence, alphabet: Sequence[str]) -> str:
    """The number of tokens, then the tokens."""
    return natural(len(tokens)) + "".join(token(each, alphabet) for each in tokens)


def weights(chances: Sequence[Fraction]) -> str:
    """Positive fractions that sum to 1, for a reader who knows how many there are.

    Over the common denominator each has a numerator of 1, and some spare. The code says how much is
    spare in all, and then how it is shared out.

    >>> weights([Fraction(1, 3), Fraction(2, 3)])
    '01000'
    """
    denominator = lcm(*(p.denominator for p in chances))
    spare = [int(p * denominator) - 1 for p in chances]
    return natural(sum(spare)) + _shares(spare) if len(chances) > 1 else ""


def _shares(spare: Sequence[int]) -> str:
    """The first half's share, written twice, then the shares within each half."""
    if len(spare) == 1:
        return ""
    first, second = spare[: len(spare) // 2], spare[len(spare) // 2 :]
    return 2 * index(sum(first), sum(spare) + 1) + _shares(first) + _shares(second)
