"""Hypothesis profiles, and the fixtures that every test folder shares."""

import pytest
from click.testing import CliRunner
from hypothesis import settings

from benchmarks.public_data import REMEDY, SHARED
from limitlearn.cli import cli
from limitlearn.hypothesis_plugin import register
from tests.depth import LONGEST_SHARE, QUICK_EXAMPLES, TimeShares

register()  # The package need not be installed.
settings.register_profile("long", settings.get_profile("long"), database=None, derandomize=True)
settings.register_profile("quick", settings.get_profile("long"), max_examples=QUICK_EXAMPLES)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--property-seconds", type=float, help="Each property's time under the long profile."
    )


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    if config.getoption("--hypothesis-profile") == "long":
        config.pluginmanager.register(TimeShares(config.getoption("--property-seconds")))
    # A derandomized profile would ignore the user's seed.
    if config.getoption("--hypothesis-seed") is not None:
        seeded = f"{settings.get_current_profile_name()}-seeded"
        settings.register_profile(seeded, settings.default, derandomize=False)
        settings.load_profile(seeded)
    # The tests of `check_scorer` and the like expect the results of the default seed and depth.
    if config.getoption("--hypothesis-profile") or config.getoption("--hypothesis-seed"):
        from proofs.conformance import result

        result.hypothesis_options = lambda: result.Reading(0, 1, {})


def pytest_terminal_summary(terminalreporter, config):
    """After a failure, give the options that choose the same examples again."""
    given = {name: config.getoption(name) for name in ("--hypothesis-profile", "--hypothesis-seed")}
    options = [f"{name}={value}" for name, value in given.items() if value is not None]
    if given["--hypothesis-profile"] == "long":
        share = config.getoption("--property-seconds") or LONGEST_SHARE
        options.append(f"--property-seconds={2 * share:g}")  # A slower run must get as far.
    if options and terminalreporter.stats.get("failed"):
        terminalreporter.write_line(f"To repeat: pytest --last-failed {' '.join(options)}")


@pytest.fixture(scope="session")
def shared():
    """The folder whose ``data`` holds the public data."""
    if not (SHARED / "data").is_dir():
        pytest.skip(f"the public data is missing: {REMEDY}")
    return SHARED


@pytest.fixture(scope="session")
def printed_table():
    """The paper's Table 1 as a file of stimuli. It is not ours to distribute."""
    path = SHARED / "paper" / "table1.csv"
    if not path.is_file():
        pytest.skip("the paper's Table 1 is not in paper/table1.csv under LIMITLEARN_SHARED")
    return path


@pytest.fixture
def run():
    """Run the command line in this process. A crash fails the test, with its traceback."""

    def invoke(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        runner = CliRunner(env={"LIMITLEARN_TRACEBACK": "1"})
        result = runner.invoke(cli, words, input=stdin, catch_exceptions=False)
        if "limitlearn crashed" in result.stderr:
            pytest.fail(result.stderr)
        return result

    return invoke
