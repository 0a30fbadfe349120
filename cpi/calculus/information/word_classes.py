"""Words that stand in for each other everywhere, so that a grammar can do with one of them."""

from collections import defaultdict
from fractions import Fraction

from cpi.calculus.derivations.rules import nonterminals
from cpi.distribution import Body, Numbered


def synonyms(rules: Numbered) -> dict[Body, Body]:
    """Tokens that only ever make up a whole body, each with the first of those that have the same
    heads in the same proportions.

    >>> half = Fraction(1, 2)
    >>> synonyms([{("a", 1): half, ("a",): half}, {("b",): half, ("c",): half}])
    {('b',): ('b',), ('c',): ('b',)}
    """
    uses: defaultdict[Body, list[tuple[int, Fraction]]] = defaultdict(list)
    embedded: set[Body] = set()
    for head, bodies in enumerate(rules):
        for body, weight in bodies.items():
            if len(body) == 1 and not nonterminals(body):
                uses[body].append((head, weight))
            else:
                embedded.update(zip(body))
    firsts: dict[object, Body] = {}
    return {
        word: firsts.setdefault(tuple((head, p / row[0][1]) for head, p in row), word)
        for word, row in uses.items()
        if word not in embedded
    }
