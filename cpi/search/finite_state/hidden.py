"""Proposing HMMs and nondeterministic automata: fit densely, thin out, then snap row by row."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Floats
from cpi.search.finite_state.cells import cells_of
from cpi.search.finite_state.estimation import Estimator, WeightEstimate
from cpi.search.finite_state.topologies import Topology, automaton_topology, hmm_topology
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import weight_bits
from cpi.search.weights.snapping import Weights, snappings

_MOST_STATES = 7
_MOST_WEIGHTS = 400
_SWEEPS = 40
_NATS_PER_WEIGHT = 6
_REMOVALS_TRIED = 4


def nondeterministic_automata(search: Search) -> Proposals:
    """Automata in which a token may lead to several states."""
    return _proposals(search, automaton_topology, "automaton")


def hidden_markov_models(search: Search) -> Proposals:
    """Hidden Markov models."""
    return _proposals(search, hmm_topology, "hmm")


def _proposals(
    search: Search, topology_of: Callable[[int, Sequence[str]], Topology], family: str
) -> Proposals:
    """Sweep through the sizes from random starts, going at most one past a size that fits."""
    data, generator = search.encoded, np.random.RandomState(0)
    if not 0 < data.end < _MOST_WEIGHTS:
        return
    cells, record, largest = cells_of(data), np.inf, _MOST_STATES
    yield 10 + len(data.counts) / 1000
    # Under a true model, twice the misfit is about chi-squared with a degree for each cell.
    fitting = len(cells.counts) / 2 + 3 * np.sqrt(len(cells.counts) / 2) + 3
    for sweep in range(_SWEEPS):
        for states in range(1 + (sweep > 0), _MOST_STATES + 1):
            if states > largest or states * states * data.end > _MOST_WEIGHTS:
                break
            estimator = Estimator(topology_of(states, data.alphabet), cells)
            start = generator.gamma(1.0 if sweep % 2 else 0.5, size=len(estimator.topology.rows))
            dense = yield from estimator.fit(start + 0.01, start < 0, rounds=60, damping=1)
            if dense.misfit < fitting:
                largest = min(largest, states + 1)
            elif dense.misfit > record / 2 or (search.best and search.best.family != family):
                continue
            sparse = yield from _thinned(estimator, dense)
            weights, nats = yield from _snapped(estimator, sparse)
            if nats < record + _NATS_PER_WEIGHT:
                record = min(record, nats)
                with suppress(ValueError):
                    yield estimator.topology.build(weights)


def _thinned(estimator: Estimator, estimate: WeightEstimate) -> Work[WeightEstimate]:
    """Remove weights, least certain first, for as long as the rest can make up for them."""
    kept = np.zeros(len(estimate.weights), bool)
    failures = 0
    while failures < _REMOVALS_TRIED:
        live = estimate.weights > 0
        doubt = np.diag(estimator.covariance(estimate, live)) * (live & ~kept)
        # Among those that the data hardly pins down, the rarest is the easiest to do without.
        ease = np.minimum(doubt, 1) * (1 + 1 / np.sqrt(1 + estimate.expected))
        if doubt[index := int(np.round(ease, 6).argmax())] < 0.1 / _NATS_PER_WEIGHT:
            break
        weights = estimate.weights.copy()
        weights[index] = 0
        trial = yield from estimator.fit(weights, np.zeros_like(kept), rounds=25)
        if trial.misfit < estimate.misfit + _NATS_PER_WEIGHT:
            estimate, failures = trial, 0
        else:
            kept[index], failures = True, failures + 1
    return estimate


def _snapped(estimator: Estimator, estimate: WeightEstimate) -> Work[tuple[list[Fraction], float]]:
    """Exact weights and their cost in nats. The surest row is fixed, and the rest refitted."""
    rows, exact = estimator.topology.rows, [Fraction(0)] * len(estimate.weights)
    fixed, nats = np.zeros(len(rows), bool), 0.0
    while (free := ~fixed & (estimate.weights > 0)).any():
        covariance = estimator.covariance(estimate, free)
        doubt = np.bincount(rows, np.diag(covariance) * estimate.weights**2 * free)
        row = min(np.unique(rows[free]), key=lambda row: round(float(doubt[row]), 9))
        members = np.flatnonzero(free & (rows == row))
        fixed |= rows == row
        trials = []
        options = _options(estimate.weights[members], covariance[np.ix_(members, members)])
        for option in options:
            weights = estimate.weights.copy()
            weights[members] = option
            trial = yield from estimator.fit(weights, fixed, rounds=12)
            trials.append((round(trial.misfit + _nats(option), 3), option, trial))
        _, option, estimate = min(trials, key=lambda entry: entry[0])
        nats += _nats(option) + _NATS_PER_WEIGHT / 2 * len(option)
        for member, weight in zip(members, option, strict=True):
            exact[member] = weight
        yield 3
    return exact, nats + estimate.misfit


def _options(weights: Floats, covariance: Floats) -> list[Weights]:
    """The two simple rows that promise the least cost, by a quadratic guess at the misfit."""
    precision = np.linalg.pinv(covariance * np.outer(weights, weights), 1e-9, hermitian=True)

    def promise(option: Weights) -> float:
        shift = np.array(option, float) - weights
        return round(_nats(option) + float(shift @ precision @ shift) / 2, 3)

    scales = (1e2, 1e3, 1e4, 1e5)
    found = {s.weights: None for scale in scales for s in snappings(weights * scale, 3)}
    first, *others = sorted(found, key=promise)
    return [first, *(o for o in others[:1] if promise(o) < promise(first) + 5)]


def _nats(weights: Sequence[Fraction]) -> float:
    return float(weight_bits(weights) * np.log(2))
