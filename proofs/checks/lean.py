"""Checks that Lean proves named theorems."""

from datetime import UTC, datetime

from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.prover import gate
from proofs.prover.workspace import LeanUnavailable
from spec.claims.claim import Claim


class _SharedRun:
    """One run of Lean serves each check once. Asking for a check again runs Lean again."""

    def __init__(self) -> None:
        self._latest: tuple[gate.Report, datetime] | None = None
        self._served: set[str] = set()

    def report_for(self, about: str) -> tuple[gate.Report, datetime]:
        if self._latest is None or about in self._served:
            self._latest = None  # If Lean cannot run now, the old report must not stand in.
            self._latest, self._served = (gate.check(), datetime.now(UTC)), set()
        self._served.add(about)
        return self._latest


_shared = _SharedRun()


def proved(shows: Shows, says: str, *theorems: str) -> Check:
    """Theorems of `proofs/lean` by name, what they say in words, and what that shows of a claim."""
    if not theorems:
        raise ValueError(f"no theorem shows that {says}; state one under that comment")
    about = f"{says} ({', '.join(theorems)})"

    def run(claim: Claim, seed: int) -> Finding:
        try:
            report, when = _shared.report_for(about)
        except LeanUnavailable as reason:
            return Finding(outcome=Outcome.NOT_RUN, detail=f"{about}: {reason}")
        if unproved := [name for name in theorems if not report.proves(name)]:
            fault = report.faults[0] if report.faults else f"there is no theorem {unproved[0]}"
            return Finding(outcome=Outcome.FAILED, detail=f"{about}: {fault}")
        stamp = f"proved by Lean {report.lean_version} at {when:%Y-%m-%d %H:%M:%S} UTC"
        return Finding(outcome=Outcome.PASSED, detail=f"{about}: {stamp}", shows=shows)

    return Check(Method.LEAN, about, run, deep=True, aim=shows, theorems=theorems)
