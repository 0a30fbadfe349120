"""What work on several cores needs, whatever the work is."""

import multiprocessing
import os
import threading

from mdl.errors import WorkerLost


def available_cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def lost_worker() -> WorkerLost:
    """The error for a worker process that ended in the middle of its work."""
    cause = "a worker process was killed, perhaps for lack of memory"
    return WorkerLost(cause, "run it again with fewer --jobs")
