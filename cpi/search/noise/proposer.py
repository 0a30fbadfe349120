"""Structural EM: ordinary searches on cleaned samples, whose leaders are then wrapped in noise.

One search has the sample as it is, so that a model with no noise competes. Others have samples that
were cleaned with no model, and thinned so far that the loss of the rare sentences cannot pay for a
finite language: one keeps to its sample, and one starts again and again. The last has the draws
that the best fit so far leaves untouched. That restores the rare sentences, and so the weights.

Each search's leader gets a quick fit of the noise, and the best fits are made exact for the judge.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, cycle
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
from cpi.search.proposer import Proposals, Proposer, Search
from cpi.search.scheduler import Activity, Pause, Task, interleaved
from mdl.errors import InputError, TooLarge

_FIRST_DRAWS, _FIRST_STEPS = 1000, 2000
"""Of a start: enough for the proposers to find a small model. Later starts get more steps."""
_SCALES = (1, 1 / 3, 3, 9, 27)
"""Of later starts' draws. Fewer are likelier to hold no error, and more pay for a larger model."""
_HIGH_RATE, _LOW_RATE = 0.2, 0.05
"""Of edits, before any model is known. One drops more errors, and one keeps more rare truths."""
_NEAR_BITS = 50
"""Estimates miss sources that were not drawn, so one this far behind may yet win."""
_MOST_MENDING = 5000
"""Steps to reweight a new leader, while the other searches wait."""
_MOST_NOISE = 0.5
"""A fit in which most draws are errors says little of the source, so it is dropped."""
_MOST_FAILURES = 8
"""Samples that a skeleton may refuse before that is reported. More delay the error. A guess."""


class NoiseSearch:
    """A proposer of clean models and wrapped ones, given the proposers of clean ones."""

    def __init__(self, proposers: Collection[tuple[Proposer, float]], search: Search) -> None:
        self._proposers, self._sample, self._data = proposers, search.sample, search.encoded
        self._fitter = NoiseFitter(search.sample, search.encoded)
        self._leaders: dict[Engine, Model] = {}
        """Each search's leader, while it waits for its noise."""
        self._tried: set[Model] = set()
        self._fits: list[NoiseFit] = []
        """Quick fits that wait to be made exact."""
        self._best: NoiseFit | None = None
        self._failures = 0

    def proposals(self) -> Proposals:
        """A first model as a search without noise would find it, and then ever better fits."""
        whole = self._searching(self._data.counts)
        for _ in limited(whole, GRACE_STEPS):  # Uncounted, or a small budget would go on this.
            if self._leaders:
                break
        yield from list(self._leaders.values())
        tasks = [
            Task(self._strict(), 3),
            Task(self._starts(), 2),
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
        engine = Engine(_recounted(self._sample, counts), proposers, within=True)
        try:
            for spent in engine.work():
                if engine.leads and (model := engine.leads[-1].model) not in self._tried:
                    self._leaders[engine] = model
                yield spent
        except InputError:
            # A skeleton refuses a sample with an error left in it. Another may have none.
            self._failures += 1
            if self._best is None and self._failures == _MOST_FAILURES:
                raise

    def _strict(self) -> Activity:
        """One long search on the sentences that are surely no errors."""
        kept = cleaning.repeated(self._data, self._fitter.graph, _HIGH_RATE)
        return self._searching(_thinned(kept, _FIRST_DRAWS, seed=0))

    def _starts(self) -> Activity:
        """Ever longer searches on parts of cleaned samples. It alone never ends or pauses."""
        given = self._data, self._fitter.graph, _LOW_RATE
        lenient = partial(cleaning.familiar, *given)
        cleanings = [partial(lenient, 3), partial(cleaning.repeated, *given), partial(lenient, 2)]
        for number, cleaned, scale in zip(count(1), cycle(cleanings), cycle(_SCALES)):
            yield steps(2000, 50 * len(self._data.tokens))
            kept = _thinned(cleaned(), _FIRST_DRAWS * scale, seed=number)
            yield from limited(self._searching(kept), _FIRST_STEPS * number)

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

    def _wrap(self, model: Model) -> Iterator[float]:
        """Fit its noise. If that is best, do the same with the weights of its untouched draws."""
        if model in self._tried:
            return
        self._tried.add(model)
        fit = yield from self._fitter.estimated(model)
        if isinstance(fit.model, Noisy) and fit.model.edits + fit.model.strays > _MOST_NOISE:
            return
        self._fits.append(fit)
        if self._best is None or fit.rank() < self._best.rank():
            self._best, kept = fit, _recounted(self._sample, cleaning.expected(self._data, fit))
            for item in limited(reweighted(model, Search(kept)), _MOST_MENDING):
                if isinstance(item, Model):
                    yield from self._wrap(item)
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
    pairs = zip(sample, counts.tolist(), strict=True)
    return Sample({sentence: int(n) for sentence, n in pairs if n})


def _thinned(counts: Floats, draws: float, seed: int) -> Floats:
    """About this many of the draws, at random."""
    share = min(1, draws / max(1, counts.sum()))
    whole = np.minimum(counts, 2.0**62).astype(np.int64)
    return np.random.RandomState(seed).binomial(whole, share).astype(float)


def _differ(counts: Floats, others: Floats) -> bool:
    """Whether two samples are further apart than rounding would make them."""
    gaps = np.abs(counts - others)
    return bool(gaps.sum() > np.sqrt(counts.sum()) / 4 or (gaps * (counts * others == 0)).any())
