"""The Lean evidence of each claim: which theorems bear on it, and just what they prove."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from pkgutil import iter_modules

from proofs.check import Check, Finding, Method, Outcome
from proofs.evidence.lean.proof import Proof as Proof
from proofs.prover import gate
from proofs.prover.workspace import LeanUnavailable
from spec.claims.claim import Claim

PROOFS: tuple[Proof, ...] = tuple(
    proof
    for topic in iter_modules(__path__)
    for proof in getattr(import_module(f"{__name__}.{topic.name}"), "PROOFS", ())
)


class _SharedRun:
    """One run of Lean serves each proof once. Asking for a proof again runs Lean again."""

    def __init__(self) -> None:
        self._latest: tuple[gate.Report, datetime] | None = None
        self._served: set[str] = set()

    def report_for(self, proof: Proof) -> tuple[gate.Report, datetime]:
        if self._latest is None or proof.about in self._served:
            self._latest = None  # If Lean cannot run now, the old report must not stand in.
            self._latest, self._served = (gate.check(), datetime.now(UTC)), set()
        self._served.add(proof.about)
        return self._latest


def _run(shared: _SharedRun, proof: Proof, _claim: Claim, _seed: int) -> Finding:
    try:
        report, when = shared.report_for(proof)
    except LeanUnavailable as reason:
        return Finding(outcome=Outcome.NOT_RUN, detail=f"{proof.about}: {reason}")
    if unproved := [name for name in proof.theorems if not report.proves(name)]:
        fault = report.faults[0] if report.faults else f"there is no theorem {unproved[0]}"
        return Finding(outcome=Outcome.FAILED, detail=f"{proof.about}: {fault}")
    stamp = f"proved by Lean {report.lean_version} at {when:%Y-%m-%d %H:%M:%S} UTC"
    return Finding(outcome=Outcome.PASSED, detail=f"{proof.about}: {stamp}", shows=proof.shows)


def lean_checks(proofs: Sequence[Proof]) -> dict[str, list[Check]]:
    """The proofs as checks, by claim id. They share one run of Lean."""
    shared = _SharedRun()
    checks: dict[str, list[Check]] = {}
    for proof in proofs:
        check = Check(
            Method.LEAN, proof.about, partial(_run, shared, proof), deep=True, aim=proof.shows
        )
        checks.setdefault(proof.claim, []).append(check)
    return checks


CHECKS = lean_checks(PROOFS)
