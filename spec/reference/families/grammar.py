"""Probabilistic context-free grammars: footnote 1. The paper only names them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import TypeAlias

from spec.reference import codes
from spec.reference.equations import Irrational, Term, least_solution
from spec.reference.families.model import Model
from spec.reference.lengths import least
from spec.reference.values import Frozen, Probability, Sentence, require_distribution


class Terminal(Frozen):
    """A token in a rule, where a bare string is a nonterminal."""

    token: str


Body: TypeAlias = tuple[str | Terminal, ...]


class Rule(Frozen):
    """`left` becomes `right` with chance `weight`."""

    left: str
    right: Body
    weight: Probability


class Grammar(Model):
    """A sentence has the sum, over its derivations, of the product of their rules' weights.

    Derivations begin at the left side of the first rule.

    >>> split = {"left": "S", "right": ["S", "S"], "weight": "3/5"}
    >>> leaf = {"left": "S", "right": [{"token": "x"}], "weight": "2/5"}
    >>> Grammar(rules=[split, leaf]).probability("x x x"), Grammar(rules=[split, leaf]).mass()
    (Fraction(144, 3125), Fraction(2, 3))
    """

    family: str = "grammar"
    rules: tuple[Rule, ...]

    def model_post_init(self, context: object) -> None:
        for bodies in self.bodies.values():
            require_distribution(bodies.values())

    @cached_property
    def bodies(self) -> dict[str, dict[Body, Fraction]]:
        """The weight of each body, for each nonterminal that can come up, as first mentioned."""
        names, table = [rule.left for rule in self.rules[:1]], {}
        for name in names:
            weights: dict[Body, Fraction] = {}
            for rule in self.rules:
                if rule.left == name:
                    weights[rule.right] = weights.get(rule.right, 0) + rule.weight
            table[name] = {body: weight for body, weight in weights.items() if weight}
            mentioned = (s for body in table[name] for s in _nonterminals(body) if s not in names)
            names += dict.fromkeys(mentioned)
        return table

    def _probability(self, sentence: Sentence) -> Fraction:
        return self._derives(sentence)[self.rules[0].left]

    @cached_property
    def _derives(self) -> Callable[[Sentence], dict[str, Fraction]]:
        """The chance that each nonterminal derives a text.

        That is the sum, over its rules and the ways to cut the text among a rule's symbols, of the
        chance that each symbol derives its piece. One piece may be the whole text again, so these
        are equations.
        """

        @cache
        def derives(text: Sentence) -> dict[str, Fraction]:
            def cuts(weight: Fraction, body: Body, rest: Sentence) -> Iterator[Term[str]]:
                if not body:
                    yield from [] if rest else [(weight, ())]
                elif isinstance(first := body[0], Terminal):
                    yield from (
                        cuts(weight, body[1:], rest[1:]) if rest[:1] == (first.token,) else []
                    )
                else:
                    for size in range(len(rest) + 1):
                        if size == len(text):
                            yield from ((c, (first, *xs)) for c, xs in cuts(weight, body[1:], ()))
                        elif chance := derives(rest[:size])[first]:
                            yield from cuts(weight * chance, body[1:], rest[size:])

            return least_solution(
                {
                    name: [term for body, w in bodies.items() for term in cuts(w, body, text)]
                    for name, bodies in self.bodies.items()
                }
            )

        return derives

    def mass(self) -> Fraction | None:
        """The chance that a derivation ends, or None if it is or rests on an irrational."""
        ends = {
            name: [(weight, _nonterminals(body)) for body, weight in bodies.items()]
            for name, bodies in self.bodies.items()
        }
        try:
            return least_solution(ends, [start := self.rules[0].left])[start]
        except Irrational:
            return None

    def vocabulary(self) -> set[str]:
        symbols = (s for bodies in self.bodies.values() for body in bodies for s in body)
        return {symbol.token for symbol in symbols if isinstance(symbol, Terminal)}

    def code(self, alphabet: Sequence[str]) -> str:
        """For each nonterminal: its number of rules, their bodies, then their weights.

        A nonterminal in a body is one of those met so far, or the next new one.
        """
        names, met, bits = list(self.bodies), 1, ""
        for bodies in self.bodies.values():
            bits += codes.gamma(len(bodies))
            for body in bodies:
                bits += codes.natural(len(body))
                for symbol in body:
                    if isinstance(symbol, Terminal):
                        bits += "1" + codes.token(symbol.token, alphabet)
                    else:
                        bits += "0" if alphabet else ""
                        bits += codes.index(names.index(symbol), met + 1)
                        met = max(met, names.index(symbol) + 1)
            bits += codes.weights(list(bodies.values()))
        return bits


def unprinted(decimals: Sequence[Fraction]) -> list[Fraction]:
    """What a nonterminal's weights mean, if a program printed them and they sum to nearly 1.

    Unless they sum to just 1, each is the fraction of least denominator within 10^−14 of it, and
    within 10^−9 of its size. If those do not sum to 1 either, the decimals are rescaled.

    >>> unprinted([Fraction("0.333333333333333"), Fraction("0.666666666666666")])
    [Fraction(1, 3), Fraction(2, 3)]
    """

    def simplest(decimal: Fraction) -> Fraction:
        error, nearest = min(Fraction(1, 10**14), decimal / 10**9), decimal.limit_denominator
        return nearest(1 + least(lambda n: abs(nearest(1 + n) - decimal) <= error))

    meant = list(decimals if sum(decimals) == 1 else map(simplest, decimals))
    return meant if sum(meant) == 1 else [decimal / sum(decimals) for decimal in decimals]


def _nonterminals(body: Body) -> tuple[str, ...]:
    return tuple(symbol for symbol in body if isinstance(symbol, str))
