import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mdl import InputError
from mdl.judgments import (
    Rating,
    Ratings,
    analyse,
    correlation_p_value,
    score_ratings,
    williams_test,
)
from mdl.judgments.statistics.resampling import Resampler

NAMES = list("uvwxyz")
MEANS = [1, 3, 2, 5, 4, 4]
X = dict(zip(NAMES, [1, 2, 3, 4, 5, 7], strict=True))
Z = dict(zip(NAMES, [2, 1, 2, 3, 9, 4], strict=True))


def cells(name, **values):
    return [
        Rating(participant=f"{role}{i}", construction=name, role=role, value=value)
        for role, given in values.items()
        for i, value in enumerate(given)
    ]


def items(means=MEANS, names=NAMES, extra=()):
    pairs = zip(names, means, strict=True)
    responses = [Rating(participant="p", construction=n, value=m) for n, m in pairs]
    return Ratings(responses=(*responses, *extra))


def analysed(ratings, resamples=0, skip=False, seed=1, **predictions):
    return analyse(ratings, predictions, seed=seed, resamples=resamples, skip_unpredicted=skip)


def crowd(people, source):
    """Ratings of six items with known means, and noise of variance 2/3."""
    return Ratings(
        responses=[
            Rating(participant=str(p), construction=name, value=mean + source.randint(-1, 1))
            for p in range(people)
            for name, mean in zip(NAMES, MEANS, strict=True)
        ]
    )


def test_unbalanced_cells_count_equally():
    [score] = score_ratings(cells("come", a=[5, 4, 4, None], b=[1], c=[2, 1], d=[1] * 6 + [2]))
    assert score.score == (Fraction(13, 3) - 1) - (Fraction(3, 2) - Fraction(8, 7))
    assert [cell.n for cell in score.cells] == [3, 1, 2, 7]


@given(st.integers(-9, 9), st.integers(-9, 9), st.integers(-9, 9), st.integers(-9, 9))
def test_the_score_cancels_context_and_form(restriction, context, form, base):
    a, b = base + context + form + restriction, base + context
    [score] = score_ratings(cells("come", a=[a], b=[b], c=[base + form], d=[base]))
    assert score.score == restriction


def test_correlations_are_scipys():
    [found] = analysed(items(), x=X).correlations
    x = list(X.values())
    pearson, spearman = stats.pearsonr(x, MEANS), stats.spearmanr(x, MEANS)
    assert (found.r, found.p) == pytest.approx(tuple(pearson))
    assert found.interval == pytest.approx(tuple(pearson.confidence_interval()))
    assert found.spearman.r == pytest.approx(spearman.statistic)
    assert correlation_p_value(found.r, 6) == pytest.approx(found.p)


def test_a_huge_offset_loses_no_digits():
    result = analysed(items(), x=X, far={name: 10**40 + x for name, x in X.items()})
    near, far = result.correlations
    assert (far.r, far.spearman.r) == (near.r, near.spearman.r)
    assert result.comparisons == ()
    assert "each is a linear function of the other" in result.warnings[-1]


def test_partial_correlations_are_those_of_residuals():
    x, z, y = np.array([list(X.values()), list(Z.values()), MEANS], dtype=float)
    partials = analysed(items(), x=X, z=Z).partial_correlations
    for found, own, other in zip(partials, (x, z), (z, x), strict=True):
        rest = [v - np.polyval(np.polyfit(other, v, 1), other) for v in (own, y)]
        r = stats.pearsonr(*rest).statistic
        assert found.r == pytest.approx(r)
        assert found.p == pytest.approx(2 * stats.t.sf(abs(r) * np.sqrt(3 / (1 - r * r)), 3))


def test_a_comparison_uses_only_what_both_predictors_cover():
    [found] = analysed(items(), x=X, z={**Z, "u": None}).comparisons
    r = np.corrcoef([list(X.values())[1:], list(Z.values())[1:], MEANS[1:]])
    assert (found.n, found.df) == (5, 2)
    assert found.t == pytest.approx(williams_test(r[0, 2], r[1, 2], r[0, 1], 5).t)


def test_a_predictor_does_not_beat_another_by_its_sign_alone(run, write):
    [same] = analysed(items(), x=X, z=Z).comparisons
    [opposed] = analysed(items(), x=X, z={name: -z for name, z in Z.items()}).comparisons
    assert same.negated is None
    assert (opposed.negated.t, opposed.negated.p) == pytest.approx((same.t, same.p))
    ratings = write("verb,rating\n" + "".join(map("{},{}\n".format, NAMES, MEANS)), "r.csv")
    table = write("verb,x,z\n" + "".join(f"{name},{X[name]},{-Z[name]}\n" for name in NAMES))
    printed = run("judgments", ratings, "--item-column", "verb", "--predictions", table).stdout
    [row] = [line.split() for line in printed.splitlines() if "−z" in line]
    assert float(row[-1]) == pytest.approx(same.p, abs=0.001)


def test_correlations_on_different_items_are_said_to_be_so_or_made_the_same():
    predictions = {"x": X, "z": {**Z, "u": None}}
    own, same = (analyse(items(), predictions, seed=1, same_items=s) for s in (False, True))
    assert [c.n for c in own.correlations + same.correlations] == [6, 5, 5, 5]
    assert same.correlations[0].r == pytest.approx(same.comparisons[0].r_first)
    assert ["--same-items" in "".join(result.warnings) for result in (own, same)] == [True, False]


def test_the_band_and_the_influences_are_those_of_least_squares():
    line = analysed(items(), x=X).correlations[0].line
    x, y = np.array([list(X.values()), MEANS], dtype=float)
    for at in 0, 17, -1:
        fit = stats.linregress(x - line.x[at], y)
        band = stats.t.interval(0.95, 4, fit.intercept, fit.intercept_stderr)
        assert (line.fitted[at], line.low[at], line.high[at]) == pytest.approx(
            (fit.intercept, *band)
        )
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    without = [np.polyval(np.polyfit(np.delete(x, i), np.delete(y, i), 1), x) for i in range(6)]
    cook = ((without - fitted) ** 2).sum(axis=1) / (2 * ((y - fitted) ** 2).sum() / 4)
    assert line.influence == pytest.approx(cook)


def test_williams_test_on_a_case_worked_by_hand():
    # The determinant is 0.62, so t = −0.1 · √(102 · 1.1 / (2 · 0.62 · 1.02 + 0.45² · 0.9³)).
    test = williams_test(0.4, 0.5, 0.1, 103)
    assert (test.t, test.df, test.p) == pytest.approx((-0.8913, 100, 0.375), abs=1e-3)
    assert williams_test(0.5, 0.4, 0.1, 103).t == pytest.approx(-test.t)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (correlation_p_value, (1.1, 15), "from -1 to 1"),
        (correlation_p_value, (float("nan"), 15), "from -1 to 1"),
        (correlation_p_value, (0.5, 2), "at least 3"),
        (williams_test, (0.5, 0.4, 0.3, 3), "at least 4"),
        (williams_test, (0.67, 0.43, 0.99, 15), "between -0.382 and 0.958"),
        (williams_test, (0.5, 0.5, 1, 15), "undefined"),
    ],
)
def test_impossible_figures_are_refused(function, arguments, message):
    with pytest.raises(InputError, match=message):
        function(*arguments)


def test_the_bootstrap_redraws_whole_participants():
    # People differ only by a constant, which every resample's score must cancel.
    responses = [
        Rating(participant=str(p), construction="come", role=role, value=p + 2 * (role == "a"))
        for p in range(9)
        for role in "abcd"
    ]
    resampled = Resampler(responses, 1, 150, 1).bootstrap(score_ratings(responses))
    assert list(resampled["come"]) == pytest.approx([2] * 150)


def test_with_little_noise_the_bootstrap_is_near_scipys():
    ratings = crowd(30, random.Random(1))
    [found] = analysed(ratings, 4000, x=X).correlations
    table = np.array([float(rating.value) for rating in ratings.responses]).reshape(30, 6)
    reference = stats.bootstrap(
        [np.arange(30)],
        lambda drawn: np.corrcoef(list(X.values()), table[drawn].mean(axis=0))[0, 1],
        n_resamples=4000,
        method="percentile",
        random_state=2,
    )
    assert found.bootstrap == pytest.approx(tuple(reference.confidence_interval), abs=0.015)


def test_the_bootstrap_depends_on_the_seed_and_not_on_row_order():
    ratings = crowd(8, random.Random(1))
    first = analysed(ratings, 200, x=X)
    assert analysed(Ratings(responses=ratings.responses[::-1]), 200, x=X) == first
    assert analysed(ratings, 200, seed=2, x=X).correlations != first.correlations


def test_thin_cells_get_no_bootstrap_interval():
    pairs = zip(NAMES, MEANS, strict=True)
    responses = [r for n, m in pairs for r in cells(n, a=[m], b=[1], c=[1], d=[1])]
    result = analysed(Ratings(responses=responses), 200, x=X)
    assert result.correlations[0].bootstrap is None
    assert result.warnings[-1] == "cells have too few participants for a bootstrap interval"


@pytest.mark.parametrize(
    ("extra", "predictions", "warning"),
    [
        (cells("filler", a=[5], b=[1], c=[1], d=[1]), {}, "predictions lack them: filler"),
        (cells("t", a=[5], b=[1], d=[1]), {"z": {"t": 1}}, "'t' has no rating for role c"),
        ([Rating(participant="q", construction="u", value=None)], {}, "1 missing rating, from"),
        ([Rating(participant="q", construction="u", value=1)], {}, "unbalanced, with 1 to 2"),
        ([], {"z": {**Z, "t": 1}}, "predicted but not rated: t"),
        ([], {"z": {**Z, "u": None}}, "z has no value, so its correlation leaves out: u"),
        ([], {"z": dict.fromkeys(NAMES, 1)}, "z has no correlation: every prediction is the same"),
        ([], {"z": dict.fromkeys(NAMES)}, "hold no numbers: z"),
        ([], {"z": {"u": 1, "v": 2}}, "z has no correlation: there are fewer than three"),
        ([], {"z": {"u": 1, "v": 2, "w": 4}}, "they share 3 constructions"),
        ([], {"z": dict(zip(NAMES, MEANS, strict=True))}, "z fits the scores exactly"),
    ],
)
def test_nothing_is_left_out_in_silence(extra, predictions, warning):
    assert analysed(items(), x=X).warnings == ()
    assert warning in "\n".join(analysed(items(extra=extra), x=X, **predictions).warnings)


def test_an_unpredicted_construction_is_an_error_unless_skipped():
    ratings = items([*MEANS, 2], [*NAMES, "t"])
    with pytest.raises(InputError, match="missing from the predictions: 't'"):
        analysed(ratings, x=X)
    assert analysed(ratings, skip=True, x=X).correlations[0].n == 6


@pytest.mark.parametrize(
    ("ratings", "options", "message"),
    [
        (items([1, 2], "uv"), {"x": X}, "fewer than three points"),
        (Ratings(responses=cells("u", a=[1])), {"x": X}, "'u' has no rating for role b, c, d"),
        (items([2] * 6), {"x": X}, "every score is the same"),
        (items([None] * 6), {"x": X}, "no ratings"),
        (items(), {}, "no numbers"),
        (items(), {"x": {**X, "u": float("nan")}}, "'u' is predicted as nan"),
        (items(), {"x": {**X, "U": 1}}, "'U' is predicted twice"),
        (items(), {"x": X, "resamples": 5}, "at least 100"),
        (items(), {"x": X, "seed": -1}, "the seed is -1"),
        (items(extra=cells("u", a=[1])), {"x": X}, "only some ratings of 'u' have a role"),
        (items(extra=cells("filler", a=[1])), {"x": X, "resamples": 10**9}, "too many"),
    ],
)
def test_an_analysis_without_a_result_says_why(ratings, options, message):
    with pytest.raises(InputError, match=message):
        analysed(ratings, **options)
