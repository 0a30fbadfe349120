"""The warnings that say what an analysis could not use."""

from collections.abc import Iterator, Sequence
from itertools import islice

from mdl.errors import InputError, quoted
from mdl.judgments.labels import is_filler, label_key
from mdl.judgments.notes import MOST_LISTED, counted, listed
from mdl.judgments.ratings.predictions import Keyed, Predictions
from mdl.judgments.ratings.rating import Rating, in_set
from mdl.judgments.ratings.scores import Score


def gaps(responses: Sequence[Rating], scores: Sequence[Score]) -> Iterator[str]:
    """Missing ratings, and empty or unequal cells."""
    if blank := [rating.participant for rating in responses if rating.value is None]:
        whose = f", from participants {listed(blank)}" if any(blank) else ""
        yield f"left out {counted(len(blank), 'missing rating')}{whose}"
    empty = empty_cells(scores)
    yield from islice(empty, MOST_LISTED)
    if more := sum(1 for _ in empty):
        yield f"{more:,} more have an empty cell, and so no score"
    sizes = {cell.n for score in scores for cell in score.cells if cell.n}
    if len(sizes) > 1:
        yield (
            f"the cells are unbalanced, with {min(sizes):,} to {max(sizes):,} ratings each; "
            "every cell's mean counts equally"
        )


def empty_cells(scores: Sequence[Score]) -> Iterator[str]:
    """Why each missing score is missing."""
    for score in scores:
        if empty := [cell.role or "" for cell in score.cells if not cell.n]:
            roles = f" for role {', '.join(empty)}" if any(empty) else ""
            name = f"{in_set(score.set)}{quoted(score.construction)}"
            yield f"{name} has no rating{roles}, so it has no score"


def unmatched(
    scores: Sequence[Score], predictions: Predictions, keyed: Keyed, *, skip: bool, same: bool
) -> Iterator[str]:
    """What is rated but not predicted, which is an error unless `skip`, and the reverse."""
    rated = {label_key(score.construction): score.construction for score in scores}
    known = {key for values in keyed.values() for key in values}
    absent = [name for key, name in rated.items() if key not in known]
    if not skip and (needed := [name for name in absent if not is_filler(name)]):
        raise InputError(
            f"rated but missing from the predictions: {listed(map(quoted, needed))}",
            "add a row for each, or pass --skip-unpredicted",
        )
    if absent:
        yield f"scored but not correlated, as the predictions lack them: {listed(absent)}"
    names = [name for values in predictions.values() for name in values]
    if unrated := [name for name in names if label_key(name) not in rated]:
        yield f"predicted but not rated: {listed(unrated)}"
    blanks = {
        predictor: tuple(name for k, name in rated.items() if k in known and values.get(k) is None)
        for predictor, values in keyed.items()
    }
    whose = "every" if same else "its"
    for predictor, blank in blanks.items():
        if blank:
            yield f"{predictor} has no value, so {whose} correlation leaves out: {listed(blank)}"
    if len(set(blanks.values())) > 1 and not same:
        yield (
            "the predictors cover different constructions, so their correlations and panels are "
            "not comparable; --same-items keeps only those that all cover"
        )
