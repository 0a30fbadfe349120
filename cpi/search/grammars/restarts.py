"""The endless search for drafts: fresh ones, in turn with the best so far."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random

from cpi.search.effort import Work
from cpi.search.grammars.best_first import BestFirstSearch, SearchNode
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import MOST_EMPHASIS, Histogram
from cpi.search.grammars.moves import with_empty
from cpi.search.grammars.neighbours import Neighbourhood
from cpi.search.grammars.relearning import relearned
from cpi.search.grammars.selection import TerminalString

_MOST_ADDED = 24
"""Sentences added to the histogram because a good draft misses them. Each slows every fit."""
_GROWTH_PRICES = (8, 4, 40), (14, 2, 40), (8, 4, 0), (14, 2, 0)
"""The bits of a rule, a symbol and an empty rule, by turns. Dear symbols make phrases early, and
dear rules keep choices open. Each leads into traps that the other avoids. From 6 toy languages."""
_GROWTH_SOFTNESS = 600
"""More lets growth go on by smaller gains, and so by more patches. From six toy languages."""
_GROWN_SOFTNESS = 10_000
"""A grown draft is nearly right, so its misfit is hardly softened."""
_LONG_PATIENCE, _SHORT_PATIENCE = 60, 20
"""The steps a rule without gain that end a run, from a fresh draft and from others. 20 is one
draft's nearest neighbours. More finishes more drafts, and leaves less time for new ones."""
_MOST_PATIENCES = 2
"""A run ends after so many of those even if it gains, since a fresh start often overtakes it."""


class RestartSearch:
    """Runs a best-first search again and again, from new starts, on this histogram's sentences."""

    def __init__(self, histogram: Histogram) -> None:
        self._corpus, self._selection = histogram.corpus, histogram.selection
        self._added: list[TerminalString] = []
        bits, self._random = partial(model_bits, terminals=histogram.terminals), Random(0)
        softness = _GROWN_SOFTNESS * self._corpus.breadth
        space = Neighbourhood(histogram, bits, softness, self._random, MOST_EMPHASIS)
        sources = Neighbourhood.every, *[relearned] * (self._corpus.breadth > 1)
        self.best_first = BestFirstSearch(space, sources)

    def add_sentences(self, words: list[TerminalString]) -> None:
        """Fit these sentences too, since a good draft misses them."""
        new = [word for word in words if word not in self._added]
        self._added += new[: _MOST_ADDED - len(self._added)]

    def work(self) -> Iterator[float]:
        """Work for ever from drafts that grow out of one sentence, on ever more sentences."""
        softness = _GROWTH_SOFTNESS * self._corpus.breadth
        for turn, prices in enumerate(cycle(_GROWTH_PRICES)):
            selection = yield from self._corpus.selection(min(1 + turn // 2, 4))
            selection = selection._replace(required=self._added)
            histogram = yield from Histogram(self._corpus, selection, partial=True).tabled()
            yield from self._widen()
            growth = Neighbourhood(histogram, partial(_price, *prices), softness, self._random)
            draft = yield from growth.climbed({(0, histogram.words[0]): 1.0})
            starts = yield from self.best_first.seeded(with_empty(draft, self._corpus.empty_share))
            yield from self._improve(starts, _LONG_PATIENCE)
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

    def _widen(self) -> Work[None]:
        """Move the best drafts to a histogram that has the added sentences."""
        if len(self._added) > len(self._selection.required):
            self._selection = self._selection._replace(required=list(self._added))
            best = sorted(self.best_first.nodes, key=lambda node: node.total)[:6]
            histogram = yield from Histogram(self._corpus, self._selection).tabled()
            space = replace(self.best_first.space, histogram=histogram)
            self.best_first = replace(self.best_first, space=space)
            yield from self.best_first.seeded(node.fit.draft for node in best)


def _price(rule: int, symbol: int, empty: int, draft: Draft) -> float:
    return sum([rule + (symbol * len(body) or empty) for _, body in draft])
