"""The table that ties claims to theorems, and how the audit reports a run of Lean."""

import re
from pathlib import Path

import pytest

from proofs.check import Method, Outcome, Shows
from proofs.evidence.lean import CHECKS, PROOFS, Proof, lean_checks
from proofs.prover import gate
from proofs.prover.sources import theorems
from proofs.prover.workspace import LeanUnavailable
from proofs.registry import paper_dossiers
from spec import CLAIMS

MANUAL = Path(__file__).parents[3] / "docs" / "claims.md"
FIRST = Proof("first", Shows.SUPPORT, "it is so", ["one"])
SECOND = Proof("second", Shows.COUNTEREXAMPLE, "it is not so", ["one", "two"])
SOUND = gate.Report("4.33.0", {"one": frozenset(), "two": frozenset()}, ())


def run(checks, claim):
    return checks[claim][0].run(None, 0)


@pytest.fixture
def lean_gives(monkeypatch):
    """Scripts the result of each run of the gate."""

    def script(*results):
        waiting = list(results)

        def check():
            if isinstance(result := waiting.pop(0), Exception):
                raise result
            return result

        monkeypatch.setattr(gate, "check", check)

    return script


def test_no_theorem_is_an_orphan_and_no_name_dangles():
    assert {name for proof in PROOFS for name in proof.theorems} == set(theorems())


def test_every_proof_reaches_its_claim_in_a_deep_audit():
    dossiers = paper_dossiers()
    assert set(CHECKS) <= set(CLAIMS)
    for claim, checks in CHECKS.items():
        assert [c for c in dossiers[claim].checks if c.method is Method.LEAN] == checks
        assert all(check.deep for check in checks)
        assert [check.aim for check in checks] == [p.shows for p in PROOFS if p.claim == claim]


def test_only_a_claim_with_a_condition_has_an_exception():
    assert all(CLAIMS[p.claim].condition for p in PROOFS if p.shows is Shows.EXCEPTION)


def test_the_manual_names_every_theorem():
    claims = MANUAL.read_text(encoding="utf-8")
    assert set(theorems()) <= set(re.findall(r"\w+", claims))


@pytest.mark.usefixtures("lean")
def test_lean_proves_every_shipped_theorem():
    checks = [check for listed in lean_checks(PROOFS).values() for check in listed]
    findings = [check.run(None, 0) for check in checks]
    assert [f.detail for f in findings if f.outcome is not Outcome.PASSED] == []
    assert len(findings) == len(PROOFS)


def test_one_run_serves_one_audit_and_never_the_next(lean_gives):
    lean_gives(SOUND, LeanUnavailable("Lean has gone"), LeanUnavailable("Lean is still gone"))
    checks = lean_checks([FIRST, SECOND])
    first, second = run(checks, "first"), run(checks, "second")
    assert (first.outcome, first.shows) == (Outcome.PASSED, Shows.SUPPORT)
    assert (second.outcome, second.shows) == (Outcome.PASSED, Shows.COUNTEREXAMPLE)
    assert second.detail.startswith("it is not so (one, two): proved by Lean 4.33.0 at ")
    assert [run(checks, claim).outcome for claim in checks] == [Outcome.NOT_RUN] * 2


@pytest.mark.parametrize(
    ("report", "complaint"),
    [
        (gate.Report("4.33.0", SOUND.axioms, ("nothing imports X",)), "nothing imports X"),
        (gate.Report("4.33.0", {"one": frozenset()}, ()), "there is no theorem two"),
    ],
)
def test_a_broken_proof_fails_and_refutes_nothing(lean_gives, report, complaint):
    lean_gives(report)
    finding = run(lean_checks([SECOND]), "second")
    assert (finding.outcome, finding.shows) == (Outcome.FAILED, Shows.NOTHING)
    assert finding.detail.endswith(complaint)


def test_without_lean_a_check_is_not_run_and_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    finding = run(lean_checks([FIRST]), "first")
    assert finding.outcome is Outcome.NOT_RUN
    assert "install it with" in finding.detail
