"""Best-first search among drafts."""

from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from itertools import count
from math import inf

from cpi.search.effort import Work
from cpi.search.grammars.circuit import FittedDraft
from cpi.search.grammars.draft import Draft, guessed_bits, tidy
from cpi.search.grammars.neighbours import DETOUR_BITS, Neighbourhood, Neighbours

_MOST_KEPT = 80
"""Drafts kept between runs, each with its list of neighbours. It bounds memory. A guess."""
_BITS_PER_STEP = 1
"""A draft's handicap for each step a rule spent on it. More leaves it sooner for worse ones."""


@dataclass(eq=False)
class SearchNode:
    """A fitted draft, its two-part cost less a constant, and its neighbours still to be tried."""

    fit: FittedDraft
    bits: float
    total: float
    neighbours: Neighbours
    spent: float = 0


class BestFirstSearch:
    """`unchecked` collects the nodes near the least total, for the caller to try on more data."""

    def __init__(self, space: Neighbourhood, blind: bool = True) -> None:
        self.space, self.least = space, inf
        self._neighbours = space.every if blind else space.rewritings
        self.nodes: list[SearchNode] = []
        self.unchecked: list[SearchNode] = []

    def seed(self, draft: Draft) -> Work[list[SearchNode]]:
        """A node for a draft from elsewhere, unless it is not new, or is empty or too large."""
        return (yield from self._added((yield from self.space.tried(tidy(draft)))))

    def promising(self) -> list[SearchNode]:
        """The best nodes by score and handicap. The others are forgotten."""
        self.nodes = nsmallest(_MOST_KEPT, self.nodes, key=self._priority)
        return list(self.nodes)

    def run(
        self, starts: list[SearchNode], patience: float, most: float = inf
    ) -> Work[SearchNode | None]:
        """The best node found from these, after `patience` steps with no gain, or `most` in all.

        These steps, and those of the handicap, are longer where the histogram is broader.
        """
        order = count()
        heap = sorted((self._priority(node), next(order), node) for node in starts)
        best, idle = min(starts, key=self._score, default=None), 0.0
        found: list[SearchNode] = []
        while best and heap and idle < patience and most > 0:
            node = heappop(heap)[2]
            for spent in self._try_next(node, found):
                yield spent
                spent /= self.space.histogram.breadth
                idle, node.spent, most = idle + spent, node.spent + spent, most - spent
            for each in node, *found:
                if self._score(each) < self._score(best) - 1:
                    best, idle = each, 0
                if each.spent < inf:
                    heappush(heap, (self._priority(each), next(order), each))
            found.clear()
        return best

    def _try_next(self, node: SearchNode, found: list[SearchNode]) -> Work[None]:
        while isinstance(draft := next(node.neighbours, None), float):
            yield draft
        if isinstance(draft, dict):
            found += yield from self._added((yield from self.space.tried(draft, node.fit)))
        else:
            node.spent = inf

    def _added(self, fit: FittedDraft | None) -> Work[list[SearchNode]]:
        twins = (
            node.fit for node in self.nodes if fit and node.fit.draft.keys() == fit.draft.keys()
        )
        if not fit or any(fit.misfit > twin.misfit / 2 for twin in twins):
            return []
        bits = self.space.bits(fit.draft) - guessed_bits(fit.draft) + (yield from fit.weight_bits())
        total = round(bits + fit.misfit, 3)
        self.nodes.append(node := SearchNode(fit, bits, total, self._neighbours(fit)))
        self.unchecked += [node] * (total < self.least + DETOUR_BITS)
        self.least = min(self.least, total)
        return [node]

    def _score(self, node: SearchNode) -> float:
        return round(node.bits + self.space.softened(node.fit.misfit), 3)

    def _priority(self, node: SearchNode) -> float:
        return self._score(node) + _BITS_PER_STEP * node.spent / len(node.fit.draft)
