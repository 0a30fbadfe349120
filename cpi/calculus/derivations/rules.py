"""A model as rules that all take part in some sentence. A machine's paths are derivations too."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain
from math import prod

from flint import fmpq

from cpi.distribution import Body, Model, Numbered, require_computable
from cpi.families.grammar.rules import Rule, named
from cpi.forms import Rules, kept_with_model, machine_of, table_of
from cpi.forms.graphs import components, least_costs, productive, reachable
from mdl.rational import to_flint


@kept_with_model
def useful_rules(model: Model) -> Numbered | None:
    """The model's machine as right-linear rules, or else its own rules, `trimmed`."""
    rules = machine.rules() if (machine := machine_of(model)) else table_of(model)
    return trimmed(rules) if rules else None


def named_rules(grammar: Rules) -> dict[tuple[int, Body], Rule]:
    """Each head and body as a rule that can be printed."""
    numbered = ((head, body) for head, bodies in enumerate(grammar.table) for body in bodies)
    return dict(zip(numbered, named(grammar.table, grammar.names), strict=True))


def nonterminals(body: Body) -> list[int]:
    """The symbols that are not tokens, in order."""
    return [symbol for symbol in body if isinstance(symbol, int)]


def cycles(rules: Numbered) -> list[list[int]]:
    """The heads that lead to each other, each group after all those that it leads to."""
    rows = ((head, bodies) for head, bodies in enumerate(rules) if bodies)
    return list(components({head: {*chain(*map(nonterminals, row))} for head, row in rows}))


def trimmed(rules: Numbered) -> Numbered:
    """Only the rules that some finished derivation uses. Every nonterminal keeps its number."""
    live = productive([tuple(nonterminals(body)) for body in bodies] for bodies in rules)
    kept: list[dict[Body, Fraction]] = [{} for _ in rules]

    def keep(head: int) -> Iterator[int]:
        kept[head] = {b: p for b, p in rules[head].items() if live.issuperset(nonterminals(b))}
        return chain.from_iterable(map(nonterminals, kept[head]))

    reachable([0], keep)
    return kept


def best_weights(rules: Numbered) -> dict[int, fmpq]:
    """The weight of the likeliest finished derivation of each nonterminal that has one.

    A weight may double in length with each rule, so it can pass the limit in a small grammar.
    """

    def negated(head: int, body: Body, least: Mapping[int, fmpq]) -> fmpq:
        parts = [-least[symbol] for symbol in nonterminals(body)]
        require_computable(sum(part.q.bit_length() for part in parts))
        return prod(parts, start=-to_flint(rules[head][body]))

    return {head: -cost for head, cost in least_costs(rules, negated).items()}
