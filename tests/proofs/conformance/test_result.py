"""How a check of a user's code becomes a result, and reaches the audit."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

from limitlearn.hypothesis_plugin import register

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


def test_no_check_hides_another_of_a_like_name(run, tmp_path):
    named = "def len_3(): ...\nfor f in len_3, len, len:\n"
    named += "    check_now('scorer', f, '', Method.HYPOTHESIS, run)"
    (path := tmp_path / "mine.py").write_text(PASSES.split("DOSSIERS")[0] + named)
    assert len(json.loads(run("audit", path, "--json").stdout)["claims"]) == 3


def test_a_result_is_neither_true_nor_false():
    exec(FAILS, names := {})
    with pytest.raises(TypeError, match="neither true nor false"):
        assert names["DOSSIERS"][0]


def test_a_failed_assertion_on_a_check_is_a_fault_and_no_bad_input(run, tmp_path):
    (path := tmp_path / "mine.py").write_text(FAILS + "assert not DOSSIERS[0].failed")
    assert run("audit", path).exit_code == 1
    path.write_text(PASSES + "assert DOSSIERS[0].failed")
    assert run("audit", path).exit_code == 2


USERS_TEST = """
from hypothesis import strategies as st
from cpi import Table
from proofs import check_sampler

def test_mine():
    result = check_sampler(lambda *_: None, st.just(Table(entries={"a": 1})))
    assert not result.failed, result
"""
OWN_PROFILE = "from hypothesis import settings\nsettings.register_profile('long', max_examples=300)"


@pytest.mark.parametrize(("conftest", "depth"), [("", 10), (OWN_PROFILE, 3)], ids=["ours", "own"])
def test_pytest_in_a_users_folder_deepens_and_shows_the_whole_program(tmp_path, conftest, depth):
    root = Path(__file__).parents[3]
    points = tomllib.loads((root / "pyproject.toml").read_text())["project"]["entry-points"]
    (installed := tmp_path / "site" / "planted-1.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: planted\nVersion: 1\n")
    lines = (f"{name} = {target}\n" for name, target in points["hypothesis"].items())
    (installed / "entry_points.txt").write_text("[hypothesis]\n" + "".join(lines))
    (tmp_path / "test_mine.py").write_text(USERS_TEST)
    (tmp_path / "conftest.py").write_text(conftest)
    output = subprocess.run(
        [sys.executable, "-m", "pytest", "--hypothesis-profile=long", "--hypothesis-seed=7"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [root, installed.parent]))},
        capture_output=True,
        text=True,
    ).stdout
    assert "AssertionError: sampler-function: refuted" in output
    assert f"\nresult = check_sampler(draw, st.just(model), seed=7, depth={depth})\n" in output


def test_a_long_profile_that_came_earlier_is_kept():
    before = settings.get_profile("long")
    register()
    assert settings.get_profile("long") is before


def test_the_plain_parser_and_sampler_pass_the_audit(run):
    done = run("audit", Path(__file__).parents[3] / "examples" / "plain_pcfg.py", "--json")
    found = [(c["id"], c["verdict"], c["basis"]) for c in json.loads(done.stdout)["claims"]]
    assert found == [("scorer-inside", "holds", "tested"), ("sampler-sample", "holds", "tested")]
    assert done.exit_code == 0
