"""The reference for the test suite, from the Makefile's comments and the tests' docstrings."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from docs.generate.limits import ROOT
from docs.generate.shipped import table

_TOOLS = {
    "The long run": "tests/depth.py",
    "Purity": "tests/test_core_purity.py",
    "Branch coverage": "tests/branch_coverage.py",
    "Mutation": "tests/mutation/run.py",
    "The Lean gate": "tests/proofs/prover/test_gate.py",
    "The audit's reach": "tests/audit_reach.py",
    "The audit's power": "benchmarks/audit_power.py",
}
_PAGE = """# The test suite

This page is generated from the Makefile's comments and the tests' docstrings by
`python -m docs.generate`.

## Targets of make

{targets}

{tools}

## Python against Lean

[What you have to trust](trust.md#what-is-only-tested) says what these comparisons are for.

{comparisons}
"""


def suite_page() -> str:
    rows = ((f"`{name}`", said) for name, said in targets((ROOT / "Makefile").read_text("utf-8")))
    compared = sorted(ROOT.glob("tests/proofs/prover/test_oracle_*.py"))
    topics = {path.stem.removeprefix("test_oracle_").replace("_", " "): path for path in compared}
    return _PAGE.format(
        targets=table("Target | What it does", rows),
        tools="\n\n".join(_section(f"## {name}", ROOT / path) for name, path in _TOOLS.items()),
        comparisons="\n\n".join(_section(f"### {n.capitalize()}", p) for n, p in topics.items()),
    )


def targets(makefile: str) -> Iterator[tuple[str, str]]:
    """Each target that is no file, with the comment above it."""
    for comment, name in re.findall(r"^((?:# .*\n)*)([a-z-]+):", makefile, re.MULTILINE):
        yield name, " ".join(line.removeprefix("# ") for line in comment.splitlines())


def _section(heading: str, path: Path) -> str:
    relative = path.relative_to(ROOT).as_posix()
    said = ast.get_docstring(ast.parse(path.read_text("utf-8")))
    return f"{heading}\n\n[`{relative}`](../{relative}): {said}"
