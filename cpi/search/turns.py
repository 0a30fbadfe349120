"""A proposer's turns. What it does in one depends only on its orders, never on where it runs."""

from collections import deque
from collections.abc import Iterator
from copy import copy
from numbers import Real
from typing import NamedTuple, TypeAlias

from cpi.distribution import Model
from cpi.search.proposer import Proposer, Search
from mdl.errors import InputError, quoted

Turn: TypeAlias = Iterator[Model | float | None]
"""Models and steps, with None if the proposer has come to its end."""


class Orders(NamedTuple):
    """The leader as a proposer is to see it during a turn, and the steps that the turn lasts."""

    best: Model | None
    best_bits: float
    steps: float


class Turns:
    """Runs a proposer. A fork carries on from where it is, and a pickled copy catches up first."""

    def __init__(self, proposer: Proposer, search: Search, past: list[Orders] | None) -> None:
        """One that will never be pickled needs no `past`."""
        self._proposer, self._past = proposer, None if past is None else list[Orders]()
        self._view = copy(search)
        self._view.encoded = search.encoded
        self._proposals = proposer(self._view)
        for orders in past or ():
            deque(self.take(orders), 0)

    def __reduce__(self) -> tuple[object, ...]:
        """No generator can be pickled."""
        return Turns, (self._proposer, Search(self._view.sample), self._past)

    def take(self, orders: Orders) -> Turn:
        """At least one item. The work is done as the items are read."""
        if self._past is not None:
            self._past.append(orders)
        self._view.best, self._view.best_bits, left = orders
        while True:
            if not isinstance(item := next(self._proposals, None), Model | Real | None):
                remedy = "yield models of the built-in families, and numbers of steps"
                remedy += "; `cpi.compare` takes a distribution of your own"
                raise InputError(f"a proposer yielded {quoted(item)}, which has no code", remedy)
            yield item
            if item is None or (left := left - (0 if isinstance(item, Model) else item)) <= 0:
                return
