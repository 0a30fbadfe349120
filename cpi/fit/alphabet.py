"""The tokens that a rival may use, and what it pays for them.

A rival must be fixed before the draws, so it cannot take its tokens from the sample for nothing.
Those that a built-in model names are known in advance. For the others there is a rival for every
list of tokens, with a share that shrinks with the list's spelling, by over 8 bits a byte.
"""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from cpi.distribution import Distribution, Model
from cpi.numeric import Arithmetic, Number
from cpi.sample import Sample


def share_of(natural: int) -> Fraction:
    """1/2, 1/6, 1/12, … for 0, 1, 2, …: shares that sum to 1."""
    return Fraction(1, (natural + 1) * (natural + 2))


def spelling(token: str) -> bytes:
    """A token in UTF-8."""
    return token.encode(errors="surrogatepass")


class Alphabet(NamedTuple):
    """The model's tokens and the sample's other tokens, each sorted."""

    known: list[str]
    spelled: list[str]

    @classmethod
    def of(cls, model: Distribution, sample: Sample) -> "Alphabet":
        """The alphabet for testing a model on a sample."""
        known = model.vocabulary() if isinstance(model, Model) else set()
        return cls(sorted(known), [token for token in sample.alphabet if token not in known])

    @property
    def tokens(self) -> list[str]:
        """All the tokens."""
        return self.known + self.spelled

    def share(self, number: Arithmetic[Number]) -> Number:
        """The share of the rivals that use this alphabet.

        It pays for the number of spelled tokens, and for each one's size and bytes in UTF-8.
        """
        sizes = (len(spelling(token)) for token in self.spelled)
        spellings = (number(share_of(size) / 256**size) for size in sizes)
        return prod(spellings, start=number(share_of(len(self.spelled))))
