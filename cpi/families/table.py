"""Finite tables."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar, cast

from pydantic import field_validator

from cpi.coding import read_sentence, write_sentence
from cpi.families.finite_state.rows import FROM_MAPPING
from cpi.forms import FormedModel, Listed
from cpi.sample import Sentence, SentenceLike, Tokens, spell
from cpi.source import Die, Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, quoted
from mdl.lengths import as_distribution
from mdl.rational import Probability, RationalLike, format_rational

_Value = TypeVar("_Value")
_Entries = tuple[tuple[Tokens, Probability], ...]


def shortest_first(pairs: Iterable[tuple[Sentence, _Value]]) -> tuple[tuple[Sentence, _Value], ...]:
    """Sentences with their values, by length and then by tokens. None may be listed twice."""
    ordered = sorted(pairs, key=lambda pair: (len(pair[0]), pair[0]))
    for (sentence, _), (following, _) in pairwise(ordered):
        if sentence == following:
            raise InputError(f"{quoted(spell(sentence))} is listed twice", "list it once")
    return tuple(ordered)


class Table(FormedModel):
    """Finitely many sentences with probabilities that sum to 1.

    >>> coin = Table(entries={"heads": "1/3", "tails": "2/3"})
    >>> coin.probability("tails")
    Fraction(2, 3)
    """

    family: Literal["table"] = "table"
    entries: Annotated[_Entries, FROM_MAPPING]

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            entries: Mapping[Any, RationalLike] | Iterable[tuple[SentenceLike, RationalLike]],
        ) -> None: ...

    @field_validator("entries")
    @classmethod
    def _canonical(cls, entries: _Entries) -> _Entries:
        ordered = shortest_first(entries)
        as_distribution(p for _, p in entries)
        return tuple(entry for entry in ordered if entry[1])

    @cached_property
    def form(self) -> Listed:
        return Listed(dict(self.entries))

    @cached_property
    def _die(self) -> Die:
        return Die([p for _, p in self.entries])

    def draw(self, source: Source) -> Sentence:
        """One sentence."""
        return self.entries[self._die.roll(source)][0]

    def draw_many(self, source: Source, count: int) -> list[Sentence]:
        return cast(list[Sentence], self._die.roll_many(source, count, list(self.form.entries)))

    def vocabulary(self) -> set[str]:
        return {token for sentence, _ in self.entries for token in sentence}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        writer.gamma(len(self.entries))
        for sentence, _ in self.entries:
            write_sentence(writer, sentence, alphabet)
        writer.distribution([p for _, p in self.entries])

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        sentences = [read_sentence(reader, alphabet) for _ in range(reader.gamma())]
        return cls(entries=tuple(zip(sentences, reader.distribution(len(sentences)), strict=True)))

    def __str__(self) -> str:
        weights = [format_rational(p) for _, p in self.entries]
        width = max(map(len, weights))
        rows = zip(weights, self.form.entries, strict=True)
        return "\n".join(f"{weight:>{width}}  {spell(sentence)}" for weight, sentence in rows)
