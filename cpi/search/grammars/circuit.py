"""A draft's rules as arrays, and the weights of greatest likelihood for them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from math import inf, log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Floats
from cpi.search.grammars.draft import WEIGHT_BITS, Draft, Production
from cpi.search.grammars.histogram import CellFit, Histogram, Substrings
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.em import normalised
from cpi.search.weights.fisher import Likelihood, WeightFit, scored
from cpi.search.weights.rounding import rounded
from cpi.search.weights.snapping import Weights, snap

if TYPE_CHECKING:
    from cpi.search.weights.inside_outside import Chart

_Parse = tuple[Floats, "Chart"]
TRACE = 1e-90
"""A chance that every nonterminal may be given of every string, so that the outside pass reaches
the strings that it lacks. It is far below any real chance, and far above underflow."""
_SURE = 0.02
"""The largest variance of a weight's logarithm at which the likelihood is taken to be normal.
More saves time in rounding, and misses simple fractions where the optimum is curved. A guess."""
_MOST_REFITTED = 16
"""The most rules for which uncertain weights are refitted. It took three seconds with 27."""


class Circuit:
    """Rules over the nodes of `weights.inside_outside`."""

    def __init__(self, rules: Collection[Production], terminals: int) -> None:
        self.heads = np.array([head for head, _ in rules])
        start = terminals + 1
        first_pair = start + max(rules)[0] + 1
        self.nonterminals = slice(start, first_pair)
        pairs: dict[tuple[int, int], int] = {}
        bodies = []
        for _, body in rules:
            node = 0
            for symbol in body:
                last = -symbol if symbol < 0 else start + symbol
                node = pairs.setdefault((node, last), first_pair + len(pairs)) if node else last
            bodies.append(node)
        left, right = np.array(list(zip(*[(0, 0)] * first_pair, *pairs, strict=True)))
        self._arrays = np.array(bodies), start + self.heads, left, right

    def inside(self, table: Substrings, weights: Floats, floor: float = 0) -> Work[_Parse]:
        """Each string's chance, and the chart, where each nonterminal's chance gains `floor`."""
        from cpi.search.weights.inside_outside import inside

        start = self.nonterminals.start
        floors = np.full(self.nonterminals.stop - start if floor else 0, float(floor))
        chart, work = inside(self._arrays, weights, table.splits, floors)
        yield steps(60 + 3 * len(weights), 6 * work + 2 * len(table.splits[1]) + chart[0].size / 2)
        return chart[0][chart[1][table.rows], start], chart

    def outside(
        self, table: Substrings, weights: Floats, chart: "Chart"
    ) -> Work[tuple[Floats, Floats]]:
        """The gradient of each string's chance, and the last one's outside weights."""
        from cpi.search.weights.inside_outside import outside

        slopes, around, work = outside(self._arrays, weights, chart, table.parts)
        yield steps(60, 6 * work + around.size * 2 + len(table.parts[1]))
        return slopes, around

    def likelihood(
        self, histogram: Histogram, weights: Floats, bar: float = inf
    ) -> Work[WeightFit]:
        """The fit at these weights. It has no derivatives if no weights could get under `bar`."""
        strings, gradients = [], []
        for table in histogram.tables:
            own, chart = yield from self.inside(table, weights)
            strings.append(own)
            if table is histogram.tables[-1]:
                chances, expected, misfit, floor = histogram.prediction(np.concatenate(strings))
                if floor >= bar:
                    return WeightFit(weights, self.heads, misfit, weights, weights, weights, floor)
            gradients.append((yield from self.outside(table, weights, chart))[0])
        slopes = np.concatenate(gradients) * weights
        complete, owed = histogram.selection.complete, slopes[: len(histogram.words)]
        # The first of near equals, so that the last bit of a float breaks no tie.
        examples = (owed >= 0.999 * owed.max(axis=0)).argmax(axis=0).tolist() if complete else ()
        slopes -= slopes @ ((self.heads[:, None] == self.heads) * weights)
        scores = histogram.cells(slopes, 0) / np.where(chances > 0, chances, inf)[:, None]
        limits = histogram.caps * expected
        explained, expected = np.minimum(histogram.counts, limits), expected * ~histogram.nested
        sizes = np.maximum(explained, expected) - (limits < histogram.counts) * expected
        # Among many sentences seen by luck, those not seen must not be counted a second time.
        sizes = explained if complete else sizes
        scores -= sizes @ scores / max(sizes.sum(), 1e-300)
        information = (scores.T * sizes) @ scores
        gradient = (explained - expected) @ scores
        if complete:  # The sentences seen say nothing of a rule that none of them uses.
            information += np.diag(np.abs(gradient))
        yield steps(40, 10 * scores.size)
        shape = gradient, information, information.diagonal()
        return WeightFit(weights, self.heads, misfit, *shape, floor, examples)


class FittedDraft(NamedTuple):
    """A draft, and its weights as they fit some histogram."""

    draft: Draft
    fit: WeightFit

    @property
    def misfit(self) -> float:
        """The bits that the weights lose on the histogram."""
        return self.fit.misfit

    def deletions(self) -> Iterator[tuple[float, Draft]]:
        """The misfit that losing a rule should add, and the draft without it, cheapest first."""
        for loss, place, moved in self.fit.deletions():
            rules = list(zip(self.draft, moved.tolist(), strict=True))
            yield loss, dict(rules[:place] + rules[place + 1 :])

    def weight_bits(self) -> Work[float]:
        """About the bits of the weights as fractions, with the misfit that rounding adds."""
        fit, bits = self.fit, 0.0
        variances = np.maximum(fit.covariance().diagonal(), 1e-15)
        for head in np.flatnonzero(np.bincount(fit.rows) > 1):
            weights, doubts = fit.weights[fit.rows == head], variances[fit.rows == head]
            draws = float(np.median((1 - weights) / (weights * doubts)))
            counts = weights * min(max(draws, 1), 1e12)
            price = snap(counts).bits - empirical_bits(counts)
            bits += price if doubts.max() < _SURE else max(price, WEIGHT_BITS * (len(weights) - 1))
            yield steps(100 + 50 * len(weights))
        return bits

    def roundings(
        self, histogram: Histogram, smaller: Histogram, shared: Mapping[Production, Sequence[int]]
    ) -> Work[list[tuple[dict[Production, Weights], float, float]]]:
        """The best few exact weightings, each with the bits of its weights and its misfit.

        The fit is to `histogram`, but uncertain weights are refitted on a `smaller` one. A `shared`
        rule stands for several, which were seen so many times.
        """
        rules, sure = list(self.draft), self.fit.covariance().diagonal().max() < _SURE
        sure |= len(rules) > _MOST_REFITTED and histogram is not smaller
        tallies = {place: shared[rule] for place, rule in enumerate(rules) if rule in shared}
        on_smaller = partial(Circuit(rules, smaller.terminals).likelihood, smaller)
        likelihood: Likelihood = self._normal if sure else on_smaller
        start, found = (yield from scored(likelihood, self.fit.weights)), []
        for fit, weights, bits in (yield from rounded(likelihood, start, tallies)):
            draft = dict(zip(rules, fit.weights.tolist(), strict=True))
            misfit = fit.misfit if sure else (yield from predicted(draft, histogram)).misfit
            found.append(
                ({rules[place]: weights[place] for place in sorted(weights)}, bits, misfit)
            )
        return sorted(found, key=lambda each: round(each[1] + each[2], 3))

    def _normal(self, weights: Floats) -> Work[WeightFit]:
        """The likelihood to second order, which costs no parsing."""
        fit, change = self.fit, np.log(weights / self.fit.weights)
        gradient = fit.gradient - fit.information @ change
        yield steps(30)
        misfit = fit.misfit - float(change @ (gradient + fit.gradient)) / (2 * log(2))
        return fit._replace(weights=weights, misfit=misfit, gradient=gradient)


def predicted(draft: Draft, histogram: Histogram) -> Work[CellFit]:
    """How a tidy draft fits with the weights that it has."""
    circuit, weights = Circuit(draft, histogram.terminals), np.array(list(draft.values()))
    strings = []
    for table in histogram.tables:
        strings.append((yield from circuit.inside(table, weights))[0])
    return histogram.prediction(np.concatenate(strings))


def fitted(
    draft: Draft,
    histogram: Histogram,
    *,
    bar: float = inf,
    rounds: int = 12,
    tolerance: float = 0.01,
) -> Work[FittedDraft]:
    """The draft with better weights. `weights.fisher.scored` explains the options."""
    circuit = Circuit(draft, histogram.terminals)
    weights = normalised(np.array(list(draft.values()), float), circuit.heads)
    likelihood = partial(circuit.likelihood, histogram, bar=bar)
    fit = yield from scored(likelihood, weights, rounds=rounds, tolerance=tolerance, bar=bar)
    return FittedDraft(dict(zip(draft, fit.weights.tolist(), strict=True)), fit)
