"""Checks of contracts, by CrossHair."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from tempfile import TemporaryDirectory

from proofs.check import Check, Finding, Method, Outcome, Shows, summary
from spec.claims.claim import Claim

_REPORT = re.compile(r"^.*?:\d+: (info|error): (.*)$", re.MULTILINE)
_CONFIRMED = "Confirmed over all paths."
_PATIENCE = 30
"""Seconds on the clock for each second of CPU, before a run is taken to be stuck."""


def contract(function: Callable[..., bool], *, seconds: int = 60) -> Check:
    """Have CrossHair explore the paths of a function's ``pre:`` and ``post:`` lines.

    It passes only if every path is confirmed within `seconds` of CPU. A contract is one step of a
    claim, so it can spoil a verdict but never earn one.
    """
    about = f"{summary(function)} ({function.__name__})"

    def run(claim: Claim, seed: int) -> Finding:
        if find_spec("crosshair") is None:
            return Finding(outcome=Outcome.NOT_RUN, detail=f"{about}: install crosshair-tool")
        try:
            output = _explore(f"{function.__module__}.{function.__name__}", seconds)
        except subprocess.TimeoutExpired:
            return Finding(outcome=Outcome.INCONCLUSIVE, detail=f"{about}: CrossHair timed out")
        return read_report(about, output)

    return Check(Method.CROSSHAIR, about, run, deep=True)


def _explore(target: str, seconds: int) -> str:
    """CrossHair patches the interpreter, so it gets its own, which imports what this one does."""
    options = ["--report_all", "--analysis_kind=PEP316", f"--per_condition_timeout={seconds}"]
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    with TemporaryDirectory(prefix="limitlearn-") as folder:
        return subprocess.run(
            [sys.executable, "-m", "crosshair", "check", *options, target],
            cwd=folder,
            # Contracts are docstrings, which -OO would strip.
            env=os.environ | {"PYTHONPATH": path, "PYTHONOPTIMIZE": "", "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=seconds * _PATIENCE,
        ).stdout


def read_report(about: str, output: str) -> Finding:
    """What CrossHair found. Its exit status is 0 even if it confirmed nothing, so read its words.

    >>> print(read_report("a contract", "kernel.py:7: info: Not confirmed.").outcome)
    inconclusive
    """
    reports = _REPORT.findall(output)
    if errors := [message for level, message in reports if level == "error"]:
        detail = f"{about}: the contract is broken"
        return Finding(outcome=Outcome.FAILED, detail=detail, witness=errors[0])
    if not reports:
        last = output.strip().rpartition("\n")[2]
        return Finding(outcome=Outcome.FAILED, detail=f"{about}: CrossHair did not run: {last}")
    if doubts := [message for _, message in reports if message != _CONFIRMED]:
        detail = f"{about}: no counterexample found, but CrossHair says: {doubts[0]}"
        return Finding(outcome=Outcome.INCONCLUSIVE, detail=detail)
    detail = f"{about}: confirmed over all paths"
    return Finding(outcome=Outcome.PASSED, detail=detail, shows=Shows.LEMMA)
