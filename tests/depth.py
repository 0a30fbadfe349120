"""The long profile: every property gets an equal share of a fixed time.

A property's own `max_examples` is its size in the quick profile. Here it is only a floor. The seed
fixes the sequence of examples, and the clock decides only where that sequence is cut off.
"""

import functools
import statistics
import time

import pytest
from hypothesis import is_hypothesis_test, settings
from hypothesis.errors import UnsatisfiedAssumption

QUICK_EXAMPLES = 60
MOST_EXAMPLES = 100_000
"""Hypothesis remembers every example, so more would mainly cost memory."""
SHARED_SECONDS = 18 * 60
"""With the other tests, that makes about 30 minutes on one core."""
LONGEST_SHARE = 30
"""Seconds for each property when few are selected, so that one file does not take all the time."""


class ShareUsed(BaseException):
    """Ends a property. Hypothesis would take an `Exception` for a failure."""


class TimeShares:
    """A pytest plugin that deepens the properties, and reports how deep each went."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.examples = {}

    def pytest_collection_finish(self, session):
        count = sum(is_hypothesis_test(getattr(item, "obj", None)) for item in session.items)
        if self.seconds is None:
            self.seconds = min(SHARED_SECONDS / max(count, 1), LONGEST_SHARE)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem):
        if not is_hypothesis_test(pyfuncitem.obj):
            return (yield)
        test = getattr(pyfuncitem.obj, "__func__", pyfuncitem.obj)
        own, inner = test._hypothesis_internal_use_settings, test.hypothesis.inner_test
        fewest, deadline = min(own.max_examples, QUICK_EXAMPLES), time.monotonic() + self.seconds
        passed, failed = 0, False

        @functools.wraps(inner)
        def counted(*arguments, **keywords):
            nonlocal passed, failed
            if not failed and passed >= fewest and time.monotonic() > deadline:
                raise ShareUsed
            try:
                inner(*arguments, **keywords)
            except UnsatisfiedAssumption:
                raise
            except (Exception, pytest.fail.Exception):
                failed = True  # It must now be shrunk and reported, however long that takes.
                raise
            passed += 1

        with pytest.MonkeyPatch.context() as patch:
            deep = settings(own, max_examples=MOST_EXAMPLES)
            patch.setattr(test, "_hypothesis_internal_use_settings", deep)
            patch.setattr(test.hypothesis, "inner_test", counted)
            try:
                return (yield)
            except ShareUsed:
                return True
            finally:
                pyfuncitem.user_properties.append(("examples", passed))

    def pytest_runtest_logreport(self, report):
        examples = dict(report.user_properties).get("examples")
        if report.when == "call" and report.passed and examples is not None:
            self.examples[report.nodeid] = examples, report.duration

    def pytest_terminal_summary(self, terminalreporter, config):
        if not self.examples:
            return
        counts, durations = zip(*self.examples.values(), strict=True)
        terminalreporter.write_line(
            f"{len(counts)} properties passed on {sum(counts):,} examples in "
            f"{sum(durations):,.0f} s: {statistics.median_low(counts):,} at the median. The fewest:"
        )
        shallowest = sorted(self.examples.items(), key=lambda item: item[1])
        for name, (examples, seconds) in shallowest[: None if config.get_verbosity() > 0 else 5]:
            terminalreporter.write_line(f"{examples:7,} in {seconds:4.1f} s  {name}")
