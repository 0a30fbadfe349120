"""``--noise``, as a user meets it."""

import json
import subprocess
import sys

import pytest

from cpi import Table
from cpi.files import load_model, model_from_json, save_model

TRUTH = Table(entries={"a b c": "2/3", "c c a": "1/3"})
SEARCH = "--chars", "--counts", "--family", "table", "--steps", 300


@pytest.fixture
def slips(tmp_path):
    (path := tmp_path / "slips.txt").write_text("abc\t2000\ncca\t1000\nab\t1\nabbc\t1\n")
    return path


def test_identify_gives_the_clean_model_the_rates_and_the_errors(run, slips, tmp_path):
    out, plot = tmp_path / "clean.json", tmp_path / "growth.svg"
    text = run("identify", slips, *SEARCH, "--noise", "--out", out, "--plot", plot).stdout
    assert load_model(out) == TRUTH
    assert "Taken for errors: 2 of the draws\n      1  edit   ab\n      1  edit   abbc\n" in text
    found = json.loads(run("identify", slips, *SEARCH, "--noise", "--json").stdout)
    assert model_from_json(json.dumps(found["model"])) == TRUTH
    noisy = model_from_json(json.dumps(found["noisy_model"]))
    assert found["noise"] == {"edits": str(noisy.edits), "strays": "0"}
    assert found["errors"][0] == {"sentence": "ab", "draws": 1, "cause": "edit"}


def test_a_rejection_says_that_the_noise_may_be_to_blame(run, slips):
    assert "another kind" not in run("identify", slips, *SEARCH, "--noise").stdout
    junk = "".join(f"{a}{b}{c}{d}\t1\n" for a in "xyz" for b in "xyz" for c in "xyz" for d in "xyz")
    slips.write_text("abc\t2000\ncca\t1000\n" + junk)
    text = run("identify", slips, *SEARCH, "--noise").stdout
    assert text.startswith("Fit: REJECTED")
    assert "Errors of another kind" in text
    assert "  2/3  a b c\n  1/3  c c a\n" in text


def test_plain_identify_suggests_the_option_but_not_on_a_clean_sample(run, slips):
    assert "try --noise" in run("identify", slips, *SEARCH).stderr
    slips.write_text("abc\t2000\ncca\t1000\n")
    assert not run("identify", slips, *SEARCH).stderr
    found = json.loads(run("identify", slips, *SEARCH, "--noise", "--json").stdout)
    assert (found["noise"], found["errors"]) == ({"edits": "0", "strays": "0"}, [])


def test_no_noise_is_claimed_only_after_a_search_that_could_have_found_it(run, slips):
    slips.write_text("abc\t2000\ncca\t1000\n")
    search = "identify", slips, *SEARCH[:-1]
    for steps, line, undecided in (0, "UNDECIDED.", True), (3000, "none found.", False):
        assert f"\nNoise: {line}" in run(*search, steps, "--noise").stdout
        found = json.loads(run(*search, steps, "--noise", "--json").stdout)
        assert found["noise_undecided"] is undecided


def test_compare_ranks_despite_slips(run, slips, tmp_path):
    even, true = tmp_path / "even.json", tmp_path / "true.json"
    save_model(Table(entries={"a b c": "1/2", "c c a": "1/2"}), even)
    save_model(TRUTH, true)
    command = "compare", even, true, slips, "--chars", "--counts"
    assert "try --noise" in run(*command).stderr
    assert "edits" in run(*command, "--noise").stdout
    best, other = json.loads(run(*command, "--noise", "--json").stdout)["ranking"]
    assert (best["model"], best["fit"], other["fit"]) == (str(true), "consistent", "rejected")
    assert best["noise"]["strays"] == "0" != best["noise"]["edits"]


def test_a_suggestion_does_not_wait_for_the_compiler():
    script = """
import sys
from cpi import Sample
from cpi.search import identify
from cpi.search.noise.signs import suggests_noise
sample = Sample({"a b c": 2000, "c c a": 1000, "a b": 12})
result = identify(sample, families=["table"])
print(result.fit, suggests_noise(sample, result), "numba" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "consistent False False\n"
