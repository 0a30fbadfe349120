"""No command can write over an input, and a failure to write is one message."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from limitlearn import outputs
from limitlearn.cli import cli

# Every parameter that takes free text and is never written to. Declare an output with `outputs`.
NOT_WRITTEN = {
    *("claims_file", "corpus", "constructions", "like", "model_path", "model_paths", "path"),
    *("ratings", "samples_path", "saved", "sentences_path", "skeleton", "stimuli", "template"),
    *("verbs", "judgments predictions", "simulate predictions"),
    *("construction", "families", "ids", "item", "max_age", "min_age", "only", "participant"),
    *("participants", "predictor", "predictors", "probabilities", "rating", "role", "scale"),
    *("labels", "more", "roles", "encoding", "shipped", "texts"),
    *("first_path", "second_path", "convert source", "symbols", "show sentences"),
    *(
        "scheduler",
        "set",
        "smoothing",
        "spacy_model",
        "speakers",
        "predictions_encoding",
        "preposition",
        "case",
        "with_preposition",
    ),
}
NOT_TEXT = ("boolean", "choice", "float", "float range", "integer", "integer range")
ROW = "1\thello\thello\tINTJ\t_\t_\t0\troot\t_\t_\n"


def commands(command=cli, words=()):
    if not isinstance(command, click.Group):
        return [(words, command)]
    inner = {name: command.get_command(None, name) for name in command.list_commands(None)}
    return [found for name in inner for found in commands(inner[name], (*words, name))]


def unguarded(command):
    return [
        parameter.name
        for parameter in command.params
        if not isinstance(parameter.type, outputs.Output)
        and parameter.type.name not in NOT_TEXT
        and NOT_WRITTEN.isdisjoint([parameter.name, f"{command.name} {parameter.name}"])
    ]


def test_every_parameter_that_may_be_an_output_is_guarded():
    assert [(words, name) for words, command in commands() for name in unguarded(command)] == []


@pytest.mark.parametrize("kind", [None, click.Path(), click.File("w")])
def test_an_output_without_the_guard_is_found(kind):
    assert unguarded(click.Command("new", params=[click.Option(["--save"], type=kind)])) == ["save"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "corpus/deep", "elsewhere", "lists":
        Path(name).mkdir(parents=True)
    for name in "in.svg", "corpus/deep/a.conllu", "elsewhere/b.conllu", "lists/participant-1.csv":
        Path(name).write_text(ROW)
    for name in "lists/own.toml", "new.att.syms":
        Path(name).write_text(ROW)
    Path("corpus/linked").symlink_to(tmp_path / "elsewhere")
    Path("soft.csv").symlink_to("corpus/deep/a.conllu")
    os.link("corpus/deep/a.conllu", "hard.csv")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


OUTPUTS = {
    " ".join([*words, parameter.opts[0]]): command
    for words, command in commands()
    for parameter in command.params
    if isinstance(parameter.type, outputs.Output) and not parameter.type.holds
}


@pytest.mark.parametrize("start", OUTPUTS)
def test_every_output_refuses_an_input_and_what_cannot_be_written(start, run):
    parameters = OUTPUTS[start].params
    inputs = ["in.svg" for p in parameters if isinstance(p, click.Argument)]
    rest = [
        word for p in parameters if p.required and p.opts[0][0] == "-" for word in (p.opts[0], 1)
    ]
    Path("kept.svg").touch(0o444)
    Path("closed").mkdir(0o555)
    Path("loop.svg").symlink_to("loop.svg")
    refusals = {"absent/a.svg": "its folder does not exist", "kept.svg": "it is read-only"}
    refusals |= dict.fromkeys(["closed/a.svg", "loop.svg", "a" * 300 + ".svg"], "cannot write it")
    # Not even the superuser can make a file there.
    refusals |= {"/proc/a.svg": "cannot write it"} if sys.platform == "linux" else {}
    refusals |= {"./in.svg": "would replace an input"} if inputs else {}
    before = contents()
    for path, cause in refusals.items():
        words = [*start.split(), path, *inputs, *rest]
        result = run(*(["convert", "in.svg", path] if start == "convert target" else words))
        assert (result.exit_code, cause in result.stderr, result.stdout) == (2, True, "")
    assert contents() == before


LISTS = "stimuli lists --participants 4 --seed 1"


@pytest.mark.parametrize("line", [f"{LISTS} --folder", "parse in.svg --out"])
@pytest.mark.parametrize("path", ["closed", "closed/new/deep", "in.svg/new"])
def test_a_folder_that_cannot_be_filled_is_refused(line, path, run):
    Path("closed").mkdir(0o555)
    result = run(*line.split(), path)
    assert (result.exit_code, "cannot write it" in result.stderr) == (2, True)
    assert os.listdir("closed") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count corpus --out corpus/deep/a.conllu", "replace an input"),
        ("count corpus --out elsewhere/b.conllu", "replace an input"),
        ("count corpus --out soft.csv", "replace an input"),
        ("count corpus --out hard.csv", "replace an input"),
        ("count corpus --construction lists --out lists/own.toml", "replace an input"),
        ("count corpus --out lists", "it is a folder"),
        ("convert in.svg new.att --symbols new.att.syms", "replace an input"),
        ("learnability --csv new.csv --html lists/../new.csv", "another output"),
        ("learnability --plot new.gif", "no image format"),
        (f"{LISTS} lists/participant-1.csv --folder lists", "replace an input"),
        (f"{LISTS} --folder new --out new/participant-2.csv", "another output"),
        (f"{LISTS} --folder new --out new", "another output"),
        (f"{LISTS} --folder in.svg", "not a folder"),
    ],
)
def test_a_clash_is_found_through_folders_and_links(line, cause, run):
    before = contents()
    result = run(*line.split())
    assert (result.exit_code, cause in result.stderr, contents()) == (2, True, before)


@pytest.mark.parametrize(
    "line",
    [
        "count corpus --out corpus/counts.csv",
        f"learnability --csv {os.devnull} --predictions {os.devnull}",
        f"{LISTS} --folder new/lists --out new/lists/all.csv",
    ],
)
def test_a_harmless_command_can_be_run_twice(line, run):
    assert [run(*line.split()).exit_code for _ in range(2)] == [0, 0]


def program(line, **streams):
    root = Path(outputs.__file__).parents[1]
    command = [sys.executable, "-m", "limitlearn", *line.split()]
    environment = os.environ | {"PYTHONPATH": str(root)}
    return subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, **streams)


def test_a_file_on_standard_input_is_an_input():
    with open("in.svg") as source:
        assert "would replace an input" in program("count - --out in.svg", stdin=source).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("line", ["--version", "sample g.pcfg -n 1 --seed 1", "count corpus"])
def test_a_full_disk_is_one_message(line):
    Path("g.pcfg").write_text("S -> 'a' [1]")
    with open("/dev/full", "w") as full:
        result = program(line, stdout=full)
    assert result.returncode == 2
    assert result.stderr == "Error: cannot write the output: No space left on device\n"
