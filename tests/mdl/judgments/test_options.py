"""Options that are given twice, or left out, and files in other encodings."""

import json
from itertools import product
from pathlib import Path

import pytest

from mdl.judgments import Layout, analyse, read_predictions, read_ratings

FILES = Path(__file__).parent / "files"
EXPORTS = Path(__file__).parent / "ratings/exports"
USUAL = FILES / "high-is-fine.csv", "--high-is-acceptable"
FACTORS = "--role-column", "frame", "--role-column", "kind"


@pytest.fixture
def crossed(write):
    cells = zip(product(["PO", "DO"], ["free", "fixed"]), [1, 2, 3, 7], strict=True)
    rows = (f"p,give,{frame},{kind},{value}\n" for (frame, kind), value in cells)
    header = "participant,construction,frame,kind,rating\np,filler,,,4\n"
    return write(header + "".join(rows)), "--scale", 1, 7, *FACTORS


@pytest.mark.parametrize(
    ("roles", "means"),
    [
        (["a=DO,fixed"], ["7", "2", "3", "1"]),
        (["a=do, Fixed", "b=PO,fixed", "c=DO,free", "d=PO,free"], ["7", "2", "3", "1"]),
        (["a=DO,fixed", "b=PO,fixed"], ["7", "2"]),
    ],
)
def test_two_factors_make_the_roles(run, crossed, roles, means):
    result = run("judgments", *crossed, *(f"--role={role}" for role in roles), "--json")
    [score] = json.loads(result.stdout)["scores"]
    assert [cell["mean"] for cell in score["cells"]] == means


def test_two_factors_from_python(crossed):
    layout = Layout(role=["frame", "kind"], roles=[("a", "DO,fixed")], scale=(1, 7))
    assert analyse(read_ratings(crossed[0], layout), seed=1).scores[0].score == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--role a=LABEL, from ',', 'PO,free'"),
        ("--role a=DO", "no row has 'do' in column frame,kind"),
        ("--role a=DO,fixed --only kind=fixed", "2 and 1 levels"),
        ("--role-column rating", "3 columns of roles"),
        ("--wide", "two columns of roles"),
    ],
)
def test_factors_that_leave_the_roles_open_are_refused(run, crossed, options, message):
    result = run("judgments", *crossed, *options.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "options",
    [
        "--rating-column set --rating-column rating",
        "--construction-column set --construction-column=construction",
        "--participant-column set --participant-column participant",
        "--predictions a.csv --predictions b.csv",
        "--scale 1 7 --scale 1 5",
        "--min-ratings 9 --min-ratings 0",
        "--seed 1 --seed 2",
    ],
)
def test_the_last_of_two_values_does_not_win(run, options):
    result = run("judgments", *USUAL, *options.split())
    assert result.exit_code == 2
    assert f"{options.split()[0]} is given twice" in result.stderr


def test_an_option_may_repeat_itself(run):
    assert run("judgments", *USUAL, "--seed", 1, "--seed", 1, "--json", "--json").exit_code == 0


def test_without_predictions_there_are_the_scores_alone(run, tmp_path):
    alone, full = (
        json.loads(run("judgments", *USUAL, *options, "--json").stdout)
        for options in ([], ["--predictions", FILES / "predictions.csv"])
    )
    assert sorted(alone["scores"], key=str) == sorted(full["scores"], key=str)
    assert (alone["correlations"], len(alone["reliability"])) == ([], 1)
    paths = {"--scores": "s.csv", "--trials": "t.csv", "--html": "r.html"}
    result = run("judgments", *USUAL, *(f"{flag}={tmp_path / n}" for flag, n in paths.items()))
    assert ("3.17" in result.stdout, "Correlations" in result.stdout) == (True, False)
    assert [len((tmp_path / n).read_text().splitlines()) for n in ("s.csv", "t.csv")] == [5, 97]
    assert (tmp_path / "r.html").read_text("utf-8").count("<img") == 1
    assert "needs --predictions" in run("judgments", *USUAL, "--plot", tmp_path / "p.png").stderr


@pytest.mark.parametrize("name", ["forms-grid", "forms-line-break", "qualtrics-preview"])
def test_a_survey_needs_no_predictions_to_find_its_items(run, name):
    document = json.loads(run("judgments", EXPORTS / f"{name}.csv", "--json").stdout)
    scores = {score["construction"]: score["score"] for score in document["scores"]}
    assert (len(scores), scores["give"], scores["explain"]) == (6, "4/3", "14/3")


@pytest.mark.parametrize("encoding", ["latin-1", "mac-roman", "cp1252", "utf-16-le"])
def test_ratings_in_another_encoding_need_its_name(run, write, tmp_path, encoding):
    text = "verb,rating\ncéder,1\nôter,2\ngeler,4\n"
    (path := tmp_path / "ratings.csv").write_bytes(text.encode(encoding))
    arguments = "judgments", path, "--item-column", "verb", "--json"
    assert "--encoding" in run(*arguments).stderr
    assert "--predictions-encoding" in run(*arguments, "--predictions", path).stderr
    for table in [write(text)], [path, "--predictions-encoding", encoding]:
        result = run(*arguments, "--encoding", encoding, "--predictions", *table)
        assert json.loads(result.stdout)["scores"][0]["construction"] == "céder"
    assert "céder" in read_predictions(path, key="verb", encoding=encoding)["rating"]
    assert "no text encoding" in run(*arguments, "--encoding", "latin-99").stderr


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ("Total,7,0.6", []),
        ("Grand Total:,7,\nAverage,2.33,0.2\nMedian,2,0.2", []),
        ("mean,9,0.2", ["mean"]),
        ("total,,", ["total"]),
        ("total,3,0.1\nsum,5,0.4", ["total", "sum"]),
    ],
)
def test_a_summary_of_the_predictions_is_no_construction_but_a_verb_is(write, last, kept):
    table = read_predictions(write(f"construction,x,z\nu,1,0.1\nv,2,0.2\nw,4,0.3\n{last}\n"))
    assert list(table["x"]) == list(table["z"]) == ["u", "v", "w", *kept]


@pytest.mark.parametrize("direction", ["--high-is-odd", "--high-is-acceptable"])
@pytest.mark.parametrize(
    ("column", "cells", "is_item"),
    [
        ("Mean", ["1.67", "3.33", "2"], False),
        ("average_rating", ["1.7", "3.3", ""], False),
        ("Total", ["5", "10", "4"], False),
        ("Median", ["2", "4", "2"], False),
        ("mean", ["2", "1", "5"], True),
        ("SE", ["0.33", "1.20", "1"], False),
        ("se", ["2", "1", "5"], True),
    ],
)
def test_a_summary_column_is_no_item_but_a_verb_is(run, write, column, cells, is_item, direction):
    people = "p1,31,1,2,2,0.58", "p2,45,4,1,5,2.08", "p3,28,1,,3,1.41"
    rows = map(",".join, zip(people, cells, strict=True))
    path = write("\n".join([f"participant,age,give,say,send,SD,{column}", *rows]))
    document = json.loads(run("judgments", path, "--wide", direction, "--json").stdout)
    items = {score["construction"] for score in document["scores"]}
    assert items == {"give", "say", "send", *[column] * is_item}
    assert any(column in warning for warning in document["warnings"]) == (column != "se")
