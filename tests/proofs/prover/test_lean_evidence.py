"""The table that ties claims to theorems, and how the audit reports a run of Lean."""

import re
from pathlib import Path

import pytest

from proofs.check import Method, Outcome, Shows
from proofs.checks.lean import _SharedRun, proved
from proofs.prover import gate
from proofs.prover.sources import SPECIFICATION, sections, theorems
from proofs.prover.workspace import LeanUnavailable
from proofs.registry import paper_dossiers
from spec import CLAIMS

MANUAL = Path(__file__).parents[3] / "docs" / "claims.md"
PROOFS = [
    (id, check)
    for id, dossier in paper_dossiers().items()
    for check in dossier.checks
    if check.method is Method.LEAN
]
FIRST = proved(Shows.SUPPORT, "it is so", "one")
SECOND = proved(Shows.COUNTEREXAMPLE, "it is not so", "one", "two")
SOUND = gate.Report("4.33.0", {"one": frozenset(), "two": frozenset()}, ())


def run(check):
    return check.run(None, 0)


@pytest.fixture(autouse=True)
def no_earlier_run(monkeypatch):
    monkeypatch.setattr("proofs.checks.lean._shared", _SharedRun())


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
    assert {name for _, proof in PROOFS for name in proof.theorems} == set(theorems())


def test_a_section_holds_the_statements_up_to_the_next_heading(tmp_path):
    (tmp_path / SPECIFICATION / "Statements").mkdir(parents=True)
    (tmp_path / SPECIFICATION / "Statements/Topic.lean").write_text(
        "/-! **Support for `a-b`:** it is\nso. -/ /-- No def here. -/ def one def two\n"
        "/-! **Lemma for c:** a heading that is mistyped. -/ def orphan\n"
        "/-! **Exception to `c`:** it is not. -/ def three example := one"
    )
    assert list(sections(tmp_path)) == [
        ("a-b", "support", "it is so", ["one", "two"]),
        ("c", "exception", "it is not", ["three", "one"]),
    ]


@pytest.mark.parametrize("opener", ["/-", "/--", "--", "/-!\n"])
def test_a_slip_in_a_comment_gives_no_claim_anothers_theorem(tmp_path, opener):
    (tmp_path / SPECIFICATION / "Statements").mkdir(parents=True)
    (tmp_path / SPECIFICATION / "Statements/Topic.lean").write_text(
        "/-! **Support for `a`:** no full stop -/ def one\n"
        "/-! **Lemma for `b`:** it is so. -/ def two\n"
        f"{opener} **Exception to `c`:** it is not. -/\ndef orphan"
    )
    assert [(id, names) for id, *_, names in sections(tmp_path)] == [("a", ["one"]), ("b", ["two"])]


@pytest.mark.parametrize("comment", ["-- {}\n", "/- {} /-- Its words. -/ def old -/"])
def test_a_heading_that_is_commented_out_supports_nothing(tmp_path, comment):
    (tmp_path / SPECIFICATION / "Statements").mkdir(parents=True)
    (tmp_path / SPECIFICATION / "Statements/Topic.lean").write_text(
        "/-! **Lemma for `a`:** it is so. -/ def one\n"
        + comment.format("/-! **Support for `b`:** withdrawn. -/")
        + " def orphan"
    )
    assert sections(tmp_path) == [("a", "lemma", "it is so", ["one"])]


@pytest.mark.parametrize(
    ("section", "error"),
    [
        (("three-factors", "support", "it is so", []), "no theorem shows that it is so"),
        (("three-factor", "support", "it is so", ["one"]), "three-factor"),
        (("three-factors", "suport", "it is so", ["one"]), "suport"),
    ],
    ids=["no statement", "mistyped id", "mistyped kind"],
)
def test_a_faulty_section_stops_the_audit(monkeypatch, section, error):
    monkeypatch.setattr("proofs.registry.sections", lambda: [section])
    with pytest.raises((KeyError, ValueError), match=error):
        paper_dossiers()


def test_every_proof_waits_for_a_deep_audit_and_says_what_it_would_show():
    assert all(p.deep and p.theorems and p.aim is not Shows.NOTHING for _, p in PROOFS)


def test_only_a_claim_with_a_condition_has_an_exception():
    assert all(CLAIMS[id].condition for id, p in PROOFS if p.aim is Shows.EXCEPTION)


def test_the_manual_names_every_theorem():
    claims = MANUAL.read_text(encoding="utf-8")
    assert set(theorems()) <= set(re.findall(r"\w+", claims))


@pytest.mark.usefixtures("lean")
def test_lean_proves_every_shipped_theorem():
    findings = [run(proof) for _, proof in PROOFS]
    assert [f.detail for f in findings if f.outcome is not Outcome.PASSED] == []
    assert [f.shows for f in findings] == [proof.aim for _, proof in PROOFS] != []


def test_one_run_serves_one_audit_and_never_the_next(lean_gives):
    lean_gives(SOUND, LeanUnavailable("Lean has gone"), LeanUnavailable("Lean is still gone"))
    first, second = run(FIRST), run(SECOND)
    assert (first.outcome, first.shows) == (Outcome.PASSED, Shows.SUPPORT)
    assert (second.outcome, second.shows) == (Outcome.PASSED, Shows.COUNTEREXAMPLE)
    assert second.detail.startswith("it is not so (one, two): proved by Lean 4.33.0 at ")
    assert [run(FIRST).outcome, run(SECOND).outcome] == [Outcome.NOT_RUN] * 2


@pytest.mark.parametrize(
    ("report", "complaint"),
    [
        (gate.Report("4.33.0", SOUND.axioms, ("nothing imports X",)), "nothing imports X"),
        (gate.Report("4.33.0", {"one": frozenset()}, ()), "there is no theorem two"),
    ],
)
def test_a_broken_proof_fails_and_refutes_nothing(lean_gives, report, complaint):
    lean_gives(report)
    finding = run(SECOND)
    assert (finding.outcome, finding.shows) == (Outcome.FAILED, Shows.NOTHING)
    assert finding.detail.endswith(complaint)


def test_without_lean_a_check_is_not_run_and_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    finding = run(FIRST)
    assert finding.outcome is Outcome.NOT_RUN
    assert "install it with" in finding.detail
