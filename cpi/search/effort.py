"""Counting work, so that a budget in steps gives the same answer on any machine."""

from collections.abc import Callable, Generator, Iterator
from contextvars import ContextVar
from ctypes import c_double
from typing import TypeAlias, TypeVar, cast

_Yielded = TypeVar("_Yielded")
_Result = TypeVar("_Result")
Work: TypeAlias = Generator[float, None, _Result]
"""A computation that yields the steps it has just spent, and returns its result."""
LOADING_STEPS = 600.0
"""About the milliseconds of importing the compiler and a cached kernel."""
BUDGET_CHECK = ContextVar[Callable[[], None]]("BUDGET_CHECK", default=lambda: None)
"""The check of the search that is running in this thread."""
COMPILING = ContextVar[c_double]("COMPILING")
"""When this process last finished compiling, by `time.monotonic`. Meanwhile it is infinite."""


def check_budget() -> None:
    """End the running search if it is out of budget. This is for work that cannot yield."""
    BUDGET_CHECK.get()()


def steps(calls: float, cells: float = 0) -> float:
    """The cost of some small NumPy or Python operations, and of the array cells they touch."""
    return calls / 500 + cells / 1_000_000


def limited(work: Iterator[_Yielded], budget: float) -> Iterator[_Yielded]:
    """Carry on with some work until it ends or the budget is spent. It can be resumed."""
    for item in work:
        yield item
        budget -= item if isinstance(item, float) else 0
        if budget <= 0:
            return


def finished(work: Work[_Result], charge: Callable[[float], object] = float) -> _Result:
    """The result of some work, whose steps are passed to `charge`."""
    try:
        while True:
            charge(next(work))
    except StopIteration as end:
        return cast(_Result, end.value)
