"""How often studies of a given size would find an effect, by simulating them."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Self

import numpy as np
from pydantic import model_validator

from mdl.errors import InputError
from mdl.judgments.labels import ROLES
from mdl.judgments.ratings.scores import SIGNS
from mdl.judgments.statistics.correlations import row_correlations
from mdl.judgments.statistics.significance import (
    Floats,
    correlation_p_values,
    require_correlation,
    require_possible,
    williams_statistics,
)
from mdl.judgments.statistics.simulation import Raters, responses
from mdl.rational import Frozen, as_natural

MAX_SIMULATED_RATINGS = 5_000_000_000
"""The most ratings in all the studies of one simulation of power."""
MAX_RATINGS_IN_A_STUDY = 5_000_000
"""The most ratings in one simulated study, and the most constructions times runs."""
_BATCH_RATINGS = 200_000
_MOST_SOUGHT, _SOUGHT_RATINGS = 500, 40_000_000
"""Limits on a size that nobody asked for. They trade an answer against seconds for each size."""


class Effect(Frozen):
    """The truth that a study looks for: correlations with the constructions' true scores.

    To compare with a rival predictor, give its correlation and that between the two predictors.

    >>> Effect(r=0.67, r_rival=0.43, r_between=0.7).r_rival
    0.43
    """

    r: float
    r_rival: float | None = None
    r_between: float | None = None

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        require_correlation(self.r, "r")
        if self.r_rival is not None and self.r_between is not None:
            require_possible(self.r, self.r_rival, self.r_between)
            if abs(self.r_between) == 1:
                raise InputError("the predictors correlate perfectly", "compare two that differ")
        elif self.r_rival is not None or self.r_between is not None:
            raise InputError(
                "a rival needs its own correlation and that between the predictors", "give both"
            )
        return self


class Power(Frozen):
    """The share of simulated studies in which each two-sided test was significant.

    `participants` is None for scores measured without error, which no recruiting can better.
    `mean_r` is the correlation that the studies observed on average.
    """

    constructions: int
    participants: int | None
    mean_r: float
    correlation: float
    comparison: float | None


def simulate_power(
    effect: Effect,
    constructions: Iterable[int],
    participants: Iterable[int | None],
    *,
    seed: int,
    runs: int = 1000,
    alpha: float = 0.05,
    raters: Raters | None = None,
) -> tuple[Power, ...]:
    """The power of one set of quadruplets in a Latin square, for every pair of sizes.

    Each run draws new constructions and new people. The runs of one number of constructions
    share their true scores, so that only the participants make those results differ.

    >>> small, large = simulate_power(Effect(r=0.5), [15, 60], [40], seed=1, runs=200)
    >>> small.correlation < 0.5 < 0.8 < large.correlation
    True
    """
    sizes, groups = sorted(set(constructions)), list(dict.fromkeys(participants))
    _check(sizes, groups, runs, alpha)
    results = []
    for size in sizes:
        source = np.random.default_rng([as_natural(seed, "the seed"), size])
        first, rival, truth = _constructions(effect, (runs, size), source)
        for people in groups:
            scores = truth
            if people is not None:
                source = np.random.default_rng([seed, size, people])
                scores = _measured(truth, people, raters or Raters(), source)
            results.append(_tested(first, rival, scores, people, alpha))
    return tuple(results)


def largest_sought(results: Sequence[Power], runs: int) -> int:
    """The most constructions that `constructions_needed` should try, beyond `results`."""
    people = max(result.participants or 1 for result in results)
    affordable = min(
        _SOUGHT_RATINGS // (people * runs), MAX_RATINGS_IN_A_STUDY // max(people, runs)
    )
    return max(min(_MOST_SOUGHT, affordable), *(result.constructions for result in results))


def constructions_needed(
    results: Sequence[Power], target: float, simulate: Callable[[int, int | None], Power], most: int
) -> dict[str, dict[int | None, int | None]]:
    """By test and participants, the fewest constructions whose power reaches `target`.

    Power grows with size. So this doubles the largest size in `results` until one is enough, and
    bisects below the first that is, with `simulate` for new sizes. It is None if `most` is too few.
    """
    simulate = cache(simulate)

    def fewest(test: str, people: int | None) -> int | None:
        powers = {r.constructions: getattr(r, test) for r in results if r.participants == people}
        while max(powers.values()) < target:
            if max(powers) >= most:
                return None
            larger = min(2 * max(powers), most)
            powers[larger] = getattr(simulate(larger, people), test)
        enough = min(size for size, power in powers.items() if power >= target)
        short = max((size for size in powers if size < enough), default=len(ROLES) - 1)
        between = range(short + 1, enough)
        return between.start + bisect_left(
            between, True, key=lambda size: getattr(simulate(size, people), test) >= target
        )

    tests = ["correlation"] if results[0].comparison is None else ["correlation", "comparison"]
    groups = dict.fromkeys(result.participants for result in results)
    return {test: {people: fewest(test, people) for people in groups} for test in tests}


def _check(sizes: list[int], groups: list[int | None], runs: int, alpha: float) -> None:
    if not 0 < alpha < 1:
        raise InputError(f"alpha is {alpha}", "give a level between 0 and 1")
    if as_natural(runs, "runs") == 0 or not sizes or not groups:
        raise InputError("there is nothing to simulate", "give at least one size and one run")
    people = [1 if count is None else count for count in groups]
    for name, counts in ("constructions", sizes), ("participants", set(groups) - {None}):
        for count in counts:
            if as_natural(count, name) < len(ROLES):
                raise InputError(f"{name} is {count}", f"give {len(ROLES)} or more")
    for amount, most, what in (
        (max(sizes) * max(people), MAX_RATINGS_IN_A_STUDY, "ratings in one study"),
        (max(sizes) * runs, MAX_RATINGS_IN_A_STUDY, "true scores at once"),
        (sum(sizes) * sum(people) * runs, MAX_SIMULATED_RATINGS, "ratings in all"),
    ):
        if amount > most:
            raise InputError(f"that is over {most:,} {what}", "use fewer runs or smaller sizes")


def _constructions(
    effect: Effect, shape: tuple[int, int], source: np.random.Generator
) -> tuple[Floats, Floats | None, Floats]:
    """The predictor, its rival and the true scores: jointly normal, with one row a run."""
    truth, own, other = source.standard_normal((3, *shape))
    rest = math.sqrt(1 - effect.r**2)
    first = effect.r * truth + rest * own
    if effect.r_rival is None or effect.r_between is None:
        return first, None, truth
    shared = (effect.r_between - effect.r * effect.r_rival) / rest if rest else 0
    alone = math.sqrt(max(0, 1 - effect.r_rival**2 - shared**2))
    return first, effect.r_rival * truth + shared * own + alone * other, truth


def _measured(truth: Floats, people: int, raters: Raters, source: np.random.Generator) -> Floats:
    """The scores that each run's participants would give."""
    runs, size = truth.shape
    roles = np.add.outer(np.arange(size), np.arange(people)) % len(ROLES)
    weights = np.zeros(roles.shape)
    for index, role in enumerate(ROLES):
        shown = roles == index
        weights += SIGNS[role] * shown / shown.sum(axis=1, keepdims=True)
    scores = []
    for batch in np.array_split(truth, min(runs, 1 + runs * roles.size // _BATCH_RATINGS)):
        habits = source.standard_normal((len(batch), 1, people))
        ratings = responses(raters, batch[:, :, None], roles == 0, habits, source)
        scores.append(np.einsum("rcp,cp->rc", ratings, weights))
    return np.concatenate(scores)


def _tested(
    first: Floats, rival: Floats | None, scores: Floats, people: int | None, alpha: float
) -> Power:
    size = scores.shape[1]
    r = np.nan_to_num(row_correlations(first, scores))
    comparison = None
    if rival is not None:
        r_rival, between = row_correlations(rival, scores), row_correlations(first, rival)
        comparison = float(np.mean(williams_statistics(r, r_rival, between, size)[1] < alpha))
    return Power(
        constructions=size,
        participants=people,
        mean_r=float(r.mean()),
        correlation=float(np.mean(correlation_p_values(r, size) < alpha)),
        comparison=comparison,
    )
