"""Telling states apart by what follows them."""

import numpy as np

from cpi.search.encoded import Encoded, Floats, Ints

_DEPTH, _WIDTH = 10, 64
"""The longest continuation, and how many of the commonest of each length are looked beyond. More
tells apart states that differ later or more rarely, in more time and memory. Guesses."""


class SuffixTrie:
    """The trie of what commonly follows a position, and the path through it from each position.

    Node 0 is the empty continuation. The last node gathers positions whose path has ended.
    """

    def __init__(self, data: Encoded) -> None:
        self._weights = data.weights
        parents, width = [np.zeros(1, np.int64)], data.end + 1
        paths = [np.zeros(len(data.tokens), np.int32)]
        alive, size = np.arange(len(data.tokens)), 1
        rank, opened = np.zeros(len(alive), np.int64), np.zeros(1, np.int64)
        for depth in range(_DEPTH):
            keys = rank * width + data.tokens[alive + depth]
            mass = np.bincount(keys, self._weights[alive], len(opened) * width)
            seen = np.flatnonzero(mass)
            node = size + np.cumsum(mass > 0) - 1
            paths.append(np.full(len(data.tokens), -1, np.int32))
            paths[-1][alive] = node[keys]
            parents.append(opened[seen // width])
            size += len(seen)
            going = seen[seen % width != data.end]
            common = np.sort(going[np.argsort(-mass[going], kind="stable")[:_WIDTH]])
            ranks = np.full(len(mass), -1)
            ranks[common] = np.arange(len(common))
            rank, opened = ranks[keys], node[common]
            alive, rank = alive[rank >= 0], rank[rank >= 0]
        self._paths, self._parents = paths, np.concatenate(parents)
        self.size = size + 1

    def add(self, profiles: Floats, states: Ints | int, positions: Ints) -> None:
        """Add what follows each position to its state's profile, which counts continuations."""
        flat, weights, offsets = profiles.reshape(-1), self._weights[positions], states * self.size
        for path in self._paths:
            np.add.at(flat, offsets + path[positions] % self.size, weights)

    def contrast(self, profile: Floats, others: Floats) -> Floats:
        """Against each other profile, the most surprising difference, in nats.

        After each continuation, a G-test compares the next tokens. A surprise of x is one that
        equal states show with chance under e^−x, by the Laurent–Massart bound.
        """
        nodes = np.flatnonzero(profile[:-1])
        own, theirs = profile[nodes], others[:, nodes]
        mixing = _xlogx(own) + _xlogx(theirs) - _xlogx(own + theirs)
        parents, first, cells = np.unique(
            self._parents[nodes[1:]], return_index=True, return_counts=True
        )
        children = np.add.reduceat(mixing[:, 1:], first, axis=1)
        half_g = children - mixing[:, np.searchsorted(nodes, parents)]
        root = np.sqrt(np.maximum(4 * half_g - cells, cells)) - np.sqrt(cells)
        worst: Floats = (root**2).max(axis=1) / 4
        return worst


def _xlogx(values: Floats) -> Floats:
    return values * np.log(np.maximum(values, 1e-300))
