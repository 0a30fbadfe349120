"""A scale that runs the usual way never reverses a conclusion in silence."""

import json
from pathlib import Path

import pytest

from mdl import InputError
from mdl.judgments import Layout, Rating, Ratings, analyse, read_ratings

FILES = Path(__file__).parent / "files"
STUDY = FILES / "high-is-fine.csv", "--predictions", FILES / "predictions.csv"
X = {"u": 1, "v": 2, "w": 3}


def study(set="1", **cells):
    return [
        Rating(participant="p", construction=name, set=set, role=role, value=int(value))
        for name, values in cells.items()
        for role, value in zip("abcd", values, strict=False)
    ]


@pytest.mark.parametrize(
    "options", ["", "--z-scores", "--role a=a --role b=b", "--only role=a --only role=b"]
)
def test_the_usual_scale_is_refused_until_it_is_stated(run, options):
    def result(*stated):
        return run("judgments", *STUDY, *options.split(), *stated, "--json")

    assert (result().exit_code, result().stdout) == (2, "")
    assert "--high-is-acceptable or --high-is-odd" in result().stderr
    assert json.loads(result("--high-is-acceptable").stdout)["correlations"][0]["r"] > 0.98
    assert json.loads(result("--high-is-odd").stdout)["correlations"][0]["r"] < -0.98
    assert "direction as stated" in result("--high-is-odd").stderr
    assert "direction" not in result("--high-is-acceptable").stderr
    assert result("--high-is-odd", "--high-is-acceptable").exit_code == 2


@pytest.mark.parametrize(
    ("responses", "message"),
    [
        (study(u="4555", v="3555", w="1555"), "mean a − b is -2.3"),
        (study(u="4515", v="4515", w="3515"), "mean a − b is -1.3"),
        (study(u="5451", v="5451", w="5351"), "mean score is -2.7"),
        (study(u="21", v="31", w="51") + study("2", u="45", v="35", w="15"), "in set 2"),
        (study(u="45", v="45", w="35", filler="51", filler2="51"), "mean a − b is -1.3"),
    ],
)
def test_the_roles_are_the_evidence(responses, message):
    with pytest.raises(InputError, match=message):
        analyse(Ratings(responses=responses), {"x": X}, seed=1)


@pytest.mark.parametrize("cells", [("5111", "3111", "2111"), ("51", "31", "21")])
def test_a_negative_correlation_is_no_evidence(cells):
    ratings = Ratings(responses=study(**dict(zip(X, cells, strict=True))))
    assert analyse(ratings, {"x": X}, seed=1).correlations[0].r < -0.9


def test_the_scores_alone_are_checked_too(run):
    assert "--high-is-acceptable" in run("judgments", STUDY[0]).stderr


@pytest.mark.parametrize(
    ("odd", "fine"),
    [
        ("Completely unacceptable", "Completely acceptable"),
        ("Not at all natural", "Very natural"),
        ("Very odd", "Not odd"),
        ("Doesn’t sound good", "Sounds fine"),
    ],
)
def test_the_wording_of_single_ratings_is_evidence(write, odd, fine):
    usual = write(f"verb,rating\nu,1 - {odd}\nv,3\nw,5 - {fine}\n")
    with pytest.raises(InputError, match=r"would count as odder .*--high-is-acceptable"):
        read_ratings(usual, Layout(item="verb"))
    mirrored = read_ratings(usual, Layout(item="verb", high_is_acceptable=True))
    assert [rating.value for rating in mirrored.responses] == [5, 3, 1]
    words = write(f"verb,rating\nu,{odd}\nw,{fine}\n")
    assert read_ratings(words, Layout(item="verb", labels=[(odd, 5), (fine, 1)])).responses
    with pytest.raises(InputError, match="would count as odder"):
        read_ratings(words, Layout(item="verb", labels=[(odd, 1), (fine, 5)]))


def test_bare_single_ratings_are_given_no_direction(run, write):
    arguments = "judgments", write("verb,rating\nu,1\n"), "--item-column", "verb"
    assert "No direction is assumed" in run(*arguments).stdout
    assert "High ratings are odd" in run(*arguments, "--high-is-odd").stdout


def test_fillers_do_not_hide_the_direction_of_the_scores_alone():
    responses = study(u="45", v="45", w="35", filler="51", filler2="51")
    with pytest.raises(InputError, match=r"mean a − b is -1\.3"):
        analyse(Ratings(responses=responses), seed=1)


def test_a_group_that_had_the_scale_the_other_way_round_is_refused(run, write):
    rows = [f"{p},v{at},{5 - at if p < 5 else at + 1}\n" for p in range(12) for at in range(5)]
    path = write("participant,verb,rating\n" + "".join(rows))

    def result(*rule):
        return run("judgments", path, "--item-column", "verb", *rule, "--json")

    assert result().exit_code == 2
    assert "5 of 12 participants ran against the others" in result().stderr
    assert json.loads(result("--exclude", "reversed").stdout)["participants"] == 7
    assert json.loads(result("--min-agreement", "-1").stdout)["participants"] == 12
