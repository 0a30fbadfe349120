"""Structural EM: ordinary searches on cleaned samples, whose leaders are then wrapped in noise.

One search has the sample as it is, or all that a skeleton derives, so that a model with no noise
competes. Another has a sample that was cleaned with no model, and thinned so far that the loss of
the rare sentences cannot pay for a finite language. The last has the draws that the best fit so far
leaves untouched. That restores the rare sentences, and so the weights.

Each search's leader gets a quick fit of the noise, and the best fits are made exact for the judge.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import inf

import numpy as np

from cpi.certificate import Fit
from cpi.coding import alphabet_code
from cpi.distribution import Model
from cpi.families.noise.model import Noisy
from cpi.sample import Sample
from cpi.search.effort import limited, steps
from cpi.search.encoded import Floats
from cpi.search.engine import GRACE_STEPS, Engine, Identification, Noise
from cpi.search.noise import cleaning
from cpi.search.noise.rates import NoiseFit, NoiseFitter
from cpi.search.noise.reweighting import reweighted
from cpi.search.patience import patience
from cpi.search.proposer import Proposals, Search, Shares
from cpi.search.scheduler import Activity, Pause, Task, interleaved
from mdl.errors import InputError, TooLarge

_DRAWS = 1000
"""Of a cleaned sample: enough for the proposers to find a small model."""
_NEAR_BITS = 50
"""Estimates miss sources that were not drawn, so one this far behind may yet win."""
_MOST_MENDING = 5000
"""Steps to reweight a new leader, while the other searches wait."""


class NoiseSearch:
    """A proposer of clean models and wrapped ones, given the proposers of clean ones."""

    def __init__(self, proposers: Shares, search: Search, skeleton: Model | None) -> None:
        self._proposers, self._sample, self._data = proposers, search.sample, search.encoded
        self._obstacles = search.obstacles
        self._fitter = NoiseFitter(search.sample, search.encoded)
        self._usable = cleaning.derived(skeleton, search.sample, search.encoded)
        self._leaders: dict[Engine | Model, Model] = {}
        """Each search's leader, and each model's reweighting, while it waits for its noise."""
        self._tried: set[Model] = set()
        self._fits: list[NoiseFit] = []
        """Quick fits that wait to be made exact."""
        self._best: NoiseFit | None = None

    def proposals(self) -> Proposals:
        """A first model as a search without noise would find it, and then ever better fits."""
        whole = self._searching(self._usable)
        for _ in limited(whole, GRACE_STEPS):  # Uncounted, or a small budget would go on this.
            if self._leaders:
                break
        yield from list(self._leaders.values())
        tasks = [
            Task(self._cleaned(), 5),
            Task(self._following(whole), 3),
            Task(whole, 0.5),
            Task(self._wrapping(), 8, turn=inf),  # At most as long as the searches take.
            Task(self._finalists(), 5, turn=inf),
        ]
        yield from interleaved(tasks)

    def _searching(self, counts: Floats, *known: Model) -> Iterator[float]:
        """An ordinary search on other counts of the sample's sentences. `known` is judged first."""
        if not counts.any():
            return
        proposers = [(lambda _: iter(known), 1.0), *self._proposers]
        sample = _recounted(self._sample, counts)
        engine = Engine(sample, proposers, within=True, obstacles=self._obstacles)
        for spent in engine.work():
            if engine.leads and (model := engine.leads[-1].model) not in self._tried:
                self._leaders[engine] = model
            yield spent

    def _cleaned(self) -> Activity:
        """If one search ends, another begins. So this task alone never ends or pauses."""
        counts = np.minimum(cleaning.repeated(self._data, self._fitter.graph), self._usable)
        counts = counts.clip(0, 2**62)
        share = _DRAWS / max(_DRAWS, counts.sum())
        for seed in count():
            yield steps(2000, 50 * len(self._data.tokens))
            kept = np.random.RandomState(seed).binomial(counts.astype(np.int64), share)
            yield from self._searching(kept.astype(float))

    def _following(self, whole: Iterator[float]) -> Activity:
        """Searches on what the best fit leaves untouched, which may be the whole sample."""
        leader, counts, search = None, self._data.counts, whole
        while True:
            if self._best and self._best is not leader:
                leader, kept = self._best, cleaning.expected(self._data, self._best)
                yield steps(100, 100 * len(self._data.tokens))
                if not isinstance(leader.model, Noisy):
                    counts, search = kept, whole
                elif search is whole or _differ(kept, counts):
                    counts, search = kept, self._searching(kept, leader.model.model)
            yield next(search, Pause())

    def _wrapping(self) -> Activity:
        """Quick fits round the searches' leaders, in turn."""
        while True:
            yield Pause()
            if self._leaders:
                with suppress(InputError):
                    yield from self._wrap(self._leaders.pop(next(iter(self._leaders))))

    def _wrap(self, model: Model) -> Activity:
        """Fit its noise. If that is best, it waits again with weights for its untouched draws."""
        if model in self._tried:
            return
        self._tried.add(model)
        fit = yield from self._fitter.estimated(model)
        if isinstance(fit.model, Noisy) and fit.model.edits + fit.model.strays > cleaning.MAX_NOISE:
            return
        self._fits.append(fit)
        if self._best is None or fit.rank() < self._best.rank():
            self._best, kept = fit, _recounted(self._sample, cleaning.expected(self._data, fit))
            yield Pause(0)  # The judge may have no model yet.
            for item in limited(reweighted(model, Search(kept)), _MOST_MENDING):
                if isinstance(item, Model):
                    self._leaders[model] = item
                    return
                yield item

    def _finalists(self) -> Activity:
        """The fits that may be the best, made exact."""
        while True:
            yield Pause()
            if self._best and self._fits:
                self._fits.sort(key=NoiseFit.rank)
                if (fit := self._fits.pop(0)).bits <= self._best.bits + _NEAR_BITS:
                    with suppress(TooLarge):
                        yield (yield from self._fitter.refined(fit)).model


def with_noise_apart(result: Identification, sample: Sample) -> Identification:
    """The result of a search with noise, with the clean model and its noise in separate fields."""
    lead = result.leads[-1]
    if isinstance(noisy := lead.model, Noisy):
        found = Noise(edits=noisy.edits, strays=noisy.strays, errors=noisy.errors(sample))
        return result.model_copy(update={"model": noisy.model, "noise": found})
    bits = lead.total_bits - len(alphabet_code(sample.alphabet))
    due = patience(lead.model, bits, sample, lead.steps, tested=True)
    stood = result.fit is Fit.CONSISTENT and (result.stopped == "settled" or result.steps >= due)
    return result.model_copy(update={"noise": Noise(undecided=not stood)})


def _recounted(sample: Sample, counts: Floats) -> Sample:
    return Sample(dict(zip(sample, map(int, counts), strict=True)))


def _differ(counts: Floats, others: Floats) -> bool:
    """Whether two samples are further apart than rounding would make them."""
    gaps = np.abs(counts - others)
    return bool(gaps.sum() > np.sqrt(counts.sum()) / 4 or (gaps * (counts * others == 0)).any())
