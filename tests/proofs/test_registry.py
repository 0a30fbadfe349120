import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import spec
from proofs import claims_table, contracts, evidence, overview, paper_dossiers
from spec import claims

ROOT = Path(__file__).resolve().parents[2]


def modules_of(package):
    names = (module.name for module in pkgutil.iter_modules(package.__path__))
    return [import_module(f"{package.__name__}.{name}") for name in names]


def test_the_manuals_table_is_current():
    page = (ROOT / "docs" / "claims.md").read_text(encoding="utf-8")
    assert page == claims_table.claims_table(), "run python -m proofs.claims_table docs/claims.md"


def test_every_link_in_the_table_leads_to_a_file():
    links = re.findall(r"\]\(([^)]+)\)", claims_table.claims_table())
    assert len(links) > 2 * len(spec.CLAIMS)
    assert [link for link in links if not (ROOT / "docs" / link).is_file()] == []


def test_the_table_gives_each_written_argument():
    table = claims_table.claims_table().replace("\\|", "|")
    assert all(claim.argument in table for claim in spec.CLAIMS.values())


def test_a_dangling_name_stops_the_table(monkeypatch):
    monkeypatch.delattr("mdl.crossover")
    with pytest.raises(AttributeError, match="crossover"):
        claims_table.claims_table()


def test_every_claim_is_registered_once():
    assert modules_of(claims)  # Importing a module states its claims, even if no topic lists it.
    assert sorted(claim.id for claim in claims.claim.STATED) == sorted(spec.CLAIMS)


def test_every_claim_says_where_it_is_from_and_has_a_quick_check():
    for dossier in paper_dossiers().values():
        claim = dossier.claim
        assert claim.place or claim.origin == "ours"
        assert claim.predicate.__doc__
        assert claim.code
        assert any(not check.deep for check in dossier.checks)


def test_a_claim_that_does_not_hold_says_what_survives(expected_verdicts):
    for id, verdict in expected_verdicts.items():
        assert bool(spec.CLAIMS[id].survives) == (verdict != "holds")


def test_no_evidence_is_orphaned():
    assert {id for module in modules_of(evidence) for id in module.CHECKS} <= set(spec.CLAIMS)


def test_a_file_of_evidence_without_checks_stops_the_audit(monkeypatch):
    monkeypatch.delattr("proofs.evidence.identification.CHECKS")
    with pytest.raises(AttributeError, match="CHECKS"):
        paper_dossiers()


def test_each_conclusion_rests_on_the_verdicts_that_a_sound_library_earns(expected_verdicts):
    for grounds in overview._CONCLUSIONS.values():
        for verdict, ids in grounds.items():
            assert {expected_verdicts[id] for id in ids.split()} == {verdict}


def test_no_contract_is_orphaned():
    table = claims_table.claims_table()
    functions = [f for m in modules_of(contracts) for _, f in inspect.getmembers(m, callable)]
    written = [f.__name__ for f in functions if "post: _" in (f.__doc__ or "")]
    assert written
    assert [name for name in written if f"({name})" not in table] == []


def test_the_decorator_takes_the_fields_of_a_claim():
    keywords = {"id", "statement", "predicate", *claims.claim.Details.__annotations__}
    assert keywords == set(claims.claim.Claim.model_fields)
