"""A sample as flat arrays, for proposers that work in NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpi.sample import Sample, Sentence

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Encoded:
    """Distinct sentences laid end to end as token numbers, each closed by the number `end`."""

    alphabet: Sequence[str]
    tokens: Ints
    lengths: Ints
    counts: Floats

    @classmethod
    def of(cls, sample: Sample) -> Self:
        """The whole sample, commonest sentence first."""
        alphabet = sample.alphabet
        number = {token: index for index, token in enumerate(alphabet)}
        lengths = np.fromiter(map(len, sample), np.int64, len(sample))
        flat = np.fromiter(map(number.__getitem__, chain.from_iterable(sample)), np.int64)
        tokens = np.insert(flat, np.cumsum(lengths), len(alphabet))
        return cls(alphabet, tokens, lengths, np.fromiter(sample.values(), float, len(sample)))

    @property
    def end(self) -> int:
        """The number that closes a sentence."""
        return len(self.alphabet)

    @cached_property
    def starts(self) -> Ints:
        """Where each sentence begins."""
        return np.cumsum(self.lengths + 1) - self.lengths - 1

    @cached_property
    def weights(self) -> Floats:
        """At each position, the count of its sentence."""
        return np.repeat(self.counts, self.lengths + 1)

    def places(self) -> Ints:
        """At each position, how many tokens of its sentence come before it."""
        return np.arange(len(self.tokens)) - np.repeat(self.starts, self.lengths + 1)

    def spelled(self, numbers: Sequence[int]) -> Sentence:
        """The tokens that these numbers stand for."""
        return tuple(self.alphabet[number] for number in numbers)

    def preceding(self, position: int, most: int) -> Sentence:
        """Up to so many tokens before this position, within its sentence."""
        start = self.starts[self.starts.searchsorted(position, side="right") - 1]
        return self.spelled(self.tokens[max(start, position - most) : position].tolist())

    def reweighted(self, counts: Floats) -> "Encoded":
        """The same sentences with other counts, less those whose count is 0."""
        kept = counts > 0
        tokens = self.tokens[np.repeat(kept, self.lengths + 1)]
        return Encoded(self.alphabet, tokens, self.lengths[kept], counts[kept])

    def thinned(self, *, tokens: int, draws: float = np.inf) -> "Encoded":
        """A random part of the draws, the same on every run, of about this size at most."""
        # RandomState, because NumPy keeps its stream the same in every release.
        generator = np.random.RandomState(0)
        counts = np.minimum(self.counts, 2.0**62).astype(np.int64)
        rate = min(1.0, draws / self.counts.sum())
        while (1 - (1 - rate) ** self.counts) @ (self.lengths + 1) > tokens:
            rate *= 0.7
        if rate == 1:
            return self
        thinned = generator.binomial(counts, rate).astype(float)
        thinned[0] += not thinned.any()
        return self.reweighted(thinned)
