"""How results are worded and drawn. They are made up here, so no check runs."""

import json
import re
import runpy
from xml.etree import ElementTree

import pytest

from limitlearn.report.html.audit import write_report
from limitlearn.report.text import audit as text
from proofs import Result, paper_dossiers
from proofs.dependencies import dependencies
from proofs.overview import _CONCLUSIONS, cannot_check, overview
from proofs.verdict import Evidence, proof_among
from spec import CLAIMS, Claim

HEADLINE = "identifies-every-computable"


@pytest.fixture
def results(expected_verdicts):
    """The results of a sound library, given what became of its Lean checks."""

    def result(dossier, lean):
        evidence = [
            Evidence(method=c.method, outcome=lean if c.deep else "passed", detail=c.about)
            for c in dossier.checks
        ]
        extent = proof_among(dossier.checks)
        proved = lean == "passed" and extent == "whole"
        return Result(
            claim=dossier.claim,
            verdict=expected_verdicts[dossier.claim.id],
            strongest="lean" if proved else None if dossier.claim.limit else "exhaustive",
            evidence=evidence,
            argued=dossier.claim.limit and not proved,
            proof=extent,
        )

    return lambda lean="not-run": [result(d, lean) for d in paper_dossiers().values()]


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr("limitlearn.report.html.audit.PLOTS", {})

    def write(results):
        write_report(tmp_path / "audit.html", results, seed=0, deep=False)
        return (tmp_path / "audit.html").read_text("utf-8")

    return write


def own(id, *evidence, **fields):
    claim = Claim(**{"id": id, "statement": "It is so.", "predicate": bool} | fields)
    return Result(claim=claim, verdict="unchecked", strongest=None, evidence=evidence)


def graphs(page):
    """In the wide graph and the narrow one, each claim's shapes and arrows."""
    return [
        {
            node.find("a").get("href")[1:]: (
                [step.get("href")[2:] for step in node.findall("use")],
                [path.get("class") for path in node.findall("path[title]")],
            )
            for node in ElementTree.fromstring(svg).findall("g")
        }
        for svg in re.findall(r'<svg class="graph.*?</svg>', page, re.DOTALL)
    ]


def test_a_proof_that_was_not_run_is_said_to_exist_with_the_command_that_checks_it(results):
    *paragraphs, last = overview(results())
    assert len(paragraphs) == len(_CONCLUSIONS)
    assert paragraphs[0].endswith(" A Lean proof exists.")
    assert last.endswith("run `make proofs`.")
    assert "proved" not in " ".join(paragraphs)


def test_an_installed_wheel_names_a_command_that_needs_no_checkout(results, monkeypatch, tmp_path):
    monkeypatch.setattr("proofs.prover.sources.ROOT", tmp_path)
    installed = runpy.run_path(overview.__code__.co_filename)
    assert installed["overview"](results())[-1].endswith("run `limitlearn audit --get-lean`.")


def test_only_a_run_of_lean_is_said_to_have_proved_anything(results):
    paragraphs = overview(results("passed"))
    assert len(paragraphs) == len(_CONCLUSIONS)
    assert paragraphs[0].endswith(" Lean proved it in this run.")


@pytest.mark.parametrize("lean", ["not-run", "passed"])
def test_a_limit_that_lean_covers_in_part_is_said_to_be_argued(results, lean):
    (found,) = (r for r in results(lean) if r.claim.id == HEADLINE)
    part = found.model_copy(update={"proof": "part", "argued": True, "strongest": None})
    assert overview([part])[0].endswith(" Some of this rests on a written argument.")


def test_any_other_verdict_silences_its_paragraph(results):
    sound = results()
    for paragraph, grounds in _CONCLUSIONS.items():
        for id in " ".join(grounds.values()).split():
            change = {"verdict": "unchecked"}
            changed = [r.model_copy(update=change) if r.claim.id == id else r for r in sound]
            assert paragraph not in " ".join(overview(changed))


def test_what_cannot_be_checked_is_listed_once_and_only_for_the_whole_paper(results, page, capsys):
    text.print_summary(results())
    assert capsys.readouterr().out.count("3,800") == page(results()).count("3,800") == 1
    text.print_document(results())
    assert len(json.loads(capsys.readouterr().out)["cannot_check"]) == 5
    assert cannot_check(results()[:1]) == cannot_check([own("mine")]) == {}


def test_the_terminal_says_each_claim_within_80_columns(results, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text.print_summary(results())
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    printed = " ".join(printed.split())
    assert all(f"{claim.statement} [{id}]" in printed for id, claim in CLAIMS.items())
    in_order = (
        *("The paper's claims", f"[{HEADLINE}]", "[learner-can-generate]"),
        *("Our own theorems", "[sample-size-bound]"),
        *("Checks on our own code", "[model-codes-decode]"),
    )
    assert sorted(in_order, key=printed.index) == list(in_order)


def test_the_last_screen_tells_the_main_result(results, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text.print_summary(results())
    screen = " ".join(" ".join(capsys.readouterr().out.splitlines()[-23:]).split())
    for said in "theorem falls as stated", "point about language survives", "run `make proofs`":
        assert said in screen


def test_the_last_screen_of_a_failed_audit_tells_only_the_failure(results, capsys):
    first, *rest = results()
    broken = Evidence(method="lean", outcome="failed", detail="it broke")
    text.print_summary([first.model_copy(update={"evidence": (broken,)}), *rest])
    ending = capsys.readouterr().out.partition("The main result")[2]
    assert ending.count("Checks failed under") == 1
    assert "falls" not in ending


def test_uses_are_read_from_lean_and_from_arguments():
    uses = dependencies(list(CLAIMS.values()))
    assert uses["clean-model-survives-noise"]["identifies-listed-class"] == "proof"
    assert uses["dependence-washes-out"]["markov-chain-is-identified"] == "argument"
    assert uses["reported-p-values"] == {}


def test_a_users_claim_uses_only_the_ids_that_its_argument_names():
    argument = "By a-b-c and `odd`, all-of-it is even, as in absent-claim."
    claims = [own(id).claim for id in ("a-b", "a-b-c", "odd", "even", HEADLINE)]
    uses = dependencies([*claims, own("all-of-it", argument=argument).claim])
    assert {id: list(used) for id, used in uses.items() if used} == {"all-of-it": ["a-b-c", "odd"]}


@pytest.mark.parametrize(("lean", "shape"), [("not-run", "unrun-proof"), ("passed", "proved")])
def test_the_graph_has_every_claim_and_every_step(results, page, lean, shape):
    found = results(lean)
    wide, narrow = graphs(page(found))
    assert wide == narrow
    assert {id: len(steps) for id, (steps, _) in wide.items()} == {
        r.claim.id: len(r.evidence) + bool(r.claim.argument) for r in found
    }
    assert set(wide[HEADLINE][0]) == {shape, "argued", "witness", "tested"}


def test_a_users_graph_shows_failures_and_keeps_text_as_text(page):
    markup = '</title><script>"&'
    steps = [Evidence(method="lean", outcome=o, detail=markup) for o in ("failed", "inconclusive")]
    written = page([own("a-b"), own("c", *steps, statement=markup, argument=f"a-b {markup}")])
    assert graphs(written)[0] == {
        "a-b": ([], []),
        "c": (["failed", "inconclusive", "argued"], ["use argument"]),
    }
    assert "<script" not in written
    assert written.count('<details class="claim" open>') == 1


def test_the_evidence_is_folded(results, page):
    written = page(results())
    assert written.count('<details class="claim">') == len(CLAIMS)
    assert written.count(" open>") == 1
