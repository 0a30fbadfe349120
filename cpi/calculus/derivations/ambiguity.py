"""Proofs that no sentence has two derivations. False means that none was found."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import TypeAlias

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import cycles, nonterminals, useful_rules
from cpi.distribution import Body, Model, Numbered
from cpi.forms import kept_with_model, machine_of
from cpi.forms.graphs import breadth_first
from mdl.errors import TooLarge

MAX_STEPS = 300_000
"""The steps of each attempt at a proof: a third of a second, far more than toy grammars need."""
_END = ""
_Item: TypeAlias = tuple[int, Body, int]
"""A head, one of its bodies, and how much of that has been read."""
_Kernel: TypeAlias = tuple[tuple[_Item, frozenset[str]], ...]
"""The items that a parser's state begins with, each with the tokens that can follow its head."""
_Openers: TypeAlias = Callable[[Body], set[str]]


@kept_with_model
def is_unambiguous(model: Model) -> bool:
    """Whether each sentence provably has one derivation by `useful_rules(model)`.

    That is decided for machines. For grammars it is undecidable, and three tests are tried.
    """
    if not (rules := useful_rules(model)):
        return False
    if machine_of(model):
        return _proves(_has_one_path, rules)
    mirrored = [{body[::-1]: p for body, p in bodies.items()} for bodies in rules]
    return _proves(_is_lr, rules) or _proves(_is_lr, mirrored) or _proves(_is_outside_in, rules)


def _proves(test: Callable[[Numbered, Allowance], bool], rules: Numbered) -> bool:
    with suppress(TooLarge):
        return test(rules, Allowance(MAX_STEPS, "the proof"))
    return False


def moves_of(rules: Numbered) -> list[dict[str, list[int]]]:
    """For a machine's rules, the states that each token leads to from each state."""
    moves: list[dict[str, list[int]]] = [{} for _ in rules]
    for row, bodies in zip(moves, rules, strict=True):
        for body in filter(None, bodies):
            row.setdefault(str(body[0]), []).append(int(body[1]))
    return moves


def _has_one_path(rules: Numbered, allowance: Allowance) -> bool:
    """Whether two paths that read the same tokens, once parted, never meet or both stop."""
    moves = moves_of(rules)

    def onward(pair: tuple[int, int]) -> Iterator[tuple[int, int]]:
        for token, targets in moves[pair[0]].items():
            others = moves[pair[1]].get(token, ())
            allowance.spend(1 + len(targets) * len(others))
            yield from product(targets, others)

    parted = (
        pair for row in moves for targets in row.values() for pair in combinations(targets, 2)
    )
    return not any(
        one == other or (() in rules[one] and () in rules[other])
        for one, other in breadth_first(parted, onward)
    )


def _openers(rules: Numbered, allowance: Allowance) -> _Openers:
    """The tokens that can begin some symbols, with `_END` if they can derive nothing."""
    first: list[set[str]] = [set() for _ in rules]

    def of(body: Body) -> set[str]:
        found = {_END}
        for symbol in body:
            if _END in found:
                found = found - {_END} | (first[symbol] if isinstance(symbol, int) else {symbol})
        allowance.spend(1 + len(body) + len(found) // 16)
        return found

    while first != (grown := [set().union(*map(of, bodies)) for bodies in rules]):
        first[:] = grown
    return of


def _is_lr(rules: Numbered, allowance: Allowance) -> bool:
    """Whether Knuth's LR(1) parser never has two things to do."""
    openers = _openers(rules, allowance)
    start: _Item = -1, (0,), 0
    # Each kernel keeps its first order, so that the steps do not depend on how strings are hashed.
    kernels: dict[object, _Kernel] = {}

    def following(kernel: _Kernel) -> list[_Kernel]:
        """The states that come next. An empty one stands for a conflict."""
        onward = defaultdict(list)
        finishing: list[str] = []
        for (head, body, dot), after in _predicted(rules, kernel, openers).items():
            allowance.spend(1 + len(after) // 16)
            if dot < len(body):
                onward[body[dot]].append(((head, body, dot + 1), after))
            else:
                finishing += after
        if len({*finishing, *onward}) < len(finishing) + len(onward):
            return [()]
        return [kernels.setdefault(frozenset(items), tuple(items)) for items in onward.values()]

    return all(breadth_first([((start, frozenset([_END])),)], following))


def _predicted(rules: Numbered, kernel: _Kernel, openers: _Openers) -> dict[_Item, frozenset[str]]:
    """All the items of a parser's state."""
    items = dict(kernel)
    follows: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    pending = list(items)
    while pending:
        _, body, dot = item = pending.pop()
        if dot < len(body) and isinstance(wanted := body[dot], int):
            after = openers(body[dot + 1 :])
            after = after - {_END} | items[item] if _END in after else after
            if not after <= follows[wanted]:
                follows[wanted] |= after
                fresh = [(wanted, inner, 0) for inner in rules[wanted]]
                items |= dict.fromkeys(fresh, follows[wanted])
                pending += fresh
    return items


def _is_outside_in(rules: Numbered, allowance: Allowance) -> bool:
    """Whether a sentence can be parsed from the outside in, as a palindrome can.

    Each body has at most one symbol of varying length, so its text is cut in one way. And two
    bodies of a head differ in their first tokens, their last tokens or their lengths.
    """
    sizes: dict[int, int] = {}

    def least(body: Body) -> int:
        return sum(sizes.get(s, 0) if isinstance(s, int) else 1 for s in body)

    def varying(body: Body) -> int:
        return sum(symbol not in sizes for symbol in nonterminals(body))

    for head, *_ in cycles(rules):
        if not any(map(varying, rules[head])) and len(found := {*map(least, rules[head])}) == 1:
            sizes[head] = found.pop()
    first = _openers(rules, allowance)
    last = _openers([{b[::-1]: p for b, p in row.items()} for row in rules], allowance)
    edge_tokens = first, lambda body: last(body[::-1])

    def shortest(body: Body) -> int:
        return least(body) + sum(
            s not in sizes and _END not in first((s,)) for s in nonterminals(body)
        )

    def differ(pair: Sequence[Body]) -> bool:
        short, long = sorted(pair, key=shortest)
        apart = not varying(short) and shortest(short) < shortest(long)
        return apart or any(tokens(short).isdisjoint(tokens(long)) for tokens in edge_tokens)

    return all(
        all(varying(body) < 2 for body in row) and all(map(differ, combinations(row, 2)))
        for row in rules
    )
