"""Running proposers in other processes, a turn ahead of the judge."""

import gc
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from ctypes import c_double
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore
from time import monotonic
from traceback import walk_stack
from typing import Any, TypeAlias

from cpi.search.effort import BUDGET_CHECK, COMPILING, check_budget
from mdl.processes import end_with_parent, lost_worker

Service: TypeAlias = Callable[[Any], Iterator[Any]]
"""From orders to the items of a turn."""
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""A fork saves each process most of a second of imports, but is safe only on Linux."""
_LOADERS = "importlib", "llvmlite", "numba"
_POLL_SECONDS = 0.02
"""How late a time limit may be noticed while a turn is awaited."""


class Jobs:
    """A process for each proposer that is handed over. At most `count` of them work at once."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: dict[BaseProcess, Connection] = {}
        self._slots: Semaphore | None = None
        self.compiling = [c_double()]
        """The `COMPILING` of this process, and in shared memory those of the others."""
        self._looked, self._seconds = monotonic(), 0.0

    def seconds_compiling(self) -> float:
        """How long some process or other has been compiling. It is as fine as the calls are."""
        last, self._looked = self._looked, monotonic()
        until = min(self._looked, max(end.value for end in self.compiling))
        self._seconds += max(0, until - last)
        return self._seconds

    def start(self, service: Service) -> Service | None:
        """The same in a new process, or None with one job or if that is unsafe just now."""
        if self._count == 1 or _another_thread_is_loading():
            return None
        context = multiprocessing.get_context(START_METHOD)
        # Numba's lock keeps a compilation from beginning before the fork.
        compiler = sys.modules.get("numba.core.compiler_lock")
        try:
            self._slots = self._slots or context.Semaphore(self._count)
            compiling = context.RawValue(c_double)
            near, far = context.Pipe()
            arguments = far, self._slots, compiling, service
            process = context.Process(target=_serve, args=arguments, daemon=True)  # type: ignore[attr-defined]
            with far, getattr(compiler, "global_compiler_lock", nullcontext()):
                process.start()
        except OSError:  # The system has no processes, files or semaphores to spare.
            return None
        if _another_thread_is_loading():
            # It began meanwhile. The child has had no orders, so it holds no slot.
            process.kill()
            process.join()
            near.close()
            return None
        self._processes[process] = near
        self.compiling.append(compiling)

        def take(orders: object) -> Iterator[object]:
            """The turn begins now, and reading it waits for its end."""
            with suppress(OSError):  # Reading will report the loss.
                near.send(orders)
            return self._awaited(near)

        return take

    def _awaited(self, pipe: Connection) -> Iterator[object]:
        while not pipe.poll(_POLL_SECONDS):
            check_budget()
            # One that dies at work keeps its slot, so the others might wait for ever.
            if not all(process.is_alive() for process in self._processes):
                raise lost_worker()
        try:
            items = pipe.recv()
        except (EOFError, OSError):
            raise lost_worker() from None
        for item in items:
            if isinstance(item, Exception):
                raise item
            yield item

    def close(self) -> None:
        """End the processes. They hold nothing that needs saving."""
        for process in self._processes:
            process.kill()
        for process, pipe in self._processes.items():
            process.join()
            pipe.close()


def _another_thread_is_loading() -> bool:
    """Whether one is compiling or importing. In a fork, its locks would never be released."""
    return START_METHOD == "fork" and any(
        str(frame.f_globals.get("__name__")).partition(".")[0] in _LOADERS
        for thread, top in sys._current_frames().items()
        if thread != threading.get_ident()
        for frame, _ in walk_stack(top)
    )


def _serve(pipe: Connection, slots: Semaphore, compiling: c_double, service: Service) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    gc.freeze()  # To trace what a fork inherits would also copy its pages.
    BUDGET_CHECK.set(lambda: None)  # The parent keeps the time.
    COMPILING.set(compiling)
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            orders, items = pipe.recv(), list[object]()
            with slots:
                try:
                    items.extend(service(orders))
                except Exception as error:
                    items.append(error)
            pipe.send(items)
