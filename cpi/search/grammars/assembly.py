"""Exact grammars over tokens, from exact weights over word classes."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf, log2

import numpy as np

from cpi.distribution import Body, Symbol
from cpi.families.grammar import Grammar
from cpi.families.grammar.rules import canonical, named, numbered
from cpi.search.grammars.draft import Production
from cpi.search.grammars.lexicon import Classes
from cpi.search.weights.cost import weight_bits
from cpi.search.weights.neighbours import Rewritten
from cpi.search.weights.snapping import Weights, snap, snappings

_MOST_DIVIDED, _SHARES = 8, 4
"""The longest list to divide, and the shares tried for each word. More is slower. Guesses."""
_Row = dict[Body, Fraction]


class Assembler:
    """Gives each class of several tokens a nonterminal, with weights from the tokens' counts."""

    def __init__(self, classes: Classes, counts: Mapping[str, int]) -> None:
        self._counts = counts
        choices = [snap([counts[token] for token in members]) for members in classes]
        self._rows: list[_Row] = [
            {(token,): weight for token, weight in zip(members, choice.weights, strict=True)}
            for members, choice in zip(classes, choices, strict=True)
        ]
        self.choice_bits = sum(choice.bits for choice in choices)
        """The bits of the classes' weights, and of picking each token seen from its class."""
        self._listing_bits = sum(
            len(row) * (4 + log2(len(counts))) + weight_bits(list(row.values()))
            for row in self._rows
            if len(row) > 1
        )

    def priced(self, weights: Mapping[Production, Weights]) -> tuple[Grammar | None, float]:
        """The grammar, or None if its probabilities are irrational or it is too large.

        Its price is the bits of its code, without those of listing the classes, which are about the
        same in every grammar. Any change that dividing a list makes to the data's bits is added.
        """
        table: list[_Row] = [{} for _ in {head for head, _ in weights}]
        symbols: dict[int, Symbol] = {}
        for number, row in enumerate(self._rows):
            symbols[~number] = next(iter(row))[0] if len(row) == 1 else len(table)
            table += [row] * (len(row) > 1)
        for (head, body), (weight,) in weights.items():
            table[head][tuple(symbols.get(symbol, symbol) for symbol in body)] = weight
        uses, bits = Counter(s for _, body in weights for s in body if s < 0), -self._listing_bits
        for head, body in weights:
            if len(body) == 1 == uses[body[0]] and 2 < len(self._rows[~body[0]]) <= _MOST_DIVIDED:
                bits += self._divide(table, head, int(symbols[body[0]]))
        try:
            # Named twice, so that the names run in the order in which they are printed.
            grammar = Grammar(rules=named(numbered(canonical(named(table)))))
        except ValueError:
            return None, inf
        return grammar, bits + len(Rewritten(grammar, {}).bits)

    def _divide(self, table: list[_Row], head: int, words: int) -> float:
        """Move a word up from the row `words` to its only user, if shorter weights seem to pay.

        Words that stand in for each other may be of two kinds, each with its own simple weights.
        The result is the change in the bits of the data.
        """
        counts = {word: self._counts[str(word[0])] for word in table[words]}
        options, whole = [(table[head], table[words])], table[head][words,]
        for word, (own, left), lower in _divisions(tuple(counts.items())):
            options.append((table[head] | {word: whole * own, (words,): whole * left}, lower))

        def data_bits(upper: _Row, lower: _Row) -> float:
            chances = upper | {word: upper[words,] * weight for word, weight in lower.items()}
            return -sum(count * log2(chances[word]) for word, count in counts.items())

        costs = [data_bits(*o) + sum(weight_bits(list(r.values())) for r in o) for o in options]
        table[head], table[words] = best = options[int(np.round(costs, 3).argmin())]
        return data_bits(*best) - data_bits(*options[0])


@lru_cache(maxsize=64)
def _divisions(counts: tuple[tuple[Body, int], ...]) -> list[tuple[Body, Weights, _Row]]:
    """Ways to single out a word: it, its share and the rest's, and the rest's row, read-only."""
    found = []
    for word, count in counts:
        rest = {other: n for other, n in counts if other != word}
        lower = dict(zip(rest, snap(list(rest.values())).weights, strict=True))
        shares = snappings([count, sum(rest.values())], _SHARES)
        found += [(word, share.weights, lower) for share in shares]
    return found
