"""A model as rules that all take part in some sentence. A machine's paths are derivations too."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import chain
from math import prod

from flint import fmpq

from cpi.distribution import Body, Model, Numbered, require_computable
from cpi.families.grammar.rules import Rule, named
from cpi.forms import Rules, kept_with_model, machine_of, table_of
from cpi.forms.graphs import components, productive, reachable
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
    live = productive([[tuple(nonterminals(body)) for body in bodies] for bodies in rules])
    kept: list[dict[Body, Fraction]] = [{} for _ in rules]

    def keep(head: int) -> Iterator[int]:
        kept[head] = {b: p for b, p in rules[head].items() if live.issuperset(nonterminals(b))}
        return chain.from_iterable(map(nonterminals, kept[head]))

    reachable([0], keep)
    return kept


def best_weights(rules: Numbered) -> dict[int, fmpq]:
    """The weight of the likeliest finished derivation of each nonterminal that has one.

    This is Knuth's generalisation of Dijkstra's algorithm. A weight may double in length with each
    rule, so it can pass the limit on size in a small grammar.
    """
    users = defaultdict(list)
    agenda = []
    for head, bodies in enumerate(rules):
        for body, weight in bodies.items():
            missing = set(parts := nonterminals(body))
            for part in missing:
                users[part].append((head, weight, parts, missing))
            if not parts:
                agenda.append((-to_flint(weight), head))
    heapify(agenda)
    best: dict[int, fmpq] = {}
    while agenda:
        negated, found = heappop(agenda)
        best.setdefault(found, -negated)
        for head, weight, parts, missing in users.pop(found, ()):
            missing.remove(found)
            if not missing and head not in best:
                require_computable(sum(best[s].q.bit_length() for s in parts))
                heappush(agenda, (prod((best[s] for s in parts), start=-to_flint(weight)), head))
    return best
