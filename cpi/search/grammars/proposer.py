"""The proposer of grammars: which drafts are made exact, and which of those the judge sees."""

from collections.abc import Iterator
from math import inf

import numpy as np

from cpi.families.grammar import Grammar
from cpi.search.effort import limited, steps
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.best_first import BestFirstSearch, SearchNode
from cpi.search.grammars.fitting import FittedDraft, fitted
from cpi.search.grammars.histogram import LONGEST, Histogram, TerminalString
from cpi.search.grammars.judging import judging_steps
from cpi.search.grammars.lexicon import Classes, collapsed, token_counts, word_classes
from cpi.search.grammars.restarts import RestartSearch
from cpi.search.grammars.snapping import snapped
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.snapping import snap

_CHECK_SPLITS = 6000
_TURN_STEPS = 50
_FIRST_STEPS = 600
_FIRST_LOOK = 800
_LONGEST_HOLD = 800
_NEAR_BITS = 24
_GROSS_BITS = 16
_SMALL_ALPHABET = 16


def grammars(search: Search) -> Proposals:
    """Ever better grammars for the sample.

    >>> from cpi import Sample
    >>> sample = Sample({("a",) * n + ("b",) * n: 2 ** (12 - n) for n in range(1, 13)})
    >>> print(next(p for p in grammars(Search(sample)) if isinstance(p, Grammar)))
    S -> 'a' 'b' [1/2] | 'a' S 'b' [1/2]
    """
    proposals = _searches(search)
    yield from limited(proposals, _FIRST_STEPS)
    if search.best is None:
        yield from _independent_tokens(search)
    yield from proposals


def _searches(search: Search) -> Proposals:
    if not any(0 < len(sentence) <= LONGEST for sentence in search.sample):
        return
    classes = yield from word_classes(search.encoded)
    tokens = [[token] for token in search.encoded.alphabet]
    searches = [_ClassSearch(search, classes).proposals()] * 3 if classes else []
    if len(classes) < len(tokens) <= _SMALL_ALPHABET:
        # Tokens can agree at a distance that the test for classes does not see.
        searches.append(_ClassSearch(search, tokens).proposals())
    while searches:
        for each in searches:
            yield from limited(each, _TURN_STEPS)


def _independent_tokens(search: Search) -> Iterator[Grammar]:
    """A grammar that derives every sentence, so that the search has some answer to reject."""
    counts = token_counts(search.encoded)
    tallies = {(0, (-1, 0)): sum(counts.values()), (0, ()): search.sample.size}
    rules = [rule for rule, tally in tallies.items() if tally]
    weights = snap([tallies[rule] for rule in rules]).weights
    assembler = Assembler([list(counts)] if counts else [], counts)
    if grammar := assembler.grammar({r: (w,) for r, w in zip(rules, weights, strict=True)}):
        yield grammar


class _ClassSearch:
    """The search over one choice of word classes. Its times are in steps of `RestartSearch`."""

    def __init__(self, search: Search, classes: Classes) -> None:
        self._search, self._classes = search, classes
        self._assembler = Assembler(classes, token_counts(search.encoded))
        self._now, self._next_look = 0.0, float(_FIRST_LOOK)
        self._least = inf
        """The least cost so far of a grammar and its misfit on the larger histogram."""
        self._held: tuple[Grammar, float] | None = None
        """The best grammar, if the judge has not seen it, and the time when it will."""

    def proposals(self) -> Proposals:
        """Search in short turns. After each, check a new draft on more of the sample."""
        corpus = yield from collapsed(self._search.sample, self._classes)
        restarts, check = RestartSearch(corpus), Histogram(corpus, corpus.commonest(_CHECK_SPLITS))
        work, entropy = restarts.run(), empirical_bits(np.fromiter(corpus.counts.values(), float))
        yield steps(check.splits)
        while True:
            yield from limited(work, _TURN_STEPS)
            self._now += _TURN_STEPS
            if node := self._next_node(restarts.best_first):
                fit = yield from fitted(node.fit.draft, check, tolerance=0.002)
                restarts.add_sentences(_worst(fit, check))
                hopeful = node.bits + fit.misfit < self._least + _NEAR_BITS
                if hopeful and not check.missing(fit.cells):
                    yield from self._offer(fit, check, entropy, _fits(node))
            if self._held and self._held[1] <= self._now:
                grammar, self._held = self._held[0], None
                yield grammar

    def _next_node(self, best_first: BestFirstSearch) -> SearchNode | None:
        """A new draft at once if it fits, and otherwise at ever longer intervals."""
        unchecked = sorted(best_first.unchecked, key=lambda node: node.total)[:8]
        near = [node for node in unchecked if node.total <= best_first.least + _NEAR_BITS]
        best_first.unchecked = near
        if not near or not (_fits(near[0]) or self._now >= self._next_look):
            return None
        self._next_look = max(self._next_look, 1.25 * self._now)
        return near.pop(0)

    def _offer(self, fit: FittedDraft, check: Histogram, entropy: float, fits: bool) -> Proposals:
        """Make a fit exact, unless it cannot lead. A grammar that is slow to judge must wait."""
        floor = entropy + self._assembler.choice_bits + fit.misfit
        if floor > self._search.best_bits + _NEAR_BITS:
            return
        for exact in (yield from snapped(fit, check, {}))[:2]:
            yield steps(500 + 20 * sum(map(len, self._classes)))
            if not (grammar := self._assembler.grammar(exact.weights)):
                continue
            bits = self._assembler.bits(grammar) + exact.fit.misfit
            if bits > self._least + _NEAR_BITS / 4:
                continue
            cost = yield from judging_steps(grammar, self._search)
            if cost < 2 * _TURN_STEPS:
                yield grammar
            elif bits < self._least - 1:
                wait = min(cost / 8, _LONGEST_HOLD) if fits else 2 * cost
                self._held = grammar, self._now + wait
            self._least = min(self._least, bits)


def _fits(node: SearchNode) -> bool:
    """Whether the misfit is not far over what chance gives, which is 0.72 bits a cell."""
    return node.fit.misfit < 1.2 * len(node.fit.cells) + 10


def _worst(fit: FittedDraft, histogram: Histogram) -> list[TerminalString]:
    """A few sentences that are far commoner than the fit allows."""
    own = slice(len(histogram.words))
    surplus = histogram.counts - histogram.size * fit.cells
    excess = histogram.misfits(fit.cells) - surplus / np.log(2)
    wrong = (excess[own] > _GROSS_BITS + fit.misfit / 20) | (fit.cells[own] == 0)
    return [histogram.words[place] for place in np.flatnonzero(wrong)[:3]]
