"""The released flags, JSON keys, claims and module commands still stand. More may be added."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spec import CLAIMS
from tests.released.record import keys, parameters, recorded, required_arguments, run

ROOT = Path(__file__).parents[2]


def broken_parameters(old, new):
    """The parameters of a command that a released command line could no longer rely on."""

    def kept(before, after):
        return (
            after["values"] == before["values"]
            and after["repeats"] >= before["repeats"]
            and after["required"] <= before["required"]
            and (
                before["default"] in (None, after["default"])
                or (after["repeats"] and [before["default"]] == after["default"])
            )
            and (not after["choices"] or set() < set(before["choices"]) <= set(after["choices"]))
        )

    changed = [name for name in old if name not in new or not kept(old[name], new[name])]
    return changed + [name for name in new if name not in old and new[name]["required"]]


@pytest.mark.parametrize("command", recorded("parameters"))
def test_the_flags_and_arguments_are_read_as_they_were(command):
    assert broken_parameters(recorded("parameters")[command], parameters()[command]) == []


@pytest.mark.parametrize(
    "change",
    [{"values": 0}, {"required": True}, {"default": "pooled"}, {"choices": ["fixed"]}],
    ids=str,
)
def test_a_planted_change_of_a_flag_is_found(change):
    old = recorded("parameters")["limitlearn learnability"]
    assert broken_parameters(old, old | {"--q": old["--q"] | change}) == ["--q"]


@pytest.mark.parametrize("line", recorded("keys"))
def test_the_json_keys_and_their_types_remain(line):
    assert set(recorded("keys")[line]) - keys(json.loads(run(f"{line} --json"))) == set()


def test_every_released_json_output_is_recorded():
    commands = [name for name, own in recorded("parameters").items() if "--json" in own]
    lines = [f"limitlearn {line}" for line in recorded("keys")]
    assert [name for name in commands if not any(line.startswith(name) for line in lines)] == []


def test_no_exported_class_needs_a_new_argument():
    now = required_arguments()
    added = {name: set(now[name]) - set(old) for name, old in recorded("required").items()}
    assert {name: arguments for name, arguments in added.items() if arguments} == {}


def test_every_claim_keeps_its_id_and_its_entry_in_the_table(tmp_path):
    page = tmp_path / "claims.md"
    subprocess.run([sys.executable, "-m", "proofs.claims_table", page], cwd=ROOT, check=True)
    text = page.read_text("utf-8")
    assert [id for id in recorded("claims")["ids"] if id not in CLAIMS or id not in text] == []


def test_the_prover_starts_and_fails_without_lean(tmp_path):
    """With Lean, tests/proofs/prover runs it to the end."""
    result = subprocess.run(
        [sys.executable, "-m", "proofs.prover"],
        cwd=ROOT,
        env=os.environ | {"PATH": str(tmp_path), "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("not run: ")
