"""What the tokens so far say about a machine's state."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.distribution import Body
from cpi.forms.grammar.trie import END

Rows: TypeAlias = Sequence[Mapping[Body, fmpq]]
Belief: TypeAlias = frozenset[tuple[int, fmpq]]
"""Chances of states that sum to 1."""


def successors(rows: Rows, belief: Belief, allowance: Allowance) -> dict[str, tuple[fmpq, Belief]]:
    """The chance of each next token, or of "" for the end, and the belief after it."""
    reached: defaultdict[str, defaultdict[int, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
    for state, weight in belief:
        allowance.spend(len(rows[state]) * (1 + weight.height_bits() // 256))
        for body, p in rows[state].items():
            token, target = body or (END, 0)
            reached[str(token)][int(target)] += weight * p
    allowance.spend(sum(10 + 4 * len(weights) for weights in reached.values()))
    return {token: normalised(weights) for token, weights in reached.items()}


def normalised(weights: Mapping[int, fmpq]) -> tuple[fmpq, Belief]:
    """The total weight, and each state's share of it."""
    total = sum(weights.values(), fmpq(0))
    return total, frozenset((state, weight / total) for state, weight in weights.items())
