"""Geometric distributions over the naturals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Self

from flint import ctx
from pydantic import field_validator

from cpi.forms import FormedModel, Numbers
from cpi.forms.numbers import geometric_probability
from cpi.sample import Sentence, as_number, as_sentence
from cpi.source import Source
from mdl.bits import ball_of
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError
from mdl.rational import Probability, RationalLike, format_rational

_LONGEST_WALK = 64


class Geometric(FormedModel):
    """The natural n with probability stop · (1 − stop)^n. A natural is the sentence of its numeral.

    >>> Geometric(stop="1/3").probability(2)
    Fraction(4, 27)
    """

    family: Literal["geometric"] = "geometric"
    stop: Probability

    if TYPE_CHECKING:

        def __init__(self, *, stop: RationalLike) -> None: ...

    @field_validator("stop")
    @classmethod
    def _positive(cls, stop: Fraction) -> Fraction:
        if not stop:
            raise InputError("the chance of stopping is 0", "give a value above 0")
        return stop

    @cached_property
    def form(self) -> Numbers:
        return Numbers(("/", self.stop.numerator, self.stop.denominator))

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        # A search scores many of these once each, and building the form would add a fifth to that.
        numbers = map(as_number, sentences)
        return [Fraction(0) if n is None else geometric_probability(self.stop, n) for n in numbers]

    def draw(self, source: Source) -> Sentence:
        """One numeral."""
        return as_sentence(draw_geometric(self.stop, source))

    def vocabulary(self) -> set[str]:
        return set()

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        writer.flag(self.stop == 1)
        if self.stop < 1:
            writer.distribution([self.stop, 1 - self.stop])

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        return cls(stop=Fraction(1) if reader.flag() else reader.distribution(2)[0])

    def __str__(self) -> str:
        return f"n ~ geometric({format_rational(self.stop)}), from 0"


def draw_geometric(stop: Fraction, source: Source) -> int:
    """The number of failures before the first success."""
    if stop * _LONGEST_WALK < 1:
        return _invert(stop, source)
    failures = 0
    while not source.happens(stop):
        failures += 1
    return failures


def _invert(stop: Fraction, source: Source) -> int:
    """⌊log U / log(1 − stop)⌋, with bits of the uniform U drawn until they settle it."""
    width = 2 * stop.denominator.bit_length()
    numerator = source.bits(width)
    while True:
        with ctx.workprec(2 * width):
            ends = (ball_of(Fraction(numerator + end, 1 << width)) for end in (0, 1))
            uniform = next(ends).union(next(ends))
            failures = (uniform.log() / ball_of(1 - stop).log()).floor().unique_fmpz()
        if failures is not None:
            return int(failures)
        numerator, width = numerator << width | source.bits(width), 2 * width
