"""A proposer as a task, whose turns are ordered ahead so that another process can take them."""

from collections.abc import Callable
from math import inf

from cpi.distribution import Model
from cpi.search.jobs import Jobs
from cpi.search.proposer import Proposer, Search
from cpi.search.scheduler import Activity, Pause, Task
from cpi.search.turns import Orders, Turn, Turns

_LARGEST_CHARGE = 100.0
"""More is paid by instalments, so that one proposer cannot use up a budget before others' turns."""
_AHEAD_FROM = 100
"""Steps after which a proposer is worth a process. Unless that is a fork, it does them again."""
_TURN_SHARE, _LONGEST_TURN = 1 / 8, 200
"""A turn is this share of the effort so far, up to this many steps for a share of 1. Longer turns
keep the cores busier, but delay the judge's news both ways."""


class Worker(Task):
    """A proposer with its share of the effort.

    A `movable` one comes to get its orders a turn ahead. It does so with no `jobs` too, which is
    why their number never changes the course of a search. Any other always sees the latest leader.
    """

    def __init__(
        self, proposer: Proposer, share: float, search: Search, movable: bool, jobs: Jobs | None
    ) -> None:
        self.movable, self._search = movable, search
        turns = Turns(proposer, search, [] if movable and jobs else None)
        super().__init__(self._work(turns, jobs), share, turn=inf)

    def _work(self, turns: Turns, jobs: Jobs | None) -> Activity:
        take: Callable[[Orders], Turn] = turns.take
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
                if jobs and (moved := jobs.start(turns)):
                    take, jobs = moved, None
                advance = min(_TURN_SHARE * self.due, _LONGEST_TURN)
                ordered = take(self._orders(advance * self.share))
            # The others go first for as long as that turn takes. It is charged when it is read.
            self.due += advance
            yield Pause(0)
            self.due -= advance

    def _orders(self, steps: float) -> Orders:
        return Orders(self._search.best, self._search.best_bits, steps)
