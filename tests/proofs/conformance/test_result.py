"""How a check of a user's code becomes a result, and reaches the audit."""

import json

import pytest

FILE = """
from proofs.check import Finding, Method
from proofs.conformance.result import check_now

def run(seed, depth):
    print("ran")
    return Finding(detail=f"seed {seed}, depth {depth}", %s)

DOSSIERS = [check_now("scorer", len, "is right", Method.HYPOTHESIS, run)]
check_now("scorer", len, "is right", Method.HYPOTHESIS, run, seed=4)
"""
PASSES = FILE % "outcome='passed', shows='support'"
FAILS = FILE % "outcome='failed', shows='counterexample', witness='if 1:\\n    pass'"


def test_the_audit_runs_each_check_once_with_its_options(run, tmp_path):
    (path := tmp_path / "mine.py").write_text(PASSES)
    done = run("audit", path, "--seed", 3, "--deep", "--json")
    found = [
        (c["id"], c["basis"], c["evidence"][0]["detail"]) for c in json.loads(done.stdout)["claims"]
    ]
    assert found == [
        ("scorer-len", "tested", "seed 3, depth 10"),
        ("scorer-len-2", "tested", "seed 4, depth 10"),
    ]
    assert (done.exit_code, done.stderr.count("ran")) == (0, 2)


def test_a_fault_fails_the_audit_and_its_program_is_printed_as_it_is(run, tmp_path):
    (path := tmp_path / "mine.py").write_text(FAILS)
    done = run("audit", path)
    assert done.exit_code == 1
    assert "\nif 1:\n    pass\n" in done.stdout


def test_a_result_is_neither_true_nor_false():
    exec(FAILS, names := {})
    with pytest.raises(TypeError, match="neither true nor false"):
        assert names["DOSSIERS"][0]
