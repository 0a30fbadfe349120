"""Sameness that the rules show: they differ only in order, names and duplicated nonterminals."""

from flint import fmpq

from cpi.distribution import Numbered
from mdl.rational import to_flint

_MOST_STEPS = 2_000_000
"""The most rules read in all rounds, a few seconds' work. A chain takes a round for each link."""
_LEAST_ROUNDS = 16
"""Rounds allowed whatever the size. Random automata settle in under 10."""


def lump_together(first: Numbered, second: Numbered) -> bool:
    """Whether the rules are the same once nonterminals that behave alike are merged.

    Blocks of nonterminals are split until each member gives the same total weight to each
    right-hand side over blocks. By induction on derivations, members then have one distribution.
    """
    tables = [
        [[(body, to_flint(p)) for body, p in bodies.items()] for bodies in rules]
        for rules in (first, second)
    ]
    blocks, size = [[0] * len(first), [0] * len(second)], 1
    rounds = max(_LEAST_ROUNDS, _MOST_STEPS // sum(map(len, (*first, *second)), 1))
    for _ in range(rounds):
        numbers: dict[object, int] = {}
        for side, table in enumerate(tables):
            old, blocks[side] = blocks[side], []
            for bodies in table:
                totals: dict[object, fmpq] = {}
                for body, p in bodies:
                    key = tuple([old[s] if isinstance(s, int) else s for s in body])
                    totals[key] = totals[key] + p if key in totals else p
                signature = frozenset([(key, str(p)) for key, p in totals.items()])
                blocks[side].append(numbers.setdefault(signature, len(numbers)))
        if blocks[0][0] != blocks[1][0]:
            break
        if len(numbers) == size:
            return True
        size = len(numbers)
    return False
