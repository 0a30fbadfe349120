"""The one rule for sharing effort: the task that is furthest behind its share goes next.

It orders the proposers, and within a proposer its starts and its stages. It counts steps and never
reads a clock, so the order is the same on any machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from cpi.distribution import Model

TURN = 50.0
"""The steps of a turn. Shorter ones pass news between tasks sooner, and cool the CPU's cache."""


class Pause(NamedTuple):
    """Ends a task's turn. Its steps count against the task's share, but the others get them."""

    steps: float = TURN


Activity: TypeAlias = Iterator[Model | float | Pause]
"""A task's work: models and steps, as from a proposer, and a pause whenever it must wait."""


@dataclass(eq=False)
class Task:
    """Some work, its share of the effort, and what it has had."""

    work: Activity
    share: float
    turn: float = TURN
    """If it is infinite, only a pause ends a turn, and the others catch up afterwards."""
    spent: float = 0
    due: float = 0
    """Its steps and pauses, for each unit of its share."""

    def charge(self, steps: float) -> None:
        """Count the steps of its work, or of work done for it."""
        self.spent += steps
        self.due += steps / self.share


_Task = TypeVar("_Task", bound=Task)


def next_turn(tasks: list[_Task]) -> Iterator[tuple[_Task, Model | float]]:
    """Each model and step of one turn, with its task. The list may change meanwhile.

    The first in the list wins a tie, and one that is over leaves it.
    """
    task = min(tasks, key=lambda task: task.due)
    end = task.spent + task.turn
    for item in task.work:
        if isinstance(item, Pause):
            task.due += item.steps / task.share
            return
        task.charge(0 if isinstance(item, Model) else item)
        yield task, item
        if task.spent >= end:
            return
    tasks.remove(task)


def scheduled(tasks: list[_Task]) -> Iterator[tuple[_Task, Model | float]]:
    """Turn after turn, until all are over. One task at least must do more than pause."""
    while tasks:
        yield from next_turn(tasks)


def interleaved(tasks: list[Task]) -> Iterator[Model | float]:
    """The models and steps alone."""
    return (item for _, item in scheduled(tasks))
