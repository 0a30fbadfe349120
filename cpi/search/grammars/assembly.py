"""Exact grammars over tokens, from exact weights over word classes."""

from collections.abc import Mapping
from fractions import Fraction
from math import log2

from cpi.distribution import Body, Symbol
from cpi.families.grammar import Grammar
from cpi.families.grammar.rules import canonical, named, numbered
from cpi.search.grammars.draft import Production
from cpi.search.grammars.lexicon import Classes
from cpi.search.weights.cost import weight_bits
from cpi.search.weights.neighbours import Rewritten
from cpi.search.weights.snapping import Weights, snap


class Assembler:
    """Gives each class of several tokens a nonterminal, with weights from the tokens' counts."""

    def __init__(self, classes: Classes, counts: Mapping[str, int]) -> None:
        choices = [snap([counts[token] for token in members]) for members in classes]
        self._rows: list[dict[Body, Fraction]] = [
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

    def grammar(self, weights: Mapping[Production, Weights]) -> Grammar | None:
        """The grammar, or None if its probabilities are irrational or it is too large."""
        table: list[dict[Body, Fraction]] = [{} for _ in {head for head, _ in weights}]
        symbols: dict[int, Symbol] = {}
        for number, row in enumerate(self._rows):
            symbols[~number] = next(iter(row))[0] if len(row) == 1 else len(table)
            table += [row] * (len(row) > 1)
        for (head, body), (weight,) in weights.items():
            table[head][tuple(symbols.get(symbol, symbol) for symbol in body)] = weight
        try:
            # Named twice, so that the names run in the order in which they are printed.
            return Grammar(rules=named(numbered(canonical(named(table)))))
        except ValueError:
            return None

    def bits(self, grammar: Grammar) -> float:
        """The length of a grammar's code, less about what the tokens and classes add to each."""
        return len(Rewritten(grammar, {}).bits) - self._listing_bits
