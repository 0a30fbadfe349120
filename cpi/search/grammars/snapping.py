"""From fitted weights to fractions, one nonterminal at a time.

In an ambiguous grammar the weights trade off against each other, so after each nonterminal is
fixed the others are fitted again.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Floats
from cpi.search.grammars.draft import Production
from cpi.search.grammars.fitting import FittedDraft, fitted
from cpi.search.grammars.histogram import Histogram
from cpi.search.weights.cost import weight_bits
from cpi.search.weights.snapping import Weights, snappings

_BEAM = 4
_NEAR_BITS = 10
_FEW_DRAWS = 1000
_MOST_SIMPLE = 150


class RoundedDraft(NamedTuple):
    """A fit, fractions for some of its rules, and the bits that they cost."""

    fit: FittedDraft
    weights: dict[Production, Weights]
    bits: float

    @property
    def total(self) -> float:
        """The bits of the weights and of the misfit."""
        return round(self.bits + self.fit.misfit, 3)


def snapped(
    fit: FittedDraft, histogram: Histogram, shared: Mapping[Production, Sequence[int]]
) -> Work[list[RoundedDraft]]:
    """The best few exact weightings. A `shared` rule stands for several, seen so many times."""
    beam, frozen = [RoundedDraft(fit, {}, 0)], set[int]()
    for head in _surest_first(fit):
        frozen.add(head)
        options = []
        for state in beam:
            options += yield from _options(state, head, shared)
        options.sort(key=lambda option: option.total)
        beam = []
        for option in options[:_BEAM]:
            if option.total <= options[0].total + _NEAR_BITS:
                refit = yield from fitted(option.fit.draft, histogram, tolerance=0, frozen=frozen)
                beam.append(option._replace(fit=refit))
    return sorted(beam, key=lambda state: state.total)


def _surest_first(fit: FittedDraft) -> list[int]:
    doubt: dict[int, float] = {}
    for (head, _), variance in zip(fit.draft, fit.covariance().diagonal().tolist(), strict=True):
        doubt[head] = max(doubt.get(head, 0), round(variance, 9))
    return sorted(doubt, key=doubt.__getitem__)


def _options(
    state: RoundedDraft, head: int, shared: Mapping[Production, Sequence[int]]
) -> Work[list[RoundedDraft]]:
    """Ways to fix one nonterminal, each with the misfit foreseen once the others have adjusted."""
    fit = state.fit
    places = [place for place, rule in enumerate(fit.draft) if rule[0] == head]
    rules = [rule for rule in fit.draft if rule[0] == head]
    everything = np.array(list(fit.draft.values()))
    weights, covariance = everything[places], fit.covariance()
    precision = np.linalg.pinv(covariance[np.ix_(places, places)], rcond=1e-12, hermitian=True)
    tallies = [np.array(shared.get(rule, [1]), dtype=float) for rule in rules]
    shares = np.concatenate([w * t / t.sum() for w, t in zip(weights, tallies, strict=True)])
    draws = (1 - weights) / np.maximum(weights * covariance.diagonal()[places], 1e-15)
    sizes = [
        *draws.tolist(),
        *(t.sum() / w for w, t in zip(weights, tallies, strict=True) if len(t) > 1),
    ]
    options = []
    for fractions in dict.fromkeys(_candidates(shares, sizes)):
        source = iter(fractions)
        parts = [tuple(islice(source, len(tally))) for tally in tallies]
        totals = np.array([float(sum(part)) for part in parts])
        change = totals / weights - 1
        pull = precision @ change
        moved = everything * np.exp(np.clip(covariance[:, places] @ pull, -1, 1))
        moved[places] = totals
        foreseen = fit._replace(
            draft=dict(zip(fit.draft, moved.tolist(), strict=True)),
            misfit=fit.misfit + float(change @ pull) / (2 * log(2)),
        )
        bits = weight_bits(fractions) + sum(map(_sharing_bits, parts, tallies))
        exact = state.weights | dict(zip(rules, parts, strict=True))
        options.append(RoundedDraft(foreseen, exact, state.bits + bits))
        yield steps(40 + 10 * len(fractions))
    yield steps(1000 + 100 * len(shares))
    return options


def _candidates(shares: Floats, sizes: Sequence[float]) -> Iterator[Weights]:
    """Roundings of the shares as if seen in so many draws, and if few, any simple fractions."""
    least = max(min(sizes), 1)
    for size in sorted({round(max(*sizes, 1)), round(least), round(least / 10) + 10}):
        yield from (option.weights for option in snappings(shares * min(size, 10**15), 3))
    if least < _FEW_DRAWS and 1 < len(shares) < 7:
        simple = (
            tuple(Fraction(b - a, total) for a, b in pairwise([0, *cuts, total]))
            for total in range(len(shares), 11)
            for cuts in combinations(range(1, total), len(shares) - 1)
        )
        yield from islice(simple, _MOST_SIMPLE)


def _sharing_bits(part: Weights, tally: Floats) -> float:
    """The misfit of the fractions within one shared rule."""
    if len(part) == 1:
        return 0
    shares = np.array(part, dtype=float)
    return float(tally @ np.log2(tally / tally.sum() / (shares / shares.sum())))
