"""Prefixes under a grammar: forward probabilities over the chart of the inside algorithm.

This is Stolcke's method. At each position, a nonterminal's forward weight is the chance of the
tokens so far with that nonterminal about to be expanded. Everything to its right is summed out,
which leaves each symbol's mass as a factor. Left recursion is summed by one matrix inverse.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

from flint import fmpq, fmpz

from cpi.calculus.prefixes.forecast import Forecast, masses, require_affordable
from cpi.distribution import Body
from cpi.forms import Rules
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.forms.grammar.inside import Items, chart
from cpi.forms.grammar.normal_form import normal_form, shortened
from cpi.forms.grammar.trie import END, Trie
from cpi.sample import Sentence
from mdl.rational import to_flint


class GrammarForecaster:
    """The tables that all prefixes share, as integers."""

    def __init__(self, grammar: Rules) -> None:
        self._trie = trie = grammar.trie
        rules, empty = shortened(grammar.table, grammar.empty)
        ending = [Fraction(1)] * len(rules) if grammar.mass == 1 else masses(rules)
        spoken = [to_flint(z - e) for z, e in zip(ending, empty, strict=True)]
        through = _through(trie, spoken)
        self._empty = to_flint(empty[0])
        self._through, through_scale = _as_integers(through)
        self._corners, corner_scale = _as_integers(_left_corners(through, spoken))
        self._growth = through_scale * corner_scale
        """Forward weights are multiplied by this at each token, over the chart's own scale."""

    def __call__(self, prefix: Sentence, every: bool) -> Forecast:
        trie, size = self._trie, len(self._trie.heads)
        growth = self._growth * trie.branch_scale * trie.token_scale
        require_affordable(prefix, len(prefix) * (growth - 1).bit_length())
        columns = chart(trie, prefix, None if every else END)
        forward: list[Mapping[int, fmpz]] = [self._corners[0]]
        outside: dict[int, fmpz] = {}

        def total(items: Items, position: int) -> fmpz:
            """The chance of the items with all around them, in the scale of this position."""
            result, reached = fmpz(0), 0
            for item, value in reversed(items):
                origin, node = divmod(item, size)
                if item not in outside:
                    weights, rules = forward[origin], self._through[node].items()
                    outside[item] = sum((weights.get(head, 0) * p for head, p in rules), fmpz(0))
                if origin > reached:
                    result, reached = result * self._growth ** (origin - reached), origin
                result += outside[item] * value
            return result * self._growth ** (position - reached)

        steps: list[fmpq] = []
        before = fmpz(1)
        for position, column in enumerate(columns):
            if position:
                # The chart's scale for a token is settled one column after it is scanned.
                before *= growth * (column.scale // columns[position - 1].scale) // self._growth
                weights: defaultdict[int, fmpz] = defaultdict(fmpz)
                forward.append(weights)
                for symbol, items in column.waiting.items():
                    if isinstance(symbol, int):
                        wanted = total(items, position - 1)
                        for corner, chains in self._corners[symbol].items():
                            weights[corner] += wanted * chains
            if position < len(prefix):
                if not (begun := total(column.scanned, position)):
                    return Forecast(steps, {})
                steps.append(fmpq(begun, before * self._growth))
                before = begun

        following = {END: self._empty}
        if prefix:
            whole = column.whole * trie.branch_scale * self._growth**position
            following[END] = fmpq(whole, before)
        for token in trie.tokens if every else ():
            first = [(position * size + trie.root[token], 1)] if token in trie.root else []
            begun = total(first + column.waiting.get(token, []), position)
            following[token] = fmpq(begun, before * self._growth)
        return Forecast(steps, following, column.work)


def _through(trie: Trie, spoken: Sequence[fmpq]) -> list[dict[int, fmpq]]:
    """For each node and nonterminal, the weight of its rules through there, with the rest summed.

    The weights are in the scale of the chart's values before the node's last symbol. `spoken` is
    each nonterminal's chance of deriving a sentence that is not empty.
    """
    divisors = trie.divisors or [1] * trie.nonterminals
    through = [{head: fmpq(w, divisors[head]) for head, w in rules} for rules in trie.finish]
    after_token = {node for s, node in trie.root.items() if isinstance(s, str)}
    after_token.update(n for edges in trie.edges for s, n in edges.items() if isinstance(s, str))
    for node in reversed(range(len(through))):
        weights = through[node]
        for symbol, onward in trie.edges[node].items():
            factor = (spoken[symbol] if isinstance(symbol, int) else fmpq(1)) / trie.branch_scale
            for head, weight in through[onward].items():
                weights[head] = weights.get(head, 0) + weight * factor
        if node in after_token:
            through[node] = {head: weight / trie.token_scale for head, weight in weights.items()}
    return through


def _left_corners(
    through: Sequence[Mapping[int, fmpq]], spoken: Sequence[fmpq]
) -> list[dict[int, fmpq]]:
    """For A and B, the weight of all chains of first symbols from A to B, the empty one included.

    That is the closure of unary rules, once each nonterminal has a rule that emits its own number.
    Those that derive no token are left out, and so the sums converge.
    """
    rules: list[dict[Body, Fraction]] = [{(str(a),): Fraction(1)} for a in range(len(spoken))]
    for corner, mass in enumerate(spoken):
        for head, weight in through[corner].items():
            if mass and weight:
                rules[head][corner,] = as_fraction(weight)
    closed = normal_form(rules, [Fraction(0)] * len(rules))
    return [{int(b[0]): to_flint(p) for b, p in row.items()} for row in closed]


def _as_integers(rows: Sequence[Mapping[int, fmpq]]) -> tuple[list[dict[int, fmpz]], fmpz]:
    """The numerators over one denominator, and that denominator."""
    scale = fmpz(lcm(*{int(p.q) for row in rows for p in row.values()}))
    return [{key: scale // p.q * p.p for key, p in row.items()} for row in rows], scale
