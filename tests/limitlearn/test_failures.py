"""Whatever goes wrong, the user gets one message and a status that is no verdict."""

import errno
import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cpi.search
from cpi.files import load_model
from limitlearn.cli import cli
from limitlearn.report.text.quantities import bounds_document, quantity_text
from mdl.processes import lost_worker

FILES = Path(__file__).parent / "files"
ENDLESS, AMBIGUOUS = (str(FILES / f"{name}.pcfg") for name in ("endless", "ambiguous"))


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_model_of_mass_0_is_different(run):
    result = run("diff", ENDLESS, AMBIGUOUS)
    assert result.exit_code == 1
    assert result.stdout.lower().startswith("different")
    assert result.stdout.endswith(": 0 bits\n")


def test_numbers_beyond_floats_are_shown_within_true_bounds(run, tmp_path):
    rules = "".join(f"N{i} ->{f' N{i + 1}' * 100} [1]\n" for i in range(160))
    (path := tmp_path / "vast.pcfg").write_text(rules + "N160 -> 'a' [1]")
    bounds = json.loads(run("show", path, "--json").stdout)["mean_length_bounds"]
    assert bounds == {
        "low": sys.float_info.max,
        "high": None,
        "exact": f"{10**320}",
        "reason": None,
    }
    tiny = Fraction(2, 3 * 10**400)
    assert (quantity_text(tiny, "bits"), bounds_document(tiny)["high"]) == (
        "6.66667e-401 bits",
        5e-324,
    )


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ZeroDivisionError("by 0\nand more"), 3, "crashed (ZeroDivisionError: by 0)"),
        (ValueError("odd"), 3, "crashed (ValueError: odd)"),
        (RecursionError(), 3, "crashed (RecursionError)"),
        (EOFError(), 3, "crashed (EOFError)"),
        (click.Abort(), 3, "crashed (Abort)"),
        (GeneratorExit(), 3, "crashed (GeneratorExit)"),
        (OSError("no library"), 3, "crashed (OSError: no library)"),
        (MemoryError(), 3, "out of memory"),
        (lost_worker().at("a.txt"), 3, "a worker process was killed"),
        (KeyboardInterrupt(), 130, "interrupted"),
        (OSError(errno.EACCES, "Permission denied", "a.txt"), 2, "a.txt: Permission denied"),
    ],
)
def test_a_failure_has_a_status_of_its_own(error, status, message, monkeypatch):
    monkeypatch.setattr(cpi, "diff", raising(error))
    result = CliRunner().invoke(cli, ["diff", AMBIGUOUS, AMBIGUOUS])
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_command_that_cannot_be_imported_is_a_crash(monkeypatch):
    monkeypatch.setattr("limitlearn.cli._load", raising(ImportError("no numpy")))
    assert [CliRunner().invoke(cli, [word]).exit_code for word in ("show", "--help")] == [3, 3]


def test_a_traceback_is_shown_on_request(monkeypatch):
    monkeypatch.setattr(cpi, "diff", raising(KeyError()))
    runner = CliRunner(env={"LIMITLEARN_TRACEBACK": "1"})
    result = runner.invoke(cli, ["diff", AMBIGUOUS, AMBIGUOUS])
    assert (result.exit_code, "in fail\n" in result.stderr) == (3, True)


@pytest.mark.parametrize(
    "words",
    [["--help"], ["diff", AMBIGUOUS, AMBIGUOUS], ["sample", AMBIGUOUS, "-n", "1", "--seed", "0"]],
)
def test_a_closed_pipe_is_silent_and_no_verdict(words):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "limitlearn", *words]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_closed_standard_output_is_no_success():
    command = [sys.executable, "-m", "limitlearn", "diff", AMBIGUOUS, AMBIGUOUS]
    result = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert result.returncode == 2
    assert result.stderr == b"Error: cannot write the output: standard output is closed\n"


@pytest.fixture
def identify(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = cpi.Program(text="n ~ geometric(1/2) from 1; 'a'^n 'b'^n 'c'^n")
    Path("in.txt").write_text("".join(" ".join(x) + "\n" for x in source.draws(300, seed=0)))
    return lambda *words: run("identify", "in.txt", "--steps", 300, "--jobs", 1, *words)


@pytest.mark.parametrize(
    ("name", "start"), [("m.att", "0\t"), ("m.PCFG", "S -> "), ("m.json", "{"), ("m.txt", "{")]
)
def test_a_model_is_saved_in_the_format_of_the_ending(name, start, identify):
    assert identify("--family", "ngram", "--out", name).exit_code == 0
    identify("--family", "ngram", "--out", "exact.json")
    assert Path(name).read_text().startswith(start)
    assert cpi.diff(load_model(name), load_model("exact.json")).verdict == "same"


def test_a_model_with_no_such_form_is_kept_and_replaces_nothing(identify):
    Path("m.att.json").write_text("mine")
    result = identify("--family", "program", "--out", "m.att")
    assert (result.exit_code, "saved as m.att.1.json instead" in result.stderr) == (2, True)
    assert load_model("m.att.1.json").family == "program"
    assert (Path("m.att.json").read_text(), Path("m.att").exists()) == ("mine", False)


@pytest.mark.parametrize(
    ("out", "mixture", "kept"),
    [
        ("m.att", "k.json", ["m.att.json", "k.json"]),
        ("m.json", "k.att", ["m.json", "k.att.json"]),
        ("m.att", "./m.att.json", ["m.att.1.json", "./m.att.json"]),
        ("m.att", "k.att", ["m.att.json", "k.att.json"]),
    ],
)
def test_a_refused_format_costs_no_other_output(out, mixture, kept, identify):
    outputs = "--out", out, "--posterior", 2, "--mixture", mixture, "--plot", "p.svg"
    result = identify("--family", "program", *outputs)
    assert result.exit_code == 2
    assert [load_model(name).family for name in kept] == ["program", "mixture"]
    assert "<svg" in Path("p.svg").read_text()
    for name in set(kept) - {out, mixture}:
        assert result.stderr.count(f"saved as {name} instead") == 1


def test_a_model_is_kept_when_its_folder_goes_during_the_search(identify, monkeypatch, tmp_path):
    Path("out").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    search = cpi.search.identify
    monkeypatch.setattr(
        "cpi.search.identify", lambda *given, **named: os.rmdir("out") or search(*given, **named)
    )
    result = identify("--family", "ngram", "--out", "out/m.json")
    (kept,) = tmp_path.glob("limitlearn-*.json")
    assert (result.exit_code, str(kept) in result.stderr) == (2, True)
    assert load_model(kept).family == "ngram"


def test_no_spare_model_is_saved_beside_a_device(identify, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    os.mkfifo("m.att")
    assert identify("--family", "program", "--out", "m.att").exit_code == 2
    assert [path.name[:11] for path in tmp_path.glob("*.json")] == ["limitlearn-"]


@pytest.mark.parametrize("name", ["", "-", "new/"])
def test_an_output_that_names_no_file_is_refused(identify, name):
    before = os.listdir()
    result = identify("--family", "ngram", "--out", name)
    assert (result.exit_code, result.stdout, os.listdir()) == (2, "", before)
    assert f"{name!r} names no file" in result.stderr


def test_closed_standard_input_is_bad_input(monkeypatch, refusal):
    monkeypatch.setattr("sys.stdin", None)
    assert refusal(load_model, "-").endswith("standard input is closed; name a file")


def test_a_crash_after_the_search_does_not_cost_the_model(identify, monkeypatch):
    monkeypatch.setattr("cpi.search.noise.signs.suggests_noise", raising(MemoryError()))
    outputs = "--out=m.json", "--posterior=2", "--mixture=k.json"
    assert identify("--family", "ngram", *outputs).exit_code == 3
    assert load_model("k.json").family == "mixture"
    assert load_model("m.json").family == "ngram"


def test_a_closed_pipe_costs_no_file_and_a_spare_one_is_still_named(identify, monkeypatch):
    closed = raising(BrokenPipeError(errno.EPIPE, "Broken pipe"))
    monkeypatch.setattr("limitlearn.report.text.identification.identification_text", closed)
    outputs = "--out=m.att", "--posterior=2", "--mixture=k.json", "--plot=p.svg"
    assert "saved as m.att.json instead" in identify("--family", "program", *outputs).stderr
    assert load_model("k.json").family == "mixture"
    assert Path("p.svg").exists()


def test_a_warning_that_cannot_be_printed_costs_no_file(identify, monkeypatch):
    words = ["--family=ngram", "--posterior=3", "--mixture"]
    assert "read back rounded" in identify(*words, "seen.att").stderr
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "limitlearn", "identify", "in.txt", "--steps=300", *words]
    result = subprocess.run([*command, "unseen.att"], stdout=writer, stderr=writer)
    os.close(writer)
    assert result.returncode == 141
    assert Path("unseen.att").read_text() == Path("seen.att").read_text()


def test_what_cannot_be_saved_is_refused_before_the_search(identify):
    for name in "m.att.syms", "m.json.syms":
        Path(name).touch(0o444)
    for name, cause in ("m.att", "m.att.syms: cannot write it"), ("m.arpa", "not written"):
        result = identify("--out", name)
        assert (result.exit_code, cause in result.stderr, result.stdout) == (2, True, "")
    assert identify("--family", "ngram", "--out", "m.json").exit_code == 0
