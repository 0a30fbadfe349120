"""The effort that one proposer has spent, and the ordering of its turns."""

from collections.abc import Callable, Iterable

from cpi.distribution import Model
from cpi.search.jobs import Jobs
from cpi.search.proposer import Proposer, Search
from cpi.search.turns import Orders, Turn, Turns

_LARGEST_CHARGE = 100
"""More is paid by instalments, so that one proposer cannot use up a budget before others' turns."""
_AHEAD_FROM = 100
"""Steps after which a proposer is worth a process. Unless that is a fork, it does them again."""
_TURN_SHARE, _LONGEST_TURN = 1 / 8, 200
"""A turn is this share of the effort so far, up to this many steps for a share of 1. Longer turns
keep the cores busier, but delay the judge's news both ways."""


class Worker:
    """A proposer with its share of the effort.

    A `movable` one comes to get its orders a turn ahead. It does so with no `jobs` too, which is
    why their number never changes the course of a search. Any other always sees the latest leader.
    """

    def __init__(
        self, proposer: Proposer, share: float, search: Search, movable: bool, jobs: Jobs | None
    ) -> None:
        self.share, self.spent, self.movable = share, 0.0, movable
        self.due = 0.0
        """Its steps for each unit of its share, with those of a turn already ordered."""
        self._search, self._jobs = search, jobs
        self._turns = Turns(proposer, search, [] if movable and jobs else None)
        self._take: Callable[[Orders], Turn] = self._turns.take
        self._ordered: tuple[Turn, float] | None = None
        self._owed = 0.0

    def charge(self, steps: float) -> None:
        """Count the steps of its work, or of judging its models."""
        self.spent += steps
        self.due += steps / self.share

    def turn(self) -> Turn:
        """Its next turn, or the next instalment of the last."""
        if self._owed:
            items: Iterable[Model | float | None] = [0.0]
        elif self._ordered:
            (items, advance), self._ordered = self._ordered, None
            self.due -= advance
        else:
            items = self._take(self._orders(0))
        for item in items:
            if item is not None and not isinstance(item, Model):
                owed = self._owed + item
                item = min(owed, _LARGEST_CHARGE)
                self._owed = owed - item
            yield item
        if self.movable and self.spent >= _AHEAD_FROM and not self._owed:
            self._order_ahead()

    def _order_ahead(self) -> None:
        if self._jobs and (take := self._jobs.start(self._turns)):
            self._take, self._jobs = take, None
        advance = min(_TURN_SHARE * self.due, _LONGEST_TURN)
        self._ordered = self._take(self._orders(advance * self.share)), advance
        self.due += advance

    def _orders(self, steps: float) -> Orders:
        return Orders(self._search.best, self._search.best_bits, steps)
