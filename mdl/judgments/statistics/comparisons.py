"""Two predictors against each other: Williams's test and partial correlations."""

import math

from mdl.errors import InputError
from mdl.judgments.notes import counted
from mdl.judgments.statistics.correlations import row_correlations, standardised
from mdl.judgments.statistics.intervals import fisher_interval
from mdl.judgments.statistics.results import Correlation, PartialCorrelation, PredictorComparison
from mdl.judgments.statistics.significance import correlation_p_value, williams_test

# Predictions arrive rounded, so two that differ by a constant correlate just short of 1.
_COLLINEAR = 1e-8


def compare(first: Correlation, second: Correlation) -> PredictorComparison:
    """Williams's test of two correlations of one set, or the reason why there is none."""
    other = {point.construction: point.prediction for point in second.points}
    shared = [point for point in first.points if point.construction in other]
    if len(shared) < 4:
        raise InputError(
            f"they share {counted(len(shared), 'construction')}", "a comparison needs four"
        )
    x = standardised([point.prediction for point in shared], "prediction")
    z = standardised([other[point.construction] for point in shared], "prediction")
    y = standardised([point.score for point in shared], "score")
    between = float(row_correlations(x, z))
    if 1 - abs(between) < _COLLINEAR:
        raise InputError("each is a linear function of the other", "no ratings can part them")
    r_first, r_second, n = float(row_correlations(x, y)), float(row_correlations(z, y)), len(shared)
    opposed = between < 0 and r_first * r_second < 0
    return PredictorComparison(
        set=first.set,
        first=first.predictor,
        second=second.predictor,
        n=n,
        r_first=r_first,
        r_second=r_second,
        r_between=between,
        **dict(williams_test(r_first, r_second, between, n)),
        negated=williams_test(r_first, -r_second, -between, n) if opposed else None,
    )


def partial_correlation(
    pair: PredictorComparison, predictor: str, given: str
) -> PartialCorrelation:
    """One of the two predictors' correlation with the scores, given the other."""
    own = {pair.first: pair.r_first, pair.second: pair.r_second}
    if 1 - abs(own[given]) < _COLLINEAR:
        raise InputError(f"{given} fits the scores exactly", "nothing is left to explain")
    unexplained = (1 - own[given] ** 2) * (1 - pair.r_between**2)
    r = (own[predictor] - own[given] * pair.r_between) / math.sqrt(unexplained)
    r = min(1.0, max(-1.0, r))
    return PartialCorrelation(
        set=pair.set,
        predictor=predictor,
        given=given,
        n=pair.n,
        r=r,
        p=correlation_p_value(r, pair.n - 1),
        interval=fisher_interval(r, pair.n - 4),
    )
