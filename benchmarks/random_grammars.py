"""Seeded random grammars, as targets for identification."""

import random
from fractions import Fraction
from itertools import pairwise
from string import ascii_lowercase

from flint import fmpq, fmpq_mat
from pydantic import ValidationError

from cpi import Grammar
from cpi.distribution import Body, Numbered, Symbol
from cpi.families.grammar.rules import named

_LENGTHS = {0: 1, 1: 5, 2: 6, 3: 6, 4: 2}
"""How often a right-hand side has each length."""


def random_grammar(
    seed: int, max_rules: int = 6, max_denominator: int = 6, max_mean_length: int = 10
) -> Grammar:
    """A recursive grammar with 1 to 3 nonterminals, each with a choice, over 2 to 4 letters.

    The numbers of rules and nonterminals are drawn first. The rules are then drawn blindly until
    all are reachable, two letters occur, the probabilities are rational and the mean length is
    within bounds. Ambiguity, left recursion, and empty and unary rules are all kept.
    """
    generator = random.Random(seed)
    nonterminals = generator.randint(1, min(3, max_rules // 2))
    sizes = [2] * nonterminals
    for _ in range(generator.randint(2 * nonterminals, max_rules) - 2 * nonterminals):
        sizes[generator.randrange(nonterminals)] += 1
    letters = generator.sample(ascii_lowercase, generator.randint(2, 4))
    while True:
        table = [_rules(generator, size, nonterminals, letters, max_denominator) for size in sizes]
        if not (_is_recursive(table) and 0 < mean_length(table) <= max_mean_length):
            continue
        try:
            grammar = Grammar(rules=named(table))
        except ValidationError:
            continue
        if (
            len(grammar.rules) == sum(sizes)
            and len(grammar.vocabulary()) > 1
            and grammar.mass() == 1
        ):
            return grammar


def _rules(
    generator: random.Random, size: int, nonterminals: int, letters: list[str], denominator: int
) -> dict[Body, Fraction]:
    def symbol() -> Symbol:
        terminal = generator.randrange(5) < 3
        return generator.choice(letters) if terminal else generator.randrange(nonterminals)

    bodies: dict[Body, None] = {}
    while len(bodies) < size:
        [length] = generator.choices(list(_LENGTHS), list(_LENGTHS.values()))
        bodies[tuple(symbol() for _ in range(length))] = None
    total = generator.randint(size, max(size, denominator))
    cuts = [0, *sorted(generator.sample(range(1, total), size - 1)), total]
    return {
        body: Fraction(b - a, total) for body, (a, b) in zip(bodies, pairwise(cuts), strict=True)
    }


def _is_recursive(table: Numbered) -> bool:
    """Whether the language is infinite: a nonterminal recurs by rules that are not all unary."""
    below = [{s for body in row for s in body if isinstance(s, int)} for row in table]
    for _ in table:
        below = [reached.union(*(below[s] for s in reached)) for reached in below]
    return any(
        len(body) > 1 and isinstance(s, int) and (s == head or head in below[s])
        for head, row in enumerate(table)
        for body in row
        for s in body
    )


def mean_length(table: Numbered) -> fmpq:
    """The mean length of a sentence, or 0 if some nonterminal's is not finite."""
    size = len(table)
    slack, tokens = fmpq_mat(size, size), fmpq_mat(size, 1)
    for head, row in enumerate(table):
        slack[head, head] += 1
        for body, weight in row.items():
            for symbol in body:
                if isinstance(symbol, int):
                    slack[head, symbol] -= fmpq(weight.numerator, weight.denominator)
                else:
                    tokens[head, 0] += fmpq(weight.numerator, weight.denominator)
    means = slack.solve(tokens).entries() if slack.det() else [fmpq(0)]
    return means[0] if min(means) > 0 else fmpq(0)
