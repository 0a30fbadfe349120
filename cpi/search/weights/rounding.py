"""Snapping weights that trade off against each other: fix one row, fit the rest again, repeat."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Bools, Floats
from cpi.search.weights.cost import empirical_bits, weight_bits
from cpi.search.weights.em import normalised
from cpi.search.weights.fisher import Likelihood, WeightFit, scored
from cpi.search.weights.snapping import Weights, snappings

_BEAM, _NEAR_BITS = 4, 10
"""How many partial roundings are kept, and how far behind. Each costs a fit a row. Guesses."""


class Rounded(NamedTuple):
    """A fit, fractions for some of its weights by place, and the bits that they cost."""

    fit: WeightFit
    weights: dict[int, Weights]
    bits: float

    @property
    def total(self) -> float:
        """The bits of the weights and of the misfit."""
        return round(self.bits + self.fit.misfit, 3)


def rounded(
    likelihood: Likelihood, fit: WeightFit, shared: Mapping[int, Sequence[int]] = {}
) -> Work[list[Rounded]]:
    """The best few exact weightings, found from the surest row to the least sure.

    Each place gets one fraction, but a `shared` one stands for several events, seen so many times.
    """
    rows, doubt = fit.rows, np.round(fit.covariance().diagonal(), 9)
    beam, fixed = [Rounded(fit, {}, 0)], np.zeros(len(rows), bool)
    for row in sorted(dict.fromkeys(rows.tolist()), key=lambda row: doubt[rows == row].max()):
        options = []
        for state in beam:
            options += yield from _options(state, row, fixed, shared)
        options.sort(key=lambda option: option.total)
        beam, fixed = [], fixed | (rows == row)
        for option in options[:_BEAM]:
            if option.total <= options[0].total + _NEAR_BITS:
                weights = normalised(option.fit.weights, rows)
                refit = yield from scored(likelihood, weights, fixed=fixed)
                beam.append(option._replace(fit=refit))
    return sorted(beam, key=lambda state: state.total)


def _options(
    state: Rounded, row: int, fixed: Bools, shared: Mapping[int, Sequence[int]]
) -> Work[list[Rounded]]:
    """Ways to fix one row, each with the misfit foreseen once the others have adjusted."""
    fit = state.fit
    places = np.flatnonzero(fit.rows == row).tolist()
    weights, covariance = fit.weights[places], fit.covariance(fixed)
    precision = np.linalg.pinv(covariance[np.ix_(places, places)], rcond=1e-12, hermitian=True)
    tallies = [np.array(shared.get(place, [1]), dtype=float) for place in places]
    seen, owners = np.concatenate(tallies), np.repeat(range(len(places)), list(map(len, tallies)))
    shares = np.concatenate([w * t / t.sum() for w, t in zip(weights, tallies, strict=True)])
    draws = (1 - weights) / np.maximum(weights * covariance.diagonal()[places], 1e-15)
    pooled = np.bincount(owners, seen) / weights
    sizes = [*draws.tolist(), *pooled[np.bincount(owners) > 1].tolist()]
    options = []
    for fractions in dict.fromkeys(_candidates(shares, sizes)):
        source = iter(fractions)
        parts = [tuple(islice(source, len(tally))) for tally in tallies]
        totals = np.array([float(sum(part)) for part in parts])
        change = totals / weights - 1
        pull = precision @ change
        moved = fit.weights * np.exp(np.clip(covariance[:, places] @ pull, -1, 1))
        moved[places] = totals
        misfit = fit.misfit + float(change @ pull) / (2 * log(2))
        within = np.array(fractions, dtype=float) / totals[owners]
        sharing = -float(seen @ np.log2(within)) - empirical_bits(seen, owners)
        bits = state.bits + weight_bits(fractions) + sharing
        exact = state.weights | dict(zip(places, parts, strict=True))
        options.append(Rounded(fit._replace(weights=moved, misfit=misfit), exact, bits))
        yield steps(40 + 10 * len(fractions))
    yield steps(1000 + 100 * len(shares))
    return options


def _candidates(shares: Floats, sizes: Sequence[float]) -> Iterator[Weights]:
    """Roundings of the shares as if seen in the most of so many draws, the least, and fewer."""
    least = max(min(sizes), 1)
    for size in sorted({round(max(*sizes, 1)), round(least), round(least / 10) + 10}):
        yield from (option.weights for option in snappings(shares * min(size, 10**15), 3))
