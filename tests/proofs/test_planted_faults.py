"""Each fault is planted in the shipped code, and must change a verdict and the exit status."""

import json
import pkgutil
from importlib import import_module

import pytest

from proofs import audit, paper_dossiers
from spec import CLAIMS
from tests.proofs import faults
from tests.proofs.faults.code_lengths import crossover_one_late, floor_for_ceiling

FAULTS = [
    fault
    for module in pkgutil.iter_modules(faults.__path__)
    for fault in import_module(f"{faults.__name__}.{module.name}").FAULTS
]


@pytest.mark.parametrize(("claim", "plant", "verdict"), FAULTS)
def test_a_fault_changes_the_verdict(run, monkeypatch, expected_verdicts, claim, plant, verdict):
    plant(monkeypatch.setattr)
    result = run("audit", "--claim", claim, "--json")
    (found,) = json.loads(result.stdout)["claims"]
    assert result.exit_code == 1
    assert found["verdict"] == verdict != expected_verdicts[claim]
    failures = [item for item in found["evidence"] if item["outcome"] == "failed"]
    assert any("stopped by" not in item["detail"] for item in failures), "it only crashed"


def test_every_claim_about_the_code_has_a_planted_fault():
    assert {claim for claim, _, _ in FAULTS} == set(CLAIMS) - {"stimuli-are-well-formed"}


def test_nothing_is_remembered_from_one_audit_to_the_next(monkeypatch):
    dossier = paper_dossiers()["ceiling-code-is-optimal"]
    before = audit(dossier)
    with monkeypatch.context() as planted:
        floor_for_ceiling(planted.setattr)
        assert audit(dossier).verdict != before.verdict
    assert audit(dossier) == before


def test_a_report_is_still_written_and_shows_the_failure(run, monkeypatch, tmp_path):
    crossover_one_late(monkeypatch.setattr)
    result = run("audit", "--claim", "simple-then-accurate", "--html", tmp_path / "audit.html")
    page = (tmp_path / "audit.html").read_text(encoding="utf-8")
    assert result.exit_code == 1
    assert 'class="label failed"' in page
    assert "<img" not in page
