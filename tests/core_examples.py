"""Runs the verified core's examples where only pydantic and python-flint are installed.

`make core-only` builds such an environment.
"""

import doctest
import re
import runpy
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

TESTS = Path(__file__).resolve().parent
TUTORIAL = TESTS.parent / "docs/tutorial-import.md"
NEED_NUMPY = (
    # The test of independence.
    "cpi.dependence.independence",
    "cpi.order.classes",
    "cpi.order.history",
    "cpi.order.leads",
    "cpi.order.record",
    # A shortcut that `likeliest_parse` takes only where NumPy is installed.
    "cpi.calculus.likeliest.pruning",
)


def examples():
    """Every docstring of the core, and then the tutorial."""
    core = runpy.run_path(str(TESTS / "verified_core.py"))
    for module in map(core["module_name"], core["core_files"]()):
        if not core["within"](module, NEED_NUMPY):
            found = doctest.DocTestFinder().find(import_module(module))
            yield from (test for test in found if not core["within"](test.name, NEED_NUMPY))
    blocks = re.findall(r"^```pycon\n(.*?)^```", TUTORIAL.read_text("utf-8"), re.DOTALL | re.M)
    if not blocks:
        sys.exit(f"{TUTORIAL} has no examples")
    yield doctest.DocTestParser().get_doctest("\n".join(blocks), {}, TUTORIAL.name, None, 0)


if __name__ == "__main__":
    if find_spec("numpy"):
        sys.exit("NumPy is installed here, so this run would show nothing; use `make core-only`")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for test in examples():
        runner.run(test)
    print(f"{runner.tries - runner.failures} of {runner.tries} examples passed")
    sys.exit(bool(runner.failures))
