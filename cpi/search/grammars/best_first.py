"""Best-first search among drafts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush, nsmallest
from itertools import count
from math import inf
from typing import cast

from cpi.search.effort import Work
from cpi.search.grammars.circuit import FittedDraft
from cpi.search.grammars.draft import Draft, guessed_bits, tidy
from cpi.search.grammars.neighbours import DETOUR_BITS, Neighbourhood, Neighbours
from cpi.search.scheduler import Activity, Pause, Task, next_turn

_MOST_KEPT = 80
"""Drafts kept between runs, each with its list of neighbours. It bounds memory. A guess."""


@dataclass(eq=False)
class SearchNode:
    """A fitted draft, its softened score, its cost less a constant, and what tries neighbours."""

    fit: FittedDraft
    score: float
    total: float
    tasks: list[Task]
    spent: float = 0


@dataclass(eq=False)
class BestFirstSearch:
    """`unchecked` collects the nodes near the least total, for the caller to try on more data."""

    space: Neighbourhood
    sources: Sequence[Callable[[Neighbourhood, FittedDraft], Neighbours]]
    confirms: Callable[[SearchNode], Work[bool]] | None = None
    """A second opinion, which a node needs if its total is the least so far."""
    least: float = field(init=False, default=inf)
    nodes: list[SearchNode] = field(init=False, default_factory=list)
    unchecked: list[SearchNode] = field(init=False, default_factory=list)

    def seeded(self, drafts: Iterable[Draft]) -> Work[list[SearchNode]]:
        """A node for each draft from elsewhere, unless it is not new or cannot be used."""
        known = len(self.nodes)
        for draft in drafts:
            yield from self._add(tidy(draft))
        return self.nodes[known:]

    def promising(self) -> list[SearchNode]:
        """The best nodes by score and handicap. The others are forgotten."""
        self.nodes = nsmallest(_MOST_KEPT, self.nodes, key=self._priority)
        return list(self.nodes)

    def run(self, starts: list[SearchNode], patience: float, most: float = inf) -> Work[None]:
        """Search on from these, until `patience` steps bring no gain, or for `most` in all.

        These steps, and those of the handicap, are longer where the histogram is broader.
        """
        order = count()
        heap = sorted((self._priority(node), next(order), node) for node in starts if node.tasks)
        best, idle = min((node.score for node in starts), default=inf), 0.0
        while heap and idle < patience and most > 0:
            node, known = heappop(heap)[2], len(self.nodes)
            for _, item in next_turn(node.tasks):
                yield (spent := cast(float, item))
                spent /= self.space.histogram.corpus.breadth
                idle, node.spent, most = idle + spent, node.spent + spent, most - spent
            for each in node, *self.nodes[known:]:
                if each.score < best - 1:
                    best, idle = each.score, 0
                if each.tasks:
                    heappush(heap, (self._priority(each), next(order), each))

    def _trying(self, neighbours: Neighbours, rival: FittedDraft) -> Activity:
        """A turn for each neighbour, which pays both for making it and for fitting it."""
        for item in neighbours:
            if isinstance(item, dict):
                yield from self._add(item, rival)
            yield Pause(0) if isinstance(item, dict) else item

    def _add(self, draft: Draft, rival: FittedDraft | None = None) -> Work[None]:
        if not (fit := (yield from self.space.tried(draft, rival))):
            return
        twins = (node.fit for node in self.nodes if node.fit.draft.keys() == fit.draft.keys())
        if any(fit.misfit > twin.misfit / 2 for twin in twins):
            return
        bits = self.space.bits(fit.draft) - guessed_bits(fit.draft) + (yield from fit.weight_bits())
        total = round(bits + self.space.histogram.emphasis * fit.misfit, 3)
        score = round(bits + self.space.softened(fit.misfit), 3)
        tasks = [Task(self._trying(each(self.space, fit), fit), 1, inf) for each in self.sources]
        node = SearchNode(fit, score, total, tasks)
        if total < self.least and self.confirms and not (yield from self.confirms(node)):
            return
        self.nodes.append(node)
        self.unchecked += [node] * (total < self.least + DETOUR_BITS)
        self.least = min(self.least, total)

    def _priority(self, node: SearchNode) -> float:
        """Its score, with a handicap of a bit for each step a rule that was spent on it."""
        return node.score + node.spent / len(node.fit.draft) if node.tasks else inf
