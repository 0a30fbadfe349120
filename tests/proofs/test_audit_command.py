import json
import os
import re
import subprocess
import sys
from importlib import resources
from pathlib import Path

import pytest

from tests.audit_reach import core_functions, gaps, public_functions

ROOT = Path(__file__).resolve().parents[2]
WITNESS_ONLY = "ceiling-code-is-optimal"


def recorded_audit(folder, *options):
    """An audit in a process and an empty folder of its own: its claims, and what it enters."""
    record = folder / "entered.txt"
    process = subprocess.run(
        [sys.executable, "-m", "tests.audit_reach", record, "audit", "--json", *options],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert process.returncode == 0, process.stdout + process.stderr
    entered = set(record.read_text(encoding="utf-8").split())
    record.unlink()
    return {claim["id"]: claim for claim in json.loads(process.stdout)["claims"]}, entered


@pytest.fixture(scope="module")
def whole_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    return folder, *recorded_audit(folder, "--html", "audit.html")


@pytest.fixture
def full_audit(whole_run):
    folder, claims, _ = whole_run
    return claims, folder


@pytest.fixture
def entered(whole_run):
    return whole_run[2]


def test_the_checks_enter_the_whole_core(entered):
    found = gaps(entered)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "name",
    [
        "cpi.calculus.information.measures:entropy",
        "cpi.dependence.chain:MarkovChain.code",
        "cpi.sample:Sample.alphabet",
        "cpi.families.finite_state.model:FiniteState.to_dot",
        "mdl.codes.prefix:huffman_code",
    ],
)
def test_a_public_function_that_is_not_entered_is_named(name):
    assert gaps(core_functions() - {name}) == [f"{name} is public, and no check enters it"]


def test_a_tenth_of_the_functions_may_be_missed_and_no_more():
    functions = core_functions()
    *allowed, last = sorted(functions - public_functions())[: len(functions) // 10 + 1]
    assert gaps(functions - set(allowed)) == []
    [found] = gaps(functions - {*allowed, last})
    assert all(name in found for name in (*allowed, last))


def test_an_audit_of_one_claim_fails_the_gate_and_imports_count_for_nothing(tmp_path):
    _, entered = recorded_audit(tmp_path, "--claim", WITNESS_ONLY)
    assert "mdl.lengths:code_length" in entered
    assert "cpi.coding:register_families" not in entered
    assert "cpi.judge:choose is public, and no check enters it" in gaps(entered)
    assert "under 90%" in gaps(entered)[-1]


def test_the_verdicts(full_audit, expected_verdicts):
    claims, _ = full_audit
    assert {id: claim["verdict"] for id, claim in claims.items()} == expected_verdicts


def test_without_deep_nothing_reads_as_proved(full_audit):
    claims, _ = full_audit
    for id, claim in claims.items():
        assert claim["strongest"] not in ("lean", "crosshair", "sympy")
        for item in claim["evidence"]:
            skipped = item["method"] in ("lean", "crosshair") or id == "stimuli-are-well-formed"
            assert item["outcome"] == ("not-run" if skipped else "passed")


def test_without_deep_the_limits_are_argued_and_their_proofs_are_named(full_audit):
    claims, _ = full_audit
    argued = [id for id, claim in claims.items() if claim["basis"] == "argued"]
    argued.remove("fit-test-has-power")
    assert set(argued) == {
        *("identifies-every-computable", "ceiling-mdl-identifies"),
        *("real-bias-is-out-of-reach", "computable-bias-is-identifiable"),
        *("dependence-washes-out", "clean-model-survives-noise"),
        *("identifies-listed-class", "threshold-learner-converges"),
        *("rational-bias-is-identifiable", "markov-chain-is-identified"),
        "identifies-approximable-class",
        "identifies-every-total-program",
        *("text-is-not-enough", "stronger-than-gold", "ergodic-is-enough"),
    }
    assert all(claims[id]["proof"] == {"covers": "whole", "outcome": "not-run"} for id in argued)
    assert claims["fit-test-has-power"]["proof"] == {"covers": "none", "outcome": None}


def test_one_cause_lies_behind_six_verdicts(full_audit):
    claims, _ = full_audit
    causes = [claim["cause"] for claim in claims.values() if claim["cause"]]
    assert causes == causes[:1] * 6


def test_the_overview_says_only_what_was_earned(run, monkeypatch):
    def opening(*ids):
        result = run("audit", "--json", *(f"--claim={id}" for id in ids))
        return " ".join(json.loads(result.stdout)["overview"])

    both = "reported-p-values", "learnability-beats-frequency"
    assert opening(*both).startswith("The experiment's p-values are right")
    assert opening(both[0]) == ""
    monkeypatch.setattr("mdl.judgments.correlation_p_value", lambda r, n: 0.5)
    assert opening(*both).startswith("Checks failed under reported-p-values.")
    assert "are right" not in opening(*both)


def test_every_verdict_short_of_holds_shows_a_witness(full_audit):
    claims, _ = full_audit
    for claim in claims.values():
        shown = any(item["witness"] for item in claim["evidence"])
        assert shown == (claim["verdict"] not in ("holds", "unchecked"))
        assert bool(claim["condition"]) == (claim["verdict"] == "conditional")


def test_the_figures_in_the_evidence(full_audit):
    claims, _ = full_audit
    figures = {
        "ceiling-code-is-optimal": ["13/10"],
        "standard-models-are-computable": ["total probability 2/3"],
        "reported-p-values": ["0.0063", "0.0118", "0.1096", "0.1624"],
        "learnability-beats-frequency": ["correlate at 0.85"],
    }
    for id, texts in figures.items():
        details = " ".join(item["detail"] for item in claims[id]["evidence"])
        assert all(text in details for text in texts)


def test_the_report_is_the_only_file_left_and_is_self_contained(full_audit):
    claims, folder = full_audit
    assert [path.name for path in folder.iterdir()] == ["audit.html"]
    page = (folder / "audit.html").read_text(encoding="utf-8")
    targets = re.findall(r'(?:src|href)="([^",]*)', page)
    assert [t for t in targets if not t.startswith("#")] == ["data:image/svg+xml;base64"] * 2
    assert {t[1:] for t in targets if t.startswith("#")} <= set(re.findall(r' id="(.*?)"', page))
    assert "point about language survives" in page
    assert all(f'<section id="{id}">' in page for id in claims)
    assert "catches up at 49 flips" in page


def test_one_claim_in_full(run):
    result = run("audit", "--claim", WITNESS_ONLY, "--claim", WITNESS_ONLY)
    assert result.exit_code == 0
    assert result.stdout.count(f"{WITNESS_ONLY}: refuted, shown (witness)") == 1
    for part in "Statement", "In the paper", "Hypotheses", "What survives", "(9/10, 1/10)":
        assert part in result.stdout


def test_a_written_argument_is_marked_as_no_check(run):
    result = run("audit", "--claim", "learnability-beats-frequency")
    assert "(Written, not checked.)" in result.stdout


def _stimuli_claim(run, path):
    result = run("audit", "--claim", "stimuli-are-well-formed", "--stimuli", path, "--json")
    assert result.exit_code == 0
    return json.loads(result.stdout)["claims"][0]


def test_the_papers_table_is_refuted(run, printed_table):
    claim = _stimuli_claim(run, printed_table)
    assert claim["verdict"] == "refuted"
    for item, number in (6, 1), (11, 1), (11, 2), (14, 1), (15, 1):
        assert f"item {item} set {number}:" in claim["evidence"][0]["witness"]


def test_a_sound_table_holds_until_a_row_is_lost(run, tmp_path):
    rows = (resources.files("mdl.judgments.stimuli") / "stimuli.csv").read_bytes().splitlines(True)
    for kept, verdict in (rows, "holds"), (rows[:-1], "refuted"):
        (tmp_path / "table.csv").write_bytes(b"".join(kept))
        assert _stimuli_claim(run, tmp_path / "table.csv")["verdict"] == verdict


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--claim", "mdl-equal-map"], "try mdl-equals-map"),
        (["--claim", "?"], "`limitlearn audit` lists"),
        (["--stimuli", "absent.csv"], "absent.csv: cannot read it"),
        (["--seed", "-1"], "--seed"),
        (["claims.py", "--stimuli", "table.csv"], "--stimuli goes with the paper's claims"),
        (["--html", "absent/audit.html"], "its folder does not exist"),
        (["--claim", WITNESS_ONLY, "--html", "."], "cannot write it"),
    ],
)
def test_bad_input(run, arguments, message):
    result = run("audit", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
