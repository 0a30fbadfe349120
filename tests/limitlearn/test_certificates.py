"""What `identify` and `compare` say of a model's fit."""

import json
from random import Random

import pytest

from cpi import Program
from cpi.files import save_model

BALANCED = Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n")
INDEPENDENT = "rejects a true model with chance at most 1/1024, if the draws are independent"


def lines(sentences):
    return "".join(" ".join(sentence) + "\n" for sentence in sentences)


@pytest.mark.parametrize(
    "draw", [lambda r: r.choices("abcdefghij", k=40), lambda r: r.sample("abcdefghijkl", 12)]
)
def test_an_ngram_is_rejected_where_no_sentence_repeats(run, draw):
    random = Random(0)
    text = lines(draw(random) for _ in range(500))
    result = run("identify", "-", "--family", "ngram", "--steps", 300, stdin=text)
    assert result.stdout.startswith("Fit: REJECTED.")


def test_one_stray_line_is_memorised(run):
    text = lines([*BALANCED.draws(1000, seed=0), "ba"])
    result = run("identify", "-", "--family", "grammar", "--steps", 1000, stdin=text)
    assert result.stdout.startswith(
        "Fit: MEMORISED. Too little data: the best model found has a branch"
    )


@pytest.mark.parametrize(("draws", "little"), [(17, True), (18, False)])
def test_little_power_is_said_first(run, tmp_path, draws, little):
    text, path = "a\n" * draws, tmp_path / "model.json"
    first, *rest = run("identify", "-", "--steps", 50, stdin=text).stdout.splitlines()
    assert first.startswith("Fit: consistent. The test of fit has little power") == little
    assert f"test of fit  {INDEPENDENT}" in rest
    document = json.loads(run("identify", "-", "--steps", 50, "--json", stdin=text).stdout)
    assert (document["fit"], document["little_power"]) == ("consistent", little)
    save_model(Program(text="'a'"), path)
    table = run("compare", path, "-", stdin=text).stdout
    assert ("little power" in table, INDEPENDENT in table) == (little, True)
    (row,) = json.loads(run("compare", path, "-", "--json", stdin=text).stdout)["ranking"]
    assert (row["fit"], row["little_power"]) == ("consistent", little)


def test_the_enumeration_is_mentioned_only_if_it_reached_a_model(run):
    def report(text):
        arguments = "identify", "-", "--steps", 400, "--thorough"
        document = json.loads(run(*arguments, "--json", stdin=text).stdout)
        return document["enumerated"] > 0, "enumeration" in run(*arguments, stdin=text).stdout

    assert report("a\n" * 20) == (True, True)
    assert report("a b c d e f g h i j k l\n" * 20) == (False, False)
