"""Scoring drafts on one histogram, and finding their better neighbours."""

from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from itertools import chain, islice
from math import inf, pow
from random import Random
from typing import TypeAlias

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.grammars.additions import additions
from cpi.search.grammars.circuit import FittedDraft, fitted, predicted
from cpi.search.grammars.draft import Draft, outline, tidy
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import generalisations, reshapings
from cpi.search.grammars.repairs import repairs
from cpi.search.grammars.splits import splits

DETOUR_BITS = 24
"""How far behind a draft may be and still be followed. About a rule, which pruning may win back."""
_MOST_SYMBOLS, _MOST_REMEMBERED = 400, 200_000
"""Limits on a draft, heads included, and on the drafts tried. They only bound time and memory."""
_MOST_FITTED, _MOST_LACKING, _MOST_RESHAPED = 4, 8, 200
"""How many screened drafts are fitted, sentences repaired at once, and blind reshapings tried.
More makes a better move and a slower one. Guesses, not tuned."""
_MOST_ADDITIONS, _MOST_SPLITS = 6, 3
_LACKING_BITS = 8
"""The evidence at which a sentence is worth repairing. Chance gives it once in 1,000 cells."""

Neighbours: TypeAlias = Iterator[Draft | float]
"""Tidy drafts, the likeliest first, and between them the steps spent on making them."""


class Neighbourhood:
    """The drafts' scores, for one estimate of their `bits`, and what has been tried already."""

    def __init__(
        self, histogram: Histogram, bits: Callable[[Draft], float], softness: float, random: Random
    ) -> None:
        self.histogram, self.bits, self.softness, self._random = histogram, bits, softness, random
        self.emphasis = 1.0
        """What a bit of misfit counts for. The whole sample has more to gain than the histogram."""
        self._known: dict[int, float] = {}
        """By a draft's key, a misfit that it is not expected to beat."""
        self._screened_changes: set[int] = set()

    def on(self, histogram: Histogram) -> "Neighbourhood":
        """The same scoring on another histogram, with nothing tried yet."""
        twin = Neighbourhood(histogram, self.bits, self.softness, self._random)
        twin.emphasis = self.emphasis
        return twin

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
        bar, key = (
            self.softness * ((1 + spare / (4 * self.softness)) ** 4 - 1) / self.emphasis,
            _key(draft),
        )
        # One that fits better is worth pruning, however long it is.
        bar = max(bar, rival.misfit - _LACKING_BITS) if rival else bar
        yield steps(20 + 3 * len(draft))
        if not _is_small(draft) or (bar < inf and bar <= self._known.get(key, 0)):
            return None
        fit = yield from fitted(draft, self.histogram, bar=bar)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._known[key] = max(bar + DETOUR_BITS, fit.misfit / 2)
        if max(fit.misfit, fit.fit.floor) >= bar:
            return None
        while True:
            yield steps(40 + 2 * len(fit.draft))
            (loss, smaller), score = next(fit.deletions()), self.score(fit.draft, fit.misfit)
            if not (smaller := tidy(smaller)) or self.score(smaller, fit.misfit + loss) > score:
                break
            trial = yield from fitted(smaller, self.histogram)
            if self.score(smaller, trial.misfit) > score:
                break
            fit = trial
        self._known[_key(fit.draft)] = inf
        return fit if self.score(fit.draft, fit.misfit) < limit else None

    def nearest(self, draft: Draft) -> Neighbours:
        """Generalisations that did not fail in an earlier draft, then repairs, then the others."""
        near = [(_change(draft, each), each) for each in generalisations(draft)]
        yield steps(len(near) * len(draft))
        new = [each for change, each in near if change not in self._screened_changes]
        old = [each for change, each in near if change in self._screened_changes]
        yield from (yield from self._screened(new))
        self._screened_changes |= {change for change, _ in near}
        yield from (yield from self._screened((yield from self._repairs(draft))))
        yield from map(tidy, (yield from additions(draft, self.histogram, _MOST_ADDITIONS)))
        yield from (yield from self._splits(draft))
        yield from (yield from self._screened((yield from self._repairs(draft))))
        yield from (yield from self._screened(old))

    def rewritings(self, fit: FittedDraft) -> Neighbours:
        """Splits, then the neighbours with about the same distribution, shortest first."""
        yield from (yield from self._splits(fit.draft))
        moves = chain(generalisations(fit.draft), reshapings(fit.draft))
        for each in (yield from self._tidied(moves)):
            if self.bits(each) < self.bits(fit.draft) + 2 * DETOUR_BITS:
                yield each

    def every(self, fit: FittedDraft) -> Neighbours:
        """All the neighbours, the likeliest to gain first."""
        draft, bits = fit.draft, self.bits(fit.draft)
        if self.histogram.breadth > 1 and not fit.fit.floor:
            # Growth shares many phrases that only look alike.
            yield from (yield from self._splits(draft))
        reshaped = yield from self._tidied(reshapings(draft))
        yield from (each for each in reshaped if self.bits(each) < bits)
        yield from self.nearest(draft)
        yield from (tidy(each) for _, each in islice(fit.deletions(), _MOST_FITTED))
        yield from reshaped[:_MOST_RESHAPED]

    def _splits(self, draft: Draft) -> Work[list[Draft]]:
        return (yield from self._tidied((yield from splits(draft, self.histogram, _MOST_SPLITS))))

    def _repairs(self, draft: Draft) -> Work[list[Draft]]:
        """For a random few of the sentences that the draft makes too rare, mostly short ones."""
        histogram, words = self.histogram, self.histogram.words
        prediction = yield from predicted(draft, histogram)
        errors = histogram.errors(prediction)
        chances = (histogram.seen - prediction.expected) / max(prediction.expected.sum(), 1)
        places = nsmallest(
            _MOST_LACKING,
            np.flatnonzero(errors > _LACKING_BITS).tolist(),
            key=lambda p: self._random.expovariate(float(errors[p]) ** 1.5 / len(words[p]) ** 2),
        )
        # Among many classes, a sentence seen once is far rarer than its share of the sample.
        most = 2 / np.where(histogram.seen > 1, 1, histogram.breadth**2)
        lacking = [(words[p], chances[p], errors[p] ** 0.5, most[p]) for p in places]
        return (yield from repairs(draft, lacking, histogram.terminals))

    def _tidied(self, drafts: Iterable[Draft]) -> Work[list[Draft]]:
        """The distinct tidy forms of those that are not too large, shortest first."""
        found: dict[int, Draft] = {}
        for draft in map(tidy, drafts):
            yield steps(10 + 3 * len(draft))
            if _is_small(draft):
                found.setdefault(_key(draft), draft)
        return sorted(found.values(), key=lambda draft: round(self.bits(draft), 3))

    def _screened(self, drafts: Iterable[Draft]) -> Work[list[Draft]]:
        """The best few by their score before fitting, which is far quicker to find."""
        scores: list[tuple[float, int, Draft]] = []
        for draft in (yield from self._tidied(drafts)):
            prediction = yield from predicted(draft, self.histogram)
            scores.append((self.score(draft, prediction.misfit), len(scores), draft))
        return [draft for *_, draft in nsmallest(_MOST_FITTED, scores)]


def _is_small(draft: Draft) -> bool:
    return 0 < sum([1 + len(body) for _, body in draft]) <= _MOST_SYMBOLS


def _key(draft: Draft) -> int:
    """A hash of the rules. Symbols are doubled because Python hashes −1 and −2 alike."""
    return hash(frozenset([(head, *[2 * symbol for symbol in body]) for head, body in draft]))


def _change(old: Draft, new: Draft) -> int:
    return sum(hash((rule in old, outline(rule))) for rule in old.keys() ^ new.keys())
