"""The long profile: every property gets an equal share of a fixed time.

A property's own `max_examples` is its size in the quick profile. Here it is only a floor. The seed
fixes the sequence of examples, and the clock decides only where that sequence is cut off.

The properties share 18 minutes, with at most 30 seconds or 100,000 examples each.
`--property-seconds` sets the share, and the run ends by saying how many examples they got. Other
tests do not deepen. A failure says how to repeat it.
"""

import statistics
import time

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture.engine import ConjectureRunner as Runner

QUICK_EXAMPLES = 60
MOST_EXAMPLES = 100_000
"""Hypothesis remembers every example, so more would mainly cost memory."""
SHARED_SECONDS = 18 * 60
"""With the other tests, that makes about 30 minutes on one core."""
LONGEST_SHARE = 30
"""Seconds for each property when few are selected, so that one file does not take all the time."""


class TimeShares:
    """A pytest plugin that deepens the properties, and reports how deep each went."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.examples = {}

    def pytest_collection_finish(self, session):
        count = sum(hasattr(getattr(item, "obj", None), "hypothesis") for item in session.items)
        if self.seconds is None:
            self.seconds = min(SHARED_SECONDS / max(count, 1), LONGEST_SHARE)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem):
        if not hasattr(pyfuncitem.obj, "hypothesis"):
            return (yield)
        test = getattr(pyfuncitem.obj, "__func__", pyfuncitem.obj)
        own, wants_more = test._hypothesis_internal_use_settings, Runner.should_generate_more
        fewest, deadline = min(own.max_examples, QUICK_EXAMPLES), time.monotonic() + self.seconds
        runners = []

        def has_time(runner):
            """Only generating is cut off, so a failure of any kind is still shrunk and reported."""
            if not runners:  # Any later one is a search within the property.
                runners.append(runner)
            is_deep_enough = runner is runners[0] and runner.valid_test_cases >= fewest
            return wants_more(runner) and not (is_deep_enough and time.monotonic() > deadline)

        with pytest.MonkeyPatch.context() as patch:
            deep = settings(own, max_examples=MOST_EXAMPLES)
            patch.setattr(test, "_hypothesis_internal_use_settings", deep)
            patch.setattr(Runner, "should_generate_more", has_time)
            result = yield
        pyfuncitem.user_properties.extend(("examples", each.valid_test_cases) for each in runners)
        return result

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
