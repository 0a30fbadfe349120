"""A plain inside algorithm and a plain sampler, and the two calls that check them.

Run `limitlearn audit examples/plain_pcfg.py`.
"""

import random
from collections import defaultdict
from functools import cache

from proofs import check_sampler, check_scorer
from spec.strategies import grammars


def rules_of(grammar):
    """For each nonterminal, its right sides and their weights. A terminal has a `token`."""
    rules = defaultdict(list)
    for rule in grammar.rules:
        rules[rule.left].append((rule.right, float(rule.weight)))
    return rules


def inside(grammar, sentence):
    """The sum over all parses, for a grammar with no empty rule and no cycle of unit rules."""
    rules = rules_of(grammar)

    @cache
    def derives(symbols, start, end):
        first, rest = symbols[0], symbols[1:]
        if rest:
            cuts = range(start + 1, end - len(rest) + 1)
            return sum(derives((first,), start, cut) * derives(rest, cut, end) for cut in cuts)
        if isinstance(first, str):
            return sum(weight * derives(right, start, end) for right, weight in rules[first])
        return float(sentence[start:end] == (first.token,))

    return derives((grammar.rules[0].left,), 0, len(sentence))


def sample(grammar, count, seed):
    """Expand the leftmost nonterminal until none is left."""
    rules, generator, sentences = rules_of(grammar), random.Random(seed), []
    for _ in range(count):
        tokens, stack = [], [grammar.rules[0].left]
        while stack:
            symbol = stack.pop()
            if isinstance(symbol, str):
                rights, weights = zip(*rules[symbol], strict=True)
                stack.extend(reversed(generator.choices(rights, weights)[0]))
            else:
                tokens.append(symbol.token)
        sentences.append(tuple(tokens))
    return sentences


RESULTS = [
    check_scorer(inside, grammars(empty_rules=False, cycles=False), tolerance=1e-9),
    check_sampler(sample, grammars()),
]
