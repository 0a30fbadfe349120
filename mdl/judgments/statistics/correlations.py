"""Pearson's and Spearman's correlation of one predictor with the scores.

Pearson's p is SciPy's. Spearman's interval has Bonett and Wright's variance, and its p is the share
of all permutations with as large an absolute r, ties included. That is counted up to 12 points, or
more with many ties. Past that it is approximated, but never below the strongest one's share.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from mdl.codes.stream import common_scale
from mdl.errors import InputError
from mdl.judgments.notes import counted
from mdl.judgments.statistics.intervals import fisher_interval, participant_interval
from mdl.judgments.statistics.permutations import spearman_p_value
from mdl.judgments.statistics.regression import least_squares
from mdl.judgments.statistics.results import Coefficient, Correlation, Point
from mdl.judgments.statistics.significance import Floats

_LEAST_USABLE_SHARE = 0.9
_TIE_DECIMALS = 12


def correlate(
    set_name: str, predictor: str, points: Sequence[Point], resampled: Floats | None, people: int
) -> Correlation:
    """Both correlations. `resampled` has a row of the points' scores for each draw of `people`."""
    from scipy import stats

    n = len(points)
    if n < 3:
        raise InputError(
            f"there are fewer than three points ({counted(n, 'construction')} with both a score "
            "and a prediction)",
            "rate and predict at least three",
        )
    predictions, scores = [p.prediction for p in points], [p.score for p in points]
    x, y = standardised(predictions, "prediction"), standardised(scores, "score")
    x_ranks, y_ranks = _ranks(predictions), _ranks(scores)
    ranked, y_ranked = (stats.zscore(ranks) / math.sqrt(n) for ranks in (x_ranks, y_ranks))
    pearson, rho = stats.pearsonr(x, y), float(stats.spearmanr(x_ranks, y_ranks).statistic)
    r = float(pearson.statistic)
    # Ranks move in steps. This is the least that one swap changes their correlation by.
    step = math.prod(float(np.diff(np.unique(v)).min()) for v in (ranked, y_ranked))
    bootstrap = rank_bootstrap = None
    if (errors := _rating_errors(points, resampled)) is not None:
        study = np.array(scores, dtype=float), errors, people
        bootstrap = participant_interval(x, *study, lambda rows: row_correlations(x, rows))
        rank_bootstrap = participant_interval(
            ranked, *study, lambda rows: row_correlations(ranked, _row_ranks(rows)), step
        )
    return Correlation(
        set=set_name,
        predictor=predictor,
        n=n,
        points=tuple(points),
        line=least_squares(points, x),
        r=r,
        p=float(pearson.pvalue),
        interval=fisher_interval(r, n - 3),
        bootstrap=bootstrap,
        spearman=Coefficient(
            r=rho,
            p=spearman_p_value(x_ranks, y_ranks, rho),
            # Bonett and Wright's allowance for the extra variance of ranks.
            interval=fisher_interval(rho, (n - 3) / (1 + rho**2 / 2), step / 2),
            bootstrap=rank_bootstrap,
        ),
    )


def standardised(values: Sequence[Fraction], name: str) -> Floats:
    """The values with mean 0 and length 1. They are centred exactly, so no digits cancel."""
    whole, _ = common_scale(values)
    total = sum(whole)
    centred = [len(whole) * value - total for value in whole]
    reach = max(map(abs, centred))
    if reach == 0:
        raise InputError(f"every {name} is the same", "a correlation needs values that vary")
    scaled: Floats = np.array([value / reach for value in centred])
    return scaled / math.hypot(*scaled)


def row_correlations(x: Floats, y: Floats) -> Floats:
    """Pearson's r along the last axis. It is NaN where a row is constant or holds NaN."""
    x, y = x - x.mean(-1, keepdims=True), y - y.mean(-1, keepdims=True)
    with np.errstate(invalid="ignore", divide="ignore"):
        r = (x * y).sum(-1) / np.sqrt((x * x).sum(-1) * (y * y).sum(-1))
    return np.asarray(np.clip(r, -1, 1))


def _ranks(values: Sequence[Fraction]) -> Floats:
    """Mid-ranks, with ties decided exactly."""
    _, places = np.unique(np.array(common_scale(values)[0], object), return_inverse=True)
    return _row_ranks(places[None].astype(float)).ravel()


def _row_ranks(rows: Floats) -> Floats:
    from scipy.stats import rankdata

    # Equal scores can differ in their last float digits.
    size = np.nanmax(np.abs(rows), initial=np.finfo(float).tiny)
    return np.asarray(rankdata((rows / size).round(_TIE_DECIMALS), axis=1), dtype=float)


def _rating_errors(points: Sequence[Point], resampled: Floats | None) -> Floats | None:
    """How far the scores move in each resample that has them all. None if that is unknown."""
    if resampled is None or any(point.standard_error is None for point in points):
        return None
    usable = resampled[np.isfinite(resampled).all(axis=1)]
    sizes = np.array([point.standard_error for point in points])
    if len(usable) < _LEAST_USABLE_SHARE * len(resampled) or not sizes.any():
        return None
    # Resamples of few people vary too little, so each score is brought to its standard error.
    spreads = usable.std(axis=0)
    return np.asarray((usable - usable.mean(axis=0)) * sizes / np.where(spreads, spreads, 1))
