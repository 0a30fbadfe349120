"""A grammar with the same weight for each non-empty sentence, but no empty or unary rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from cpi.distribution import Body, Numbered, Symbol
from cpi.forms.grammar.fixed_point import as_fraction, require_solvable
from cpi.forms.graphs import components
from cpi.forms.linear import identity_minus
from mdl.errors import TooLarge
from mdl.rational import to_flint

MAX_EXPANDED = 500_000
"""The most rules once the unary ones are multiplied out."""
_MOST_OPTIONAL = 3


def normal_form(table: Numbered, empty: Sequence[Fraction]) -> Numbered:
    """The new rules, given each nonterminal's chance of deriving the empty sentence."""
    rules, chances = shortened(table, empty)
    if any(chances):
        rules = [_without_empty(bodies, chances) for bodies in rules]
    return _without_unary(rules)


def shortened(
    table: Numbered, empty: Sequence[Fraction]
) -> tuple[list[dict[Body, Fraction]], list[Fraction]]:
    """Equivalent rules over the normal form's nonterminals, and their chances of being empty."""
    rules, chances = [dict(bodies) for bodies in table], list(empty)
    for head, bodies in enumerate(table if any(empty) else ()):
        rules[head] = {_halved(body, rules, chances): weight for body, weight in bodies.items()}
    return rules, chances


def _halved(body: Body, rules: list[dict[Body, Fraction]], empty: list[Fraction]) -> Body:
    """The body with few optional symbols, by adding a nonterminal for each half if need be."""
    if sum(isinstance(s, int) and empty[s] > 0 for s in body) <= _MOST_OPTIONAL:
        return body
    halves = [
        _halved(half, rules, empty) for half in (body[: len(body) // 2], body[len(body) // 2 :])
    ]
    for half in halves:
        rules.append({half: Fraction(1)})
        empty.append(Fraction(prod(empty[s] if isinstance(s, int) else 0 for s in half)))
    return len(rules) - 2, len(rules) - 1


def _without_empty(bodies: dict[Body, Fraction], empty: Sequence[Fraction]) -> dict[Body, Fraction]:
    kept: defaultdict[Body, Fraction] = defaultdict(Fraction)
    for body, weight in bodies.items():
        for rest, chance in _omissions(body, empty):
            if rest:
                kept[rest] += weight * chance
    return kept


def _omissions(body: Body, empty: Sequence[Fraction]) -> Iterator[tuple[Body, Fraction | int]]:
    """What is left of the body, and the chance that the symbols left out are all empty."""
    ways: list[list[tuple[Symbol | None, Fraction | int]]] = []
    for symbol in body:
        chance = empty[symbol] if isinstance(symbol, int) else 0
        ways.append([(symbol, 1)] * (chance < 1) + [(None, chance)] * (chance > 0))
    for way in product(*ways):
        yield tuple(s for s, _ in way if s is not None), prod(chance for _, chance in way)


def _without_unary(table: Sequence[dict[Body, Fraction]]) -> Numbered:
    edges = {
        head: [body[0] for body in bodies if len(body) == 1 and isinstance(body[0], int)]
        for head, bodies in enumerate(table)
    }
    result: list[dict[Body, Fraction]] = [{} for _ in table]
    size = 0
    for part in components(edges):
        exits = [_exits(table[head], part, result) for head in part]
        size += len(part) * sum(map(len, exits))
        if size > MAX_EXPANDED:
            cause = f"the unary and empty rules multiply out to over {MAX_EXPANDED:,} rules"
            raise TooLarge(cause, "use fewer of them")
        # A cycle with no way out derives nothing, and its matrix may have no inverse.
        for head, visits in zip(part, _visits(table, part) if any(exits) else (), strict=False):
            for times, bodies in zip(visits, exits, strict=True):
                _add(result[head], times, bodies)
    return result


def _exits(bodies: dict[Body, Fraction], part: list[int], solved: Numbered) -> dict[Body, Fraction]:
    """The rules that leave a unary cycle, with unary ones replaced by their targets' rules."""
    unary = {b[0]: p for b, p in bodies.items() if len(b) == 1 and isinstance(b[0], int)}
    exits = {body: p for body, p in bodies.items() if len(body) > 1 or body[0] not in unary}
    for target, weight in unary.items():
        if target not in part:
            _add(exits, weight, solved[target])
    return exits


def _add(total: dict[Body, Fraction], times: Fraction, bodies: Mapping[Body, Fraction]) -> None:
    """Add a multiple of some rules. Most need no arithmetic, which is slow on fractions."""
    whole = times == 1
    for body, weight in bodies.items():
        share = weight if whole else times * weight
        total[body] = total[body] + share if body in total else share


def _visits(table: Numbered, part: list[int]) -> list[list[Fraction]]:
    """The total weight of the unary chains from each member of a cycle to each: (I − U)^−1."""
    require_solvable(len(part))
    unary = (
        (row, column, to_flint(table[head][other,]))
        for (row, head), (column, other) in product(enumerate(part), repeat=2)
        if (other,) in table[head]
    )
    matrix = identity_minus(len(part), unary)
    return [[as_fraction(entry) for entry in row] for row in matrix.inv().tolist()]
