"""What an analysis reports. Tests are two-sided, and intervals are at 95%."""

from typing import TypeAlias

from mdl.judgments.ratings.scores import Score
from mdl.judgments.statistics.significance import WilliamsTest
from mdl.rational import Frozen, Rational

Interval: TypeAlias = tuple[float, float]


class Point(Score):
    """The score of a construction that also has a prediction."""

    score: Rational
    prediction: Rational


class Line(Frozen):
    """The least-squares line at evenly spaced predictions, with the band for its height.

    `influence` is each point's Cook's distance: how far the line would move without it.
    """

    x: tuple[float, ...]
    fitted: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]
    influence: tuple[float, ...]


class Coefficient(Frozen):
    """A correlation and its p-value.

    `interval` is for the correlation over all such constructions, as these people rate them.
    `bootstrap` is for the mean r of studies with these constructions and as many other people.
    An interval that would have no width is None.
    """

    r: float
    p: float
    interval: Interval | None
    bootstrap: Interval | None


class Correlation(Coefficient):
    """Pearson's correlation of a predictor with a set's scores, and Spearman's beside it."""

    set: str
    predictor: str
    n: int
    spearman: Coefficient
    points: tuple[Point, ...]
    line: Line
    unit: str | None = None
    """The predictor's, if it was read from a file that `limitlearn learnability` saved."""


class PredictorComparison(WilliamsTest):
    """Williams's test of two predictors' signed correlations, on the n constructions of both.

    Predictors that run against each other, and lean opposite ways, differ by their signs alone.
    Then `negated` tests their strength, with the second turned round.
    """

    set: str
    first: str
    second: str
    n: int
    r_first: float
    r_second: float
    r_between: float
    negated: WilliamsTest | None = None


class PartialCorrelation(Frozen):
    """The correlation of `predictor` with the scores, once `given` is regressed out of both."""

    set: str
    predictor: str
    given: str
    n: int
    r: float
    p: float
    interval: Interval | None


class Reliability(Frozen):
    """How well two halves of the participants agree on a set's n predicted scores.

    `spearman_brown` estimates the same for two whole studies. It is None unless they agree at all.
    """

    set: str
    n: int
    split_half: float
    spearman_brown: float | None


class Responder(Frozen):
    """One participant's use of the scale, and the rule that excluded them, if any.

    `agreement` is Pearson's r of their ratings with the others' mean ratings of the same
    sentences. They are `reversed` if it is below 0 at the one-sided 5% level, and `constant` if
    all their ratings are equal. Each of the three needs five ratings.
    """

    participant: str
    ratings: int
    agreement: float | None
    constant: bool
    reversed: bool
    excluded: str | None = None


class Analysis(Frozen):
    """Every result, and warnings that name whatever was left out.

    The counts are of what was analysed, after any exclusion. `responders` describes everyone.
    `high_is_odd` is false only for items without roles, on a scale of no stated direction.
    """

    participants: int
    ratings: int
    missing: int
    simulated: bool
    resamples: int
    seed: int
    scores: tuple[Score, ...]
    correlations: tuple[Correlation, ...]
    comparisons: tuple[PredictorComparison, ...]
    partial_correlations: tuple[PartialCorrelation, ...]
    warnings: tuple[str, ...]
    scale: tuple[Rational, Rational] | None
    mirrored: bool
    high_is_odd: bool
    z_scores: bool
    responders: tuple[Responder, ...]
    reliability: tuple[Reliability, ...]
