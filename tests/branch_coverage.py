"""The coverage gate: ``python -m tests.branch_coverage``.

The core's own tests must reach every line and branch of the core. No comment exempts one.
Only what is there for mypy, and never runs, is left out: the declarations under `if TYPE_CHECKING`,
and a last case that holds nothing but `assert_never`.

The arms of `a if c else b` are not told apart, but mutation testing forces each.
"""

import sys

import pytest
from coverage import Coverage

from tests.verified_core import ROOT, core_files, core_tests


def main() -> bool:
    """Run the tests, print what they miss, and return whether the gate passes."""
    files = [str(ROOT / path) for path in core_files()]
    coverage = Coverage(data_file=None, config_file=False, branch=True, include=files)
    coverage.clear_exclude("exclude")
    coverage.clear_exclude("partial")
    coverage.exclude(r"^ *if TYPE_CHECKING:$")
    coverage.exclude(r"^ *case _:\n *assert_never\(\w+\)$")
    with coverage.collect():
        status = pytest.main(["-q", *(str(ROOT / path) for path in core_tests())])
    # Naming the files counts one that no test imports.
    percent = coverage.report(files, show_missing=True, skip_covered=True, precision=2)
    return status == pytest.ExitCode.OK and percent == 100


if __name__ == "__main__":
    sys.exit(not main())
