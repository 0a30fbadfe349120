"""The paper's Figure 1 on its own example, and the plot of a comparison."""

import json
import shutil
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import mdl
from cpi import Grammar, Noisy, Sample, Table, compare, encode_model
from cpi.files import load_model, read_sample
from cpi.search import fit_noise
from limitlearn.report.plots.costs import comparison_plot
from mdl.corpus import load_constructions, read_counts

EXAMPLES = Path(__file__).parents[2] / "examples"
GRAMMARS = GENERAL, RESTRICTED = [
    load_model(EXAMPLES / f"going-to/{name}.pcfg") for name in ("over-general", "restricted")
]
HEARD, SLIPS = (
    read_sample(EXAMPLES / f"going-to/{n}.tsv", counts=True) for n in ("heard", "slips")
)


def best(sample, noise=False):
    """The leading grammar, and whether the test of fit rejects it."""
    models = [fit_noise(grammar, sample) if noise else grammar for grammar in GRAMMARS]
    first = compare(models, sample).ranking[0]
    return GRAMMARS[first.position], first.rejected


def test_the_page_gives_what_its_commands_print(follow):
    shutil.copytree(EXAMPLES / "going-to", ".", dirs_exist_ok=True)
    page, _ = follow("going-to.md")
    assert all(
        Path(name).read_bytes().startswith(b"\x89PNG") for name in ("costs.png", "noisy.png")
    )
    for x in "I am gonna leave", "I am going-to the store", "I am gonna the store":
        assert f"| *{x}* | {GENERAL.probability(x)} | {RESTRICTED.probability(x)} |" in page


def test_learnability_has_the_same_grammars_and_the_same_sample():
    pair = load_constructions(["going to"])[0].grammar
    assert [Grammar.from_text(pair.old), Grammar.from_text(pair.new)] == GRAMMARS
    frames = Counter()
    for x, count in HEARD.items():
        frames[("cd" if x[-1] in ("leave", "stay") else "ab")["going-to" in x]] += count
    (entry,) = read_counts(EXAMPLES / "going-to/frames.csv").constructions
    assert Counter(dict(entry.counts)) == frames
    assert entry.words == sum(len(x) * count for x, count in HEARD.items())


@pytest.mark.parametrize(
    ("symbols", "draws", "places"), [(100_000, 333, 84), (65536, 320, 80), (200, 153, 39)]
)
def test_both_routes_give_the_same_years_but_for_rounding(symbols, draws, places, run, monkeypatch):
    monkeypatch.chdir(EXAMPLES / "going-to")
    options = "--total-symbols", symbols, "--words-per-year", 1000, "--json"
    files = "restricted.pcfg", "over-general.pcfg", "heard.tsv", "--counts"
    compared = json.loads(run("compare", *files, "--model-code", "symbols", *options).stdout)
    counted = json.loads(run("learnability", "--counts", "frames.csv", *options).stdout)
    (change,), (entry,) = compared["changes"], counted["constructions"]
    new, old = (standing["model_bits"] for standing in compared["ranking"])
    assert new - old == pytest.approx(entry["grammar_cost"])
    assert (change["draws"], entry["ideal"]["occurrences_needed"]) == (draws, places)
    assert Fraction(change["years"]) / draws == Fraction(entry["ideal"]["years"]) / (4 * places)
    assert Fraction(change["years"]) == draws * Fraction(6600, 1600) / 1000


def test_the_grammars_tie_where_the_formula_says():
    shares = [Fraction(count, HEARD.size) for count in HEARD.values()]
    assert shares == RESTRICTED.probabilities(list(HEARD))
    cheap, dear = (len(encode_model(grammar)) for grammar in GRAMMARS)
    slow, fast = (mdl.cross_entropy(shares, g.probabilities(list(HEARD))) for g in GRAMMARS)
    assert (dear - cheap, mdl.crossover(cheap, slow, dear, fast)) == (14, 56)


@pytest.mark.parametrize("seed", range(3))
def test_a_learner_over_generalises_until_the_fifteenth_place(seed):
    draws = list(RESTRICTED.draws(200, seed))
    turn = [n for n, x in enumerate(draws, 1) if x[-1] in ("school", "store")][14]
    guesses = [best(Sample(draws[:n]))[0] for n in (1, turn - 1, turn, 200)]
    assert guesses == [GENERAL, GENERAL, RESTRICTED, RESTRICTED]


def test_one_slip_is_fatal_without_noise():
    sample = Sample({**{x: 10**6 * n for x, n in HEARD.items()}, "I am gonna the store": 1})
    assert (best(sample)[0], best(sample, noise=True)[0]) == (GENERAL, RESTRICTED)


def test_a_learner_who_hears_random_slips_still_retreats():
    draws = list(Noisy(model=RESTRICTED, edits="1/20").draws(600, seed=1))
    assert 0 in RESTRICTED.probabilities(draws[:25])
    assert [best(Sample(draws[:n]), noise=True)[0] for n in (25, 600)] == GRAMMARS


@pytest.mark.parametrize(("each", "grammar"), [(5, RESTRICTED), (10, GENERAL)])
def test_noise_excuses_only_rare_slips(each, grammar):
    sample = Sample({**dict.fromkeys(SLIPS, each), **HEARD})
    assert best(sample, noise=True) == (grammar, True)


def drawn(models, sample):
    """The lines of each panel, as their two ends, and the legend."""
    figure = comparison_plot(compare(models, sample), ["first", "second"], sample.size)
    panels = [[line.get_xydata().tolist() for line in axes.lines] for axes in figure.axes]
    return *panels, [text.get_text() for text in figure.legends[0].get_texts()]


def test_the_plot_has_each_cost_and_the_crossover():
    totals, gaps, legend = drawn(GRAMMARS, HEARD)
    assert gaps == [[[0, -14], [114, 14.5]], [[0, 0], [114, 0]], [[57, 0], [57, 1]]]
    assert totals[1] == [[0, 555], [114, pytest.approx(555 + 114 * 5698.0 / 1600, abs=0.01)]]
    assert legend == ["first", "second", "crossover at 57"]


def test_a_model_of_infinite_cost_is_named_but_not_drawn():
    totals, _, legend = drawn(GRAMMARS, SLIPS)
    assert (totals[1], legend) == ([], ["first", "second: infinite"])
    assert drawn([RESTRICTED], SLIPS) == ([[]], [], ["first: infinite"])


def test_a_sample_too_large_for_floats_is_drawn_in_part():
    totals, _, _ = drawn([Table(entries={"a": 1})], Sample({"a": 10**400}))
    assert totals[0][1][0] == 10**15
