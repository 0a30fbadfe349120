"""Scores and trials as CSV files, ready for a mixed-effects model in R or statsmodels."""

from collections.abc import Iterable, Sequence

from mdl.files.cells import as_float, name_key
from mdl.files.tables import format_table
from mdl.files.text import StrPath, write_atomically
from mdl.judgments.labels import label_key
from mdl.judgments.ratings.predictions import Predictions, with_numbers
from mdl.judgments.ratings.rating import Ratings
from mdl.judgments.statistics.participants import habits
from mdl.judgments.statistics.results import Analysis

_CONTRASTS = {"a": (1, 1), "b": (0, 1), "c": (1, 0), "d": (0, 0), None: (None, None)}
"""Whether a role has the form of a, and whether its context has the restriction."""


def save_scores(analysis: Analysis, predictions: Predictions | None, path: StrPath) -> None:
    """One row for each construction and set: its score, its cells and its predictors.

    The columns are ``construction,set,score,standard_error``, then ``mean_a,n_a`` and so on, or
    ``n`` without roles. Numbers are decimals, and a missing one is an empty cell.
    """
    roles = [cell.role for cell in analysis.scores[0].cells]
    columns = ["construction", "set", "score", "standard_error"]
    columns += [name for r in roles for name in ([f"mean_{r}", f"n_{r}"] if r else ["n"])]
    rows = []
    for score in analysis.scores:
        cells = {cell.role: cell for cell in score.cells}
        row = [score.construction, score.set, as_float(score.score), score.standard_error]
        for role in roles:
            mean, n = (cell.mean, cell.n) if (cell := cells.get(role)) else (None, 0)
            row += [as_float(mean), n] if role else [n]
        rows.append(row)
    _save(columns, rows, predictions, path)


def save_trials(
    analysis: Analysis, ratings: Ratings, predictions: Predictions | None, path: StrPath
) -> None:
    """One row for each rating by a participant whom the analysis did not exclude.

    The columns are ``construction,set,role,form,restricted,item,participant,rating,z``, and then
    the predictors. One that is named like another column gets the prefix ``predictor_``.
    `rating` is mirrored if the ratings were, and `z` is its z-score within the participant.
    `form` is 1 for roles a and c, and `restricted` is 1 for a and b, so the score is their
    interaction, or `form` alone with two roles.
    """
    excluded = {person.participant for person in analysis.responders if person.excluded}
    known = habits(ratings)
    columns = ["construction", "set", "role", "form", "restricted", "item", "participant"]
    rows = (
        [
            *(r.construction, r.set, r.role, *_CONTRASTS[r.role], r.item, r.participant),
            float(r.value),
            known[r.participant].zscore(float(r.value)) if r.participant in known else None,
        ]
        for r in ratings.responses
        if r.value is not None and r.participant not in excluded
    )
    _save([*columns, "rating", "z"], rows, predictions, path)


def _save(
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    table: Predictions | None,
    path: StrPath,
) -> None:
    """Write rows that start with a construction, and add its predictors to each."""
    keyed = {} if table is None else with_numbers(table, [])
    decimals = [{key: as_float(v) for key, v in values.items()} for values in keyed.values()]
    names = [f"predictor_{name}" if name_key(name) in columns else name for name in keyed]
    joined = ([*row, *(d.get(label_key(str(row[0]))) for d in decimals)] for row in rows)
    write_atomically(path, format_table([*columns, *names], joined))
