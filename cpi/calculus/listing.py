"""Bounds for any model whose sentences can be ranked: sum the likeliest, and bound the rest."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from cpi.calculus.allowance import Allowance
from cpi.calculus.lengths import mean_length, names_its_tokens
from cpi.calculus.likeliest import ranked, scoring_steps
from cpi.distribution import Distribution, Model
from cpi.sample import Sentence
from mdl.bits import Bits
from mdl.errors import InputError, TooLarge
from mdl.interval import Interval
from mdl.lengths import total_length

MAX_STEPS = 500_000
"""The work on listing a source's sentences and scoring them: about a second."""
_NEGLIGIBLE = Fraction(1, 1 << 50)
"""A mass whose sentences would change no digit that JSON shows."""
_SUM_STEPS = 200
_REASON = "only the likeliest sentences were summed"


class Listing:
    """The likeliest sentences of a source, and their probabilities under any model given."""

    def __init__(self, source: Distribution, model: Distribution | None = None) -> None:
        self._source, self._model = source, model
        self._rows: list[tuple[Sentence, Fraction, Fraction]] = []
        self._unlisted, self._reason = known_mass(source), _REASON
        allowance = Allowance(MAX_STEPS, "listing the sentences")
        try:
            for sentence, p in ranked(source, allowance):
                allowance.spend(_SUM_STEPS + (scoring_steps([sentence]) if model else 0))
                self._rows.append((sentence, p, model.probability(sentence) if model else p))
                if self._unlisted is not None:
                    self._unlisted -= p
                if not self._rows[-1][2] or (self._unlisted or 1) < _NEGLIGIBLE:
                    return
            self._unlisted = Fraction(0)
        except InputError as refusal:
            self._reason = _REASON if self._rows else refusal.cause

    @cached_property
    def _bits(self) -> Bits:
        return total_length((q, p) for _, p, q in self._rows)

    def entropy(self) -> Bits | Interval:
        """No sentence left is likelier than the last one listed. And those left cost at most what
        they would with a geometric length of the same mean and uniform tokens."""
        if (rest := self._unlisted) == 0:
            return self._bits
        if rest is None:
            return self._at_least(self._bits)
        likeliest = min([rest, *(p for _, p, _ in self._rows[-1:])])
        bounds = self._at_least(self._bits + total_length([(likeliest, rest)]))
        if not (isinstance(source := self._source, Model) and names_its_tokens(source)):
            return bounds
        if (most := at_most(mean_length(source)).high) is None:
            return bounds
        tokens = most - sum(p * len(sentence) for sentence, p, _ in self._rows)
        each = tokens / (tokens + rest) / max(1, len(source.vocabulary()))
        coded = total_length([(rest * rest / (tokens + rest), rest), (each, tokens)])
        return bounds & at_most(self._bits + coded)

    def cross_entropy(self) -> Bits | Interval:
        """No sentence left gets more from the model than the listed ones leave."""
        return self._compared(self._bits, Fraction(1))

    def divergence(self) -> Bits | Interval:
        """The sentences left diverge at least as they do when taken as one."""
        own = total_length((p, p) for _, p, _ in self._rows)
        return self._compared(self._bits - own, self._unlisted)

    def _compared(self, listed: Bits, baseline: Fraction | None) -> Bits | Interval:
        if (rest := self._unlisted) == 0 or not listed.is_finite:
            return listed
        spare = 1 - sum((q for _, _, q in self._rows), Fraction(0))
        if rest and baseline:
            listed += total_length([(spare / baseline, rest)])
        elif baseline is None:
            listed -= spare  # Whatever r is, r·log2(r / spare) is above −spare.
        return self._at_least(listed) if listed.is_finite else listed

    def _at_least(self, value: Bits) -> Interval:
        return Interval(low=Interval.around(value).low, high=None, reason=self._reason)


def known_mass(model: Distribution) -> Fraction | None:
    """The model's mass, or None if it is unknown or out of reach."""
    with suppress(TooLarge):
        return model.mass()
    return None


def at_most(value: Bits | Fraction | Interval, reason: str = "") -> Interval:
    """Bounds on a quantity of information that is at most this. None is as low as −1."""
    high = None if value == Bits.infinity() else Interval.around(value).high
    return Interval(low=-1, high=high, reason=reason)
