"""Fitting the noise round a given clean model."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress, repeat
from math import inf, log2
from typing import NamedTuple, cast

import numpy as np

from cpi.coding import encode_model
from cpi.distribution import Model
from cpi.families.noise.model import MAX_STRAY_LENGTH, Noisy, has_noise, write_rate
from cpi.judge import choose
from cpi.sample import Sample
from cpi.search.effort import Work, finished, steps
from cpi.search.encoded import Bools, Encoded, Floats
from cpi.search.metering import metered
from cpi.search.noise.edit_graph import EditGraph
from cpi.search.weights.em import Expected, maximised, normalised
from mdl.codes import BitWriter
from mdl.errors import InputError, quoted

_ROUNDS, _TOLERANCE = 100, 0.01
"""Of EM. It takes a few rounds unless noise and model are hard to tell apart."""
_ROWS = np.array([0, 0, 0, 1, 1])
"""EM's weights: no noise, an edit or a stray, and then a stray's stopping or going on."""
_STARTS = ((50, 1, 0.2, 1, 4), (50, 1, 0, 1, 4), (50, 0, 1, 1, 4))
"""With both kinds of noise and with each alone, since a rate of 0 is the cheapest to write."""
_NUMERATORS = (*range(1, 13), *(2**k for k in range(4, 24)))
"""Of the rates tried. Small ones are cheap to write, and large ones suit large samples. Trying each
costs a pass over the sample, so the large ones are spaced out. A guess."""


class NoiseFit(NamedTuple):
    """A clean model, wrapped in noise if that is cheaper, and what it makes of a sample."""

    model: Model
    bits: float
    """The estimated two-part cost."""
    clean: Floats
    """log2 of each sentence's probability under the clean model."""
    shares: Floats
    """Each sentence's chance of having been heard as it was said."""

    def rank(self) -> float:
        """The cost, rounded so that every machine puts fits in the same order."""
        return round(self.bits, 4)


def fit_noise(model: Model, sample: Sample) -> Model:
    """The model wrapped in the noise that suits the sample, or as it is if that costs less.

    The rates are estimated in floats, and the choice between the two is exact.

    >>> from cpi import Table
    >>> said = Table(entries={"a b": 1})
    >>> print(fit_noise(said, Sample({"a b": 99, "b": 1})).edits)
    1/83
    >>> fit_noise(said, Sample({"a b": 100})) == said
    True
    """
    if not isinstance(model, Model):
        raise InputError(f"{quoted(model)} is no model of a family", "give a cpi.Model")
    if has_noise(model):
        return model
    fitter = NoiseFitter(sample, Encoded.of(sample))
    rivals = [model, finished(fitter.refined(finished(fitter.estimated(model)))).model]
    chosen = choose(rivals, sample)
    return cast(Model, chosen.model) if chosen else model


class NoiseFitter:
    """Fits noise round models, on one sample."""

    def __init__(self, sample: Sample, data: Encoded) -> None:
        self._sentences, self._data, self.graph = list(sample), data, EditGraph(data)

    def estimated(self, model: Model) -> Work[NoiseFit]:
        """A quick fit, in which only sentences of the sample count as sources of edits."""
        clean, counts = log_chances((yield from metered(model, self._sentences))), self._data.counts
        bits = len(encode_model(model)) - float(counts @ clean)
        best = NoiseFit(model, bits, clean, np.ones(len(clean)))
        for noisy in self._wrappings(model, clean):
            tokens = noisy.form.edit_tokens
            edited = self.graph.edited(2**clean, len(tokens)) * self._within(tokens)
            with np.errstate(divide="ignore"):
                edited = np.log2(edited)
            best = min(best, (yield from self._fitted(noisy, clean, edited)), key=NoiseFit.rank)
        return best

    def refined(self, fit: NoiseFit) -> Work[NoiseFit]:
        """The fit with all sources of edits. Its model keeps their sums for the judge."""
        if not isinstance(noisy := fit.model, Noisy):
            return fit
        edited = yield from metered(noisy, self._sentences, noisy.form)
        return (yield from self._fitted(noisy, fit.clean, log_chances(edited)))

    def _wrappings(self, model: Model, clean: Floats) -> Iterator[Noisy]:
        """Edits bring in no new token, those that are common in near misses, or every one."""
        data, known = self._data, model.vocabulary()
        lost = np.isinf(clean)
        new = set().union(*compress(self._sentences, lost)) - known
        near = data.counts * lost * (self.graph.edited(2**clean, 1) > 0)
        uses = np.bincount(data.tokens, np.repeat(near, data.lengths + 1))[: data.end]
        uses *= [token in new for token in data.alphabet]
        common = compress(data.alphabet, 4 * uses > uses.max(initial=0))
        wrapped = partial(
            Noisy, model=model, stray_tokens=tuple(new), may_empty=self.graph.may_empty
        )
        for added in dict.fromkeys([(), tuple(common), tuple(sorted(new))]):
            if known or added:
                yield wrapped(edit_tokens=added)

    def _within(self, tokens: Sequence[str]) -> Bools:
        """Which sentences have only these tokens."""
        allowed = np.array([*map(set(tokens).__contains__, self._data.alphabet), True])
        return np.logical_and.reduceat(allowed[self._data.tokens], self._data.starts)

    def _fitted(self, noisy: Noisy, clean: Floats, edited: Floats) -> Work[NoiseFit]:
        """The best rates, given log2 of each sentence's chance with no edit and with one."""
        tokens, data = noisy.form.stray_tokens, self._data
        spelled = np.where(self._within(tokens), -data.lengths * log2(len(tokens)), -inf)
        causes = _Causes(np.array([clean, edited, spelled]), data)
        fits = []
        for start in _STARTS:
            if np.isfinite(causes.logs(np.array(start) / 100).max(axis=0)).all():
                rounds = repeat(causes.expected, _ROUNDS)
                fit = yield from maximised(rounds, np.array(start), _ROWS, tolerance=_TOLERANCE)
                fits.append((yield from causes.snapped(normalised(fit.counts, _ROWS))))
        _, edits, strays, length = min(fits)
        model = noisy.with_rates(edits, strays, length)
        logs = causes.logs(_weights(edits, strays, length))
        total = np.logaddexp2.reduce(logs)
        bits = len(encode_model(model)) - float(data.counts @ total)
        return NoiseFit(model, bits, clean, 2 ** (logs[0] - total))


class _Causes:
    """The likelihood of the rates, from log2 chances as said, as edited and as a stray's tokens."""

    def __init__(self, logs: Floats, data: Encoded) -> None:
        self._logs, self._counts, self._lengths = logs, data.counts, data.lengths
        self._steps = steps(30, 60 * len(data.counts))

    def logs(self, weights: Floats) -> Floats:
        """log2 of the joint chance of each cause and sentence."""
        with np.errstate(divide="ignore"):
            logs: Floats = self._logs + np.log2(weights[:3, None])
        logs[2] += log2(weights[3]) + self._lengths * log2(weights[4])
        return logs

    def expected(self, weights: Floats) -> Work[Expected]:
        """One round of EM."""
        yield self._steps
        logs = self.logs(weights)
        total = np.logaddexp2.reduce(logs)
        draws = 2 ** (logs - total) * self._counts
        # A trace of each keeps the weights of a stray's length above 0.
        lengths = [draws[2].sum() + 1e-6, draws[2] @ self._lengths + 1e-6]
        return Expected(-float(self._counts @ total), np.append(draws.sum(axis=1), lengths))

    def snapped(self, weights: Floats) -> Work[tuple[float, Fraction, Fraction, int]]:
        """The cheapest fractions near these weights, and their cost with the sample's."""
        edits, strays = (Fraction(rate) * (1 - Fraction(1, 2**40)) for rate in weights[1:3])
        length = int(np.clip(round(weights[4] / weights[3]), 1, MAX_STRAY_LENGTH))
        options = _near(edits), _near(strays)
        yield self._steps * sum(map(len, options))
        cost = partial(self._bits, length=length)
        edits = min(options[0], key=lambda rate: cost(rate, min(strays, 1 - rate), paid=rate))
        strays = min(options[1], key=lambda rate: cost(edits, rate, paid=rate))
        return cost(edits, strays, paid=strays) + _rate_bits(edits), edits, strays, length

    def _bits(self, edits: Fraction, strays: Fraction, length: int, paid: Fraction) -> float:
        if edits + strays > 1:
            return inf
        total = np.logaddexp2.reduce(self.logs(_weights(edits, strays, length)))
        return round(_rate_bits(paid) - float(self._counts @ total), 4)


def _weights(edits: Fraction, strays: Fraction, length: int) -> Floats:
    stop = 1 / (length + 1)
    return np.array([1 - edits - strays, edits, strays, stop, 1 - stop], dtype=float)


def _near(rate: Fraction) -> list[Fraction]:
    """For each of some numerators, the fraction just below the rate; and that just above for 1."""
    if rate < 2**-200:
        return [Fraction(0)]
    below = [Fraction(top, -(-top // rate)) for top in _NUMERATORS]
    return list(dict.fromkeys([Fraction(1, 1 // rate), *below]))


def _rate_bits(rate: Fraction) -> int:
    writer = BitWriter()
    write_rate(writer, rate)
    return len(writer.bits)


def log_chances(chances: Sequence[Fraction]) -> Floats:
    """log2 of each, however small."""
    return np.array([log2(p.numerator) - log2(p.denominator) if p else -inf for p in chances])
