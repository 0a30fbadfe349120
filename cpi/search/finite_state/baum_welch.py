"""Fitting many hidden states to a whole sample, and telling which of them are alike."""

from collections.abc import Iterable
from functools import partial
from itertools import repeat

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints, Singles
from cpi.search.finite_state.network import Network
from cpi.search.finite_state.topologies import Topology
from cpi.search.weights.em import Expected, maximised

_BATCH_TOKENS = 4000
"""More has less noise and makes fewer updates. At this size and 100 states, an update of the
weights takes about as long as its batch."""
_FLOOR = 1e-9
"""Added to every weight, so that no sentence is impossible. Its square fits single precision."""
_BEAM, _BATCH_BEAM = 1e-5, 1e-3
"""The chance under which a state is not followed, on the whole sample and on a batch. Less is
slower and nearer the truth. Guesses."""
_MERGING_BATCHES, _LIKELY = 8, 0.02
"""Merges are judged on so many batches, where one of the states has at least this chance. More
batches and a lower chance are slower and surer. Guesses."""
_Arcs = tuple[Singles, Singles]
_Part = tuple[Ints, Floats]
"""The numbers of some sentences, and the draws that each stands for."""


class BaumWelch:
    """The expectations of one sample."""

    def __init__(self, data: Encoded, generator: np.random.RandomState) -> None:
        self._data, self._generator = data, generator
        self._spans = np.stack([data.starts, data.starts + data.lengths + 1], axis=1)
        self._draws = data.counts.cumsum()
        self._batch = 1 + int(_BATCH_TOKENS / np.average(data.lengths + 1, weights=data.counts))
        cuts = np.flatnonzero(np.diff(data.starts // _BATCH_TOKENS)) + 1
        self._parts = [(p, data.counts[p]) for p in np.split(np.arange(len(data.counts)), cuts)]

    def whole(self, network: Network, rounds: int, sparsity: float) -> Work[Expected]:
        """EM on the whole sample."""
        topology, counts = network
        passes = repeat(partial(self._expected, topology, self._parts, _BEAM), rounds)
        return maximised(passes, counts, topology.rows, sparsity=sparsity)

    def stepwise(
        self, network: Network, stages: Iterable[tuple[int, float, float]]
    ) -> Work[Network]:
        """EM on random batches. Each stage has a number of batches, a rate and a sparsity."""
        topology, counts = network
        for batches, rate, sparsity in stages:
            parts = ([self._drawn()] for _ in range(batches))
            rounds = (partial(self._expected, topology, part, _BATCH_BEAM) for part in parts)
            fit = yield from maximised(rounds, counts, topology.rows, rate=rate, sparsity=sparsity)
            counts = fit.counts
        return Network(topology, counts)

    def _drawn(self) -> _Part:
        """One draw from each of so many equal stretches of the sample, and what it stands for."""
        each = self._draws[-1] / self._batch
        points = each * (np.arange(self._batch) + self._generator.random_sample(self._batch))
        part, times = np.unique(self._draws.searchsorted(points), return_counts=True)
        return part, each * times

    def _expected(
        self, topology: Topology, parts: list[_Part], beam: float, weights: Floats
    ) -> Work[Expected]:
        arcs, size = _matrices(topology, weights), topology.states
        slopes, bits = np.zeros_like(arcs[0]), 0.0
        yield 0.15 + slopes.size / 80_000
        for part in parts:
            trellis = np.empty((2, self._data.lengths[part[0]].max() + 2, len(slopes)), np.float32)
            bits += yield from self._run(arcs, part, beam, slopes, trellis)
        return Expected(bits, topology.pooled((slopes * arcs[0])[:size, :, :size].astype(float)))

    def _run(
        self, arcs: _Arcs, part: _Part, beam: float, slopes: Singles, trellis: Singles
    ) -> Work[float]:
        from cpi.search.weights.forward_backward import forward_backward

        spans, counts, size = self._spans[part[0]], part[1], len(slopes)
        bits, work = forward_backward(
            *arcs, self._data.tokens, spans, counts, beam, slopes, trellis
        )
        yield float(np.diff(spans).sum() * (100 + 2 * size) + work * size / 2) / 1e6
        return bits

    def merging_losses(self, network: Network) -> Work[Floats]:
        """For each pair of states, the bits that the sample should lose if they were one.

        Each place where either may be is taken alone, as if they were one only there.
        """
        arcs, size = _matrices(network.topology, network.weights), network.topology.states
        visits = network.visits + _FLOOR
        shares = (visits / (visits + visits[:, None])).astype(np.float32)
        losses = np.zeros((size, size))
        emissions = (network.topology.emissions(network.weights) + _FLOOR).astype(np.float32)
        for _ in range(_MERGING_BATCHES):
            part, counts = self._drawn()
            times = np.repeat(counts, self._data.lengths[part] + 1)
            trellis = np.empty((2, len(times) + 1, len(arcs[0])), np.float32)
            yield from self._run(arcs, (part, counts), _BEAM, 0 * arcs[0], trellis)
            forward, backward = trellis[:, :-1, :size]
            tokens = np.concatenate([self._data.tokens[a:b] for a, b in self._spans[part]])
            emitted = emissions[np.roll(tokens, 1)]
            chances, factors = forward * backward, np.stack([forward / emitted, emitted, backward])
            for i, share in enumerate(shares):
                at = np.flatnonzero(chances[:, i] > _LIKELY)
                (before, during, after), both = factors[:, at], chances[at] + chances[at, i, None]
                joined = before + before[:, [i]]
                for factor in during, after:
                    joined *= share * factor + (1 - share) * factor[:, [i]]
                change = np.log2(np.maximum(1 - both + joined, 1e-6))
                losses[i] -= times[at] @ (chances[at, i, None] / both * change)
                yield 0.05 + joined.size / 80_000
        return (losses + losses.T) / _MERGING_BATCHES


def _matrices(topology: Topology, weights: Floats) -> _Arcs:
    """The arcs, forwards and backwards, with idle states added to fill the processor's vectors."""
    size = topology.states
    arcs = np.zeros((size + -size % 8, topology.end + 1, size + -size % 8), np.float32)
    arcs[:size, :, :size] = topology.arcs(weights + _FLOOR)
    return arcs, arcs.T.copy()
