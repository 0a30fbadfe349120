"""What can be reached, what can finish, and what lies on a cycle."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import chain
from typing import TypeVar

from flint import fmpq

from cpi.distribution import Body

_Node = TypeVar("_Node", bound=Hashable)
_Cost = TypeVar("_Cost", int, fmpq)


def breadth_first(
    starts: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> Iterator[_Node]:
    """The starts and all that they lead to, each when first met. They are expanded in that order.

    A node is yielded before it is expanded, so the caller's loop may work out its successors.

    >>> list(breadth_first([1], lambda n: [2 * n % 7, 0]))
    [1, 2, 0, 4]
    """
    order: list[_Node] = []
    seen = set()
    for node in chain(starts, chain.from_iterable(map(successors, order))):
        if node not in seen:
            seen.add(node)
            order.append(node)
            yield node


def reachable(
    starts: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> list[_Node]:
    """`breadth_first`, walked to its end."""
    return list(breadth_first(starts, successors))


def reachable_from(starts: Iterable[int], edges: Iterable[tuple[int, int]]) -> set[int]:
    """`reachable`, along edges that are listed."""
    successors = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    return set(reachable(starts, successors.__getitem__))


def least_costs(
    rules: Iterable[Iterable[Body]], cost: Callable[[int, Body, Mapping[int, _Cost]], _Cost]
) -> dict[int, _Cost]:
    """The cost of each nonterminal's cheapest finished derivation, if it has one. Cheapest first.

    `cost` takes a head, a body and the costs so far. It must give no less than that of any
    nonterminal in the body. This is Knuth's generalisation of Dijkstra's algorithm.
    """
    least: dict[int, _Cost] = {}
    agenda: list[tuple[_Cost, int]] = []
    users = defaultdict(list)
    for head, bodies in enumerate(rules):
        for body in bodies:
            if not (missing := {symbol for symbol in body if isinstance(symbol, int)}):
                heappush(agenda, (cost(head, body, least), head))
            for symbol in missing:
                users[symbol].append((head, body, missing))
    while agenda:
        price, found = heappop(agenda)
        least.setdefault(found, price)
        for head, body, missing in users.pop(found, ()):
            missing.remove(found)
            if not missing and head not in least:
                heappush(agenda, (cost(head, body, least), head))
    return least


def productive(rules: Iterable[Collection[Body]]) -> set[int]:
    """The nonterminals that have a finished derivation."""
    return set(least_costs(([()] if () in row else row for row in rules), lambda *_: 0))


def components(edges: Mapping[int, Collection[int]]) -> Iterator[list[int]]:
    """Each strongly connected component after all those that it reaches, by the path-based method.

    >>> list(components({0: [1], 1: [0, 2], 2: []}))
    [[2], [0, 1]]
    """
    done: set[int] = set()
    pending: list[int] = []
    places: dict[int, int] = {}
    roots: list[int] = []
    walk = [(-1, iter(edges))]
    while walk:
        node, onward = walk[-1]
        target = next(onward, None)
        if target is None:
            walk.pop()
            if walk and roots[-1] == places[node]:
                component = pending[roots.pop() :]
                del pending[places[node] :]
                done.update(component)
                yield component
        elif target not in places:
            places[target] = len(pending)
            roots.append(len(pending))
            pending.append(target)
            walk.append((target, iter(edges[target])))
        elif target not in done:
            while roots[-1] > places[target]:
                roots.pop()
