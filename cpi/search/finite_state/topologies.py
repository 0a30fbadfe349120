"""How the weights of a model with hidden states make up the arcs of an automaton.

Arcs are an array by source, token and target. State 0 is the start, and a stop is an arc to it on
the end token.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import ClassVar

import numpy as np

from cpi.distribution import Model, Row
from cpi.families.finite_state.automaton import Automaton, State
from cpi.families.finite_state.hidden_markov import HiddenMarkov, HiddenState, Moves
from cpi.forms.graphs import reachable
from cpi.search.encoded import Floats, Ints


def _reached(successors: Callable[[int], Iterable[int]]) -> dict[int, int]:
    """New numbers, breadth first, for the states that state 0 leads to."""
    return {state: number for number, state in enumerate(reachable([0], successors))}


def automaton_of(rows: Sequence[Row]) -> Automaton:
    """The automaton with these rows, less the states that are never reached."""
    number = _reached(lambda state: (to for _, to, _ in rows[state][1]))
    return Automaton(
        states=tuple(
            State(stop=stop, arcs=tuple((token, number[to], p) for token, to, p in arcs))
            for stop, arcs in map(rows.__getitem__, number)
        )
    )


class Topology(ABC):
    """Every weight that a family has with so many states."""

    family: ClassVar[str]
    first: ClassVar[int]
    """The first state that a token can lead to."""
    rows: Ints
    """The row of each weight."""
    owners: Ints
    """The state of each row."""
    key_bits: Floats
    """For each weight, the bits that say which it is."""

    def __init__(self, states: int, alphabet: Sequence[str]) -> None:
        self.states, self.alphabet, self.end = states, alphabet, len(alphabet)

    @abstractmethod
    def arcs(self, weights: Floats) -> Floats:
        """The chance of each arc."""

    def emissions(self, weights: Floats) -> Floats:
        """By token and target, the factor of an arc's chance that belongs to its target."""
        return np.ones((self.end + 1, self.states))

    @abstractmethod
    def pooled(self, arcs: Floats) -> Floats:
        """The count of each weight's event, from those of the arcs in the last three axes."""

    def model(self, weights: Mapping[int, Fraction]) -> Model | None:
        """The model with only these weights, by place, unless it has a state with no way out."""
        rows: list[dict[int, Fraction]] = [{} for _ in self.owners]
        for place, weight in sorted(weights.items()):
            row = self.rows[place]
            rows[row][place - int(self.rows.searchsorted(row))] = weight
        try:
            model = self._built(rows)
        except ValueError:
            return None
        return model if model.mass() == 1 else None

    @abstractmethod
    def _built(self, rows: list[dict[int, Fraction]]) -> Model:
        """The model with these rows of weights, less the states that are never reached."""


class AutomatonTopology(Topology):
    """Every arc has a weight of its own. The last in a row is the stop."""

    family, first = "automaton", 0

    def __init__(self, states: int, alphabet: Sequence[str]) -> None:
        super().__init__(states, alphabet)
        self._stop = self.end * states
        self.owners = np.arange(states)
        self.rows = np.repeat(self.owners, self._stop + 1)
        arc_bits = np.ceil(np.log2([states, self.end])).sum()
        self.key_bits = np.tile([*[arc_bits] * self._stop, 0], states)

    def arcs(self, weights: Floats) -> Floats:
        arcs = np.zeros((self.states, self._stop + self.states))
        arcs[:, : self._stop + 1] = weights.reshape(self.states, -1)
        return arcs.reshape(self.states, -1, self.states)

    def pooled(self, arcs: Floats) -> Floats:
        by_source = arcs.reshape(*arcs.shape[:-2], -1)
        return by_source[..., : self._stop + 1].reshape(*arcs.shape[:-3], -1)

    def _built(self, rows: list[dict[int, Fraction]]) -> Model:
        stops = [row.pop(self._stop, Fraction(0)) for row in rows]
        keys = list(product(self.alphabet, range(self.states)))
        arcs = ([(*keys[key], p) for key, p in row.items()] for row in rows)
        return automaton_of(list(zip(stops, arcs, strict=True)))


class HiddenMarkovTopology(Topology):
    """An arc is a move, then an emission by its target. The rows of moves come first."""

    family, first = "hmm", 1

    def __init__(self, states: int, alphabet: Sequence[str]) -> None:
        super().__init__(states, alphabet)
        widths = np.repeat([states, self.end], [states, states - 1])
        self.owners = np.r_[:states, 1:states]
        self.rows = np.repeat(np.arange(len(widths)), widths)
        self.key_bits = np.ceil(np.log2(widths - (np.arange(len(widths)) < states)))[self.rows]

    def arcs(self, weights: Floats) -> Floats:
        return weights[: self.states**2].reshape(self.states, 1, -1) * self.emissions(weights)

    def emissions(self, weights: Floats) -> Floats:
        emitted = np.zeros((self.end + 1, self.states))
        emitted[:-1, 1:], emitted[-1, 0] = weights[self.states**2 :].reshape(-1, self.end).T, 1
        return emitted

    def pooled(self, arcs: Floats) -> Floats:
        parts = arcs.sum(axis=-2), arcs.sum(axis=-3)[..., :-1, 1:].swapaxes(-1, -2)
        return np.concatenate([part.reshape(*arcs.shape[:-3], -1) for part in parts], axis=-1)

    def _built(self, rows: list[dict[int, Fraction]]) -> Model:
        stops = [row.pop(0, Fraction(0)) for row in rows[: self.states]]
        number = _reached(rows.__getitem__)
        following = {i: tuple((number[j] - 1, p) for j, p in rows[i].items()) for i in number}
        states = (
            HiddenState(
                stop=stops[i],
                next=following[i],
                emit=tuple((self.alphabet[t], p) for t, p in rows[self.states + i - 1].items()),
            )
            for i in list(number)[1:]
        )
        return HiddenMarkov(start=Moves(stop=stops[0], next=following[0]), states=tuple(states))
