"""From good drafts to exact grammars, by tests on ever more of the sample.

Parsing the bulk of the sample is slow, and the exact judge is slower. So a draft waits its turn
for each, and is dropped if a better one comes first.
"""

from collections.abc import Callable
from math import inf, log
from typing import NamedTuple, TypeAlias

import numpy as np

from cpi.families.grammar import Grammar
from cpi.families.grammar.inside import operations
from cpi.search.effort import Work, steps
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import Classes, token_counts
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.refolding import refolded
from cpi.search.grammars.selection import Excerpt, TerminalSample, TerminalString
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits

_GROSS_BITS = 16
"""The evidence at which a sentence joins the search's histogram. Chance all but never gives it."""
_RIDGE_SPLITS = 5000
"""The histogram on which ridges are rounded, with some hundred fits. More is surer. A guess."""
_PAUSE = 2
"""Steps of search for each one on the bulk or the judge. More finds sooner, and tells later."""
_BITS_PER_FAILURE = 3
"""How fast the bar for the bulk falls while nothing gains there. More spares time. A guess."""
_CHEAP_STEPS, _LONGEST_HOLD = 100, 800
"""A grammar that is judged so quickly goes at once. Another that fits waits at most so long for a
better one, which would spare its judging. Guesses."""
_OPERATIONS_A_STEP = 3500
"""The exact parser's measured speed."""
_PROBE_LENGTHS = 12, 36
"""Far enough apart to show the trend, and short enough to parse at once."""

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
        self._plainest: _Finalist | None = None
        self._next_fit = self._release = self._refold_at = 0.0
        self._failures = 0
        self._least_checked = self._least_exact = inf
        """The least two-part costs so far: of a draft on `check`, and of a grammar on the bulk."""

    def consider(self, draft: Draft, feedback: _Feedback, now: float) -> Work[None]:
        """Let a draft wait, if it derives all the sentences of `check`."""
        fit = yield from fitted(draft, self._check, tolerance=0.002)
        prediction = yield from predicted(fit.draft, self._check)
        feedback(self._check.worst(prediction, _GROSS_BITS + fit.misfit / 20))
        if not prediction.floor:
            bits = model_bits(draft, self._corpus.terminals, (yield from fit.weight_bits()))
            total, fits = round(bits + fit.misfit, 3), self._check.fits(prediction)
            self._waiting.append(_Finalist(total, fit.draft, fits, feedback, now))

    def proposals(self, now: float) -> Proposals:
        """Whatever is due after so many steps of search."""
        bar = self._least_checked + max(DETOUR_BITS / 2 - _BITS_PER_FAILURE * self._failures, -1)
        self._waiting = sorted(
            (
                f
                for f in self._waiting
                if f.total < (bar if f.fits else self._least_checked - DETOUR_BITS)
            ),
            key=lambda f: f.total,
        )
        first = self._waiting[0] if self._waiting else None
        urgent = first and first.fits and first.total < self._least_checked - DETOUR_BITS / 2
        if first and now >= max(first.since + _CHEAP_STEPS, 0 if urgent else self._next_fit):
            self._next_fit = now
            for item in self._exact(self._waiting.pop(0), now):
                self._next_fit += _PAUSE * item if isinstance(item, float) else 0
                yield item
        if self._plainest and self._refold_at <= now and self._bulk:
            finalist, self._plainest = self._plainest, None
            for draft in (yield from refolded(finalist.draft, self._corpus, self._bulk))[:2]:
                yield from self._exact(finalist._replace(draft=draft), now)
        if self._held and self._release <= now:
            grammar, self._held = self._held, None
            yield grammar

    def _exact(self, finalist: _Finalist, now: float) -> Proposals:
        """Fit a draft to the bulk, and round its weights unless it cannot lead."""
        corpus, assembler = self._corpus, self._assembler
        bulk = self._bulk = self._bulk or (yield from Histogram(corpus, corpus.bulk()).tabled())
        self._ridges = self._ridges or (
            yield from Histogram(corpus, Excerpt(corpus.commonest(_RIDGE_SPLITS, 3))).tabled()
        )
        prediction = yield from predicted(finalist.draft, bulk)
        if prediction.floor:
            finalist.feedback(bulk.worst(prediction, inf))
            return
        self._failures += 1
        self._least_checked = min(self._least_checked, finalist.total)
        entropy = empirical_bits(np.fromiter(corpus.counts.values(), float))
        lead = self._search.best_bits + DETOUR_BITS - entropy - assembler.choice_bits
        bar = min(lead, self._least_exact - model_bits(finalist.draft, corpus.terminals, 0))
        fit = yield from fitted(finalist.draft, bulk, bar=bar + DETOUR_BITS, tolerance=1e-5)
        if fit.misfit > bar + DETOUR_BITS:
            return
        for weights, _, misfit in (yield from fit.roundings(bulk, self._ridges, {}))[:2]:
            yield steps(500 + 20 * len(self._search.encoded.alphabet))
            if not (grammar := assembler.grammar(weights)):
                continue
            if (bits := assembler.bits(grammar) + misfit) > self._least_exact + DETOUR_BITS / 4:
                continue
            cost = yield from _judging_steps(grammar, self._search)
            if cost < _CHEAP_STEPS:
                yield grammar
            elif bits < self._least_exact - 1:
                wait = min(cost / 8, _LONGEST_HOLD) if finalist.fits else _PAUSE * cost
                self._held, self._release = grammar, now + wait
            if finalist.fits and bits < self._least_exact - 1:
                self._plainest, self._refold_at = finalist, now + _LONGEST_HOLD
            self._failures *= bits > self._least_exact - 1
            self._least_exact = min(self._least_exact, bits)


def _judging_steps(grammar: Grammar, search: Search) -> Work[float]:
    """Parse a short sentence and a longer one, and carry the trend over the whole sample."""
    lengths, sentences = search.encoded.lengths, list(search.sample)
    probes = [sentences[int(np.abs(lengths - length).argmin())] for length in _PROBE_LENGTHS]
    probes = [probe[: 2 * max(_PROBE_LENGTHS)] for probe in probes]
    (few, less), (many, more) = (
        (len(probe) + 1, operations(grammar._trie, probe) + 1) for probe in probes
    )
    yield 1 + (less + more) / _OPERATIONS_A_STEP
    power = min(3, max(1, log(more / less) / log(many / few))) if many > few else 1
    return more * float((((lengths + 1) / many) ** power).sum()) / _OPERATIONS_A_STEP
