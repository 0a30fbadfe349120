"""Running proposers in other processes, a turn ahead of the judge."""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore

from cpi.search.effort import BUDGET_CHECK, check_budget
from cpi.search.turns import Orders, Turn, Turns
from mdl.processes import end_with_parent, lost_worker

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""A fork saves each process most of a second of imports, but is safe only on Linux."""
_POLL_SECONDS = 0.02
"""How late a time limit may be noticed while a turn is awaited."""


class Jobs:
    """A process for each proposer that is handed over. At most `count` of them work at once."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: dict[BaseProcess, Connection] = {}
        self._slots: Semaphore | None = None

    def start(self, turns: Turns) -> Callable[[Orders], Turn]:
        """`turns.take` in a new process."""
        context = multiprocessing.get_context(START_METHOD)
        self._slots = self._slots or context.Semaphore(self._count)
        near, far = context.Pipe()
        arguments = far, self._slots, turns
        process = context.Process(target=_serve, args=arguments, daemon=True)  # type: ignore[attr-defined]
        process.start()
        self._processes[process] = near
        far.close()
        known = None

        def take(orders: Orders) -> Turn:
            """The turn begins now, and reading it waits for its end. Each leader is sent once."""
            nonlocal known
            with suppress(OSError):  # Reading will report the loss.
                near.send(orders._replace(best=None) if orders.best is known else orders)
            known = orders.best
            return self._awaited(near)

        return take

    def _awaited(self, pipe: Connection) -> Turn:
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


def _serve(pipe: Connection, slots: Semaphore, turns: Turns) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    BUDGET_CHECK.set(lambda: None)  # The parent keeps the time.
    best = None
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            orders, items = pipe.recv(), list[object]()
            best = best if orders.best is None else orders.best
            with slots:
                try:
                    items.extend(turns.take(orders._replace(best=best)))
                except Exception as error:
                    items.append(error)
            pipe.send(items)
