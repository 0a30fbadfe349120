"""Merging the states of a deterministic automaton for as long as that shortens its code."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Floats, Ints
from cpi.search.finite_state.topologies import reached
from cpi.search.weights.cost import empirical_bits

_MOST_STATES = 24
"""Each merge tries every pair, so folding this many states takes up to a second, and twice as many
eight times as long."""
_BITS_PER_WEIGHT = 5
"""About what a simple fraction costs. More makes more merges. A guess."""


class FrequencyAutomaton(NamedTuple):
    """By state and token: the next state or −1, and the count. The last token is the stop."""

    targets: Ints
    counts: Floats

    def floor_bits(self) -> float:
        """A floor on the two-part cost, which leaves out the weights."""
        states, width = self.counts.shape
        owners, tokens = np.nonzero(self.counts)
        per_arc = np.ceil(np.log2(states)) + np.ceil(np.log2(max(1, width - 1)))
        structure = 2 * states + per_arc * np.count_nonzero(self.targets >= 0)
        return float(structure + empirical_bits(self.counts[owners, tokens], owners))

    def bits(self) -> float:
        """An estimate of the two-part cost."""
        free = np.count_nonzero(self.counts) - len(self.counts)
        return self.floor_bits() + _BITS_PER_WEIGHT * int(free)


def folded(automaton: FrequencyAutomaton) -> Work[FrequencyAutomaton]:
    """The automaton after every merge that pays, best first. Large ones are left as they are."""
    automaton = _merged(automaton, 0, 0)
    while 1 < len(automaton.counts) <= _MOST_STATES:
        pairs = list(combinations(range(len(automaton.counts)), 2))
        best = min((_merged(automaton, *pair) for pair in pairs), key=FrequencyAutomaton.bits)
        yield len(pairs) * (0.1 + automaton.counts.size / 2000)
        if best.bits() >= automaton.bits():
            break
        automaton = best
    return automaton


def _merged(automaton: FrequencyAutomaton, first: int, second: int) -> FrequencyAutomaton:
    """Merge two states, and the states that determinism then forces together."""
    arcs = [{t: to for t, to in enumerate(row) if to >= 0} for row in automaton.targets.tolist()]
    owner = list(range(len(arcs)))

    def find(state: int) -> int:
        while owner[state] != state:
            state = owner[state]
        return state

    pending = [(first, second)]
    while pending:
        kept, gone = sorted(map(find, pending.pop()))
        if kept != gone:
            owner[gone] = kept
            pending += [(arcs[kept].setdefault(t, to), to) for t, to in arcs[gone].items()]
    number = reached(lambda state: (find(to) for _, to in sorted(arcs[state].items())))
    targets = np.full_like(automaton.targets, -1)
    for state in number:
        for token, target in arcs[state].items():
            targets[number[state], token] = number[find(target)]
    counts = np.zeros_like(automaton.counts)
    np.add.at(counts, [number.get(find(state), 0) for state in range(len(arcs))], automaton.counts)
    return FrequencyAutomaton(targets[: len(number)], counts[: len(number)])
