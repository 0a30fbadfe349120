"""Rules in normal form, as one trie of right-hand sides, with weights from any semiring."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from math import gcd, lcm
from operator import or_
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from flint import fmpz

from cpi.distribution import Body, Numbered, Symbol, require_computable
from cpi.forms.graphs import components

END = ""
"""The token after a sentence's last."""
PLAIN_BITS = 64
"""Integers that grow by up to this many bits a token cost less than finding a smaller scale."""
Weight = TypeVar("Weight")
"""Has + and ·, can be multiplied by the integer 1, and is false only if it is zero."""
_Bodies: TypeAlias = Sequence[Iterable[Body]]


class Options(NamedTuple):
    """What a node can do before a given token. Sets of nonterminals are bit masks."""

    finish: list[tuple[int, Any]]
    """(nonterminal, weight) for the rules that end here."""
    expect: list[tuple[Symbol, int]]
    """(nonterminal, next node) for the nonterminals that can begin with the token."""
    scan: int | None
    """The node after the token itself."""


class RuleTrie(Generic[Weight]):
    """A node is a prefix of some right-hand sides. Node A is the lone nonterminal A."""

    def __init__(self, table: Sequence[Mapping[Body, Weight]]) -> None:
        self.nonterminals = len(table)
        self.divisors: Sequence[Any] = ()
        """For integer weights, what those of each nonterminal are over, unless all are over 1."""
        self.root: dict[Symbol, int] = {head: head for head in range(len(table))}
        self.edges: list[dict[Symbol, int]] = [{} for _ in table]
        self.finish: list[list[tuple[int, Weight]]] = [[] for _ in table]
        self.heads = [0] * len(table)
        """For each node, the nonterminals with a rule through it."""
        for head, bodies in enumerate(table):
            for body, weight in bodies.items():
                self._add(head, body, weight)
        self._inner = {s for edges in self.edges for s in edges}
        self.tokens = {s for s in (*self.root, *self._inner) if isinstance(s, str)}
        self.corners: dict[Symbol, int] = dict(enumerate(_closure(table, 0)))
        """For each nonterminal, those that can begin it, itself included."""
        self._enders = _closure(table, -1)
        self._before = _neighbours(table)
        self._options: dict[Symbol | None, Callable[[int], Options]] = {}

    def _add(self, head: int, body: Body, weight: Weight) -> None:
        edges, bit = self.root, 1 << head
        for symbol in body:
            node = edges.setdefault(symbol, len(self.edges))
            if node == len(self.edges):
                self.edges.append({})
                self.finish.append([])
                self.heads.append(bit)
            elif not self.heads[node] & bit:
                self.heads[node] |= bit
            edges = self.edges[node]
        self.finish[node].append((head, weight))

    def before(self, token: str | None) -> Callable[[int], Options]:
        """Each node's options when this token comes next. Before None, it expects every symbol."""
        direct = self.heads[self.root[token]] if token in self.root else 0
        # Tokens that only begin rules, and those of the same nonterminals, have the same options.
        kind = direct if token and token not in self._inner else token
        if kind not in self._options:
            self._options[kind] = cache(self._lookahead(token, direct))
        return self._options[kind]

    def _lookahead(self, token: str | None, direct: int) -> Callable[[int], Options]:
        edges, finish = self.edges, self.finish
        if token is None:
            return lambda node: Options(finish[node], list(edges[node].items()), None)
        begun = {head for head, corners in self.corners.items() if corners & direct}
        last = {a for s in (token, *begun) for a in self._before.get(s, ())}
        ended = reduce(or_, (self._enders[head] for head in last), 0)
        return lambda node: Options(
            [rule for rule in finish[node] if ended >> rule[0] & 1],
            [(head, edges[node][head]) for head in edges[node].keys() & begun],
            edges[node].get(token),
        )


class Trie(RuleTrie[Any]):
    """Rational weights as integers.

    Where denominators are short, weights are scaled so that a nonterminal's weight over n tokens is
    an integer over `denominator(n)`, whichever way it is derived. Where they are long, as in a
    treebank, most of that scale would be wasted on any one sentence. The weights then keep
    `divisors`, and the parser finds the least scale that each token needs.
    """

    def __init__(self, table: Numbered) -> None:
        self.branch_scale, self.token_scale = _scales(table)
        if (self.branch_scale * self.token_scale).bit_length() <= PLAIN_BITS:
            super().__init__([{b: self._scaled(b, p) for b, p in row.items()} for row in table])
            return
        self.branch_scale = self.token_scale = 1
        divisors = [fmpz(lcm(*{p.denominator for p in row.values()})) for row in table]
        super().__init__(
            [
                {body: divisor // p.denominator * p.numerator for body, p in row.items()}
                for row, divisor in zip(table, divisors, strict=True)
            ]
        )
        self.divisors = divisors

    def _scaled(self, body: Body, weight: Fraction) -> int:
        scale = self._scale(len(body) - 1, sum(isinstance(s, str) for s in body))
        return weight.numerator * scale // weight.denominator

    def _scale(self, branches: int, tokens: int) -> int:
        branch, token = self.branch_scale, self.token_scale
        require_computable(branches * (branch - 1).bit_length() + tokens * (token - 1).bit_length())
        return int(branch**branches * token**tokens)

    def denominator(self, length: int) -> int:
        """What the weights of this many tokens are over, apart from the scale of their column."""
        return self._scale(length - 1, length)


def _scales(table: Numbered) -> tuple[int, int]:
    """Small b and t that make every rule's weight · b^(symbols − 1) · t^tokens an integer."""
    needs = {
        (sum(isinstance(s, str) for s in body), len(body) - 1, weight.denominator)
        for bodies in table
        for body, weight in bodies.items()
    }
    branch = token = 1
    for tokens, branches, denominator in sorted(needs):
        covered = pow(branch, branches, denominator) * pow(token, tokens, denominator)
        missing = denominator // gcd(covered, denominator)
        branch, token = (branch, token * missing) if tokens else (branch * missing, token)
    return branch, token


def _closure(table: _Bodies, side: int) -> list[int]:
    """For each nonterminal, those that can stand at one side of it, itself included."""
    edges = {
        head: {s for body in bodies if isinstance(s := body[side], int)}
        for head, bodies in enumerate(table)
    }
    masks = [1 << head for head in edges]
    for part in components(edges):
        mask = reduce(or_, (masks[other] for head in part for other in (head, *edges[head])))
        for head in part:
            masks[head] = mask
    return masks


def _neighbours(table: _Bodies) -> dict[Symbol, set[int]]:
    """For each symbol, the nonterminals that stand just before it in a rule."""
    before: dict[Symbol, set[int]] = {END: {0}}
    for bodies in table:
        for body in bodies:
            for place, symbol in enumerate(body[1:]):
                if isinstance(previous := body[place], int):
                    before.setdefault(symbol, set()).add(previous)
    return before
