"""The commands on next-token programs, the shipped examples, and their page."""

import json
import shutil
from pathlib import Path

import pytest

from cpi import Mixture, Sample, compare, likeliest_sentences
from cpi.files import load_model, save_model
from tests.test_tutorials import ROOT, blocks, shell

FAILING = 'def weights(prefix):\n    return {"a": 1, None: 1 / (2 - len(prefix))}\n'
FAILURE = "line 2: the step after 'a a' fails: division by 0"


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/programs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("failing.next").write_text(FAILING)
    Path("said.txt").write_text("a a\na a a\n" * 200 + "a a a a\n")


def test_the_page_shows_the_shipped_program_and_what_its_commands_print(tmp_path):
    (program,), (script,), (shown,) = (blocks("programs.md", x) for x in ("python", "sh", "text"))
    assert Path("primes.next").read_text().endswith(program)
    assert set(shown.splitlines()) <= set(shell(script, tmp_path))


@pytest.mark.parametrize(("truth", "rival"), [("fibonacci", "no-bb"), ("repeater", "forgetful")])
def test_a_cheaper_rival_wins_only_on_a_small_sample(truth, rival):
    models = [load_model(f"{name}.next") for name in (truth, rival)]
    small, large = (compare(models, Sample(models[0].draws(n, seed=1))) for n in (5, 1000))
    assert small.ranking[0].position == 1
    assert [(each.position, each.rejected) for each in large.ranking] == [(0, False), (1, True)]


def test_the_examples_are_the_languages_that_they_name():
    primes = likeliest_sentences(load_model("primes.next"), 10)
    assert [len(x) for x, _ in primes] == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
    longest, _ = likeliest_sentences(load_model("fibonacci.next"), 22)[-1]
    assert "".join(longest) == "abaababaabaababaababa"


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("prob primes.next said.txt", "a a a\t2/9"),
        ("prob primes.next said.txt --prefix", "a a a a\t4/9"),
        ("prob primes.next said.txt --by-token", "2\t3\ta\t2/3\t0.584963"),
        ("show primes.next", "Entropy: at least 2.75488 bits"),
        ("show repeater.next --top 2", "like\t1/16"),
        ("diff primes.next odd.next", "A witness: a a a a a a a a a\n"),
    ],
)
def test_each_command_takes_a_program(run, command, shown):
    result = run(*command.split())
    assert (shown in result.stdout, result.stderr) == (True, "")


def test_noise_is_fitted_to_a_program(run):
    result = run("compare", "primes.next", "said.txt", "--noise", "--json")
    assert json.loads(result.stdout)["ranking"][0]["impossible"] == 0


def test_a_program_is_converted_to_json_and_back(run):
    assert run("convert", "primes.next", "saved.json").exit_code == 0
    assert run("convert", "saved.json", "again.next").exit_code == 0
    assert Path("again.next").read_text() == Path("primes.next").read_text()


@pytest.mark.parametrize("name", ["failing.next", "mixed.json"])
@pytest.mark.parametrize(
    "command",
    ["prob {} said.txt", "show {}", "show {} --top 9", "diff {} odd.next", "compare {} said.txt"],
)
def test_a_failed_step_is_reported_once_with_its_line_and_prefix(run, name, command):
    save_model(Mixture(components=[(1, load_model("failing.next"))]), "mixed.json")
    result = run(*command.format(name).split())
    assert result.stderr.count(f"{name}, {FAILURE}") == 1
    assert FAILURE not in result.stdout


@pytest.mark.parametrize("name", ["failing.next", "mixed.json"])
def test_sampling_stops_at_a_failed_step(run, name):
    save_model(Mixture(components=[(1, load_model("failing.next"))]), "mixed.json")
    result = run("sample", name, "-n", "100", "--seed", "1")
    assert (result.exit_code, result.stderr.count(f"{name}, {FAILURE}")) == (2, 1)
