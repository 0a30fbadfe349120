"""Maximum likelihood for hidden states, by damped Fisher scoring on the logs of the weights.

Heavy damping makes a step of expectation–maximisation and light damping a Newton step, so this
converges in tens of rounds where expectation–maximisation alone needs thousands.
"""

from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Bools, Floats
from cpi.search.finite_state.cells import Cells
from cpi.search.finite_state.topologies import Topology
from cpi.search.weights.cost import empirical_bits

_UNUSED = 0.05
"""The expected count below which a weight is set to 0."""
_LONGEST_STEP = 2


class WeightEstimate(NamedTuple):
    """Weights, and how well they fit the cells."""

    weights: Floats
    misfit: float
    """The nats by which they code the cells worse than the cells' own frequencies do."""
    expected: Floats
    """How often each weight's event is expected to have happened."""
    scores: Floats
    """For each cell, the gradient of its log chance in the log weights."""


class Estimator:
    """Fits the weights of one topology to one set of cells."""

    def __init__(self, topology: Topology, cells: Cells) -> None:
        self.topology, self.cells = topology, cells
        self._symbols = int(topology.arcs[0].max()) + 2
        self._one_hot = np.eye(self._symbols)[cells.tokens][:, :, :-1]
        self._same_row = (topology.rows[:, None] == topology.rows).astype(float)
        self._floor = empirical_bits(cells.counts) * np.log(2)
        self._steps = 0.4 + cells.tokens.size * topology.states * (self._symbols + 6) / 150_000

    def normalised(self, weights: Floats) -> Floats:
        """The weights with each row scaled to sum to 1, unless it is all 0."""
        scaled: Floats = weights / np.maximum(weights @ self._same_row, 1e-300)
        return scaled

    def at(self, weights: Floats) -> WeightEstimate:
        """The forward–backward algorithm on every cell at once."""
        (token, source, target), size = self.topology.arcs, self.topology.states
        chances = np.exp(self.topology.uses @ np.log(np.maximum(weights, 1e-100)))
        matrices = np.zeros((self._symbols, size, size))
        matrices[token, source, target], matrices[-1] = chances * (chances > 1e-90), np.eye(size)
        steps = matrices[self.cells.tokens.T]
        length, count = steps.shape[:2]
        forward, backward = np.zeros((length + 1, count, size)), np.ones((length + 1, count, size))
        forward[0, :, 0] = 1
        for at in range(length):
            forward[at + 1] = np.einsum("ci,cij->cj", forward[at], steps[at])
            backward[-at - 2] = np.einsum("cij,cj->ci", steps[-at - 1], backward[-at - 1])
        totals = np.maximum(backward[0, :, 0], 1e-200)
        before = self._one_hot[:, :, :, None] * forward[:-1].transpose(1, 0, 2)[:, :, None, :]
        after = backward[1:].transpose(1, 0, 2)
        joined = before.reshape(count, length, -1).transpose(0, 2, 1) @ after
        usage = (joined[:, token * size + source, target] * chances) @ self.topology.uses
        usage /= totals[:, None]
        misfit = -float(self.cells.counts @ np.log(totals)) - self._floor
        scores = usage - usage @ self._same_row * weights
        return WeightEstimate(weights, misfit, self.cells.counts @ usage, scores)

    def _information(self, estimate: WeightEstimate, free: Bools, damping: float) -> Floats:
        """The damped Fisher information of the free log weights."""
        scores = estimate.scores[:, free]
        information: Floats = (scores.T * self.cells.counts) @ scores
        ridge = 1e-9 + 1e-12 * np.trace(information)
        information += np.diag(damping * estimate.expected[free] + ridge)
        return information

    def covariance(self, estimate: WeightEstimate, free: Bools) -> Floats:
        """Of the logs of the weights, once each row is scaled to sum to 1."""
        scaling = (np.eye(len(free)) - self._same_row * estimate.weights)[:, free]
        information = self._information(estimate, free, 1e-7)
        covariance: Floats = scaling @ np.linalg.solve(information, scaling.T)
        return covariance

    def fit(
        self, weights: Floats, fixed: Bools, rounds: int, damping: float = 0.01
    ) -> Work[WeightEstimate]:
        """The nearest maximum, with the `fixed` weights held and zeros left at 0."""
        best = self.at(self.normalised(weights))
        for _ in range(rounds):
            yield self._steps
            free = ~fixed & (best.weights > 0)
            gradient = self.cells.counts @ best.scores[:, free]
            step = np.linalg.solve(self._information(best, free, damping), gradient)
            if damping <= 1e-4 and step @ gradient < 0.01:
                break
            moved = best.weights.copy()
            moved[free] *= np.exp(step.clip(-_LONGEST_STEP, _LONGEST_STEP))
            moved[free & (best.expected < _UNUSED)] = 0
            trial = self.at(self.normalised(moved))
            if trial.misfit < best.misfit + 1e-3:
                best, damping = trial, max(damping / 4, 1e-7)
            elif (damping := damping * 8) > 100:
                break
        return best
