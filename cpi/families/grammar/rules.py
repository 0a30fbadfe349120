"""Rules as people name them, and the numbered form that every algorithm works on."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from cpi.distribution import Body, Numbered
from cpi.sample import Token
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import Frozen, Probability, format_rational

MAX_NONTERMINALS = 5_000
"""The most nonterminals in a grammar."""
MAX_SIZE = 200_000
"""The most symbols in a grammar, counting both sides of every rule."""

NAME = re.compile(r"""(?!(?:\||->|→|\\|\[.*\]|\$?'.+'|\$?".+"|#+\w.*)$)\S+""")
"""Treebanks call nonterminals ``PRP$``, ``,`` and ``#``. This bars only the notation."""


def _nonterminal(name: str) -> str:
    if not NAME.fullmatch(name):
        remedy = "leave out its spaces, quotes and brackets"
        raise InputError(f"{quoted(name)} cannot name a nonterminal", remedy)
    return name


Name = Annotated[str, StringConstraints(min_length=1, strict=True), AfterValidator(_nonterminal)]


class Terminal(Frozen):
    """A token in a rule, where a bare string is a nonterminal."""

    token: Token


class Rule(Frozen):
    """`left` becomes `right` with chance `weight`."""

    left: Name
    right: tuple[Name | Terminal, ...]
    weight: Probability


class Faulty(InputError):
    """An error in one nonterminal's rules, so that a reader of text can find its line."""

    name = ""

    def of(self, name: str) -> "Faulty":
        """The same error, blamed on this nonterminal."""
        self.name = name
        return self


def require_size(nonterminals: int, symbols: int) -> None:
    """Refuse a grammar past the limits of size."""
    if nonterminals > MAX_NONTERMINALS:
        raise TooLarge(f"the grammar has over {MAX_NONTERMINALS:,} nonterminals", "use fewer")
    if symbols > MAX_SIZE:
        raise TooLarge(f"the grammar's rules hold over {MAX_SIZE:,} symbols", "use fewer rules")


def canonical(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Valid rules, with repeats summed and without those that no derivation can use.

    They are grouped by nonterminal, in order of first mention from the start symbol.
    """
    if not rules:
        raise InputError("the grammar has no rules", "write one, such as S -> 'a' [1]")
    require_size(len({rule.left for rule in rules}), sum(1 + len(rule.right) for rule in rules))
    groups: dict[str, dict[tuple[str | Terminal, ...], Rule]] = {}
    for rule in rules:
        group = groups.setdefault(rule.left, {})
        if twin := group.get(rule.right):
            rule = rule.model_copy(update={"weight": rule.weight + twin.weight})
        group[rule.right] = rule
    for name, group in groups.items():
        _require_distribution(name, group.values())
    return _reachable({name: list(group.values()) for name, group in groups.items()})


def _require_distribution(name: str, rules: Iterable[Rule]) -> None:
    total = sum(rule.weight for rule in rules)
    if total != 1:
        remedy = "make them sum to 1" if total else "give one above 0"
        raise Faulty(f"the weights of {name} sum to {format_rational(total)}", remedy).of(name)


def _reachable(groups: Mapping[str, Sequence[Rule]]) -> tuple[Rule, ...]:
    order = [next(iter(groups))]
    seen = set(order)
    for name in order:
        for symbol in chain.from_iterable(rule.right for rule in groups[name] if rule.weight):
            if isinstance(symbol, Terminal) or symbol in seen:
                continue
            if symbol not in groups:
                remedy = f"give it some, or write '{symbol}' in quotes if it is a token"
                raise Faulty(f"the nonterminal {symbol} has no rules", remedy).of(symbol)
            seen.add(symbol)
            order.append(symbol)
    return tuple(rule for name in order for rule in groups[name] if rule.weight)


def names_of(rules: Iterable[Rule]) -> list[str]:
    """The nonterminals, in the order of their numbers."""
    return list(dict.fromkeys(rule.left for rule in rules))


def numbered(rules: Sequence[Rule]) -> Numbered:
    """Canonical rules without their names."""
    numbers = {name: number for number, name in enumerate(names_of(rules))}
    table: list[dict[Body, Fraction]] = [{} for _ in numbers]
    for rule in rules:
        body = tuple(s.token if isinstance(s, Terminal) else numbers[s] for s in rule.right)
        table[numbers[rule.left]][body] = rule.weight
    return table


def spare_names(number: int) -> list[str]:
    """Names for so many nonterminals: S, A, B, …"""
    letters = "SABCDEFGHIJKLMNOPQRTUVWXYZ"
    return [*letters[:number], *(f"N{index}" for index in range(len(letters), number))]


def named(table: Numbered, names: Sequence[str] = ()) -> tuple[Rule, ...]:
    """Undo `numbered`. Without names, the nonterminals get spare ones."""
    names = names or spare_names(len(table))
    return tuple(
        Rule(
            left=names[head],
            right=tuple(names[s] if isinstance(s, int) else Terminal(token=s) for s in body),
            weight=weight,
        )
        for head, bodies in enumerate(table)
        for body, weight in bodies.items()
    )
