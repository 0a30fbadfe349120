"""Putting all the rivals to a model, and deciding.

| Rivals | Share of the chance of a false alarm |
|---|---|
| Urns on the sentences as they are | 1/2 |
| Urns on their coarsenings | 1/4 |
| Lengths, contexts of tokens, contexts of digits, neighbours | 1/16 each |

A rival is left out if a probability that it needs passes a size limit or raises an error. Like the
limits on ties, on lengths and on the sentences edited, that can only prevent a rejection.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import prod

from cpi.distribution import Distribution
from cpi.fit import lengths, neighbours, sentences
from cpi.fit.alphabet import Alphabet
from cpi.fit.contexts import ContextRivals
from cpi.fit.neighbours import Swap
from cpi.fit.power import tested_share
from cpi.judge import sample_probabilities
from cpi.numeric import Arithmetic, Number
from cpi.sample import Sample
from cpi.urns import FIT_BITS, reaches
from mdl.errors import TooLarge
from mdl.rational import as_natural

_DIGITS = 10


def fit_is_rejected(model: Distribution, sample: Sample, bits: int = FIT_BITS) -> bool:
    """Whether the sample refutes the model.

    If the draws are independent, then however often a growing sample is tested, the true model is
    ever rejected with chance at most 2^−bits. The model is also asked for the probabilities of some
    sentences that are not in the sample, and should give 0 to those that it never draws.

    >>> from cpi import Table
    >>> fair = Table(entries={"a": "1/2", "b": "1/2"})
    >>> [fit_is_rejected(fair, Sample({"a": a, "b": 1000 - a})) for a in (520, 600)]
    [False, True]
    """
    return FitTest(model, sample, sample_probabilities(model, sample)).rejects(bits)


class FitTest:
    """The test of one model on one sample, given its probability of each distinct sentence."""

    def __init__(
        self, model: Distribution, sample: Sample, probabilities: Sequence[Fraction]
    ) -> None:
        self._model, self._sample, self._probabilities = model, sample, probabilities
        self._tally = sentences.tally(probabilities, sample.values())
        self._alphabet = Alphabet.of(model, sample)

    def rejects(self, bits: int = FIT_BITS) -> bool:
        """Whether a sentence is impossible, or some lead times its share reaches 2^bits."""
        as_natural(bits, "bits")
        rivals = self.by_sentences, self.by_lengths, self.by_contexts, self.by_neighbours
        reached = (reaches(leads, bits, self._sample.size) for leads in rivals)
        return not all(self._probabilities) or any(reached)

    def tested(self) -> Fraction:
        """The share of the draws in which a gross fault would show, in a model that passes.

        Only repeats must reveal such a fault, so only the rivals on sentences are asked: to the
        others, the sentences that never occur may look just like the rest.
        """
        return tested_share(self._sentences.draws, self._sentences.halved_leads)

    def by_sentences(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """The weighted leads of the urns on sentences and their coarsenings."""
        return self._sentences.weighted_leads(number)

    def by_lengths(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """The weighted leads of the urns on lengths."""
        # To leave a rival out is always safe, here and below.
        with suppress(TooLarge):
            yield from lengths.weighted_leads(self._model, self._sample, number)

    def by_neighbours(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """The weighted leads of the rivals that compare neighbours."""
        alphabet = self._alphabet
        swaps = [(Swap.by_place(alphabet.tokens), alphabet.share(number))]
        if alphabet.spelled:
            swaps.append((Swap.by_spelling(alphabet.tokens), number(1)))
        for swap, share in swaps:
            # A distribution of the user's own may have no answer for a sentence it never draws.
            with suppress(Exception):
                given = self._model, self._sample, self._probabilities
                yield from (share * x for x in neighbours.weighted_leads(*given, swap, number))

    def by_contexts(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """The weighted leads of the rivals that learn tokens, or digits, from contexts."""
        likelihood = prod(
            ((number(p) / q) ** (count * n) for (p, q, count), n in self._tally.items()),
            start=number(1),
        )
        share = self._alphabet.share(number)
        yield from (share * p / likelihood for p in self._tokens.weighted_probabilities(number))
        if self._digits:
            yield from (p / likelihood for p in self._digits.weighted_probabilities(number))

    @cached_property
    def _sentences(self) -> sentences.SentenceRivals:
        return sentences.SentenceRivals(self._tally)

    @cached_property
    def _tokens(self) -> ContextRivals:
        return ContextRivals(self._sample.items(), len(self._alphabet.tokens))

    @cached_property
    def _digits(self) -> ContextRivals | None:
        if not all(len(x) == 1 and x[0].isascii() and x[0].isdigit() for x in self._sample):
            return None
        return ContextRivals(((x[0], count) for x, count in self._sample.items()), _DIGITS)
