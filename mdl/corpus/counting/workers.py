"""Where pieces are counted or parsed: in this process, on several cores, or on a Dask cluster."""

import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from mdl.corpus.counting import cluster
from mdl.processes import available_cores, end_with_parent, lost_worker

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")

_SECONDS_TO_START = 0.7
"""About how long a new process takes to import this package."""

_MARGIN = 5
"""Work is shared once it would last this many times the start of a worker. Less risks a loss."""


def results_of(
    work: Callable[[int, _Piece], _Result],
    pieces: Iterator[_Piece],
    share_read: Callable[[], float],
    jobs: int | None,
    scheduler: str | None,
) -> Generator[_Result, None, None]:
    """What `work` makes of each piece and its number, in order. Only a few pieces are held at once.

    Work begins in this process. With `jobs` None, it moves to a process for each core only if
    the pace so far says that this will pay. A number of jobs is used unless the work is brief.
    """
    numbered = enumerate(pieces)
    if scheduler is not None:
        # Each piece travels inside its task, so the scheduler can run it again if a worker is lost.
        with cluster.connected(scheduler) as client:
            submit = partial(client.submit, work, pure=False)
            threads = sum(client.nthreads().values()) or 1
            yield from map(cluster.awaited, _in_order(submit, numbered, threads))
        return
    workers, began = jobs or available_cores(), time.process_time()
    for number, piece in numbered:
        yield work(number, piece)
        spent, share = time.process_time() - began, share_read()
        if number == 0:
            # The first piece pays for setting up, such as loading a parser, as each worker would.
            setup, first_share = spent, share
        elif workers > 1:
            # A pipe has no known length, and is taken to hold half as much again.
            ahead = (1 - share) / (share - first_share) if share > first_share else 1 / 2
            enough = _MARGIN * (_SECONDS_TO_START + setup) if jobs is None else _SECONDS_TO_START
            if (spent - setup) * ahead >= enough:
                yield from _in_a_pool(work, numbered, workers)


def _in_a_pool(
    work: Callable[[int, _Piece], _Result], pieces: Iterable[tuple[int, _Piece]], jobs: int
) -> Iterator[_Result]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), end_with_parent)
    try:
        for future in _in_order(lambda n, piece: pool.submit(work, n, piece), pieces, jobs):
            yield future.result()
    except BrokenExecutor:
        raise lost_worker() from None
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    submit: Callable[[int, _Piece], Any], pieces: Iterable[tuple[int, _Piece]], workers: int
) -> Iterator[Any]:
    """The futures, a few of them submitted ahead."""
    running: deque[Any] = deque()
    for number, piece in pieces:
        running.append(submit(number, piece))
        if len(running) > workers + 2:
            yield running.popleft()
    while running:
        yield running.popleft()
