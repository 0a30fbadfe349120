"""From good drafts to exact grammars, by tests on ever more of the sample.

Parsing the bulk of the sample is slow, and the exact judge is slower. So a draft waits its turn
for each, and is dropped if a better one comes first.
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
_RIDGE_SPLITS = 5000
"""The histogram on which ridges are rounded, with some hundred fits. More is surer. A guess."""
_PAUSE = 2
"""Steps of search for each one on the bulk or the judge. More finds sooner, and tells later."""
_BITS_PER_FAILURE = 3
"""How fast the bar for the bulk falls while nothing gains there. More spares time. A guess."""
_SHORT_WAIT, _LONG_WAIT = 100, 800
"""How long a draft waits for a better one: before the bulk, and at most before the judge or
refolding, if it fits. Longer spares work and answers later. Guesses."""

_Feedback: TypeAlias = Callable[[list[TerminalString]], None]
"""Tells the search that made a draft which sentences it gets wrong."""


class _Finalist(NamedTuple):
    total: float
    draft: Draft
    fits: bool
    feedback: _Feedback
    since: float


class Finalists:
    """The drafts that passed on the histogram `check`, and the grammar that awaits the judge."""

    def __init__(
        self, search: Search, classes: Classes, corpus: TerminalSample, check: Histogram
    ) -> None:
        self._search, self._corpus, self._check = search, corpus, check
        self._assembler = Assembler(classes, token_counts(search.encoded))
        self._bulk: Histogram | None = None
        self._ridges: Histogram | None = None
        self._waiting: list[_Finalist] = []
        self._held: Grammar | None = None
        self._unfolded: _Finalist | None = None
        """The draft of the best grammar, if it fits and has not been refolded."""
        self._now = self._next_fit = self._release = self._refolding = self._failures = 0.0
        self._least_checked = self._least_exact = inf
        """The least two-part costs so far: of a draft on `check`, and of a grammar on the bulk."""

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
            urgent = first.fits and first.total < self._least_checked - DETOUR_BITS / 2
            if now >= first.since + _SHORT_WAIT and (urgent or now >= self._next_fit):
                self._waiting.remove(first)
                self._next_fit = now
                yield from self._exact(first)
        if self._unfolded and self._bulk and now >= self._refolding:
            finalist, self._unfolded = self._unfolded, None
            for draft in (yield from refolded(finalist.draft, self._corpus, self._bulk))[:2]:
                yield from self._exact(finalist._replace(draft=draft))
        if self._held and now >= self._release:
            grammar, self._held = self._held, None
            yield grammar

    def _consider_patched(self, draft: Draft) -> Work[None]:
        if self._now >= _PATCHING_STEPS:
            yield from self.consider(with_any(draft, self._corpus.terminals), lambda _: None, True)

    def _exact(self, finalist: _Finalist) -> Proposals:
        """Grammars for a draft: at once if they are quick to judge, or else the best one later."""
        for item in self._rounded(finalist):
            if not isinstance(item, tuple):
                self._next_fit += _PAUSE * item
                yield item
                continue
            grammar, bits = item
            cost = yield from judging_steps(grammar, self._search)
            if cost < _SHORT_WAIT:
                yield grammar
            if bits < self._least_exact - 1:
                self._failures, self._refolding = 0, self._now + _LONG_WAIT
                self._unfolded = finalist if finalist.fits else None
                due = self._now + (min(cost / 8, _LONG_WAIT) if finalist.fits else _PAUSE * cost)
                self._release = min(due, self._release) if self._held and not finalist.fits else due
                self._held = None if cost < _SHORT_WAIT else grammar
            self._least_exact = min(self._least_exact, bits)

    def _rounded(self, finalist: _Finalist) -> Iterator[float | tuple[Grammar, float]]:
        """Fit a draft to the bulk, and unless it cannot lead, give grammars and their costs."""
        corpus, assembler, draft = self._corpus, self._assembler, finalist.draft
        if not (self._bulk and self._ridges):
            self._bulk = yield from Histogram(corpus, corpus.bulk()).tabled()
            common = Excerpt(corpus.commonest(_RIDGE_SPLITS, least=3))
            self._ridges = yield from Histogram(corpus, common).tabled()
        if (prediction := (yield from predicted(draft, self._bulk))).floor:
            finalist.feedback(self._bulk.worst(prediction, inf))
            yield from self._consider_patched(draft)
            return
        self._failures += 1
        self._least_checked = min(self._least_checked, finalist.total)
        entropy = empirical_bits(np.fromiter(corpus.counts.values(), float))
        lead = self._search.best_bits - entropy - assembler.choice_bits
        bar = min(lead, self._least_exact - model_bits(draft, corpus.terminals, 0)) + DETOUR_BITS
        fit = yield from fitted(draft, self._bulk, bar=bar, tolerance=1e-5)
        if fit.misfit > bar:
            return
        for weights, _, misfit in (yield from fit.roundings(self._bulk, self._ridges, {}))[:2]:
            yield steps(500 + 20 * len(self._search.encoded.alphabet))
            grammar = assembler.grammar(weights)
            bits = assembler.bits(grammar) + misfit if grammar else inf
            if grammar and bits < self._least_exact + DETOUR_BITS / 4:
                yield grammar, bits
