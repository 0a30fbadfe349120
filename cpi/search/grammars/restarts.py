"""The endless search for drafts: fresh ones, in turn with the best so far."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from cpi.search.effort import Work, steps
from cpi.search.grammars.best_first import BestFirstSearch, SearchNode
from cpi.search.grammars.draft import Draft, model_bits, stacking_bits
from cpi.search.grammars.growth import grown
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import with_empty
from cpi.search.grammars.neighbours import Neighbourhood
from cpi.search.grammars.random_start import random_start
from cpi.search.grammars.selection import Excerpt, TerminalSample, TerminalString

_MOST_ADDED = 24
"""Sentences added to the histogram because a good draft got them wrong. Each slows every fit."""
_SOFTNESS = 20, 50, 8
_NONTERMINALS = 3, 4, 6, 2, 5, 3, 8
"""The settings of the random starts, by turns. They are for variety, and were not tuned."""
_PATIENCE = 150
"""The steps without gain after which a random start gives way to another. A guess."""
_GROWN_SOFTNESS, _GROWN_EMPHASIS = 10_000, 3
"""A grown draft is nearly right, so its misfit counts in full, and for more than the histogram
shows. More emphasis finds rarer rules, and also rules that fit only its noise. 3 did better than
1.6 on 40 toy languages. A broader histogram needs less."""
_LONG_PATIENCE, _SHORT_PATIENCE = 60, 20
"""The same in steps a rule, for a fresh grown draft and for others. 20 is one draft's nearest
neighbours. More finishes more drafts, and leaves less time for new ones."""
_MOST_PATIENCES = 2
"""A run ends after so many of those even if it gains, since a fresh start often overtakes it."""


def restart_search(corpus: TerminalSample, selection: Excerpt) -> Work["RestartSearch"]:
    """A search on these sentences."""
    return RestartSearch(corpus, selection, (yield from Histogram(corpus, selection).tabled()))


class RestartSearch:
    """Runs a best-first search again and again, from new starts, on these sentences."""

    def __init__(self, corpus: TerminalSample, selection: Excerpt, histogram: Histogram) -> None:
        self._corpus, self._selection, self._random = corpus, selection, Random(0)
        self._added: list[TerminalString] = []
        self._bits = partial(model_bits, terminals=corpus.terminals)
        space = Neighbourhood(histogram, self._bits, len(histogram.words), self._random)
        self.best_first = BestFirstSearch(space)

    def add_sentences(self, words: list[TerminalString]) -> None:
        """Fit these sentences too, since a good draft got them wrong."""
        new = [word for word in words if word not in self._added]
        self._added += new[: _MOST_ADDED - len(self._added)]

    def at_random(self) -> Iterator[float]:
        """Work for ever from EM, which suits a few terminals that tell little about phrases."""
        for turn in count():
            histogram, heads = (
                self.best_first.space.histogram,
                _NONTERMINALS[turn % len(_NONTERMINALS)],
            )
            draft = yield from random_start(histogram, heads, self._random)
            yield from self._widen()
            self.best_first.space.softness = _SOFTNESS[turn % len(_SOFTNESS)]
            yield from self.best_first.run((yield from self._seeds(draft)), _PATIENCE)
            yield from self.best_first.run(self.best_first.promising(), _PATIENCE)
            yield steps(500)

    def by_growth(self) -> Iterator[float]:
        """Work for ever from growth, on ever more sentences."""
        space = self.best_first.space
        space.softness = _GROWN_SOFTNESS
        space.emphasis = 1 + (_GROWN_EMPHASIS - 1) / self._corpus.breadth
        space.bits = lambda draft: self._bits(draft) + stacking_bits(draft)
        for turn in count():
            selection = yield from self._corpus.selection(min(1 + turn // 2, 4))
            selection = selection._replace(required=self._added)
            histogram = yield from Histogram(self._corpus, selection, partial=True).tabled()
            yield from self._widen()
            draft = yield from grown(histogram, turn, self._random)
            yield from self._improve((yield from self._seeds(draft)), _LONG_PATIENCE)
            yield from self._improve(self.best_first.promising(), _SHORT_PATIENCE)

    def _improve(self, starts: list[SearchNode], patience: float) -> Work[None]:
        """Search on from these. Added sentences make it begin again, since all might lack them."""
        patience *= len(starts[0].fit.draft) if starts else 0
        for spent in self.best_first.run(starts, patience, _MOST_PATIENCES * patience):
            yield spent
            if len(self._added) > len(self._selection.required):
                yield from self._widen()
                yield from self._improve(self.best_first.promising(), _SHORT_PATIENCE)
                return

    def _seeds(self, draft: Draft) -> Work[list[SearchNode]]:
        nodes = []
        for each in with_empty(draft, self._corpus.lengths[0] / self._corpus.size):
            nodes += yield from self.best_first.seed(each)
        return nodes

    def _widen(self) -> Work[None]:
        """Move the best drafts to a histogram that has the added sentences."""
        if len(self._added) > len(self._selection.required):
            self._selection = self._selection._replace(required=list(self._added))
            best = sorted(self.best_first.nodes, key=lambda node: node.total)[:6]
            histogram = yield from Histogram(self._corpus, self._selection).tabled()
            self.best_first = BestFirstSearch(self.best_first.space.on(histogram))
            for node in best:
                yield from self.best_first.seed(node.fit.draft)
