"""A reader who follows the tutorials, or adds the contributors' family, gets what they show."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_docs import BLOCK, PACKAGES, ROOT


def blocks(name, *languages):
    page = (ROOT / "docs" / name).read_text("utf-8")
    return [code for language, code in BLOCK.findall(page) if language in languages]


def shell(script, folder):
    """Run it as typed, with `limitlearn` and `python` from this environment."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "100"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return [line.rstrip() for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ["tutorial-audit.md", "tutorial-identify.md"])
def test_each_step_prints_what_is_shown_under_it(name, tmp_path):
    (tmp_path / "my_claims.py").write_text("".join(blocks(name, "python")), "utf-8")
    steps = list(zip(blocks(name, "sh"), blocks(name, "text"), strict=True))
    assert steps
    for script, shown in steps:
        printed = shell(script, tmp_path)
        assert [line for line in shown.splitlines() if line not in printed] == []


USE_THE_FAMILY = """
from cpi import *
from cpi.families.run import Run
from cpi.files import save_model
from cpi.search import identify

run = Run(token="a", most=7)
assert decode_model(encode_model(run)) == run
sample = Sample(run.draws(2000, seed=0))
assert identify(sample, proposers=[propose_runs], steps=200).model == run
assert mean_length(run) * 2 == 7 and divergence(run, run) == 0
assert len(likeliest_sentences(run, 20)) == 8
assert likeliest_path(run, "a a").states == (0, 1, 2)
assert likeliest_parse(run, "a a").probability * 8 == 1
assert next_tokens(run, "a " * 7) == {None: 1}
assert prefix_probability(Noisy(model=run, edits="1/10"), "") == 1
save_model(run, "run.json")
"""


def test_the_contributors_family_gets_the_calculus_the_commands_and_the_audit(tmp_path):
    unneeded = shutil.ignore_patterns("__pycache__", ".lake")
    for package in PACKAGES.split("|"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=unneeded)
    [proposer] = blocks("contributing.md", "python")
    shutil.copy(ROOT / "examples/run.py", tmp_path / "cpi/families")
    registry = tmp_path / "cpi/families/__init__.py"
    head, end, tail = registry.read_text("utf-8").rpartition("\n)\n")
    registry.write_text(f"from cpi.families.run import Run\n{head} Run,{end}{tail}", "utf-8")
    (tmp_path / "use.py").write_text(proposer + USE_THE_FAMILY, "utf-8")
    claims = "families-are-distributions", "model-codes-decode", "learner-can-generate"
    printed = shell(
        "python use.py; echo a a | python -m limitlearn prob run.json - --prefix;"
        f"python -m limitlearn audit --claim {' --claim '.join(claims)}",
        tmp_path,
    )
    assert printed[0] == "a a\t3/4"
    assert "of run, which has no reference definition" in " ".join(" ".join(printed).split())
