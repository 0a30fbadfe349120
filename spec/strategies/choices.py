"""The choices that make a random model. Hypothesis supplies them, or a seed does.

A choice of 0 always gives the simplest thing, which is what lets Hypothesis shrink a model.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

Item = TypeVar("Item")

_EXTREME_SHARES = 1, 2, 3, 10**6, 2**64, 10**30 + 1


class Choices:
    """Choices made with `below(n)`, which gives a natural under n."""

    def __init__(self, below: Callable[[int], int]) -> None:
        self.below = below
        self.tokens: Sequence[str] = ()
        self.extreme = self.odd_names = self.joined_tokens = False

    def several(self, make: Callable[[], Item], least: int, most: int) -> list[Item]:
        """So many items. Under Hypothesis, shrinking can delete any of them."""
        return [make() for _ in range(least + self.below(1 + most - least))]

    def part(self, make: Callable[[], Item]) -> Item:
        """One item. Under Hypothesis, shrinking can put a part of it in its place."""
        return make()

    def one(self, options: Sequence[Item]) -> Item:
        """One of the options."""
        return options[self.below(len(options))]

    def token(self) -> str:
        """One of the model's tokens. The first two are likelier, which makes for ambiguity."""
        return self.one([*self.tokens, *self.tokens[:2]])

    def share(self) -> int:
        """A weight that is yet to be divided by the sum of its row."""
        return self.one(_EXTREME_SHARES if self.extreme else range(1, 6))

    def row(self, make: Callable[[], Item], most: int = 6) -> list[tuple[Item, int]]:
        """Outcomes, each with its share."""
        return self.several(lambda: (make(), self.share()), 1, most)

    def chance(self) -> Fraction:
        """A fraction strictly between 0 and 1."""
        return Fraction(share := self.share(), share + self.share())


def chances(row: Iterable[tuple[Item, int]]) -> dict[Item, Fraction]:
    """Each outcome's shares over the sum of all."""
    shares: Counter[Item] = Counter()
    for outcome, share in row:
        shares[outcome] += share
    return {outcome: Fraction(share, shares.total()) for outcome, share in shares.items()}
