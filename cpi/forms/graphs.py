"""Strongly connected components, so that recursion is solved one cycle at a time."""

from collections.abc import Collection, Iterator, Mapping


def components(edges: Mapping[int, Collection[int]]) -> Iterator[list[int]]:
    """Each component after all those that it reaches, by the path-based method.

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
