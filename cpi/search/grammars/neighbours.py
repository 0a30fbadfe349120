"""Scoring drafts on one histogram, and finding their better neighbours."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import chain, count, islice
from math import inf, pow
from random import Random
from typing import TypeAlias

from cpi.search.effort import Work, steps
from cpi.search.grammars.circuit import FittedDraft, fitted, predicted
from cpi.search.grammars.draft import Draft, is_cyclic, tidy
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import generalisations, reshapings
from cpi.search.grammars.repairs import LACKING_BITS, repairs
from cpi.search.grammars.splits import splits

DETOUR_BITS = 24
"""How far behind a draft may be and still be followed. About a rule, which pruning may win back."""
_MOST_SYMBOLS, _MOST_REMEMBERED = 400, 200_000
"""Limits on a draft, heads included, and on the drafts tried. They only bound time and memory."""
_MOST_FITTED, _MOST_RESHAPED = 4, 200
"""How many screened drafts and longer reshapings are fitted. More is better and slower. Guesses."""
_MOST_UNMENDED = 4
"""After so many drafts miss a histogram's sentences, repairs go first. Fewer add more patches."""
_SLACK_BITS = 4
"""What a fit may leave to gain, in the score. A fixed share of the misfit would not do, since even
the true grammar has thousands of bits of it where many sentences were seen only once."""

Neighbours: TypeAlias = Iterator[Draft | float]
"""Tidy drafts, the likeliest first, and between them the steps spent on making them."""


@dataclass
class Neighbourhood:
    """The drafts' scores, for one estimate of their `bits`, and what has been tried already."""

    histogram: Histogram
    bits: Callable[[Draft], float]
    softness: float
    random: Random
    emphasis: float = 1
    """The weight of misfit in a score. Above 1, the search follows gains that do not yet pay."""
    _known: dict[int, float] = field(init=False, default_factory=dict)
    """By a draft's key, a misfit that it is not expected to beat."""
    tries: Counter[int] = field(init=False, default_factory=Counter)
    """How often each change was considered, in any draft, by its `change_key`."""
    _unmended: Iterator[int] = field(init=False, default_factory=count)

    def score(self, draft: Draft, misfit: float) -> float:
        """The two-part cost, with the misfit softened."""
        return round(self.bits(draft) + self.softened(misfit), 3)

    def softened(self, misfit: float) -> float:
        """A misfit well over `softness` counts only by its fourth root.

        Otherwise a large sample pays for any patch, and the search never finds the missing idea.
        """
        misfit *= self.emphasis
        return min(misfit, 4 * self.softness * (pow(1 + abs(misfit) / self.softness, 0.25) - 1))

    def tried(self, draft: Draft, rival: FittedDraft | None = None) -> Work[FittedDraft | None]:
        """A tidy draft, fitted and pruned. None if it was tried, or stays far behind its rival."""
        limit = self.score(rival.draft, rival.misfit) + DETOUR_BITS if rival else inf
        spare = max(limit + DETOUR_BITS - self.bits(draft), 0)
        bar = self.softness * ((1 + spare / (4 * self.softness)) ** 4 - 1) / self.emphasis
        # One that fits better is worth pruning, however long it is.
        bar = max(bar, rival.misfit - LACKING_BITS) if rival else bar
        yield steps(20 + 3 * len(draft))
        if not _is_usable(draft) or (bar < inf and bar <= self._known.get(_key(draft), 0)):
            return None
        tolerance = _SLACK_BITS / limit
        fit = yield from fitted(draft, self.histogram, bar=bar, tolerance=tolerance)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._known[_key(draft)] = max(bar + DETOUR_BITS, fit.misfit / 2)
        if max(fit.misfit, fit.fit.floor) >= bar:
            return None
        while True:
            yield steps(40 + 2 * len(fit.draft))
            (loss, smaller), score = next(fit.deletions()), self.score(fit.draft, fit.misfit)
            if not (smaller := tidy(smaller)) or self.score(smaller, fit.misfit + loss) > score:
                break
            trial = yield from fitted(smaller, self.histogram, tolerance=tolerance)
            if self.score(smaller, trial.misfit) > score:
                break
            fit = trial
        self._known[_key(fit.draft)] = inf
        return fit if score < limit else None

    def climbed(self, start: Draft) -> Work[Draft]:
        """The draft reached by moving to the first better of the nearest, until there is none."""
        fit = yield from self.tried(start)
        while fit:
            score = self.score(fit.draft, fit.misfit)
            for draft in self._nearest(fit.draft):
                if not isinstance(draft, dict):
                    yield draft
                elif (new := (yield from self.tried(draft, fit))) and (
                    self.score(new.draft, new.misfit) < score - 1
                ):
                    fit = new
                    break
            else:
                return fit.draft
        return {}

    def _nearest(self, draft: Draft) -> Neighbours:
        """Generalisations that no earlier draft has tried, then repairs, then the others."""
        near = [(change_key(draft, each), each) for each in generalisations(draft)]
        yield steps(len(near) * len(draft))
        new = [each for change, each in near if change not in self.tries]
        old = [each for change, each in near if change in self.tries]
        yield from self._screened(new)
        self.tries.update(change for change, _ in near)
        yield from self.repaired(draft)
        yield from self._splits(draft)
        yield from self.repaired(draft)
        yield from self._screened(old)

    def rewritings(self, fit: FittedDraft) -> Neighbours:
        """Splits, then the neighbours with about the same distribution, shortest first."""
        draft, bits = fit.draft, self.bits(fit.draft)
        yield from self._splits(draft)
        wider = (each for each in generalisations(draft) if self.bits(each) < bits)
        moves = yield from self._tidied(chain(wider, reshapings(draft)))
        near = [each for each in moves if self.bits(each) < bits + 2 * DETOUR_BITS]
        yield from self._untried_first(draft, near)

    def every(self, fit: FittedDraft) -> Neighbours:
        """All the neighbours, the likeliest to gain first."""
        draft, bits = fit.draft, self.bits(fit.draft)
        if fit.fit.floor and next(self._unmended) >= _MOST_UNMENDED:
            yield from self.repaired(draft)
        if self.histogram.corpus.breadth > 1 and not fit.fit.floor:
            # Among many classes, growth shares many phrases that only look alike. So once a draft
            # derives every sentence, a split is likelier to gain than the moves that lead below.
            yield from self._splits(draft)
        reshaped = yield from self._tidied(reshapings(draft))
        yield from (each for each in reshaped if self.bits(each) < bits)
        yield from self._nearest(draft)
        yield from (tidy(each) for _, each in islice(fit.deletions(), _MOST_FITTED))
        yield from self._untried_first(draft, reshaped[:_MOST_RESHAPED])

    def _untried_first(self, old: Draft, drafts: list[Draft]) -> Neighbours:
        """In their order, but those whose change was tried in another draft come last."""
        for draft in sorted(drafts, key=lambda each: change_key(old, each) in self.tries):
            yield draft
            self.tries[change_key(old, draft)] += 1

    def repaired(self, draft: Draft) -> Neighbours:
        """The best few repairs, the best first."""
        yield from self._screened((yield from repairs(draft, self.histogram, self.random)))

    def _splits(self, draft: Draft) -> Neighbours:
        found = yield from splits(draft, self.histogram)
        yield from (yield from self._tidied(found))

    def _tidied(self, drafts: Iterable[Draft]) -> Work[list[Draft]]:
        """The distinct tidy forms of those that are usable, shortest first."""
        found: dict[int, Draft] = {}
        for draft in map(tidy, drafts):
            yield steps(10 + 3 * len(draft))
            if _is_usable(draft):
                found.setdefault(_key(draft), draft)
        return sorted(found.values(), key=lambda draft: round(self.bits(draft), 3))

    def _screened(self, drafts: Iterable[Draft]) -> Neighbours:
        """The best few by their score before fitting, which is far quicker to find."""
        scores: list[tuple[float, int, Draft]] = []
        for draft in (yield from self._tidied(drafts)):
            prediction = yield from predicted(draft, self.histogram)
            scores.append((self.score(draft, prediction.misfit), len(scores), draft))
        yield from (draft for *_, draft in nsmallest(_MOST_FITTED, scores))


def _is_usable(draft: Draft) -> bool:
    symbols = sum([1 + len(body) for _, body in draft])
    return 0 < symbols <= _MOST_SYMBOLS and not is_cyclic(draft)


def _key(draft: Draft) -> int:
    """A hash of the rules. Symbols are doubled because Python hashes −1 and −2 alike."""
    return hash(frozenset([(head, *[2 * symbol for symbol in body]) for head, body in draft]))


def change_key(old: Draft, new: Draft) -> int:
    """A hash of the rules lost and gained, which renumbering the nonterminals leaves as it is."""
    changes = (
        ((head, body) in new, *[2 * s if s < 0 else s == head for s in body])
        for head, body in old.keys() ^ new.keys()
    )
    return hash(tuple(sorted(changes)))
