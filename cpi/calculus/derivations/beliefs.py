"""What the tokens so far say about a machine's state."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias, cast

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.distribution import Body
from cpi.forms.grammar.trie import END
from cpi.forms.machine import Arcs, forward_all
from mdl.rational import to_flint

Belief: TypeAlias = frozenset[tuple[int, fmpq]]
"""Chances of states that sum to 1."""


def arcs_of(rules: Sequence[Mapping[Body, Fraction | fmpq]]) -> Arcs:
    """A machine's rules as arcs, on which `END` leads to state 0."""
    ended = ([(*(body or (END, 0)), to_flint(p)) for body, p in row.items()] for row in rules)
    return cast(Arcs, list(ended))


def successors(arcs: Arcs, belief: Belief, allowance: Allowance) -> dict[str, tuple[fmpq, Belief]]:
    """The chance of each next token, or of `END`, and the belief after it."""
    allowance.spend(sum(len(arcs[state]) * (1 + w.height_bits() // 256) for state, w in belief))
    reached = forward_all(belief, arcs)
    allowance.spend(sum(10 + 4 * len(weights) for weights in reached.values()))
    return {token: normalised(weights) for token, weights in reached.items()}


def normalised(weights: Mapping[int, fmpq]) -> tuple[fmpq, Belief]:
    """The total weight, and each state's share of it."""
    total = sum(weights.values(), fmpq(0))
    return total, frozenset((state, weight / total) for state, weight in weights.items())
