"""From ratings and predictions to every result, with a warning for all that is left out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import combinations, groupby, permutations

import numpy as np

from mdl.errors import InputError
from mdl.judgments.collector import without_cycle_collection
from mdl.judgments.labels import ROLES, TWO_ROLES, is_filler, label_key
from mdl.judgments.notes import counted
from mdl.judgments.ratings.direction import check_roles
from mdl.judgments.ratings.predictions import Keyed, Predictions, ReadColumn, with_numbers
from mdl.judgments.ratings.rating import SIMULATED, Ratings, in_set
from mdl.judgments.ratings.scores import Score, score_ratings
from mdl.judgments.statistics import results
from mdl.judgments.statistics.comparisons import compare, partial_correlation
from mdl.judgments.statistics.correlations import correlate
from mdl.judgments.statistics.omissions import empty_cells, gaps, unmatched
from mdl.judgments.statistics.participants import Exclusion, screen, z_scored
from mdl.judgments.statistics.resampling import Resampler
from mdl.judgments.statistics.significance import Floats
from mdl.rational import as_natural

_LEAST_RESAMPLES = 100


@without_cycle_collection()
def analyse(
    ratings: Ratings,
    predictions: Predictions | None = None,
    *,
    seed: int,
    resamples: int = 2000,
    skip_unpredicted: bool = False,
    exclude: Exclusion | None = None,
    z_scores: bool = False,
    same_items: bool = False,
) -> results.Analysis:
    """Score the ratings, and test each predictor against the scores of each set.

    `predictions` is ``{predictor: {construction: value}}``, with None for no estimate. A rated
    construction that it lacks is an error, unless it is a filler or `skip_unpredicted` is set.
    With `same_items`, every correlation uses only the constructions that all predictors cover.
    Without predictions there are only the scores and their reliability.

    High ratings are taken to be odd. If the forbidden forms are rated lower, that is an error,
    unless the ratings are `mirrored` or say that `high_is_odd`.

    Participants are first left out as `exclude` says. With `z_scores`, the ratings of each are
    then standardised. If the only roles are a and b, the score is a − b. The bootstrap draws
    `resamples` studies from `seed`; 0 turns it off.

    >>> from mdl.judgments import builtin_stimuli, simulate_ratings
    >>> stimuli = builtin_stimuli()
    >>> ease = {s.construction: -int(s.item) for s in stimuli if s.construction != "filler"}
    >>> ratings = simulate_ratings(stimuli, ease, r=0.9, participants=40, seed=1)
    >>> analysis = analyse(ratings, {"ease": ease}, seed=1)
    >>> analysis.simulated, [(c.set, c.n, c.p < 0.05) for c in analysis.correlations]
    (True, [('1', 15, True), ('2', 15, True)])
    """
    if 0 < as_natural(resamples, "resamples") < _LEAST_RESAMPLES:
        raise InputError(f"resamples is {resamples}", f"give 0, or at least {_LEAST_RESAMPLES}")
    as_natural(seed, "the seed")
    notes = list(ratings.notes)
    responders = screen(ratings, exclude or Exclusion(), notes)
    excluded = {person.participant for person in responders if person.excluded}
    responses = [rating for rating in ratings.responses if rating.participant not in excluded]
    if z_scores:
        responses = z_scored(responses, ratings, notes)
    given = [rating for rating in responses if rating.value is not None]
    if not given:
        raise InputError("there are no ratings", "fill in the column of ratings")
    keyed = {} if predictions is None else with_numbers(predictions, notes)
    two_roles = {rating.role for rating in ratings.responses} == set(TWO_ROLES)
    scores = _in_predicted_order(score_ratings(responses, TWO_ROLES if two_roles else ROLES), keyed)
    people = {rating.participant for rating in given}
    notes += gaps(responses, scores)
    if predictions is None:
        resamples = 0
    else:
        notes += unmatched(scores, predictions, keyed, skip=skip_unpredicted, same=same_items)
    if resamples and len(people) < 2:
        notes.append("there is no bootstrap, as it needs two or more participants")
        resamples = 0
    sets = _predicted_by_set(scores, keyed, same_items)
    stated = ratings.mirrored or ratings.high_is_odd
    for members in sets.values():
        notes += check_roles(members, stated=stated)
    resampler = Resampler(given, max(map(len, sets.values())), resamples, seed)
    raters = Counter(name for name, _ in {(rating.set, rating.participant) for rating in given})
    units = {name: c.unit for name, c in (predictions or {}).items() if isinstance(c, ReadColumn)}
    correlations: list[results.Correlation] = []
    failures: list[str] = []
    for name, members in sets.items():
        resampled = resampler.bootstrap(members) if members and resamples else {}
        for predictor, values in keyed.items():
            points = _points(members, values)
            columns = np.array([resampled[p.construction] for p in points]).T if resampled else None
            with _noting(f"{in_set(name)}{predictor} has no correlation", failures):
                found = correlate(name, predictor, points, columns, raters[name])
                correlations.append(found.model_copy(update={"unit": units.get(predictor)}))
                notes += _lost_resamples(found, columns)
    if keyed and not correlations:
        raise InputError(failures[0], next(empty_cells(scores), ""))
    notes += failures
    comparisons, partials = _comparisons(correlations, notes)
    return results.Analysis(
        participants=len(people - {""}),
        ratings=len(given),
        missing=len(responses) - len(given),
        simulated=any(name.startswith(SIMULATED) for name in people),
        resamples=resamples,
        seed=seed,
        scores=tuple(scores),
        correlations=tuple(correlations),
        comparisons=tuple(comparisons),
        partial_correlations=tuple(partials),
        warnings=tuple(dict.fromkeys(notes)),
        scale=ratings.scale,
        mirrored=ratings.mirrored,
        high_is_odd=stated or any(score.cells[0].role for score in scores),
        z_scores=z_scores,
        responders=responders,
        reliability=tuple(filter(None, map(resampler.split_half, filter(None, sets.values())))),
    )


def _in_predicted_order(scores: Sequence[Score], keyed: Keyed) -> list[Score]:
    order = {key: at for values in keyed.values() for at, key in enumerate(values)}
    sets = {name: at for at, name in enumerate(dict.fromkeys(score.set for score in scores))}
    return sorted(
        scores, key=lambda s: (sets[s.set], order.get(label_key(s.construction), len(order)))
    )


def _predicted_by_set(scores: Sequence[Score], keyed: Keyed, same: bool) -> dict[str, list[Score]]:
    """The scores that some predictor covers or, if `same`, all. With none, all but the fillers."""
    covered = [{key for key, v in values.items() if v is not None} for values in keyed.values()]
    rated = {label_key(score.construction) for score in scores}
    covered = covered or [{key for key in rated if not is_filler(key)}]
    wanted = set.intersection(*covered) if same else set.union(*covered)
    sets: dict[str, list[Score]] = {score.set: [] for score in scores}
    for score in scores:
        if score.score is not None and label_key(score.construction) in wanted:
            sets[score.set].append(score)
    return sets


def _points(scores: Sequence[Score], values: Mapping[str, Fraction | None]) -> list[results.Point]:
    pairs = ((score, values.get(label_key(score.construction))) for score in scores)
    return [results.Point(**dict(score), prediction=x) for score, x in pairs if x is not None]


def _lost_resamples(correlation: results.Correlation, columns: Floats | None) -> Iterator[str]:
    if columns is None:
        return
    lost = int(np.isnan(columns).any(axis=1).sum())
    where = in_set(correlation.set)
    if not lost and correlation.bootstrap is None:
        yield f"{where}there is no bootstrap interval, as every resample gives the same r"
    elif correlation.bootstrap is None:
        yield f"{where}cells have too few participants for a bootstrap interval"
    elif lost:
        yield f"{where}the bootstrap left out {counted(lost, 'resample')} with an empty cell"


def _comparisons(
    correlations: Sequence[results.Correlation], notes: list[str]
) -> tuple[list[results.PredictorComparison], list[results.PartialCorrelation]]:
    comparisons: list[results.PredictorComparison] = []
    partials: list[results.PartialCorrelation] = []
    for _, of_one_set in groupby(correlations, lambda correlation: correlation.set):
        for first, second in combinations(of_one_set, 2):
            names = f"{in_set(first.set)}{first.predictor} and {second.predictor}"
            with _noting(f"{names} cannot be compared", notes):
                comparisons.append(pair := compare(first, second))
                for order in permutations([pair.first, pair.second]):
                    with _noting(f"{names} lack a partial correlation", notes):
                        partials.append(partial_correlation(pair, *order))
    return comparisons, partials


@contextmanager
def _noting(outcome: str, notes: list[str]) -> Iterator[None]:
    """Turn a statistic that is undefined into a note."""
    try:
        yield
    except InputError as error:
        notes.append(f"{outcome}: {error}")
