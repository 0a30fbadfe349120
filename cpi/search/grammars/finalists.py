"""From good drafts to exact grammars, by tests on ever more of the sample.

Parsing the training set, which is most of the sample, is slow, and the exact judge is slower. So a
draft waits its turn for each, and is dropped if a better one comes first.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from cpi.families.grammar import Grammar
from cpi.search.effort import Work, steps
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.judging import judging_steps
from cpi.search.grammars.lexicon import Classes, token_counts
from cpi.search.grammars.moves import with_any
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.refolding import refolded
from cpi.search.grammars.selection import Excerpt, TerminalSample, TerminalString
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits

_GROSS_BITS = 16
"""The evidence at which a sentence joins the search's histogram. Chance all but never gives it."""
_PATCHING_STEPS = 3000
"""From then on, a draft that misses sentences gets a branch for any string. Sooner gives a rough
answer sooner, and spends judging on it. Most small grammars have been found by then."""
_ROUNDING_SPLITS = 5000
"""The histogram for rounding uncertain weights, with some hundred fits. More is surer. A guess."""
_PAUSE = 2
"""Steps of search for each one of rounding or judging. More finds sooner, and tells later.
Rounding waits the square of this for a draft that does not fit, which is only a stopgap."""
_BITS_PER_FAILURE = 3
"""How fast the bar for training falls while nothing gains by it. More spares time. A guess."""
_SHORT_WAIT, _LONG_WAIT = 100, 800
"""How long a draft waits for a better one: at least before training, and at most before the judge
or refolding, if it fits. Longer spares work and answers later. Guesses."""
_SPLITS_A_STEP = 10_000
"""Before training, it waits a step for each so many splits: about as long as the fit takes."""

_Feedback: TypeAlias = Callable[[list[TerminalString]], None]
"""Tells the search that made a draft which sentences it gets wrong."""


class _Finalist(NamedTuple):
    total: float
    draft: Draft
    fits: bool
    feedback: _Feedback
    since: float
    covers: bool = False
    """Whether it is known to derive all the sentences of the training set."""


class Finalists:
    """The drafts that passed on the histogram `check`, and the grammar that awaits the judge."""

    def __init__(
        self, search: Search, classes: Classes, corpus: TerminalSample, check: Histogram
    ) -> None:
        self._search, self._corpus, self._check = search, corpus, check
        self._assembler = Assembler(classes, token_counts(search.encoded))
        self._training = self._rounding = check
        """Larger histograms take their place when a draft first needs them."""
        self._wait: float = _SHORT_WAIT
        self._waiting: list[_Finalist] = []
        self._held: Grammar | None = None
        self._unfolded: _Finalist | None = None
        """The best grammar's draft, if it fits and refolding has not failed to gain much on it."""
        self._now = self._next_fit = self._release = self._refolding = self._failures = 0.0
        self._least_checked = self._least_exact = inf
        """The least two-part costs so far: a draft's on `check`, and a trained grammar's."""

    def consider(self, draft: Draft, feedback: _Feedback, patched: bool = False) -> Work[None]:
        """Let a draft wait, if it derives all the sentences of `check`."""
        fit = yield from fitted(draft, self._check, tolerance=0.002)
        prediction = yield from predicted(fit.draft, self._check)
        feedback(self._check.worst(prediction, _GROSS_BITS + fit.misfit / 20))
        if not prediction.floor:
            bits = model_bits(draft, self._corpus.terminals, (yield from fit.weight_bits()))
            total, fits = round(bits + fit.misfit, 3), not patched and self._check.fits(prediction)
            self._waiting.append(_Finalist(total, fit.draft, fits, feedback, self._now))
        elif not patched:
            yield from self._consider_patched(fit.draft)

    def proposals(self, now: float) -> Proposals:
        """Whatever is due after so many steps of search."""
        self._now, margin = now, max(DETOUR_BITS / 2 - _BITS_PER_FAILURE * self._failures, -1)
        bars = self._least_checked - DETOUR_BITS, self._least_checked + margin
        self._waiting = [each for each in self._waiting if each.total < bars[each.fits]]
        if first := min(self._waiting, key=lambda each: each.total, default=None):
            since = min(e.since for e in self._waiting if e.total - first.total < DETOUR_BITS / 2)
            urgent = first.fits and first.total < self._least_checked - DETOUR_BITS / 2
            if not first.covers:
                yield from self._cover(first)
            elif now >= since + self._wait and (urgent or now >= self._next_fit):
                self._waiting.remove(first)
                self._next_fit = now
                yield from self._exact(first)
        if (finalist := self._unfolded) and now >= self._refolding:
            bar = self._least_exact - DETOUR_BITS
            for draft in (yield from refolded(finalist.draft, self._corpus, self._training)):
                yield from self._exact(finalist._replace(draft=draft))
            self._unfolded = self._unfolded if self._least_exact < bar else None
        if self._held and now >= self._release:
            grammar, self._held = self._held, None
            yield grammar

    def _cover(self, finalist: _Finalist) -> Work[None]:
        """Let a draft go on waiting only if it derives all the sentences of the training set."""
        self._waiting.remove(finalist)
        corpus = self._corpus
        if self._training is self._check:
            self._training = yield from Histogram(corpus, corpus.training_set()).tabled()
            common = Excerpt(corpus.commonest(_ROUNDING_SPLITS, least=3))
            self._rounding = yield from Histogram(corpus, common).tabled()
            splits = sum(len(table.splits[1]) for table in self._training.tables)
            self._wait = max(_SHORT_WAIT, splits / _SPLITS_A_STEP)
        if (prediction := (yield from predicted(finalist.draft, self._training))).floor:
            finalist.feedback(self._training.worst(prediction, inf))
            yield from self._consider_patched(finalist.draft)
        else:
            self._waiting.append(finalist._replace(covers=True))

    def _consider_patched(self, draft: Draft) -> Work[None]:
        if self._now >= _PATCHING_STEPS:
            yield from self.consider(with_any(draft, self._corpus.terminals), lambda _: None, True)

    def _exact(self, finalist: _Finalist) -> Proposals:
        """Grammars for a draft: at once if they are quick to judge, or else the best one later."""
        for item in self._rounded(finalist):
            if not isinstance(item, tuple):
                self._next_fit += item * (_PAUSE if finalist.fits else _PAUSE**2)
                yield item
                continue
            grammar, bits, fits = item
            cost = yield from judging_steps(grammar, self._search)
            if cost < _SHORT_WAIT:
                yield grammar
            if bits < self._least_exact - 1:
                # Where the judge is slower than refolding, it sees only the outcome of that.
                self._failures, self._refolding = 0, self._now + _LONG_WAIT * (cost < _LONG_WAIT)
                self._unfolded = finalist if fits else None
                due = self._now + (min(cost / 8, _LONG_WAIT) if fits else _PAUSE * cost)
                self._release = min(due, self._release) if self._held and not fits else due
                self._held = None if cost < _SHORT_WAIT else grammar
            self._least_exact = min(self._least_exact, bits)

    def _rounded(self, finalist: _Finalist) -> Iterator[float | tuple[Grammar, float, bool]]:
        """Unless a draft cannot lead: its grammars, their costs, and whether it still fits."""
        corpus, assembler, draft = self._corpus, self._assembler, finalist.draft
        self._failures += 1
        self._least_checked = min(self._least_checked, finalist.total)
        entropy = empirical_bits(np.fromiter(corpus.counts.values(), float))
        lead = self._search.best_bits - entropy - assembler.choice_bits
        bar = min(lead, self._least_exact - model_bits(draft, corpus.terminals, 0)) + DETOUR_BITS
        tolerance = 1e-5 if finalist.fits else 1e-3
        fit = yield from fitted(draft, self._training, bar=bar, rounds=5, tolerance=tolerance)
        if max(fit.misfit, 0) >= bar or fit.fit.floor:
            return
        fits = finalist.fits and self._training.fits(
            (yield from predicted(fit.draft, self._training))
        )
        for weights, _, misfit in (yield from fit.roundings(self._training, self._rounding, {}))[
            :2
        ]:
            yield steps(500 + 20 * len(self._search.encoded.alphabet))
            grammar = assembler.grammar(weights)
            bits = assembler.bits(grammar) + misfit if grammar else inf
            if grammar and bits < self._least_exact + DETOUR_BITS / 4:
                yield grammar, bits, fits
