"""A sample summed up as counts of its common beginnings."""

import heapq
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.finite_state.topologies import Topology
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.fisher import WeightFit, fit_of_uses

_MOST_CELLS, _LONGEST, _LEAST_SPLIT = 300, 16, 8
"""Limits on the cells, their length, and the count of one that is split. They keep a fit to a few
steps, and lose what the sample says about its rare prefixes. Guesses."""
_Prefix = tuple[float, tuple[int, ...], Ints]
"""Minus its count, its prefix, and the positions that follow it."""


class Cells(NamedTuple):
    """Disjoint prefixes that cover the sample. A whole sentence ends in the end token.

    Short ones are padded with the number after the end token. The chance of a prefix is exact, so
    cutting sentences short loses some information but adds no bias.
    """

    tokens: Ints
    counts: Floats

    def fit(self, topology: Topology, places: Ints, weights: Floats) -> Work[WeightFit]:
        """Forward–backward on every cell at once, with weights at these places only."""
        size, (count, length), rows = topology.states, self.tokens.shape, topology.rows[places]
        arcs = topology.arcs(np.bincount(places, weights, len(topology.rows)).astype(float))
        padded = np.concatenate([arcs, np.eye(size)[:, None]], axis=1)
        onward, back = padded.reshape(size, -1), padded.T.reshape(size, -1)
        # Each cell is multiplied by the arcs of every token, and then its own token's are picked.
        picks = self.tokens.T + np.arange(count) * padded.shape[1]
        forward, backward = np.zeros((length + 1, count, size)), np.ones((length + 1, count, size))
        forward[0, :, 0] = 1
        for at in range(length):
            forward[at + 1] = (forward[at] @ onward).reshape(-1, size).take(picks[at], 0)
            backward[~at - 1] = (backward[~at] @ back).reshape(-1, size).take(picks[~at], 0)
        totals = np.maximum(backward[0, :, 0], 1e-200)
        after = np.zeros((length, count * padded.shape[1], size))
        after[np.arange(length)[:, None], picks] = backward[1:]
        slopes = forward[:-1].transpose(1, 2, 0) @ after.reshape(length, count, -1).swapaxes(0, 1)
        slopes = slopes.reshape(count, *padded.shape)[:, :, :-1]
        uses = topology.pooled(slopes * arcs)[:, places] / totals[:, None]
        misfit = round(-float(self.counts @ np.log2(totals)) - empirical_bits(self.counts), 4)
        yield steps(150 + 5 * length, 5 * after.size + 3 * slopes.size + count * len(rows) ** 2 / 5)
        return fit_of_uses(weights, rows, misfit, uses, self.counts)


def cells_of(data: Encoded) -> Cells:
    """Split the commonest prefix by its next token, until there are enough."""
    opened: list[_Prefix] = [(-data.counts.sum(), (), data.starts)]
    closed: list[_Prefix] = []
    while opened and len(opened) + len(closed) < _MOST_CELLS:
        _, prefix, positions = heapq.heappop(opened)
        following = data.tokens[positions]
        for token in np.unique(following).tolist():
            inside = positions[following == token]
            cell = -float(data.weights[inside].sum()), (*prefix, token), inside + 1
            if token == data.end or len(prefix) + 1 == _LONGEST or -cell[0] < _LEAST_SPLIT:
                closed.append(cell)
            else:
                heapq.heappush(opened, cell)
    cells = closed + opened
    width = max(len(prefix) for _, prefix, _ in cells)
    padded = [(*prefix, *[data.end + 1] * (width - len(prefix))) for _, prefix, _ in cells]
    return Cells(np.array(padded), np.array([-count for count, _, _ in cells]))
