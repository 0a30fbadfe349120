"""Random models of any family, made by its own decoder. A new family needs no code here."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from cpi import Model, NextTokenProgram
from mdl.codes import BitReader
from proofs.cases.distributions import normalised
from proofs.cases.next_token import TEXTS

_MOST_READS = 45
"""The size of a model. Larger ones would find more, and slow the reference down."""
_TRIES = 60
"""The attempts for each model wanted, since many random codes describe none."""


class _RandomReader(BitReader):
    """Reads an endless random code in which numbers are small."""

    def __init__(self, random: Random) -> None:
        super().__init__("")
        self._random, self.reads = random, 0

    def index(self, choices: int) -> int:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise ValueError("the model is too large")
        return self._random.randrange(choices)

    def _take(self, width: int) -> int:
        return self.index(2**width)

    def gamma(self) -> int:
        return (1, 1, 2, 2, 2, 3, 3, 4)[self.index(8)]

    def distribution(self, size: int) -> tuple[Fraction, ...]:
        return tuple(normalised([self._random.randint(1, 3) for _ in range(size)]))


def drawn_models(family: type[Model], wanted: int, seed: int) -> list[Model]:
    """Up to `wanted` different models over a and b: the largest of three times as many.

    >>> from cpi import Geometric
    >>> [model.family for model in drawn_models(Geometric, 2, seed=0)]
    ['geometric', 'geometric']
    """
    if family is NextTokenProgram:
        # Hardly any random code is a valid program, so these are written.
        return [NextTokenProgram(text=text) for text in TEXTS[:wanted]]
    sizes: dict[Model, int] = {}
    random = Random(seed)
    for _ in range(_TRIES * wanted):
        reader = _RandomReader(random)
        with suppress(ValueError):
            model = family.read_code(reader, ["a", "b"])
            sizes[model] = reader.reads
        if len(sizes) == 3 * wanted:
            break
    return sorted(sizes, key=lambda model: -sizes[model])[:wanted]
