"""What a proposer is, and what it may know about the search."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from cpi.distribution import Model
from cpi.sample import Sample
from cpi.search.effort import check_budget
from cpi.search.encoded import Encoded
from mdl.errors import InputError

_MOST_DRAWS = 10**20
"""Past this, rounding hides what more draws would tell, and powers of counts come to overflow."""


def within_floats(sample: Sample) -> Sample:
    """The sample as proposers see it: the same, or with huge counts scaled down."""
    if sample.size <= _MOST_DRAWS:
        return sample
    return Sample({s: count * _MOST_DRAWS // sample.size or 1 for s, count in sample.items()})


@dataclass
class Search:
    """The state that the search shares with its proposers, which change only its `obstacles`."""

    sample: Sample
    best: Model | None = None
    best_bits: float = float("inf")
    """The leader's two-part cost, less the bits that spell the sample's alphabet. It is for
    all the draws, so it bounds nothing on a sample that has been scaled down."""
    check_budget: Callable[[], None] = check_budget
    """Ends the search if it is out of budget. It is for a proposer that cannot yield in time."""
    obstacles: list[InputError] = field(default_factory=list)
    """Why models could not be built or scored. The last is named if none is found. One added in
    another process is lost."""

    @cached_property
    def encoded(self) -> Encoded:
        """The sample as arrays."""
        return Encoded.of(self.sample)


Proposals: TypeAlias = Iterator[Model | float]
"""Models for the judge, and between them the effort just spent, in steps.

A step is about a millisecond of work, but counted from the work done and never from a clock, so a
budget in steps gives the same answer anywhere. Yield at least every 100 steps: that is when other
proposers get their turn, and when time limits and Ctrl-C take effect.
"""

Proposer: TypeAlias = Callable[[Search], Proposals]
Shares: TypeAlias = Collection[tuple[Proposer, float]]
