"""Rules as people name them, and their translation to and from numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from cpi.distribution import Body, Numbered
from cpi.forms.grammar.rules import Faulty, require_size, require_weights, spare_names
from cpi.forms.graphs import reachable
from cpi.sample import Token
from mdl.errors import InputError, quoted
from mdl.rational import Frozen, Probability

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
        require_weights(name, (rule.weight for rule in group.values()))
    return _reachable({name: list(group.values()) for name, group in groups.items()})


def _reachable(groups: Mapping[str, Sequence[Rule]]) -> tuple[Rule, ...]:
    def mentioned(name: str) -> list[str]:
        if name not in groups:
            remedy = f"give it some, or write '{name}' in quotes if it is a token"
            raise Faulty(f"the nonterminal {name} has no rules", remedy).of(name)
        return [s for rule in groups[name] if rule.weight for s in rule.right if isinstance(s, str)]

    order = reachable([next(iter(groups))], mentioned)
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
