"""Sentences, and samples of them held as counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, TypeAlias

from flint import fmpz
from pydantic import BeforeValidator, StringConstraints

from cpi.order.counter import DrawCounter
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import NoTruthValue, as_natural, format_rational

if TYPE_CHECKING:
    from cpi.order.record import Order

Sentence: TypeAlias = tuple[str, ...]
SentenceLike: TypeAlias = Sequence[str] | str | int
EMPTY = "ε"
MAX_TOKENS = 100_000
"""The most tokens in a sentence, read or drawn."""


def as_sentence(value: SentenceLike) -> Sentence:
    """Tokens as a tuple. A string is split on white space, and a natural is its numeral.

    >>> as_sentence("the cat"), as_sentence("ε"), as_sentence(12)
    (('the', 'cat'), (), ('12',))
    """
    if isinstance(value, str):
        return () if value.strip() == EMPTY else tuple(value.split())
    if isinstance(value, int):
        return (format_rational(as_natural(value, "the outcome")),)
    if isinstance(value, Sequence) and all(isinstance(token, str) and token for token in value):
        return tuple(value)
    raise InputError(f"{quoted(value)} is no sentence", "give a string, or non-empty tokens")


def as_number(sentence: Sentence) -> int | None:
    """The natural that a sentence spells, if it is one numeral without leading zeros."""
    if len(sentence) != 1 or not (sentence[0].isascii() and sentence[0].isdigit()):
        return None
    return int(fmpz(sentence[0])) if sentence[0] == "0" or sentence[0][0] != "0" else None


def spell(sentence: Sentence, separator: str = " ") -> str:
    """A sentence as one line of text."""
    return separator.join(sentence) or EMPTY


def too_long() -> TooLarge:
    """The error for a sentence past `MAX_TOKENS`."""
    return TooLarge(f"a sentence has over {MAX_TOKENS:,} tokens", "use shorter sentences")


def in_turn(draws: Iterable[SentenceLike]) -> Iterator[SentenceLike]:
    """The draws in order, each in a form that can be hashed."""
    if isinstance(draws, str):
        raise InputError("the sample is one string", "give a list of sentences")
    if isinstance(draws, Mapping):
        raise _unordered()
    return (tuple(draw) if isinstance(draw, list) else draw for draw in draws)


def _unordered() -> InputError:
    return InputError("counts have no order", "give the draws themselves, in order")


Token = Annotated[str, StringConstraints(min_length=1, strict=True)]
Tokens = Annotated[tuple[Token, ...], BeforeValidator(as_sentence)]


class Independence(NoTruthValue, StrEnum):
    """What the test of independence finds in the order of a sample's draws."""

    CONSISTENT = "consistent"
    """Nothing against independence. That is no proof of it."""
    REJECTED = "rejected"
    """The draws depend on one another, or their distribution changes."""


class Sample(Mapping[Sentence, int]):
    """How often each sentence was drawn: immutable, never empty, commonest first.

    Made from the draws themselves, it also keeps what `independence` and Markov chains need of
    their order. Two samples are equal if their counts are.

    >>> sample = Sample(["b", "a b", "a b"])
    >>> sample.size, dict(sample)
    (3, {('a', 'b'): 2, ('b',): 1})
    >>> sample == Sample({"a b": 2, "b": 1})
    True
    """

    _counter: DrawCounter | None = None

    def __init__(self, draws: Iterable[SentenceLike] | DrawCounter) -> None:
        """From the draws themselves, or from a mapping of sentences to counts."""
        if isinstance(draws, Mapping):
            tally: Counter[Sentence] = Counter()
            for sentence, count in draws.items():
                tally[as_sentence(sentence)] += as_natural(count, "a count")
            counts: Iterable[tuple[Sentence, int]] = tally.items()
        elif isinstance(draws, DrawCounter):
            self._counter, counts = draws, draws.counts()
        else:
            self._counter = counter = DrawCounter()
            counter.extend(map(counter.numbering(as_sentence), in_turn(draws)))
            counts = counter.counts()
        ranked = sorted(counts, key=lambda pair: (-pair[1], len(pair[0]), pair[0]))
        self._counts = {sentence: count for sentence, count in ranked if count}
        self._size = sum(self._counts.values())
        if not self._size:
            raise InputError("the sample is empty", "give at least one sentence")

    @property
    def size(self) -> int:
        """The number of draws. `len` is the number of distinct sentences."""
        return self._size

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The tokens seen, sorted."""
        return tuple(sorted(set().union(*self._counts)))

    @cached_property
    def independence(self) -> Independence | None:
        """The verdict of `IndependenceTest` on the draws, or None if only counts were given.

        >>> print(Sample(["yes", "no"] * 50).independence, Sample({"yes": 50}).independence)
        rejected None
        """
        if self._counter is None:
            return None
        rejected = self._counter.order().classes.reject()
        return Independence.REJECTED if rejected else Independence.CONSISTENT

    def __getitem__(self, sentence: SentenceLike) -> int:
        return self._counts[sentence if type(sentence) is tuple else as_sentence(sentence)]

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"Sample({self._counts!r})"


def order_of(sample: Sample) -> "Order":
    """What a sample has kept of its order. One that was made from counts is refused."""
    if sample._counter is None:
        raise _unordered()
    return sample._counter.order()
