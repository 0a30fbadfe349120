"""Getting Lean, with small scripts in place of micromamba, elan and Lake."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from mdl import InputError
from proofs.prover.install import lean_folder
from proofs.prover.sources import ROOT

MKDIR = shutil.which("mkdir")
LAKE = "echo 'Lake version 5 (Lean version {})'"


@pytest.fixture
def program(monkeypatch, tmp_path):
    """Puts a script on an otherwise empty PATH. Its calls are logged in the file `calls`."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))

    def add(name, script):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {tmp_path}/calls\n{script}')
        (tmp_path / name).chmod(0o755)

    return add


def calls(tmp_path, name):
    lines = (tmp_path / "calls").read_text().splitlines()
    return [line for line in lines if line.startswith(name)]


def as_make_runs_it():
    command = [sys.executable, "-m", "proofs.prover.install"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_the_right_lean_on_the_path_is_used(program, tmp_path):
    program("lake", LAKE.format("4.33.0"))
    program("micromamba", "")
    assert (lean_folder(), calls(tmp_path, "micromamba")) == (tmp_path, [])


def test_micromamba_installs_once_from_conda_forge_alone(program, tmp_path):
    program("lake", LAKE.format("4.3.0"))
    program("micromamba", f'echo Linking; {MKDIR} -p "$4"')
    prefix = tmp_path / "my cache" / "limitlearn" / "lean4.33"
    assert as_make_runs_it().stdout == f"{prefix / 'bin'}\n"
    assert lean_folder() == prefix / "bin"
    assert calls(tmp_path, "micromamba") == [
        f"micromamba create -y -p {prefix} --override-channels -c conda-forge lean4=4.33"
    ]


def test_an_install_that_broke_off_is_begun_again(program):
    program("micromamba", f'{MKDIR} -p "$4/part"; exit 1')
    with pytest.raises(InputError, match="Lean could not be installed"):
        lean_folder()
    program("micromamba", f'{MKDIR} -p "$4"')
    assert [path.name for path in lean_folder().parent.iterdir()] == [".complete"]


def test_elan_gets_the_pinned_toolchain(program, tmp_path):
    program("elan", f"echo downloading >&2; echo {tmp_path}/toolchain")
    assert lean_folder() == tmp_path / "toolchain" / "bin"
    assert calls(tmp_path, "elan") == [
        "elan run --install leanprover/lean4:v4.33.0 lean --print-prefix"
    ]


@pytest.mark.usefixtures("program")
def test_with_no_installer_both_commands_say_what_to_get(run):
    made, audited = as_make_runs_it(), run("audit", "--get-lean")
    assert (made.returncode, made.stdout, audited.exit_code, audited.stdout) == (1, "", 2, "")
    assert all("a working micromamba or elan" in done.stderr for done in (made, audited))


def test_the_audit_runs_the_lean_that_it_got(program, run, tmp_path):
    (tmp_path / "bin").mkdir()
    program("bin/lake", f'{LAKE.format("4.33.0")}; test "$1" = --version')
    program("elan", f"echo {tmp_path}")
    result = run("audit", "--get-lean", "--json", "--claim", "ceiling-code-is-optimal")
    assert json.loads(result.stdout)["claims"][0]["proof"]["outcome"] == "failed"
    assert calls(tmp_path, "bin/lake build")
    assert os.get_exec_path()[0] == str(tmp_path / "bin")
