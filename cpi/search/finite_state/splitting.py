"""Proposing automata and HMMs of many states: split states, fit by EM, and merge them back.

This aims at a low cost, and needs under about 1,500 different tokens. EM runs stepwise on random
batches, then on the whole sample. Every state is split in two, and pairs that lose fewer bits than
a state costs are merged. Denominators have small factors, which keeps exact scoring quick. Where
some arcs were used about once, a background state that gives any sentence over the sample's tokens
keeps held-out sentences possible. State merging adds none.
"""

from fractions import Fraction
from math import inf, isqrt

import numpy as np

from cpi.search.effort import LOADING_STEPS, Work
from cpi.search.encoded import Floats
from cpi.search.finite_state.baum_welch import BaumWelch
from cpi.search.finite_state.network import Network
from cpi.search.finite_state.topologies import Topology
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.em import normalised
from cpi.search.weights.snapping import snap

_FIRST_STATES, _MOST_STATES, _MOST_ARCS = 16, 128, 400_000
"""A round has at least the first number of states, since fewer are hardly quicker. The others keep
a batch to about ten steps. They leave room to split about 64 states, with up to 23 tokens."""
_LEAST_SENTENCES = 1000
"""Fewer distinct sentences seldom pay for many states, and should not wait for Numba. A guess."""
_MOST_DRAWS, _LONGEST = 10**12, 10_000
"""More draws could overflow single precision. A longer sentence would delay the next yield."""
_SPARSITY = 5
"""About the count under which an arc does not save its own bits. More kills true arcs. A guess."""
_EXPLORING = 150
"""Batches in which the copies of a state drift apart, given once more for each failed round. Fewer
make quicker rounds that find less. A guess, like the schedules below."""
_SETTLING, _AFTER_MERGING = ((75, 0.2, _SPARSITY), (50, 0.05, _SPARSITY)), ((40, 0.1, _SPARSITY),)
"""Batches, rate and sparsity. A lower rate has less noise, and needs more batches."""
_PASSES = 3
"""Rounds of EM on the whole sample, which bring back the rare events that batches forget."""
_HORIZON, _PATIENCE, _PATIENCE_AHEAD = 3, 2, 5
"""A round fails unless so many more like it would beat the leader. So many failures in a row end
the work, when behind and when ahead. More takes time from other proposers. Guesses."""


def many_states(kind: type[Topology], search: Search) -> Proposals:
    """Rounds of splitting and merging, for as long as they promise to catch up with the leader."""
    data, generator = search.encoded, np.random.RandomState(0)
    most = min(_MOST_STATES, isqrt(_MOST_ARCS // (data.end + 1)))
    too_large = most < _FIRST_STATES or data.lengths.max() > _LONGEST
    if too_large or len(data.counts) < _LEAST_SENTENCES or data.counts.sum() > _MOST_DRAWS:
        return
    yield LOADING_STEPS  # A search that ends sooner never loads the compiler for this.
    fitter, topology = BaumWelch(data, generator), kind(_FIRST_STATES, data.alphabet)
    weights = normalised(generator.gamma(1, size=len(topology.rows)), topology.rows)
    start = best = Network(topology, weights * data.weights.sum() / topology.states)
    record, failures, model = inf, 0, None
    while failures < (_PATIENCE_AHEAD if model and model == search.best else _PATIENCE):
        stages = (_EXPLORING * (1 + failures), 0.5, 0), *_SETTLING
        network = yield from fitter.stepwise(start, stages)
        network = yield from _merged(network, fitter)
        bits, counts = yield from fitter.whole(network, _PASSES, _SPARSITY)
        final = _pruned(network := network._replace(counts=counts))
        exact, row_bits = yield from _snapped(final)
        bits, bar = round(bits + float(row_bits.sum())), min(record, search.best_bits)
        failures = 0 if bits - _HORIZON * max(0, record - bits) < bar else failures + 1
        if bits < bar and (model := final.topology.model(exact)):
            yield model
        if bits < record:
            best, record = network, bits
        start = best.split(min(most, max(_FIRST_STATES, 2 * best.topology.states)), generator)


def _merged(network: Network, fitter: BaumWelch) -> Work[Network]:
    """Merge pairs of states that should lose fewer bits than the cheaper one costs, and refit.

    This is repeated for as long as it removes a tenth of the states.
    """
    while True:
        size, first = network.topology.states, network.topology.first
        _, row_bits = yield from _snapped(network._replace(counts=_used(network)))
        costs = np.bincount(network.topology.owners, row_bits, size)
        losses = yield from fitter.merging_losses(network)
        gains = np.round(np.minimum(costs, costs[:, None]) - losses)
        owners, taken = np.arange(size), set(range(first))
        for pair in np.argsort(-gains, axis=None, kind="stable")[: np.sum(gains >= 0)].tolist():
            i, j = divmod(pair, size)
            if i < j and taken.isdisjoint((i, j)):
                owners[j], taken = i, taken | {i, j}
        network = yield from fitter.stepwise(network.merged(owners), _AFTER_MERGING)
        if network.topology.states > 0.9 * size:
            return network


def _used(network: Network) -> Floats:
    """The counts, less those under a half that are not the largest of their row."""
    (topology, counts), starts = network, np.flatnonzero(np.diff(network.topology.rows, prepend=-1))
    return counts * (counts >= np.minimum(0.5, np.maximum.reduceat(counts, starts))[topology.rows])


def _pruned(network: Network) -> Network:
    """Without unused weights, and with a background state if some events happened at most once.

    Some sentence may need a weight that is gone. And as in Good and Turing's estimate, events that
    happened once tell of others that have not happened yet.
    """
    pruned = network._replace(counts=_used(network))
    return pruned.with_background() if network.counts[network.counts < 1.5].sum() > 0.5 else pruned


def _snapped(network: Network) -> Work[tuple[dict[int, Fraction], Floats]]:
    """Exact weights by place, and for each row the bits of its code and those lost in snapping."""
    topology, counts = network
    weights, bits = dict[int, Fraction](), np.zeros(len(topology.owners))
    used = np.flatnonzero(counts)
    for places in np.split(used, np.flatnonzero(np.diff(topology.rows[used])) + 1):
        row = snap(counts[places], smooth=True)
        weights.update(zip(places.tolist(), row.weights, strict=True))
        keys = topology.key_bits[places].sum() + 2 * len(places).bit_length()
        bits[topology.rows[places[0]]] = keys + row.bits - empirical_bits(counts[places])
        yield 0.3 + len(places) / 100
    return weights, bits
