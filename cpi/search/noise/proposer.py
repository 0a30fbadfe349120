"""Structural EM: ordinary searches on cleaned samples, whose leaders are then wrapped in noise.

Several searches take turns. One has the sample as it is, so that a model with no noise competes.
Two have samples that were cleaned with no model, and thinned so far that the loss of the rare
sentences cannot pay for a finite language: one keeps to its sample, and one starts again and again.
The last three have the draws that the best fit so far leaves untouched, or a few less or more.
That restores the rare sentences, and so the exact weights.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, cycle
from math import inf
from typing import TypeAlias

import numpy as np

from cpi.certificate import Fit
from cpi.coding import alphabet_code
from cpi.distribution import Model
from cpi.families.noise.model import Noisy, clean_model
from cpi.forms import Listed, form_of
from cpi.sample import Sample
from cpi.search.effort import limited, steps
from cpi.search.encoded import Floats
from cpi.search.engine import Budget, Engine, Identification, Noise
from cpi.search.noise import cleaning
from cpi.search.noise.rates import NoiseFit, NoiseFitter
from cpi.search.noise.reweighting import reweighted
from cpi.search.patience import patience
from cpi.search.proposer import Proposals, Proposer, Search
from cpi.search.registry import PROPOSERS
from mdl.errors import InputError, TooLarge

_Strategy: TypeAlias = Iterator[float | None]
"""An endless run of searches. It yields its steps, and None at the end of each turn."""

_TURN = 100
"""Steps before another strategy may run. Longer turns delay news of a better fit. A guess."""
_FAVOUR = 8
"""How much more effort the leader's family gets, which often needs only its weights mended."""
_FIRST_DRAWS, _FIRST_STEPS = 1000, 2000
"""Of a start: enough for the proposers to find a small model. Later starts get more steps."""
_SCALES = (1, 1 / 3, 3, 9, 27)
"""Of later starts' draws. Fewer are likelier to hold no error, and more pay for a larger model."""
_HIGH_RATE, _LOW_RATE = 0.2, 0.05
"""Of edits, before any model is known. One drops more errors, and one keeps more rare truths."""
_MOST_SINGLES = 20
"""A table that lists more sentences that came once has stored the errors, and cleans nothing."""
_NEAR_BITS, _FINALISTS = 50, 2
"""Estimates miss sources that were not drawn, so one this far behind may yet win."""
_SHORTEST_WAIT, _LONGEST_WAIT = 200, 2000
"""Steps before a new fit is made exact, in case a better one makes that needless."""
_MOST_MENDING = 5000
"""Steps to reweight a new leader, while the other searches wait."""
_MOST_NOISE = 0.5
"""A fit in which most draws are errors says little of the source, so it is dropped."""
_MOST_FAILURES = 8
"""Samples that a skeleton may refuse before that is reported. More delay the error. A guess."""


class _InnerSearch:
    """An ordinary search on other counts of the sample's sentences."""

    def __init__(
        self, search: Search, counts: Floats, proposers: Collection[tuple[Proposer, float]]
    ) -> None:
        sample = _recounted(search.sample, counts)
        self.counts, self.going = counts, True
        self.engine = Engine(sample, Budget(inf, inf, True), proposers, within=True)
        self.next_try = 0.0
        """Its leader waits until then, so that wrapping takes no longer than searching."""


class NoiseSearch:
    """A proposer of clean models and wrapped ones, given the proposers of clean ones."""

    def __init__(self, proposers: Collection[tuple[Proposer, float]], search: Search) -> None:
        self._proposers, self._search, self._data = proposers, search, search.encoded
        self._fitter = NoiseFitter(search.sample, search.encoded)
        self._best: NoiseFit | None = None
        self._waiting: list[NoiseFit] = []
        self._unwrapped: list[Model] = []
        """A table of the whole sample, which goes straight to the judge."""
        self._tried: set[Model] = set()
        self._failures = 0

    def proposals(self) -> Proposals:
        """The strategies' turns, and now and then the best fits."""
        now, due, strategies = 0.0, 0.0, self._strategies()
        clocks = dict.fromkeys(strategies, 0.0)
        while True:
            strategy, began = min(clocks, key=clocks.__getitem__), now
            while (spent := next(strategy)) is not None:
                now += spent
                yield spent
            clocks[strategy] += max(_TURN, now - began) / strategies[strategy]
            while self._unwrapped:
                yield self._unwrapped.pop()
            if not self._waiting:
                due = now + min(max(_SHORTEST_WAIT, now / 4), _LONGEST_WAIT)
            elif now >= due or self._search.best is None:
                yield from self._finalists()
            now += 1
            yield 1.0

    def _strategies(self) -> dict[_Strategy, float]:
        """Each strategy and its share of the effort. Samples with no errors left get most."""
        data, graph = self._data, self._fitter.graph
        strict = partial(cleaning.repeated, data, graph)
        lenient = partial(cleaning.familiar, data, graph, _LOW_RATE)
        cleanings = [partial(lenient, 3), partial(strict, _LOW_RATE), partial(lenient, 2)]
        whole = self._searching(data.counts)
        return {
            whole: 0.5,
            self._searching(_thinned(strict(_HIGH_RATE), _FIRST_DRAWS, seed=0)): 3,
            self._starts(cleanings): 2,
            self._following(whole): 3,
            self._refining(self._pruned, variant=True): 1,
            self._refining(self._restored, variant=True): 1,
        }

    def _starts(self, cleanings: Iterable[Callable[[], Floats]]) -> _Strategy:
        """Ever longer searches on parts of cleaned samples."""
        for number, cleaned, scale in zip(count(1), cycle(cleanings), cycle(_SCALES)):
            yield steps(100, 50 * len(self._data.tokens))
            if (kept := _thinned(cleaned(), _FIRST_DRAWS * scale, seed=number)).any():
                trial = _InnerSearch(self._search, kept, self._proposers)
                while trial.going and trial.engine.steps < _FIRST_STEPS * number:
                    yield from self._turn(trial)
                yield from self._try(trial)
            yield None

    def _searching(self, counts: Floats) -> _Strategy:
        trial = _InnerSearch(self._search, counts, self._proposers) if counts.any() else None
        while True:
            yield from self._turn(trial) if trial else [None]

    def _following(self, whole: _Strategy) -> _Strategy:
        """Searches on what the best fit leaves untouched, which may be the whole sample."""
        untouched = self._refining(self._untouched)
        while True:
            strategy = untouched if self._best and isinstance(self._best.model, Noisy) else whole
            yield from iter(strategy.__next__, None)
            yield None

    def _refining(self, cleaned: Callable[[NoiseFit], Floats], variant: bool = False) -> _Strategy:
        """Searches on counts that follow the best fit. A variant rests unless it differs."""
        trial, leader = None, None
        while True:
            if self._best and self._best is not leader:
                leader, counts = self._best, cleaned(self._best)
                model = clean_model(leader.model)
                yield steps(100, 100 * len(self._data.tokens))
                if not counts.any() or (variant and not _differ(counts, self._untouched(leader))):
                    trial = None
                elif trial is None or _differ(counts, trial.counts):
                    trial = _InnerSearch(self._search, counts, self._favouring(model.family))
                if trial:
                    yield from trial.engine.offer(model)
            yield from self._turn(trial) if trial else [None]

    def _favouring(self, family: str) -> list[tuple[Proposer, float]]:
        own = {entry.proposer for entry in PROPOSERS if entry.family == family}
        return [(each, share * (_FAVOUR if each in own else 1)) for each, share in self._proposers]

    def _untouched(self, best: NoiseFit) -> Floats:
        return cleaning.expected(self._data, best)

    def _restored(self, best: NoiseFit) -> Floats:
        return np.maximum(cleaning.unexplained(self._data, best), self._untouched(best))

    def _pruned(self, best: NoiseFit) -> Floats:
        return cleaning.pruned(self._data, self._fitter.graph, self._untouched(best))

    def _turn(self, trial: _InnerSearch) -> _Strategy:
        try:
            trial.going = trial.going and (yield from trial.engine.turn(_TURN))
        except InputError:
            # A skeleton refuses a sample with an error left in it. Another may have none.
            trial.going, self._failures = False, self._failures + 1
            if self._best is None and self._failures == _MOST_FAILURES:
                raise
        if trial.engine.steps >= trial.next_try or not trial.going:
            yield from self._try(trial)
        yield None

    def _try(self, trial: _InnerSearch) -> Iterator[float]:
        """Wrap a search's leader in noise."""
        if not trial.engine.leads or (model := trial.engine.leads[-1].model) in self._tried:
            return
        self._tried.add(model)
        if isinstance(table := form_of(model), Listed) and self._singles(table) > _MOST_SINGLES:
            if len(table.entries) == len(self._search.sample):
                self._unwrapped.append(model)
            return
        trial.next_try = trial.engine.steps
        with suppress(InputError):
            for spent in self._mended(model):
                trial.next_try += spent
                yield spent

    def _mended(self, model: Model) -> Iterator[float]:
        """Note a model. While it leads, note it again with the weights of its untouched draws."""
        before = self._best
        yield from self._noted(model)
        while (best := self._best) and best is not before:
            before, clean = best, clean_model(best.model)
            sample = _recounted(self._search.sample, self._untouched(best))
            search = Search(sample)
            for item in limited(reweighted(clean, search), _MOST_MENDING):
                if isinstance(item, Model):
                    if item not in self._tried:
                        self._tried.add(item)
                        yield from self._noted(item)
                    break
                yield item

    def _singles(self, table: Listed) -> int:
        return sum(self._search.sample.get(sentence) == 1 for sentence in table.entries)

    def _noted(self, clean: Model) -> Iterator[float]:
        fit = yield from self._fitter.estimated(clean)
        model, least = fit.model, self._best.bits if self._best else inf
        if isinstance(model, Noisy) and model.edits + model.strays > _MOST_NOISE:
            return
        if fit.bits <= least + _NEAR_BITS:
            self._waiting.append(fit)
        if round(fit.bits - least, 4) < 0:
            self._best = fit

    def _finalists(self) -> Proposals:
        waiting, self._waiting = sorted(self._waiting, key=lambda h: round(h.bits, 4)), []
        for fit in waiting[:_FINALISTS]:
            if fit.bits <= waiting[0].bits + _NEAR_BITS:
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
