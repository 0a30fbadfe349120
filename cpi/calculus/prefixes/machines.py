"""Prefixes under a machine: the forward algorithm, among the draws that end."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import gcd, lcm

from flint import fmpq

from cpi.calculus.prefixes.forecast import Forecast, masses, require_affordable
from cpi.forms.grammar.trie import END
from cpi.forms.machine import Machine, forward
from cpi.sample import Sentence
from mdl.rational import to_flint


class MachineForecaster:
    """Keeps only the proportions of the states, so a deterministic machine takes linear time."""

    def __init__(self, machine: Machine) -> None:
        self._rows = machine.rows
        sure = machine.mass == 1
        self._masses = [Fraction(1)] * len(self._rows) if sure else masses(machine.rules())
        self._moves: dict[int, dict[str, list[tuple[int, int]]]] = {}
        self._scale = cache(self._prepare)

    def _prepare(self, state: int) -> int:
        """Keep each token's targets and numerators, given that a draw ends. Return their scale."""
        stop, arcs = self._rows[state]
        ending = [(END, 0, stop), *((token, to, p * self._masses[to]) for token, to, p in arcs)]
        given = [(token, to, p / self._masses[state]) for token, to, p in ending if p]
        scale = lcm(*(p.denominator for _, _, p in given))
        moves = defaultdict(list)
        for token, to, p in given:
            moves[token].append((to, p.numerator * scale // p.denominator))
        self._moves[state] = moves
        return scale

    def _read(self, weights: dict[int, int], token: str) -> tuple[fmpq, dict[int, int]]:
        """The token's chance, and the proportions of the states after it."""
        common = lcm(*map(self._scale, weights))
        shares = {state: w * (common // self._scale(state)) for state, w in weights.items()}
        reached = forward(shares, self._moves, token)
        shared = gcd(*reached.values())
        chance = fmpq(sum(reached.values()), sum(weights.values()) * common)
        return chance, {state: weight // shared for state, weight in reached.items()}

    def __call__(self, prefix: Sentence, every: bool) -> Forecast:
        weights, steps = {0: 1}, list[fmpq]()
        lead = to_flint(self._masses[0])
        for token in prefix:
            chance, weights = self._read(weights, token)
            if not weights:
                return Forecast(steps, {})
            require_affordable(prefix, max(weights.values()).bit_length())
            steps.append(lead * chance)
            lead = fmpq(1)
        tokens = {END, *(arc[0] for state in weights if every for arc in self._rows[state][1])}
        return Forecast(steps, {token: lead * self._read(weights, token)[0] for token in tokens})
