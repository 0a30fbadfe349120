"""A proposer as a task, whose turns are ordered ahead so that another process can take them."""

from collections import deque
from collections.abc import Iterator
from copy import copy
from itertools import chain
from math import inf
from numbers import Real
from typing import NamedTuple

from cpi.distribution import Model
from cpi.search.effort import limited
from cpi.search.jobs import Jobs, Service
from cpi.search.proposer import Proposer, Search
from cpi.search.scheduler import Activity, Pause, Task
from mdl.errors import InputError, quoted

_LARGEST_CHARGE = 100.0
"""More is paid by instalments, so that one proposer cannot use up a budget before others' turns."""
_LEAST_CHARGE = 0.01
"""About the cost of a yield. Without it, a proposer that yields only 0 would never give way."""
_AHEAD_FROM = 100
"""Steps after which a proposer is worth a process. Unless that is a fork, it does them again."""
_TURN_SHARE, _LONGEST_TURN = 1 / 8, 200
"""A turn is this share of the effort so far, up to this many steps for a share of 1. Longer turns
keep the cores busier, but delay the judge's news both ways."""


class Orders(NamedTuple):
    """The leader as a proposer is to see it during a turn, and the steps that the turn lasts."""

    best: Model | None
    """None if it is as before, since it may be slow to send."""
    best_bits: float
    steps: float


class Turns:
    """Runs a proposer. What it does in a turn depends only on its orders, never on where it runs.

    A fork carries on from where it is, and a pickled copy catches up first.
    """

    def __init__(self, proposer: Proposer, search: Search, past: list[Orders] | None) -> None:
        """One that will never be pickled needs no `past`."""
        self._proposer, self._past = proposer, None if past is None else list[Orders]()
        self._view = copy(search)
        self._view.encoded = search.encoded
        self._proposals = chain(map(_checked, proposer(self._view)), [None])
        for orders in past or ():
            deque(self.take(orders), 0)

    def __reduce__(self) -> tuple[object, ...]:
        """No generator can be pickled."""
        return Turns, (self._proposer, Search(self._view.sample), self._past)

    def take(self, orders: Orders) -> Iterator[Model | float | None]:
        """At least one item, and None at the proposer's end. The work is done as they are read."""
        if self._past is not None:
            self._past.append(orders)
        self._view.best, self._view.best_bits = orders.best or self._view.best, orders.best_bits
        yield from limited(self._proposals, orders.steps)


def _checked(item: object) -> Model | float:
    if isinstance(item, Model):
        return item
    if isinstance(item, Real) and float(item) >= 0:
        return max(float(item), _LEAST_CHARGE)
    remedy = "yield models of the built-in families, and numbers of steps from 0 up"
    remedy += "; `cpi.compare` takes a distribution of your own"
    raise InputError(f"a proposer yielded {quoted(item)}, which has no code", remedy)


class Worker(Task):
    """A proposer with its share of the effort.

    One that may move to the `jobs` comes to get its orders a turn ahead. It does so with one job
    too, so their number never changes the course of a search. Any other sees the latest leader.
    """

    def __init__(
        self, proposer: Proposer, share: float, search: Search, jobs: Jobs | None = None
    ) -> None:
        self.movable, self._search, self._known = jobs is not None, search, search.best
        turns = Turns(proposer, search, [] if jobs else None)
        super().__init__(self._work(turns, jobs), share, turn=inf)

    def _work(self, turns: Turns, jobs: Jobs | None) -> Activity:
        take: Service = turns.take
        ordered = None
        while True:
            for item in ordered or take(self._orders(0)):
                if item is None:
                    return
                while not isinstance(item, Model) and item > _LARGEST_CHARGE:
                    yield from (_LARGEST_CHARGE, Pause(0))
                    item -= _LARGEST_CHARGE
                yield item
            advance = 0.0
            if self.movable and self.spent >= _AHEAD_FROM:
                if jobs and (moved := jobs.start(take)):
                    take, jobs = moved, None
                advance = min(_TURN_SHARE * self.due, _LONGEST_TURN)
                ordered = take(self._orders(advance * self.share))
            # The others go first for as long as that turn takes. It is charged when it is read.
            self.due += advance
            yield Pause(0)
            self.due -= advance

    def _orders(self, steps: float) -> Orders:
        known, self._known = self._known, self._search.best
        return Orders(None if known is self._known else self._known, self._search.best_bits, steps)
