"""Hidden states with expected counts, and the changes that a search makes to them."""

from typing import NamedTuple

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.finite_state.topologies import Topology
from cpi.search.weights.em import normalised

_SPREAD = 0.02
"""The part of each row that a split spreads over every weight, so that new arcs can grow. More
forgets more of what was learned. A guess."""


class Network(NamedTuple):
    """A topology, and how often each weight's event is expected to have happened."""

    topology: Topology
    counts: Floats

    @property
    def weights(self) -> Floats:
        """Each event's share of its row."""
        return normalised(self.counts, self.topology.rows)

    @property
    def visits(self) -> Floats:
        """How often each state is left."""
        return np.bincount(self.topology.rows, self.counts)[: self.topology.states].astype(float)

    def split(self, states: int, generator: np.random.RandomState) -> "Network":
        """With so many states, the busy ones more likely to be copied, and all counts shaken."""
        size, first = self.topology.states, self.topology.first
        order = np.argsort(-(self.visits * generator.exponential(size=size))[first:], kind="stable")
        parents = np.concatenate([np.arange(size), first + np.resize(order, states - size)])
        shares = 1 / np.bincount(parents)[parents]
        arcs = self._arcs()[parents][:, :, parents] * shares[:, None, None] * shares
        arcs[:, -1, 0] = arcs[:, -1].sum(axis=1)
        arcs[:, -1, 1:] = 0
        topology, counts = self._of(arcs)
        means = (np.bincount(topology.rows, counts) / np.bincount(topology.rows))[topology.rows]
        return Network(topology, (counts + _SPREAD * means) * generator.gamma(2, 0.5, len(counts)))

    def merged(self, owners: Ints) -> "Network":
        """With the states that have the same owner made one."""
        joining = (owners[:, None] == np.unique(owners)).astype(float)
        return self._of(np.tensordot(joining.T, self._arcs() @ joining, 1))

    def with_background(self) -> "Network":
        """With one more state, which takes about one draw and can produce any sentence."""
        arcs = np.pad(self._arcs(), ((0, 1), (0, 0), (0, 1)))
        arcs[[0, -1], :-1, -1] = arcs[-1, -1, 0] = 1 / self.topology.end
        return self._of(arcs)

    def _arcs(self) -> Floats:
        return self.topology.arcs(self.weights) * self.visits[:, None, None]

    def _of(self, arcs: Floats) -> "Network":
        topology = type(self.topology)(len(arcs), self.topology.alphabet)
        return Network(topology, topology.pooled(arcs))
