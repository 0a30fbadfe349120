"""The coverage and mutation gates, on a small planted project."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.verified_core import ROOT

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="mutants run in forks")

FILES = {
    "pyproject.toml": """
[[tool.importlinter.contracts]]
id = "verified-core"
source_modules = ["cpi.stairs"]
forbidden_modules = []
""",
    "cpi/__init__.py": "",
    "cpi/stairs.py": """
class Stairs:
    @property
    def height(self):
        return 3

    def climb(self, step=1):
        at = 0
        while at < self.height:
            at += step
        if at == 9:  # pragma: no cover
            return None
        return at
""",
    "tests/cpi/test_stairs.py": """
from cpi.stairs import Stairs

def test_climb(tmp_path):
    assert Stairs().climb() == 3
""",
    "tests/mutation/survivors.toml": "",
}


@pytest.fixture
def gate(tmp_path):
    """Run a gate in a copy that has one class for its core."""
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    tools = "verified_core branch_coverage mutation/run mutation/forks mutation/mutants"
    for name in tools.split():
        shutil.copy(ROOT / f"tests/{name}.py", tmp_path / f"tests/{name}.py")

    def run(module):
        # The runner takes the base of pydantic models from mdl.
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", module]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.returncode, [" ".join(line.split()) for line in done.stdout.splitlines()]

    return run


def test_a_line_that_no_test_runs_fails_the_coverage_gate_despite_its_comment(gate):
    status, lines = gate("tests.branch_coverage")
    assert status == 1
    assert "cpi/stairs.py 11 1 4 1 86.67% 12" in lines


def test_the_mutation_gate_tells_survivors_from_failures_and_endless_loops(gate):
    status, lines = gate("tests.mutation.run")
    assert status == 1
    assert [line for line in lines if line.startswith("Unexplained")] == [
        "Unexplained, line 8: cpi.stairs.Stairs.climb: at = 1",
        "Unexplained, line 11: cpi.stairs.Stairs.climb: if at == 10: # pragma: no cover",
    ]
    assert {"7 of 9 mutants caught (77.8%)", "5 failed a test", "2 ran past the CPU limit"} <= set(
        lines
    )


def test_a_run_passes_only_at_the_target_with_every_survivor_explained():
    from tests.mutation.mutants import Mutant
    from tests.mutation.run import SURVIVED, report

    def passes(total, reasons):
        mutants = [Mutant("cpi/a.py", "f", 1, range(1, 2), "", str(n)) for n in range(total)]
        return report(dict.fromkeys(mutants, "failed a test") | {mutants[0]: SURVIVED}, reasons)

    explained = {"It changes nothing": ["cpi.a.f: 0"]}
    assert [passes(20, explained), passes(19, explained), passes(20, {})] == [True, False, False]
