"""By default no figure rests on an unreliable frame, or on a cost counted from free text."""

import csv
import json

import pytest

from mdl.corpus import Assumptions, Counts, predict, save_counts, shipped_counts

FIGURES = {
    "a": {"log_odds", "exceptions"},
    "b": {"log_odds", "occurrences_per_year", "entrenchment"},
    "c": set(),
    "d": set(),
}
YEARS = {"q", "ideal", "ceiling", "exceptions", "interval", "learnability"}


def counts_of(four, **more):
    row = {"name": "x", "counts": dict(zip("abcd", four, strict=True)), "words": 10**6}
    row |= {"grammar": {"symbols": 5, "probabilities": 0}, "verb_count": 99}
    return Counts(version=3, words=10**6, constructions=[row | more])


def figures(counts, **assumed):
    (p,) = predict(counts, Assumptions(**assumed))
    return {k: v for k, v in p if v is not None and k not in ("counted", "withheld", "reason")}


@pytest.mark.parametrize("frame", "abcd")
def test_just_the_figures_that_need_the_frame_are_withheld(frame):
    whole, marked = counts_of((1, 40, 30, 20)), counts_of((1, 40, 30, 20), unreliable=[frame])
    lost = FIGURES[frame] | (set() if frame == "a" else YEARS)
    assert figures(whole).keys() >= lost
    assert figures(marked) == {k: v for k, v in figures(whole).items() if k not in lost}
    assert figures(marked, trust_frames=True) == figures(whole)
    assert predict(marked)[0].reason == (None if frame == "a" else f"unreliable matches of {frame}")


@pytest.mark.parametrize("frame", "bcd")
@pytest.mark.parametrize(
    ("four", "bound"), [((0, 0, 30, 20), "lower_bound"), ((0, 9, 30, 0), "upper_bound")]
)
def test_a_bound_is_withheld_too(frame, four, bound):
    assert bound in figures(counts_of(four, unreliable=["a"]))
    assert bound not in figures(counts_of(four, unreliable=[frame]))


@pytest.mark.parametrize("q", ["fixed", "pooled"])
def test_a_false_match_of_a_moves_no_figure(q):
    clean, false = (figures(counts_of((a, 5, 30, 20), unreliable=["a"]), q=q) for a in (0, 1))
    assert clean == false
    assert "ideal" in clean


def test_a_verb_that_seems_to_alternate_still_gets_no_years():
    (p,) = predict(counts_of((50, 20, 30, 20), unreliable=["a"]))
    assert (p.ideal, p.reason.startswith("no restriction")) == (None, True)
    assert "if the unreliable matches of a are right" in p.reason


def test_no_shipped_figure_rests_on_frame_a():
    assert {(p.log_odds, p.exceptions) for p in predict(shipped_counts())} == {(None, None)}


@pytest.mark.parametrize("four", [(0, 40, 30, 20), (0, 0, 30, 20), (0, 9, 30, 0)])
def test_free_text_gives_no_cost_years_or_bound(four):
    free = {"symbols": 5, "probabilities": 0, "checked": False}
    counts = counts_of(four, grammar=free)
    assert figures(counts).keys() <= FIGURES["b"] | {"verb_frequency"}
    assert "free text" in predict(counts)[0].reason
    assert figures(counts, trust_free_text=True) == figures(counts_of(four))
    assert figures(counts_of(four, grammar=free, cost_bits=9))["grammar_cost"] == 9


@pytest.mark.parametrize("name", ["counts.csv", "counts.json"])
def test_every_output_obeys_saved_marks(name, run, tmp_path):
    save_counts(counts_of((1, 40, 30, 20), unreliable=["a", "c"]), tmp_path / name)

    def outputs(*options):
        given = "learnability", "--counts", tmp_path / name, *options
        files = "--predictions", tmp_path / "p.csv", "--csv", tmp_path / "all.csv"
        screen = " ".join(run(*given, *files, "--sensitivity").stdout.split())
        (entry,) = json.loads(run(*given, "--json").stdout)["constructions"]
        tables = [next(csv.DictReader(path.read_text().splitlines())) for path in files[1::2]]
        cells = [row[key] for row in (entry, *tables) for key in ("learnability", "log_odds")]
        return screen, entry["withheld"], [*cells, entry["exceptions"], tables[1]["ideal_years"]]

    screen, withheld, cells = outputs()
    assert ("unreliable matches of c" in screen, withheld, any(cells)) == (True, ["a", "c"], False)
    screen, withheld, cells = outputs("--trust-frames")
    assert ("unreliable frames trusted" in screen, withheld, all(cells)) == (True, [], True)
