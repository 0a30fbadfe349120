"""Maximum likelihood by damped Fisher scoring, for up to a few hundred weights.

It takes tens of rounds where EM needs thousands, and it tells how sure each weight is.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf, log
from typing import NamedTuple, TypeAlias

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Bools, Floats, Ints
from cpi.search.weights.em import normalised

_REGULARISER = 1e-2
"""Information granted to every weight. More steadies a flat direction and slows it. A guess."""
_LEAST_WEIGHT = 1e-9
"""Keeps a weight that the data does not want from underflowing. Any tiny value would do."""


def solved(information: Floats, regulariser: Floats | float, pull: Floats) -> Floats:
    """The change that balances a pull. The regulariser grows on a huge sample, or it is lost."""
    regulariser = np.maximum(regulariser, 1e-12 * information.max(initial=0))
    return np.linalg.solve(information + regulariser * np.eye(len(information)), pull).astype(float)


class WeightFit(NamedTuple):
    """Weights, how they fit, and the shape of the log likelihood in their relative changes."""

    weights: Floats
    rows: Ints
    misfit: float
    """The bits by which they code the sample worse than some fixed standard does."""
    gradient: Floats
    information: Floats
    stiffness: Floats
    """How damping holds each weight back. With expected counts, heavy damping is a step of EM."""
    floor: float = 0
    """The part of the misfit that no change of weights can mend. If this reaches the caller's
    bar, the gradient and information are not worked out."""
    examples: Sequence[int] = ()
    """For each weight, the outcome that owes it most chance. Only a training set gives these."""

    def covariance(self, fixed: Bools | None = None) -> Floats:
        """The uncertainty of the weights' relative changes. It is large in a flat direction."""
        free = np.ones(len(self.rows), bool) if fixed is None else ~fixed
        information = self.information[np.ix_(free, free)]
        centring = (np.eye(len(free)) - (self.rows[:, None] == self.rows) * self.weights)[:, free]
        covariance: Floats = centring @ solved(information, _REGULARISER, centring.T)
        return covariance

    def deletions(self) -> Iterator[tuple[float, int, Floats]]:
        """The misfit that losing a weight should add, its place, and weights that make up for it.

        The cheapest loss comes first.
        """
        covariance = self.covariance()
        variances = np.maximum(covariance.diagonal(), 1e-12)
        losses = np.round(1 / (2 * log(2) * variances), 3)
        for place in np.argsort(losses, kind="stable").tolist():
            moved = self.weights * np.clip(1 - covariance[place] / variances[place], 0.05, 1e4)
            yield float(losses[place]), place, moved


def fit_of_uses(
    weights: Floats, rows: Ints, misfit: float, uses: Floats, counts: Floats
) -> WeightFit:
    """The fit to outcomes with these counts, given each one's expected uses of each weight."""
    scores = uses - uses @ (rows[:, None] == rows) * weights
    information = (scores.T * counts) @ scores
    return WeightFit(weights, rows, misfit, counts @ scores, information, counts @ uses)


Likelihood: TypeAlias = Callable[[Floats], Work[WeightFit]]
"""The fit at some weights, whose rows sum to 1."""


def scored(
    likelihood: Likelihood,
    weights: Floats,
    *,
    rounds: int = 12,
    tolerance: float = 0,
    bar: float = inf,
    fixed: Bools | None = None,
    damping: float = 1e-3,
) -> Work[WeightFit]:
    """The nearest maximum from weights whose rows sum to 1, with whole rows held `fixed`.

    It stops when the gain in prospect is under `tolerance` of the misfit, or cannot reach `bar`.
    """
    best = yield from likelihood(weights)
    free = np.ones(len(weights), bool) if fixed is None else ~fixed
    for _ in range(rounds if best.floor < bar else 0):
        regulariser, change = _REGULARISER + damping * best.stiffness[free], np.zeros(len(weights))
        change[free] = solved(
            best.information[np.ix_(free, free)], regulariser, best.gradient[free]
        )
        gain = float(change @ best.gradient) / (2 * log(2))
        if gain < tolerance * (best.misfit - best.floor) + 1e-3 or best.misfit - 3 * gain > bar:
            break
        change -= np.bincount(best.rows, best.weights * change)[best.rows]
        # The quadratic guess holds only nearby: no weight grows over 4-fold or shrinks 10-fold.
        change /= max(1.0, change.max() / 3)
        moved = np.maximum(best.weights * np.maximum(1 + change, 0.1), _LEAST_WEIGHT)
        trial = yield from likelihood(normalised(moved, best.rows))
        if trial.misfit < best.misfit and trial.floor < bar:
            best, damping = trial, max(damping / 10, 1e-8)
        else:
            damping = max(10 * damping, 0.02)
    return best
