"""What `identify` and `compare` say of a model's fit."""

import json
from random import Random

import numpy as np
import pytest

from cpi import Grammar, Program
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
    assert result.stdout.startswith("Fit: MEMORISED.")
    assert "has a branch that only one draw needs" in result.stdout.splitlines()[0]


def test_a_memorised_source_may_lie_outside_the_families(run):
    text = "".join(f"{n}\n" for n in np.random.default_rng(0).poisson(4, 20_000))
    first = run("identify", "-", "--steps", 300, stdin=text).stdout.splitlines()[0]
    assert first.startswith("Fit: MEMORISED. Too little data, or a source outside the families")


def test_one_common_sentence_does_not_hide_that_the_rest_went_untested(run, tmp_path):
    random, path = Random(0), tmp_path / "model.json"
    letters, draws = "abcdefghij", [random.choices(range(10), k=6) for _ in range(2850)]
    draws = [[letters[n] for n in (*x, sum(x) % 10)] for x in draws] + [["ok"]] * 150
    text = lines(random.sample(draws, 3000))
    rules = " | ".join(f"'{letter}' [1/10]" for letter in letters)
    save_model(Grammar.from_text(f"S -> 'ok' [1/20] | {'A ' * 7}[19/20]\nA -> {rules}"), path)
    for command in ["compare", path, "-"], ["identify", "-", "--skeleton", path, "--steps", 50]:
        first = run(*command, stdin=text).stdout.splitlines()[0]
        assert first.startswith("Fit: INCONCLUSIVE.")
        assert first.endswith(" 5% of the sample was tested.")


@pytest.mark.parametrize(("draws", "little"), [(17, True), (18, False)])
def test_little_power_is_said_first(run, tmp_path, draws, little):
    text, path = "a\n" * draws, tmp_path / "model.json"
    first, *rest = run("identify", "-", "--steps", 50, stdin=text).stdout.splitlines()
    fit, share = ("inconclusive", "0") if little else ("consistent", "1")
    extent = f" {100 * int(share)}% of the sample was tested."
    assert first.lower().startswith(f"fit: {fit}.")
    assert first.endswith(extent)
    assert f"test of fit  {INDEPENDENT}" in rest
    save_model(Program(text="'a'"), path)
    first, *rest = run("compare", path, "-", stdin=text).stdout.splitlines()
    assert first.lower() == f"fit: {fit}. {path} ranks first.{extent}".lower()
    assert f"The test of fit {INDEPENDENT}." in rest
    document = json.loads(run("identify", "-", "--steps", 50, "--json", stdin=text).stdout)
    (row,) = json.loads(run("compare", path, "-", "--json", stdin=text).stdout)["ranking"]
    for found in document, row:
        assert (found["fit"], found["little_power"], found["tested"]) == (fit, little, share)


def test_the_enumeration_is_mentioned_only_if_it_reached_a_model(run):
    def report(text):
        arguments = "identify", "-", "--steps", 1500, "--thorough"
        document = json.loads(run(*arguments, "--json", stdin=text).stdout)
        return document["enumerated"] > 0, "enumeration" in run(*arguments, stdin=text).stdout

    assert report("a\n" * 20) == (True, True)
    assert report("a b c d e f g h i j k l\n" * 20) == (False, False)
