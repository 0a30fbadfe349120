"""From good drafts to exact grammars, by tests on ever more of the sample.

Parsing the training set, which is most of the sample, is slow, and the exact judge is slower. So a
draft waits its turn for each, and is dropped if a better one comes first.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from cpi.families.grammar import Grammar
from cpi.search.effort import Work, steps
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import CellFit, Histogram
from cpi.search.grammars.lexicon import Classes, token_counts
from cpi.search.grammars.moves import with_any
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.refolding import refolded
from cpi.search.grammars.restarts import RestartSearch
from cpi.search.grammars.selection import Excerpt
from cpi.search.metering import judging_steps
from cpi.search.proposer import Proposals, Search
from cpi.search.scheduler import Activity, Pause
from cpi.search.weights.cost import empirical_bits

_ROUNDING_SPLITS = 5000
"""The histogram for rounding uncertain weights, with some hundred fits. More is surer. A guess."""
_BITS_PER_FAILURE = 3
"""How fast the bar for training falls while nothing gains by it. More spares time. A guess."""
_SLOW_JUDGE, _LONGEST_HOLD = 500, 2
"""Unless a grammar gains a bit a draw on the best, a judge that takes more steps waits for
refolding to end, or to take so many times as long."""


class _Finalist(NamedTuple):
    total: float
    draft: Draft
    fits: bool
    patched: bool


class Finalists:
    """The drafts that passed on the histogram `check`. Their `source` is told of their faults."""

    def __init__(
        self, search: Search, classes: Classes, check: Histogram, source: RestartSearch
    ) -> None:
        self._search, self._corpus, self._check, self._source = search, check.corpus, check, source
        self._assembler = Assembler(classes, token_counts(search.encoded))
        self._training = self._rounding = check
        """Larger histograms take their place when a draft first needs them."""
        self._waiting: list[_Finalist] = []
        self._held: tuple[Grammar, float] | None = None
        """The best grammar, if it awaits the judge, and the steps that judging would take."""
        self._unfolded: Draft | None = None
        """Its draft, if that fits and is yet to be refolded."""
        self._failures = 0
        self._least_checked = self._least_exact = inf
        """The least two-part costs so far: a draft's on `check`, and a trained grammar's."""

    def consider(self, draft: Draft, patched: bool = False) -> Work[None]:
        """Let a draft wait, if it derives all the sentences of `check`."""
        fit = yield from fitted(draft, self._check, tolerance=1e-4)
        if prediction := (yield from self._covering(fit.draft, self._check, patched)):
            bits = model_bits(draft, self._corpus.terminals, (yield from fit.weight_bits()))
            total = round(bits + self._check.emphasis * fit.misfit, 3)
            fits = not patched and self._check.fits(prediction)
            self._waiting.append(_Finalist(total, fit.draft, fits, patched))

    def _covering(self, draft: Draft, histogram: Histogram, patched: bool) -> Work[CellFit | None]:
        """How a draft fits, unless it misses a sentence. Then it gets a branch for any string."""
        if not (prediction := (yield from predicted(draft, histogram))).floor:
            return prediction
        if not patched:
            self._source.add_sentences(histogram.missed(prediction))
            yield from self.consider(with_any(draft, self._corpus.terminals), patched=True)
        return None

    def finishing(self, fitting: bool) -> Activity:
        """Take up the best draft that fits, or else a better one that does not."""
        while True:
            margin = max(DETOUR_BITS / 2 - _BITS_PER_FAILURE * self._failures, -1)
            bars = self._least_checked - DETOUR_BITS, self._least_checked + margin
            self._waiting = [each for each in self._waiting if each.total < bars[each.fits]]
            rivals = (each for each in self._waiting if each.fits or not fitting)
            first = min(rivals, key=lambda each: each.total, default=None)
            if not first or first.fits != fitting:
                yield Pause()
            elif self._training is self._check:
                corpus = self._corpus
                self._training = yield from Histogram(corpus, corpus.training_set()).tabled()
                common = Excerpt(corpus.commonest(_ROUNDING_SPLITS, least=3))
                self._rounding = yield from Histogram(corpus, common).tabled()
            else:
                self._waiting.remove(first)
                yield from self._finished(first)
            yield Pause(0)

    def _finished(self, finalist: _Finalist) -> Activity:
        """A draft's grammars. One that is held waits for `refolding`, if the draft fits."""
        if not (yield from self._covering(finalist.draft, self._training, finalist.patched)):
            return
        self._least_checked, held = min(self._least_checked, finalist.total), self._held
        yield from self._exact(finalist.draft, finalist.fits)
        if self._held and self._held is not held and not self._unfolded:
            if not finalist.fits:
                yield Pause(self._held[1] / 2)  # A draft that fits may yet make this one needless.
            yield from self._released()

    def refolding(self) -> Activity:
        """Try other forms of the best draft that fits, and begin again whenever one gains much."""
        while True:
            if not (draft := self._unfolded):
                yield Pause()
                continue
            self._unfolded, bar, spent = None, self._least_exact - DETOUR_BITS, 0.0
            for item in refolded(draft, self._training):
                if isinstance(item, dict):
                    yield from self._exact(item, fits=True)
                    continue
                yield item
                if self._least_exact < bar:
                    break
                if self._held and (spent := spent + item) > _LONGEST_HOLD * self._held[1]:
                    yield from self._released()
            else:
                self._unfolded = self._unfolded if self._least_exact < bar else None
                yield from self._released()

    def _released(self) -> Iterator[Grammar]:
        held, self._held = self._held, None
        yield from held[:1] if held else ()

    def _exact(self, draft: Draft, fits: bool) -> Proposals:
        """The draft's grammars, if they can lead. The first is never held back from the judge."""
        corpus, assembler, training = self._corpus, self._assembler, self._training
        self._failures += 1
        entropy = empirical_bits(np.fromiter(corpus.counts.values(), float))
        lead = self._search.best_bits - entropy - assembler.choice_bits
        bar = min(lead, self._least_exact - model_bits(draft, corpus.terminals, 0)) + DETOUR_BITS
        fit = yield from fitted(draft, training, bar=bar, rounds=5, tolerance=1e-5)
        if max(fit.misfit, 0) >= bar or fit.fit.floor:
            return
        fits = fits and training.fits((yield from predicted(fit.draft, training)))
        for weights, _, misfit in (yield from fit.roundings(training, self._rounding, {}))[:2]:
            yield steps(500 + 20 * len(self._search.encoded.alphabet))
            grammar, bits = assembler.priced(weights)
            if not grammar or (bits := bits + misfit) >= self._least_exact + DETOUR_BITS / 4:
                continue
            yield steps(2 * len(self._search.sample))
            cost = judging_steps(grammar, self._search.sample)
            if at_once := cost < _SLOW_JUDGE or bits < self._least_exact - corpus.size:
                yield grammar
            if bits < self._least_exact - 1:
                self._failures, self._unfolded = 0, fit.draft if fits else None
                self._held = None if at_once else (grammar, cost)
            self._least_exact = min(self._least_exact, bits)
