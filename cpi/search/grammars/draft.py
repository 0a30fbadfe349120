"""Grammars with float weights, as the search holds them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import repeat
from math import inf, log2
from typing import TypeAlias

from cpi.forms import graphs

Body: TypeAlias = tuple[int, ...]
"""Nonterminals count up from the start symbol 0, and terminals down from −1."""
Production: TypeAlias = tuple[int, Body]
Draft: TypeAlias = dict[Production, float]

_LONGEST_INLINED = 32
"""Writing out longer rules could double a draft at every level. Any generous bound would do."""
WEIGHT_BITS = 6
"""The guessed cost of a weight: about that of a fraction with a denominator under 8."""


def gathered(rules: Iterable[tuple[Production, float]]) -> Draft:
    """The rules, with the weights of repeats summed."""
    draft: Draft = {}
    for rule, weight in rules:
        draft[rule] = draft.get(rule, 0) + weight
    return draft


def by_head(draft: Draft) -> dict[int, dict[Body, float]]:
    """Each nonterminal's right-hand sides and their weights."""
    rows: defaultdict[int, dict[Body, float]] = defaultdict(dict)
    for (head, body), weight in draft.items():
        rows[head][body] = weight
    return dict(rows)


def substituted(body: Body, images: Mapping[int, Body]) -> Body:
    """The body with some symbols replaced by strings of symbols."""
    if images.keys().isdisjoint(body):
        return body
    return tuple([new for symbol in body for new in images.get(symbol, (symbol,))])


def tidy(draft: Draft) -> Draft:
    """The draft in a standard form, which is empty if it derives nothing.

    Useless rules go, a nonterminal with no choice is written out, and weights sum to 1.
    """
    if not (rows := by_head(productive(draft))):
        return {}
    for head, row in rows.items():
        if len(row) > 1:
            continue
        [body] = row
        if head and len(body) <= _LONGEST_INLINED:
            others = (item for item in draft.items() if item[0][0] != head)
            return tidy(gathered(((h, substituted(b, {head: body})), w) for (h, b), w in others))
        if not head and len(body) == 1 and body[0] > 0:
            return tidy(merged({r: w for r, w in draft.items() if r[0]}, 0, body[0]))
    return _renumbered(rows)


def merged(draft: Draft, kept: int, gone: int) -> Draft:
    """The draft with two nonterminals made one."""
    return gathered(
        ((kept if head == gone else head, substituted(body, {gone: (kept,)})), weight)
        for (head, body), weight in draft.items()
    )


def productive(draft: Draft) -> Draft:
    """The rules that can take part in a finished derivation, or none if the start has none."""
    rows: list[list[Body]] = [[] for _ in range(1 + max((head for head, _ in draft), default=0))]
    for head, body in draft:
        rows[head].append(tuple([symbol for symbol in body if symbol >= 0]))
    live = graphs.productive(rows) | {symbol for _, body in draft for symbol in body if symbol < 0}
    kept = {(h, b): w for (h, b), w in draft.items() if live.issuperset(b) and b != (h,)}
    return kept if 0 in live else {}


def nullable(draft: Draft) -> set[int]:
    """The nonterminals of a tidy draft that derive the empty sentence."""
    rows = by_head(draft).values()
    return graphs.productive([body for body in row if min(body, default=0) >= 0] for row in rows)


def is_cyclic(draft: Draft) -> bool:
    """Whether a nonterminal of a tidy draft derives itself alone.

    Such a draft mimics a plainer one with odd weights, or has irrational probabilities.
    """
    optional = nullable(draft)
    alone: dict[int, list[int]] = {head: [] for head, _ in draft}
    for head, body in draft:
        if len(needed := [symbol for symbol in body if symbol not in optional]) < 2:
            alone[head] += filter(alone.__contains__, needed or body)
    return any(head in graphs.reachable(alone[head], alone.__getitem__) for head in alone)


def _renumbered(rows: Mapping[int, Mapping[Body, float]]) -> Draft:
    order, numbers = [0], {s: s for row in rows.values() for b in row for s in b if s < 0} | {0: 0}
    draft: Draft = {}
    for head in order:
        total = sum(rows[head].values())
        for body in sorted(rows[head], key=lambda b: (len(b), [*map(numbers.get, b, repeat(inf))])):
            for symbol in body:
                if symbol not in numbers:
                    numbers[symbol] = len(order)
                    order.append(symbol)
            renamed = tuple(map(numbers.__getitem__, body))
            draft[numbers[head], renamed] = rows[head][body] / total
    return draft


def model_bits(draft: Draft, terminals: int, weight_bits: float | None = None) -> float:
    """A smooth estimate of the length of the draft's code, once its weights are fractions."""
    heads = len({head for head, _ in draft})
    terminal, nonterminal = 1.5 + log2(max(2, terminals)), 1.5 + log2(heads + 1)
    symbols = sum(terminal if s < 0 else nonterminal for _, body in draft for s in body)
    return symbols + 3 * len(draft) + (guessed_bits(draft) if weight_bits is None else weight_bits)


def guessed_bits(draft: Draft) -> float:
    """The cost of its weights, before they are known."""
    return WEIGHT_BITS * (len(draft) - len({head for head, _ in draft}))
