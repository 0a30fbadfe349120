"""The judge: the exact two-part code picks among candidates, wherever they came from."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flint import arb, ctx

from cpi.classes import Candidate, as_candidate
from cpi.distribution import (
    Distribution,
    Model,
    as_masses,
    checked_probabilities,
    require_distribution,
)
from cpi.kernel import leading
from cpi.sample import Sample
from mdl.bits import Bits, integer_below
from mdl.errors import TooLarge
from mdl.lengths import total_length

_PLACES = 48
_LARGEST_BATCH = 256


class Scored(NamedTuple):
    """A model, its bits, and the ideal length of the sample under it."""

    model: Distribution
    model_bits: int
    data_bits: Bits

    @property
    def total_bits(self) -> Bits:
        """The two-part cost."""
        return self.data_bits + self.model_bits


def sample_probabilities(model: Distribution, sample: Sample) -> list[Fraction]:
    """The model's probability of each distinct sentence, checked to be exact and of mass ≤ 1."""
    return checked_probabilities(require_distribution(model), list(sample))


def score(candidate: Candidate, sample: Sample) -> Scored:
    """A candidate's exact two-part cost. This is the reference that `Judge` must agree with."""
    probabilities = sample_probabilities(candidate.model, sample)
    return Scored(*candidate, total_length(zip(probabilities, sample.values(), strict=True)))


class Judge:
    """Keeps the cheapest candidates so far, each giving the sample a different probability.

    A tie goes to the earlier one. A candidate is dropped, unfinished, as soon as a lower bound in
    integers shows that it cannot place. One whose probabilities are past a size limit is dropped.
    Given a `kind`, it keeps the cheapest of each kind, and not of each probability of the sample.
    """

    def __init__(
        self, sample: Sample, places: int = 2, kind: Callable[[Scored], Any] = lambda s: s.data_bits
    ) -> None:
        self.leaders: list[Scored] = []
        self._places, self._kind = places, kind
        self._sentences, self._counts = list(sample), list(sample.values())
        self._bar: int | None = None
        self._batches = list(self._plan())

    def _plan(self) -> Iterator[tuple[int, int, int, int]]:
        """(start, end, draws from start on, a floor on their scaled length at mass 1)."""
        start, left = 0, sum(self._counts)
        own = [count * (_log_floor(count) + 2) for count in self._counts]
        rest = sum(own)
        while start < len(self._counts):
            end = start + min(_LARGEST_BATCH, 4 + 3 * start)
            yield start, end, left, left * _log_floor(left) - rest
            left -= sum(self._counts[start:end])
            rest -= sum(own[start:end])
            start = end

    def consider(self, candidate: Candidate) -> bool:
        """Whether the candidate takes the lead."""
        try:
            probabilities = self._probabilities(candidate)
        except TooLarge:
            return False
        if probabilities is None:
            return False
        data = total_length(zip(as_masses(probabilities), self._counts, strict=True))
        entry = Scored(*candidate, data)
        self._place(entry)
        return self.leaders[0] is entry

    def _probabilities(self, candidate: Candidate) -> list[Fraction] | None:
        """All of them, or None once the candidate is known not to place."""
        known: list[Fraction] = []
        floor, unspent = candidate.bits << _PLACES, 1 << _PLACES
        for start, end, left, rest in self._batches:
            # The sentences to come share what mass is left, and at best do so in proportion.
            scarcity = max(0, (_PLACES << _PLACES) - _log_floor(max(unspent, 1)) - 2)
            if self._bar is not None and floor + rest + left * scarcity > self._bar:
                return None
            batch = checked_probabilities(candidate.model, self._sentences[start:end])
            if not all(batch):
                return None
            for p, count in zip(batch, self._counts[start:end], strict=True):
                floor += count * (_log_floor(p.denominator) - _log_floor(p.numerator) - 2)
                unspent -= (p.numerator << _PLACES) // p.denominator
            known += batch
        return known if self._bar is None or floor <= self._bar else None

    def _place(self, entry: Scored) -> None:
        entries = [*self.leaders, entry]
        totals, kinds = [e.total_bits for e in entries], list(map(self._kind, entries))
        self.leaders = [entries[index] for index in leading(totals, kinds, self._places)]
        if len(self.leaders) == self._places:
            self._bar = (self.leaders[-1].total_bits * (1 << _PLACES)).divided_up(1)


@lru_cache(maxsize=1 << 14)
def _log_floor(number: int) -> int:
    """An integer k with k ≤ 2^48 · log2(number) ≤ k + 2."""
    with ctx.workprec(128):
        return integer_below(arb(number).log() / arb.const_log2() * (1 << _PLACES))


def choose(candidates: Iterable[Candidate | Model], sample: Sample) -> Candidate | None:
    """The MDL choice: least model bits plus ideal data bits, with ties to the earlier.

    It is None if every candidate gives the sample probability 0.

    >>> from cpi import rational_dice
    >>> print(choose(rational_dice(["a", "b"]).first(9), Sample({"a": 100, "b": 200})).model)
    1/3  a
    2/3  b
    """
    judge = Judge(sample, places=1)
    for candidate in candidates:
        judge.consider(as_candidate(candidate))
    return next((Candidate(best.model, best.model_bits) for best in judge.leaders), None)
