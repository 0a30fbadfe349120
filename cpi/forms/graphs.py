"""What can be reached, what can finish, and what lies on a cycle."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def reachable(
    starts: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> list[_Node]:
    """The starts and all that they lead to, breadth first. Each is expanded once, in that order.

    >>> reachable([1], lambda n: [2 * n % 7, 0])
    [1, 2, 0, 4]
    """
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for node in order:
        for target in successors(node):
            if target not in seen:
                seen.add(target)
                order.append(target)
    return order


def reachable_from(starts: Iterable[int], edges: Iterable[tuple[int, int]]) -> set[int]:
    """`reachable`, along edges that are listed."""
    successors = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    return set(reachable(starts, successors.__getitem__))


def productive(rows: Sequence[Sequence[tuple[int, ...]]]) -> set[int]:
    """The variables that have a term made only of such variables."""
    needs = [
        (x, set(factors)) for x, row in enumerate(rows) for factors in ([()] if () in row else row)
    ]
    users = defaultdict(list)
    for x, missing in needs:
        for y in missing:
            users[y].append((x, missing))
    live: set[int] = set()
    found = [x for x, missing in needs if not missing]
    while found:
        live.add(y := found.pop())
        for x, missing in users.pop(y, ()):
            missing.remove(y)
            if not missing:
                found.append(x)
    return live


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
