import base64
import csv
import json
import re
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from limitlearn.report.plots.cells import cell_plots
from limitlearn.report.plots.scatter import MAX_LABELS, scatter_plots
from mdl.judgments import Rating, Ratings, analyse, read_predictions, read_ratings

HOSTILE = "<script>$x$[b]"
NAMES = ["is", "come", "fall", HOSTILE]


@pytest.fixture
def files(write):
    rows = [
        f"{role}{person},{name},1,{role},{2 + min(index, 2 + person // 2) if role == 'a' else 1}"
        for index, name in enumerate(NAMES)
        for role in "abcd"
        for person in range(3)
    ]
    ratings = "\n".join(["participant,construction,set,role,rating", *rows])
    predictions = f"construction,x,z\nis,1,2\ncome,2,1\nfall,4,2\n{HOSTILE},5,7\n"
    return write(ratings, "ratings.csv"), "--predictions", write(predictions, "predictions.csv")


def test_json_has_exact_scores_and_a_correlation_for_each_predictor(run, files):
    document = json.loads(run("judgments", *files, "--json").stdout)
    assert [(s["construction"], s["set"], s["score"]) for s in document["scores"]] == [
        (name, "1", score) for name, score in zip(NAMES, ["1", "2", "3", "10/3"], strict=True)
    ]
    assert [(c["set"], c["predictor"]) for c in document["correlations"]] == [
        ("1", "x"),
        ("1", "z"),
    ]
    assert 0 < document["correlations"][0]["p"] < 0.05 < document["correlations"][0]["r"] < 1
    assert document["simulated"] is False


def test_names_stay_text_in_every_report(run, files, tmp_path):
    result = run("judgments", *files, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    scatter, cells = (base64.b64decode(x).decode() for x in re.findall(r'base64,([^"]+)', page))
    assert HOSTILE in result.stdout
    assert "<script" not in page + scatter + cells
    assert "&lt;script&gt;$x$[b]" in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scale 1 3", "ratings.csv, line 26: column rating: the rating '4' is off the scale"),
        ("--scale 5 1", "the scale does not rise"),
        ("--scale low high", "'low' is not"),
        ("--plot figure.bmp", "no image format"),
        ("--predictor y", "no header row has the column y"),
        ("--only set", "COLUMN=VALUE"),
        ("--only construction=is", "fewer than three points"),
        ("--only !=1", "COLUMN=VALUE"),
        ("--only phase!=practice", "no header row has the column phase"),
        ("--role a=a", "give a and b, or all four"),
        ("--role a=x --role b=X", "the label 'X' is given two meanings"),
        ("--role e=x --role b=y", "'a', 'b', 'c' or 'd'"),
        ("--role a=a --role b=b --item-column construction", "--construction-column"),
        ("--label odd=9", "the value of 'odd' is off the scale"),
        ("--label odd", "TEXT=VALUE"),
        ("--min-agreement 30", "min_agreement"),
        ("--wide --item-column verb", "one option or the other"),
    ],
)
def test_bad_input_exits_with_2(run, files, options, message):
    result = run("judgments", *files, *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_the_same_ratings_give_the_same_figure(run, files, tmp_path, kind):
    paths = [tmp_path / f"{name}.{kind}" for name in ("first", "second")]
    for path in paths:
        run("judgments", *files, "--plot", path, "--resamples", 0)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def figure_of(places):
    responses = [
        Rating(participant="simulated-1", construction=name, value=y)
        for name, (_, y) in places.items()
    ]
    predictions = {"x": {name: x for name, (x, _) in places.items()}}
    return scatter_plots(analyse(Ratings(responses=responses), predictions, seed=1))


def test_among_500_points_the_most_telling_are_named_and_no_dot_is_covered():
    cloud = np.random.default_rng(1).normal(0, 100, (499, 2)).round().astype(int).tolist()
    places = {f"verb {i}": place for i, place in enumerate(cloud)} | {"far": (450, -400)}
    [axes] = figure_of(places).axes
    boxes = [label.get_window_extent() for label in axes.texts]
    dots = axes.transData.transform(list(places.values()))
    assert MAX_LABELS / 2 < len(boxes) <= MAX_LABELS
    assert axes.texts[0].get_text() == "far"
    assert not any(box.padded(3).count_contains(dots) for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_figures_show_errors_units_and_where_the_items_differ(files):
    predictions = read_predictions(files[2])
    predictions["verb_frequency"] = predictions.pop("z") | {"is": None}
    analysis = analyse(read_ratings(files[0]), predictions, seed=1)
    figure = scatter_plots(analysis)
    left, right = figure.axes
    assert "points of the 1 to 5 scale" in left.get_ylabel()
    assert right.get_xlabel() == "verb_frequency"  # A user's column may have any unit.
    assert "different items" in figure.get_supxlabel()
    bars, dots, _ = left.collections
    assert [tuple(face) == (1, 1, 1, 1) for face in dots.get_facecolors()] == [0, 0, 0, 1]
    # Only one construction's ratings vary: 4, 4 and 5. The hollow dot is drawn after it.
    assert [np.ptp(bar[:, 1]) for bar in bars.get_segments()] == pytest.approx([0, 0, 2 / 3, 0])
    overall, each = cell_plots(analysis).axes
    assert [bar[0].get_ydata()[0] for bar in overall.containers] == pytest.approx([10 / 3, 1, 1, 1])
    assert list(each.containers[0][0].get_ydata()) == pytest.approx([2, 3, 4, 13 / 3])


@pytest.mark.parametrize("option", ["--predictions", "--csv"])
def test_only_the_predictors_that_we_saved_have_units(option, run, tmp_path):
    def labels(predictions):
        values = zip(["come", "fall", "donate", "pour"], [1, 2, 5, 3], strict=True)
        responses = [Rating(participant="p", construction=name, value=v) for name, v in values]
        analysis = analyse(Ratings(responses=responses), predictions, seed=1)
        return [axes.get_xlabel() for axes in scatter_plots(analysis).axes]

    run("learnability", option, path := tmp_path / "ours.csv")
    ours = read_predictions(path, ["learnability", "verb_frequency"])
    ours["verb_frequency"] = {name: x and 2 * x for name, x in ours["verb_frequency"].items()}
    assert labels(ours) == ["learnability (log₂ of 1 / years)", "verb_frequency"]
    path.write_text("construction,learnability\ncome,1\nfall,3\ndonate,4\npour,9\n")
    assert labels(read_predictions(path)) == ["learnability"]


def test_the_cell_plot_of_the_scores_alone_neither_counts_nor_draws_a_filler():
    responses = [
        Rating(participant="p", construction=name, role=role, value=value)
        for name, values in {"come": (5, 1), "fall": (3, 1), "filler": (1, 5)}.items()
        for role, value in zip("ab", values, strict=True)
    ]
    overall, each = cell_plots(analyse(Ratings(responses=responses), seed=1)).axes
    assert overall.get_title(loc="left") == "2 constructions"
    assert [bar[0].get_ydata()[0] for bar in overall.containers] == [4, 1]
    assert [name.get_text() for name in each.get_xticklabels()] == ["come", "fall"]


def test_the_tidy_files_hold_what_a_model_needs(run, files, tmp_path):
    paths = tmp_path / "scores.csv", tmp_path / "trials.csv"
    options = "--only", "participant!=b0", "--scores", paths[0], "--trials", paths[1]
    before = json.loads(run("judgments", *files, *options, "--json").stdout)
    scores, trials = (list(csv.DictReader(path.read_text().splitlines())) for path in paths)
    assert [float(row["score"]) for row in scores] == pytest.approx([1, 2, 3, 10 / 3])
    assert (scores[0]["n_b"], scores[0]["x"], len(trials)) == ("2", "1.0", 44)
    own = [[1, int(t["form"]), int(t["restricted"]), float(t["rating"])] for t in trials[-11:]]
    one, form, restricted, rating = np.array(own).T
    fit = np.linalg.lstsq(np.c_[one, form, restricted, form * restricted], rating)[0]
    assert fit[-1] == pytest.approx(10 / 3)
    first = [t for t in trials if t["participant"] == "a0"]
    z = stats.zscore([float(t["rating"]) for t in first], ddof=1)
    assert [float(t["z"]) for t in first] == pytest.approx(z)
    again = json.loads(run("judgments", paths[1], *files[1:], "--json").stdout)
    assert again["scores"] == before["scores"]


def test_saved_trials_omit_the_excluded_and_keep_column_names_apart(run, write, tmp_path):
    rows = [f"{p},v{i},{3 if p == 'flat' else 1 + i}" for p in ("flat", "ok") for i in range(5)]
    ratings = write("\n".join(["participant,verb,rating", *rows]), "ratings.csv")
    predictions = write("verb,z\n" + "".join(f"v{i},{i or ''}\n" for i in range(5)))
    options = "--item-column", "verb", "--exclude", "constant", "--trials", tmp_path / "out.csv"
    run("judgments", ratings, "--predictions", predictions, *options)
    trials = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert {trial["participant"] for trial in trials} == {"ok"}
    assert [trial["predictor_z"] for trial in trials] == ["", "1.0", "2.0", "3.0", "4.0"]


def test_labels_of_crowded_points_stay_apart_and_inside():
    places = {f"verb {i}": (i // 5, i % 2) for i in range(14)} | {"far": (30, 30)}
    figure = figure_of(places)
    [axes] = figure.axes
    boxes = [label.get_window_extent() for label in axes.texts]
    assert figure.get_suptitle() == "Simulated ratings"
    assert {label.get_text() for label in axes.texts} == set(places)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(axes.bbox.contains(*corner) for box in boxes for corner in box.corners())
