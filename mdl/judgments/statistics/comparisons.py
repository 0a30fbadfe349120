"""Two predictors against each other: Williams's test and partial correlations."""

import math

from mdl.errors import InputError
from mdl.judgments.notes import counted
from mdl.judgments.statistics.correlations import row_correlations, standardised
from mdl.judgments.statistics.intervals import fisher_interval
from mdl.judgments.statistics.results import (
    Correlation,
    PartialCorrelation,
    PredictorComparison,
    Rivals,
)
from mdl.judgments.statistics.significance import correlation_p_value, williams_test

# Predictions arrive rounded, so two that differ by a constant correlate just short of 1.
_COLLINEAR = 1e-8


def rivals(first: Correlation, second: Correlation) -> Rivals:
    """Pair two correlations of one set, or say why they cannot be compared."""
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
    return Rivals(
        set=first.set,
        first=first.predictor,
        second=second.predictor,
        n=len(shared),
        r_first=float(row_correlations(x, y)),
        r_second=float(row_correlations(z, y)),
        r_between=between,
    )


def swapped(pair: Rivals) -> Rivals:
    """The same pair in the other order."""
    names = {"first": pair.second, "second": pair.first}
    return pair.model_copy(update={**names, "r_first": pair.r_second, "r_second": pair.r_first})


def compare(pair: Rivals) -> PredictorComparison:
    """Williams's test of the two correlations."""
    test = williams_test(pair.r_first, pair.r_second, pair.r_between, pair.n)
    negated = None
    if pair.r_between < 0 and pair.r_first * pair.r_second < 0:
        negated = williams_test(pair.r_first, -pair.r_second, -pair.r_between, pair.n)
    return PredictorComparison(**pair.model_dump(), **test.model_dump(), negated=negated)


def partial_correlation(pair: Rivals) -> PartialCorrelation:
    """The first predictor's correlation with the scores, given the second."""
    if 1 - abs(pair.r_second) < _COLLINEAR:
        raise InputError(f"{pair.second} fits the scores exactly", "nothing is left to explain")
    unexplained = (1 - pair.r_second**2) * (1 - pair.r_between**2)
    r = (pair.r_first - pair.r_second * pair.r_between) / math.sqrt(unexplained)
    r = min(1.0, max(-1.0, r))
    return PartialCorrelation(
        set=pair.set,
        predictor=pair.first,
        given=pair.second,
        n=pair.n,
        r=r,
        p=correlation_p_value(r, pair.n - 1),
        interval=fisher_interval(r, pair.n - 4),
    )
