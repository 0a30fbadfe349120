"""Screening, z-scores, errors and reliability, each against SciPy or a plain calculation."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from limitlearn.report.plots.cells import cell_plots
from mdl import InputError
from mdl.judgments import Exclusion, Rating, Ratings, analyse, score_ratings

X = {"x": {f"v{at}": at for at in range(12)}}
TRUTH = np.arange(12) // 3 + 1
CAREFUL = TRUTH + np.random.default_rng(1).integers(0, 3, (6, 12))
MIXED = np.vstack([CAREFUL, 7 - TRUTH, np.full(12, 3)])
"""Participant 6 is reversed, and 7 is constant."""


def responses(table, role=None, first=0):
    return [
        Rating(participant=str(first + p), construction=f"v{at}", role=role, value=int(value))
        for (p, at), value in np.ndenumerate(table)
    ]


def analysed(table, unscored=(), **options):
    ratings = Ratings(responses=responses(table), unscored=unscored)
    return analyse(ratings, X, seed=1, resamples=0, **options)


def scores(analysis):
    return [float(score.score) for score in analysis.scores]


def test_agreement_is_with_the_mean_of_the_others():
    for at, person in enumerate(analysed(MIXED).responders[:7]):
        others = np.delete(MIXED, at, axis=0).mean(axis=0)
        assert person.agreement == pytest.approx(stats.pearsonr(MIXED[at], others).statistic)


def test_constant_and_reversed_responders_are_named_and_kept():
    assert analysed(CAREFUL).warnings == ()
    result = analysed(MIXED)
    reversed_, constant = result.warnings
    assert reversed_.endswith("(--exclude reversed drops them): 6")
    assert constant.endswith("(--exclude constant drops them): 7")
    assert scores(result) == pytest.approx(MIXED.mean(axis=0))


def test_one_in_twenty_who_answer_at_random_is_called_reversed():
    guesses = np.random.default_rng(1).integers(1, 6, (1000, 12))
    people = analysed(np.vstack([guesses, np.tile(100 * TRUTH, (50, 1))])).responders
    assert stats.binomtest(sum(p.reversed for p in people), 1000, 0.05).pvalue > 0.001


@pytest.mark.parametrize(
    ("rules", "gone", "reason"),
    [
        ({"constant": True}, [7], "one rating throughout: 7"),
        ({"reversed": True}, [6], "as if reversed: 6"),
        ({"min_agreement": 0.3}, [6], "at r below 0.3: 6"),
        ({"constant": True, "reversed": True, "min_ratings": 12}, [6, 7], "excluded 1"),
    ],
)
def test_an_exclusion_is_as_if_they_had_never_come(rules, gone, reason):
    result = analysed(MIXED, exclude=Exclusion(**rules))
    assert scores(result) == pytest.approx(np.delete(MIXED, gone, axis=0).mean(axis=0))
    assert [int(p.participant) for p in result.responders if p.excluded] == gone
    assert result.participants == 8 - len(gone)
    assert reason in "\n".join(result.warnings)


def test_rules_that_leave_nobody_or_lack_participants_are_refused():
    with pytest.raises(InputError, match="every participant is excluded"):
        analysed(CAREFUL, exclude=Exclusion(min_ratings=13))
    nameless = [r.model_copy(update={"participant": ""}) for r in responses(CAREFUL)]
    for options in {"z_scores": True}, {"exclude": Exclusion(constant=True)}:
        with pytest.raises(InputError, match="needs participants"):
            analyse(Ratings(responses=nameless), X, seed=1, **options)


def test_z_scores_are_scipys_over_all_of_a_participants_ratings():
    fillers = np.random.default_rng(2).integers(1, 8, (6, 5))
    z = stats.zscore(np.hstack([CAREFUL, fillers]), axis=1, ddof=1)
    result = analysed(CAREFUL, responses(fillers), z_scores=True)
    assert scores(result) == pytest.approx(z[:, :12].mean(axis=0), abs=1e-8)


def test_someone_who_never_varies_has_no_z_scores():
    result = analysed(MIXED, z_scores=True)
    assert result.participants == 7
    assert "their ratings never vary: 7" in "\n".join(result.warnings)


@pytest.mark.parametrize(("first", "paired"), [(0, True), (100, False)])
def test_the_error_of_a_difference_is_that_of_the_t_test(first, paired):
    a, b = np.random.default_rng(3).integers(1, 8, (2, 9))
    [score] = score_ratings(responses(a[:, None], "a") + responses(b[:, None], "b", first), "ab")
    test = stats.ttest_rel(a, b) if paired else stats.ttest_ind(a, b, equal_var=False)
    assert float(score.score) / score.standard_error == pytest.approx(test.statistic)
    assert score.cells[0].standard_error == pytest.approx(stats.sem(a))


def test_repeating_oneself_does_not_shrink_the_error():
    once = responses(CAREFUL[:, :1])
    assert score_ratings(3 * once)[0].standard_error == pytest.approx(stats.sem(CAREFUL[:, 0]))
    assert score_ratings(3 * once[:1])[0].standard_error is None


def test_split_half_reliability_is_the_mean_over_all_splits():
    halves = [np.isin(range(6), chosen) for chosen in combinations(range(6), 3)]
    r = np.mean([np.corrcoef(CAREFUL[h].mean(0), CAREFUL[~h].mean(0))[0, 1] for h in halves])
    [found] = analysed(CAREFUL).reliability
    assert (found.split_half, found.spearman_brown) == pytest.approx((r, 2 * r / (1 + r)), abs=0.01)
    [opposed] = analysed(np.vstack([TRUTH, 9 - 2 * TRUTH])).reliability
    assert (opposed.split_half, opposed.spearman_brown) == (pytest.approx(-1), None)


def test_a_study_of_two_roles_scores_their_difference():
    ratings = Ratings(
        responses=responses(CAREFUL, "a") + responses(MIXED[2:], "b"), high_is_odd=True
    )
    result = analyse(ratings, X, seed=1, resamples=0)
    assert scores(result) == pytest.approx(CAREFUL.mean(axis=0) - MIXED[2:].mean(axis=0))
    dot, _, [bar] = cell_plots(result).axes[0].containers[0]
    means, error = CAREFUL.mean(axis=0), np.ptp(bar.get_segments()[0][:, 1]) / 2
    assert (dot.get_ydata()[0], error) == pytest.approx((means.mean(), stats.sem(means)))
