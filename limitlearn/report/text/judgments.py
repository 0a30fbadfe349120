"""An analysis of ratings: the same tables for the terminal and the page, and its JSON."""

import click

from limitlearn.report.text.numbers import ABSENT, coefficient, p_value, two_places
from limitlearn.report.text.terminal import Grid, print_grid, print_json, print_wrapped, warn
from mdl.judgments import Analysis, Score
from mdl.judgments.notes import counted
from mdl.judgments.statistics import results

_SIMULATED = "These ratings are simulated, and say nothing about people."
_NO_DIRECTION = "No direction is assumed: a high score is a high rating, whatever that meant."
_MOST_PRINTED = 300
"""More scores would push the results off the screen, and be slow to lay out."""


def show(analysis: Analysis, *, as_json: bool) -> None:
    """Print the results, and the warnings on standard error."""
    if as_json:
        hidden = {"correlations": {"__all__": {"points", "line"}}}
        print_json({"version": 1, **analysis.model_dump(mode="json", exclude=hidden)})
    else:
        print_wrapped(summary(analysis))
        if len(analysis.scores) <= _MOST_PRINTED:
            print_grid(score_grid(analysis))
        else:
            click.echo(f"There are {len(analysis.scores):,} scores. Save them with --scores.")
        for grid in statistics_grids(analysis):
            print_grid(grid)
    for message in analysis.warnings:
        warn(message)


def summary(analysis: Analysis) -> str:
    """How many ratings there are, and whether they are real."""
    people = f" by {counted(analysis.participants, 'participant')}" * (analysis.participants > 0)
    missing = f", and {analysis.missing:,} missing" * (analysis.missing > 0)
    sizes = f"{counted(analysis.ratings, 'rating')}{people}{missing}."
    sentences = [_SIMULATED] * analysis.simulated + [sizes]
    if excluded := sum(person.excluded is not None for person in analysis.responders):
        sentences.append(f"That is after excluding {counted(excluded, 'participant')}.")
    if analysis.mirrored:
        sentences.append("The scale is mirrored, so that high is odd.")
    else:
        sentences.append("High ratings are odd." if analysis.high_is_odd else _NO_DIRECTION)
    if analysis.z_scores:
        sentences.append("Ratings are z-scores within each participant.")
    return " ".join(sentences)


def formula(analysis: Analysis) -> str | None:
    """How the cell means make a score, or None for items without roles."""
    return {4: "(a − b) − (c − d)", 2: "a − b"}.get(len(analysis.scores[0].cells))


def unit(analysis: Analysis) -> str:
    """What ratings and scores are measured in."""
    scale = "{} to {} scale".format(*analysis.scale) if analysis.scale else "scale"
    points = f"points of the {scale}"
    return ("z-scores" if analysis.z_scores else points) + ", high is odd" * analysis.high_is_odd


def score_grid(analysis: Analysis) -> Grid:
    """Each construction's score with its cell means, or each item's mean."""
    note = "SE is the standard error over participants."
    if not formula(analysis):
        rows = [_score_row(score, []) for score in analysis.scores]
        return Grid("Mean ratings", ["set", "item", "mean", "SE", "ratings"], rows, note, names=2)
    roles = [str(cell.role) for cell in analysis.scores[0].cells]
    return Grid(
        f"Relative grammaticality, {formula(analysis)}",
        ["set", "construction", *roles, "score", "SE", "ratings"],
        [_score_row(s, [two_places(cell.mean) for cell in s.cells]) for s in analysis.scores],
        f"Columns a to {roles[-1]} are the cell means. {note}",
        names=2,
    )


def _score_row(score: Score, means: list[str]) -> list[str]:
    sizes = "/".join(str(cell.n) for cell in score.cells)
    estimate = map(two_places, (score.score, score.standard_error))
    return [score.set, score.construction, *means, *estimate, sizes]


def statistics_grids(analysis: Analysis) -> list[Grid]:
    """The reliability, the correlations and, with several predictors, their comparisons."""
    grids = (table(analysis) for table in (_reliability, _correlations, _comparisons, _partials))
    return [grid for grid in grids if grid.rows]


def _reliability(analysis: Analysis) -> Grid:
    found = {
        r.set: [str(r.n), coefficient(r.split_half), coefficient(r.spearman_brown)]
        for r in analysis.reliability
    }
    sets = dict.fromkeys(found.set for found in analysis.correlations or analysis.scores)
    rows = [[name, *found.get(name, [ABSENT] * 3)] for name in sets]
    note = "The mean r between random halves of the participants, and its estimate for all of them."
    if any(ABSENT in row for row in rows):
        note += " A dash means too few participants, or no agreement."
    headers = ["set", "n", "split-half r", "Spearman–Brown"]
    return Grid("Reliability of the scores", headers, rows, note)


def _correlations(analysis: Analysis) -> Grid:
    note = "Tests are two-sided. The 95% interval is over constructions."
    if analysis.resamples:
        note += (
            " The bootstrap interval is for the mean r of studies with these same constructions "
            f"and as many other participants ({analysis.resamples:,} resamples, seed "
            f"{analysis.seed}), so it does not test whether r holds for other constructions."
        )
    return Grid(
        "Correlations",
        ["set", "predictor", "method", "n", "r", "p", "95% CI", "bootstrap"],
        [
            [c.set, c.predictor, method, str(c.n), *_estimate(e), _interval(e.bootstrap)]
            for c in analysis.correlations
            for method, e in (("Pearson", c), ("Spearman", c.spearman))
        ],
        note,
        names=3,
    )


def _comparisons(analysis: Analysis) -> Grid:
    negated = any(c.negated for c in analysis.comparisons)
    return Grid(
        "Does one predictor beat another? Williams's test",
        ["set", "first", "second", "n", "r first", "r second", "r between", "t", "df", "p"],
        [_comparison_row(c) for c in analysis.comparisons],
        "On the constructions that both predictors cover. One correlation being significant and "
        "the other not is no evidence that they differ."
        + " A − marks a predictor that runs against the first, and is negated."
        * negated,
        names=3,
    )


def _comparison_row(c: results.PredictorComparison) -> list[str]:
    test, sign, mark = (c.negated, -1, "−") if c.negated else (c, 1, "")
    correlations = map(coefficient, (c.r_first, sign * c.r_second, sign * c.r_between))
    result = two_places(test.t), str(test.df), p_value(test.p)
    return [c.set, c.first, mark + c.second, str(c.n), *correlations, *result]


def _partials(analysis: Analysis) -> Grid:
    return Grid(
        "Partial correlations",
        ["set", "predictor", "given", "n", "r", "p", "95% CI"],
        [
            [c.set, c.predictor, c.given, str(c.n), *_estimate(c)]
            for c in analysis.partial_correlations
        ],
        "What each predictor explains beyond the one that is given.",
        names=3,
    )


def _estimate(e: results.Coefficient | results.PartialCorrelation) -> list[str]:
    return [coefficient(e.r), p_value(e.p), _interval(e.interval)]


def _interval(interval: results.Interval | None) -> str:
    return ABSENT if interval is None else f"[{', '.join(map(coefficient, interval))}]"
