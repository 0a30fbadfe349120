"""Proposing automata and HMMs of a few states, exactly: fit every weight, thin them out, snap.

Weights are fitted to the counts of common prefixes by Fisher scoring, and each that the others can
make up for is removed. They are snapped a row at a time, and the rest are refitted.
"""

from functools import partial
from itertools import product
from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Floats, Ints
from cpi.search.finite_state.cells import Cells, cells_of
from cpi.search.finite_state.topologies import Topology
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.em import normalised
from cpi.search.weights.fisher import WeightFit, scored
from cpi.search.weights.rounding import rounded

_MOST_STATES, _MOST_ARCS = 7, 400
"""A round of scoring takes a few steps at this size, and grows with the cube of the arcs."""
_SWEEPS, _BLIND_SWEEPS = 60, 4
"""Passes through the sizes: in all, and while nothing fits and the misfit does not halve. More
takes time from other proposers. Guesses."""
_GROSS = 10
"""A misfit so many times chance would pay for several more states, so it waits for the first sweep
to try them. On a large sample, judging it takes as long as many fits."""
_WEIGHT_BITS = 9
"""About what a simple weight costs with its key. A weight that saves less is removed."""
_UNUSED = 0.05
"""The expected count under which a weight is dropped untried. More is quicker. A guess."""
_FAR_DAMPING, _NEAR_DAMPING = 1, 1e-3
"""For a random start, and for weights that were already fitted once."""
_HOPELESS_BITS = 5 * _WEIGHT_BITS
"""A removal that is foreseen to lose this much is not fitted."""


class _Sparse(NamedTuple):
    """A fit of the weights at some places of a topology. The others are 0."""

    topology: Topology
    places: Ints
    fit: WeightFit

    @property
    def bits(self) -> float:
        return self.fit.misfit + _WEIGHT_BITS * len(self.places)


def few_states(kind: type[Topology], search: Search) -> Proposals:
    """Sweep through the sizes from random starts, then the last three, to one past a fit."""
    data, generator = search.encoded, np.random.RandomState(0)
    if not 0 < data.end < _MOST_ARCS:
        return
    cells, largest = cells_of(data), min(_MOST_STATES, int(sqrt(_MOST_ARCS / data.end)))
    yield 10 + len(data.counts) / 1000
    # Under a true model, twice the misfit in nats is about chi-squared with a degree for each cell.
    fitting = (len(cells.counts) / 2 + 3 * sqrt(len(cells.counts) / 2) + 3) / log(2)
    misfit, record, snapped, deadline = inf, inf, set[float](), _BLIND_SWEEPS
    withheld: list[_Sparse] = []
    for sweep, states in product(range(_SWEEPS), range(1, largest + 1)):
        while sweep and withheld:
            yield from _exact(cells, withheld.pop())
        if sweep == deadline and misfit >= fitting:
            return
        if states > largest or (sweep and states < largest - 2):
            continue
        topology = kind(states + kind.first, data.alphabet)
        start = generator.gamma(1, size=len(topology.rows))
        dense = yield from _fitted(cells, topology, np.arange(len(start)), start, _FAR_DAMPING, inf)
        if dense.fit.misfit < fitting:
            largest = min(largest, states + 1)
        elif dense.bits > record:
            continue
        sparse = yield from _thinned(cells, dense, generator)
        if sparse.bits < record / 2:
            deadline = sweep + _BLIND_SWEEPS
        if sparse.bits < record + _WEIGHT_BITS / 2:
            misfit, record = sparse.fit.misfit, min(record, sparse.bits)
        leading = search.best.family if search.best else kind.family
        hopeful = sparse.fit.misfit < fitting or leading == kind.family
        # Equal fits with other weights may snap to simpler fractions. This sum tells them apart.
        mark = round(float(sparse.fit.weights @ sparse.fit.weights), 2)
        if hopeful and sparse.bits < record + 1.5 * _WEIGHT_BITS and mark not in snapped:
            snapped.add(mark)
            if search.best and not sweep and sparse.fit.misfit > _GROSS * fitting:
                withheld.append(sparse)
            else:
                yield from _exact(cells, sparse)


def _fitted(
    cells: Cells, topology: Topology, places: Ints, weights: Floats, damping: float, bar: float
) -> Work[_Sparse]:
    """Fisher scoring in stages, with the weights that have fallen out of use dropped after each."""
    last = inf
    while True:
        likelihood = partial(cells.fit, topology, places)
        weights = normalised(weights, topology.rows[places])
        fit = yield from scored(likelihood, weights, damping=damping, tolerance=1e-4, bar=bar)
        used = fit.stiffness > _UNUSED
        if fit.misfit > bar or (used.all() and fit.misfit > 0.95 * last - 1):
            return _Sparse(topology, places, fit)
        places, weights = places[used], fit.weights[used]
        last, damping = fit.misfit, _NEAR_DAMPING


def _thinned(cells: Cells, sparse: _Sparse, generator: np.random.RandomState) -> Work[_Sparse]:
    """Remove weights for as long as the rest can make up for them.

    The least certain go first. Equal fits differ in which go, so chance has a say.
    """
    while True:
        loss, index, moved = min(sparse.fit.deletions(), key=lambda o: o[0] * generator.lognormal())
        if loss > _HOPELESS_BITS:
            return sparse
        rest = np.delete(sparse.places, index), np.delete(moved, index)
        bar = sparse.fit.misfit + _WEIGHT_BITS
        trial = yield from _fitted(cells, sparse.topology, *rest, _NEAR_DAMPING, bar)
        yield steps(10 * len(moved))
        if trial.bits >= sparse.bits:
            return sparse
        sparse = trial


def _exact(cells: Cells, sparse: _Sparse) -> Proposals:
    topology, places, fit = sparse
    best, *_ = yield from rounded(partial(cells.fit, topology, places), fit)
    if model := topology.model({places[i]: weight for i, (weight,) in best.weights.items()}):
        yield model
