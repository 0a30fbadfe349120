"""Tests that are collected once, then run in forks of this process, so that a mutant is cheap."""

import gc
import json
import mmap
import os
import resource
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypedDict

import pytest

from tests.mutation.mutants import Mutant, apply

SPARE_SECONDS, SLOWDOWN = 0.5, 4
"""A mutant is caught if a test takes this much CPU time, beyond this multiple of its usual time.
Lower values end endless loops sooner, but would catch mutants that are only a little slower."""
MEMORY_BYTES = 3 << 30
_FAILED, _BROKEN = 1, 2
_CAUGHT = {
    _FAILED: "failed a test",
    -signal.SIGPROF: "ran past the CPU limit",
    -signal.SIGABRT: "crashed",
    -signal.SIGFPE: "crashed",
    -signal.SIGSEGV: "crashed",
}


class Profile(TypedDict):
    """What a test does without a mutant."""

    seconds: float
    lines: dict[str, list[int]]
    """The lines that it runs, in each file of the project."""


def profile(test: pytest.Item) -> Profile:
    """Run one test under a tracer. It must pass or be skipped."""
    root = f"{test.config.rootpath}{os.sep}"
    reached = defaultdict(set)

    def on_line(frame, event, argument):
        reached[frame.f_code.co_filename].add(frame.f_lineno)
        return on_line

    def on_call(frame, event, argument):
        file = frame.f_code.co_filename
        return on_line if file.startswith(root) and "site-packages" not in file else None

    def record() -> int:
        start = time.process_time()
        sys.settrace(on_call)
        _run(test)
        sys.settrace(None)
        lines = {file.removeprefix(root): list(numbers) for file, numbers in reached.items()}
        json.dump(Profile(seconds=time.process_time() - start, lines=lines), result)
        result.flush()
        return 0

    with tempfile.TemporaryFile("w+") as result:
        if _in_fork(record):
            raise RuntimeError(f"{test.nodeid} fails without a mutant")
        result.seek(0)
        return json.load(result)


def trial(mutant: Mutant, tests: Sequence[tuple[pytest.Item, float]]) -> tuple[str, str] | None:
    """The first test to catch the mutant, and how. Each test comes with its usual CPU time."""

    def run_all() -> int:
        apply(mutant)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for index, (test, seconds) in enumerate(tests):
            current[:] = index.to_bytes(len(current))
            # CPU time, so that a busy machine catches nothing. The signal stops FLINT too.
            signal.setitimer(signal.ITIMER_PROF, SPARE_SECONDS + SLOWDOWN * seconds)
            try:
                _run(test)
            except (Exception, pytest.fail.Exception):
                return _FAILED
        return 0

    with mmap.mmap(-1, 4) as current:
        if not (status := _in_fork(run_all)):
            return None
        if status not in _CAUGHT:
            raise RuntimeError(f"the trial of {mutant} ended with status {status}")
        return tests[int.from_bytes(current)][0].nodeid, _CAUGHT[status]


def _run(test: pytest.Item) -> None:
    with suppress(pytest.skip.Exception):
        test.ihook.pytest_runtest_setup(item=test)
        test.runtest()
    # The teardown of `tmp_path` reads what the making of a report leaves behind.
    test.ihook.pytest_runtest_makereport(item=test, call=pytest.CallInfo.from_call(int, "call"))
    test.ihook.pytest_runtest_teardown(item=test, nextitem=None)


def _in_fork(work: Callable[[], int]) -> int:
    """The exit status of the work in a child process."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = _BROKEN
    try:
        # Otherwise the first collection copies every page that the child shares.
        gc.freeze()
        status = work()
    finally:
        os._exit(status)
