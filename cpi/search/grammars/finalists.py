"""From good drafts to exact grammars, by tests on ever more of the sample.

Parsing the training set, which is most of the sample, is slow, and the exact judge is slower. So a
draft waits its turn for each, and is dropped if a better one comes first.
"""

from collections.abc import Callable, Iterator
from math import inf, log
from typing import NamedTuple, TypeAlias

import numpy as np

from cpi.families.grammar import Grammar
from cpi.forms.grammar.inside import operations
from cpi.search.effort import Work, steps
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import Classes, token_counts
from cpi.search.grammars.moves import with_any
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.refolding import refolded
from cpi.search.grammars.selection import Excerpt, TerminalString
from cpi.search.proposer import Proposals, Search
from cpi.search.scheduler import Activity, Pause
from cpi.search.weights.cost import empirical_bits

_GROSS_BITS = 16
"""The evidence at which a sentence joins the search's histogram. Chance all but never gives it."""
_ROUNDING_SPLITS = 5000
"""The histogram for rounding uncertain weights, with some hundred fits. More is surer. A guess."""
_BITS_PER_FAILURE = 3
"""How fast the bar for training falls while nothing gains by it. More spares time. A guess."""
_SLOW_JUDGE = 500
"""Steps, about those of refolding. A slower judge is shown only the outcome of that."""
_OPERATIONS_A_STEP = 3500
"""The exact parser's measured speed."""
_PROBE_LENGTHS = 12, 36
"""Far enough apart to show the trend, and short enough to parse at once."""

_Feedback: TypeAlias = Callable[[list[TerminalString]], None] | None
"""Tells the search that made a draft which sentences it gets wrong. A patched draft has none."""


class _Finalist(NamedTuple):
    total: float
    draft: Draft
    fits: bool
    feedback: _Feedback
    covers: bool = False
    """Whether it is known to derive all the sentences of the training set."""


class Finalists:
    """The drafts that passed on the histogram `check`."""

    def __init__(self, search: Search, classes: Classes, check: Histogram) -> None:
        self._search, self._corpus, self._check = search, check.corpus, check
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

    def consider(self, draft: Draft, feedback: _Feedback) -> Work[None]:
        """Let a draft wait. If it misses a sentence, it first gets a branch for any string."""
        fit = yield from fitted(draft, self._check, tolerance=0.002)
        prediction = yield from predicted(fit.draft, self._check)
        if feedback:
            feedback(self._check.worst(prediction, _GROSS_BITS + fit.misfit / 20))
        if not prediction.floor:
            bits = model_bits(draft, self._corpus.terminals, (yield from fit.weight_bits()))
            fits = bool(feedback) and self._check.fits(prediction)
            self._waiting.append(_Finalist(round(bits + fit.misfit, 3), fit.draft, fits, feedback))
        elif feedback:
            yield from self.consider(with_any(fit.draft, self._corpus.terminals), None)

    def finishing(self, fitting: bool) -> Activity:
        """Take up the best draft that fits, or else a better one that does not, a stage a turn.

        Only a pause may end its turn, since the two tasks share the held grammar and its draft.
        """
        while True:
            margin = max(DETOUR_BITS / 2 - _BITS_PER_FAILURE * self._failures, -1)
            bars = self._least_checked - DETOUR_BITS, self._least_checked + margin
            self._waiting = [each for each in self._waiting if each.total < bars[each.fits]]
            rivals = (each for each in self._waiting if each.fits or not fitting)
            first = min(rivals, key=lambda each: each.total, default=None)
            if first and first.fits == fitting:
                self._waiting.remove(first)
                yield from self._finished(first) if first.covers else self._cover(first)
                yield Pause(0)
            else:
                yield Pause()

    def _cover(self, finalist: _Finalist) -> Work[None]:
        """Let a draft go on waiting only if it derives all the sentences of the training set."""
        corpus = self._corpus
        if self._training is self._check:
            self._training = yield from Histogram(corpus, corpus.training_set()).tabled()
            common = Excerpt(corpus.commonest(_ROUNDING_SPLITS, least=3))
            self._rounding = yield from Histogram(corpus, common).tabled()
        if not (prediction := (yield from predicted(finalist.draft, self._training))).floor:
            self._waiting.append(finalist._replace(covers=True))
        elif finalist.feedback:
            finalist.feedback(self._training.worst(prediction, inf))
            yield from self.consider(with_any(finalist.draft, corpus.terminals), None)

    def _finished(self, finalist: _Finalist) -> Activity:
        """A draft's grammars, and those of its other forms for as long as they gain much."""
        self._least_checked = min(self._least_checked, finalist.total)
        yield from self._exact(finalist.draft, finalist.fits)
        while draft := self._unfolded:
            self._unfolded, bar = None, self._least_exact - DETOUR_BITS
            for each in (yield from refolded(draft, self._training)):
                yield from self._exact(each, fits=True)
            yield from self._released()
            self._unfolded = self._unfolded if self._least_exact < bar else None
        if self._held and not finalist.fits:
            yield Pause(self._held[1] / 2)  # A draft that fits may yet make this one needless.
        yield from self._released()

    def _released(self) -> Iterator[Grammar]:
        held, self._held = self._held, None
        yield from held[:1] if held else ()

    def _exact(self, draft: Draft, fits: bool) -> Proposals:
        """The draft's grammars, if they can lead. Of those slow to judge, the best is held back."""
        corpus, assembler, training = self._corpus, self._assembler, self._training
        self._failures += 1
        entropy = empirical_bits(np.fromiter(corpus.counts.values(), float))
        lead = self._search.best_bits - entropy - assembler.choice_bits
        bar = min(lead, self._least_exact - model_bits(draft, corpus.terminals, 0)) + DETOUR_BITS
        tolerance = 1e-5 if fits else 1e-3
        fit = yield from fitted(draft, training, bar=bar, rounds=5, tolerance=tolerance)
        if max(fit.misfit, 0) >= bar or fit.fit.floor:
            return
        fits = fits and training.fits((yield from predicted(fit.draft, training)))
        for weights, _, misfit in (yield from fit.roundings(training, self._rounding, {}))[:2]:
            yield steps(500 + 20 * len(self._search.encoded.alphabet))
            grammar = assembler.grammar(weights)
            bits = assembler.bits(grammar) + misfit if grammar else inf
            if not grammar or bits >= self._least_exact + DETOUR_BITS / 4:
                continue
            if (cost := (yield from _judging_steps(grammar, self._search))) < _SLOW_JUDGE:
                yield grammar
            if bits < self._least_exact - 1:
                self._failures, self._unfolded = 0, draft if fits else None
                self._held = None if cost < _SLOW_JUDGE else (grammar, cost)
            self._least_exact = min(self._least_exact, bits)


def _judging_steps(grammar: Grammar, search: Search) -> Work[float]:
    """Parse a short sentence and a longer one, and carry the trend over the whole sample."""
    lengths, sentences = search.encoded.lengths, list(search.sample)
    probes = [sentences[int(np.abs(lengths - length).argmin())] for length in _PROBE_LENGTHS]
    probes = [probe[: 2 * max(_PROBE_LENGTHS)] for probe in probes]
    (few, less), (many, more) = (
        (len(probe) + 1, operations(grammar.form.trie, probe) + 1) for probe in probes
    )
    yield 1 + (less + more) / _OPERATIONS_A_STEP
    power = min(3, max(1, log(more / less) / log(many / few))) if many > few else 1
    return more * float((((lengths + 1) / many) ** power).sum()) / _OPERATIONS_A_STEP
