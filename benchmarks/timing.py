"""Timing that a busy machine disturbs little."""

import os
import time


def cpu_time():
    """Of this process and of its children that have ended."""
    return sum(os.times()[:4])


def cpu_seconds(action, rounds=5):
    """The least CPU time of several runs."""
    times = []
    for _ in range(rounds):
        began = time.process_time()
        action()
        times.append(time.process_time() - began)
    return min(times)
