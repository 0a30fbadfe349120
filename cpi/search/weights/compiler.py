"""Numba, for inner loops. Import this module, and those that use it, only when they are to run."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

from cpi.search.effort import check_budget

_Kernel = TypeVar("_Kernel", bound=Callable[..., Any])


class _Punctual(event.Listener):  # type: ignore[misc]
    """Lets a time limit end a compilation between two of its passes, as Ctrl-C would."""

    def on_start(self, _: event.Event) -> None:
        check_budget()

    def on_end(self, _: event.Event) -> None:
        """The next pass will look."""


event.register("numba:run_pass", _Punctual())


def compiled(kernel: _Kernel) -> _Kernel:
    """The function in machine code, which is kept on disk for later runs where that is allowed.

    There is no fast-math, so every processor rounds alike.
    """
    try:
        return cast(_Kernel, njit(cache=True, nogil=True, error_model="numpy")(kernel))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return cast(_Kernel, njit(nogil=True, error_model="numpy")(kernel))
