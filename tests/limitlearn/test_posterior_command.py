"""`identify --posterior`, and the mixture that it saves."""

import json
from fractions import Fraction
from itertools import pairwise

import pytest

from cpi import Sample, Table, posterior
from cpi.classes import as_candidate
from cpi.files import load_model
from cpi.files.model_json import model_from_json
from cpi.judge import score
from cpi.search.engine import Engine
from limitlearn.report.plots import growth
from limitlearn.report.plots.figures import save_figure


@pytest.fixture
def draws(tmp_path):
    (path := tmp_path / "s.txt").write_text("a b\na b\na b a b\n")
    return path


def test_the_weights_are_exact_and_the_mixture_has_them(run, draws, tmp_path):
    arguments = "identify", draws, "--steps", 100, "--posterior", 3
    document = json.loads(run(*arguments, "--mixture", tmp_path / "m.json", "--json").stdout)
    listed = document["posterior"]
    models = [model_from_json(json.dumps(each["model"])) for each in listed]
    weights = [Fraction(each["weight"]) for each in listed]
    assert (len(listed), listed[0]["model"], listed[0]["exact"]) == (3, document["model"], True)
    assert weights == posterior(models, Sample(draws.read_text().splitlines()))
    assert load_model(tmp_path / "m.json").components == tuple(zip(weights, models, strict=True))
    assert "among these models alone" in run(*arguments).stdout


def test_noise_is_weighed_but_left_out_of_the_mixture(run, draws, tmp_path):
    draws.write_text("abc\t2000\ncca\t1000\nab\t1\nabbc\t1\n")
    search = "--chars", "--counts", "--noise", "--steps", 2000, "--family", "table", "--json"
    result = run("identify", draws, *search, "--posterior", 2, "--mixture", tmp_path / "m.json")
    assert json.loads(result.stdout)["posterior"][0]["model"]["family"] == "noisy"
    clean = Table(entries={"a b c": "2/3", "c c a": "1/3"})
    assert load_model(tmp_path / "m.json").components[0][1] == clean


@pytest.mark.parametrize(
    "bad", ["--posterior 0", "--posterior x", "--mixture m.json", "--posterior 2 --order 1"]
)
def test_bad_options_are_refused_before_the_search(run, draws, bad):
    result = run("identify", draws, *bad.split())
    assert (result.exit_code, result.stdout, "--posterior" in result.stderr) == (2, "", True)


@pytest.mark.parametrize(("offered", "beaten"), [("1/2", False), ("1/1000", True)])
def test_a_plot_that_ends_on_a_better_model_says_so(run, draws, monkeypatch, offered, beaten):
    coin = Table(entries={"a": offered, "b": 1 - Fraction(offered)})
    sample = Sample(["a", "b"] * 20)
    draws.write_text("a\nb\n" * 20)
    found = Engine(sample, [(lambda _: iter([coin]), 1)], most_steps=0).run()
    monkeypatch.setattr("cpi.search.identify", lambda *_, **__: found)
    result = run("identify", draws, "--family", "table", "--plot", draws.with_suffix(".svg"))
    assert (result.exit_code, "beats this one" in result.stderr) == (0, beaten)


@pytest.mark.parametrize("power", [3, 8, 18])
def test_the_numbers_of_draws_under_a_plot_do_not_run_together(tmp_path, monkeypatch, power):
    figures, coin = [], Table(entries={"a": "1/2", "b": "1/2"})
    monkeypatch.setattr(growth, "save_figure", lambda figure, _: figures.append(figure))
    guesses = {n: [score(as_candidate(coin), Sample({"a": n}))] for n in (1, 10**power)}
    growth.save_growth_plot(guesses, "unused.png")
    save_figure(figures[0], tmp_path / "plot.png")
    boxes = [label.get_window_extent() for label in figures[0].axes[1].get_xticklabels()]
    assert len(boxes) > 3
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))
