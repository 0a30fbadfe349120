"""What the README and the manual of the last release show still works. More may be added."""

import doctest
import json
import os
import pkgutil
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from limitlearn.cli import cli
from spec import CLAIMS
from tests.released.record import FILES, keys, options, recorded, run

ROOT = Path(__file__).parents[2]
MANUAL = recorded("manual")


def failures(page, blocks):
    """Run a page's Python blocks in order. Those with a ``>>>`` must print what they show."""
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(False, False, doctest.ELLIPSIS)
    for code in blocks:
        session = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
        if session.examples:
            runner.run(session, clear_globs=False)
            names = session.globs
        else:
            exec(code, names)
    return runner.failures


@pytest.mark.parametrize("page", recorded("examples"))
def test_the_python_examples_print_what_they_did(page, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FILES, tmp_path / "files"))
    Path("my-corpus").mkdir()
    shutil.copy("gift.conllu", "my-corpus")
    assert failures(page, recorded("examples")[page]) == 0


def test_an_example_that_prints_something_else_fails():
    assert failures("page", ["x = 1", ">>> x\n1\n>>> x + 1\n3\n"]) == 1


def is_public(name):
    path, _, last = name.rpartition(".")
    owner = pkgutil.resolve_name(path)
    return last in getattr(owner, "__all__", [*dir(owner), *getattr(owner, "model_fields", ())])


def test_every_exported_name_that_it_shows_is_still_exported():
    assert [name for name in MANUAL["names"] if not is_public(name)] == []
    assert not any(map(is_public, ["mdl.Bytes", "mdl.kernel", "cpi.Noisy.slips"]))


def parsed(words, command=cli):
    """The values that a command line gives, without running it."""
    if isinstance(command, click.Group):
        return parsed(words[1:], command.get_command(None, words[0]))
    # A command keeps its first help option, so this must have the settings of a real run.
    return command.make_context(command.name, words, **cli.context_settings).params


@pytest.mark.parametrize("line", MANUAL["commands"])
def test_every_command_line_is_accepted(line):
    assert parsed(shlex.split(line))


def broken_options(old, new):
    """The options of a command that a released command line could no longer rely on."""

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


@pytest.mark.parametrize("command", recorded("options"))
def test_the_options_are_read_as_they_were(command):
    assert broken_options(recorded("options")[command], options()[command]) == []


@pytest.mark.parametrize(
    "change",
    [{"values": 0}, {"required": True}, {"default": "pooled"}, {"choices": ["fixed"]}],
    ids=str,
)
def test_a_planted_change_of_a_flag_is_found(change):
    old = recorded("options")["limitlearn learnability"]
    assert broken_options(old, old | {"--q": old["--q"] | change}) == ["--q"]


@pytest.mark.parametrize("line", recorded("keys"))
def test_the_json_keys_and_their_types_remain(line):
    assert set(recorded("keys")[line]) - keys(json.loads(run(f"{line} --json"))) == set()


def test_every_released_json_output_is_recorded():
    commands = [name for name, own in recorded("options").items() if "--json" in own]
    lines = [f"limitlearn {line}" for line in recorded("keys")]
    missing = [name for name in commands if not any(line.startswith(name) for line in lines)]
    assert missing == ["limitlearn parse"]  # It needs spaCy's model.


def test_every_claim_keeps_its_id_and_its_entry_in_the_table(tmp_path):
    page = tmp_path / "claims.md"
    subprocess.run([sys.executable, "-m", "proofs.claims_table", page], cwd=ROOT, check=True)
    text = page.read_text("utf-8")
    assert [id for id in MANUAL["claims"] if id not in CLAIMS or id not in text] == []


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
