"""How often each 95% interval of `limitlearn judgments` holds what it estimates.

There are 20 designs, with 300 simulated studies each, so a figure has a standard error of about 1.3
points. They have 4 to 150 constructions, 6 to 20 ratings in a cell, and noise from half to four
times the spread of the true scores. Predictors, true scores and noise are normal, as the interval
over constructions and the band assume. Coverage nears 100% with four constructions, and for the
bootstrap where a strong effect meets much noise over many constructions.

Run it with `python -m benchmarks.interval_coverage [RUNS]`. True scores have a standard deviation
of 1, and each rating adds normal noise and, for items without roles, its participant's constant.
"""

import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from mdl.judgments import Analysis, Exclusion, Rating, Ratings, analyse
from mdl.judgments.labels import ROLES
from mdl.judgments.statistics.correlations import row_correlations
from mdl.judgments.statistics.results import Interval
from mdl.judgments.statistics.significance import Floats

_REFERENCE_STUDIES = 4000


class Design(NamedTuple):
    """`r` is that of the predictor with the true scores. With `roles`, lists are a Latin square."""

    items: int
    raters: int
    noise: float
    r: float
    roles: bool = False

    @property
    def error(self) -> float:
        """The standard deviation that the noise gives a score."""
        return float(self.noise * np.sqrt((4 if self.roles else 1) / self.raters))


def _draw(design: Design, source: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """A predictor, a rival that is unrelated to anything, and true scores."""
    x, rival, rest = source.standard_normal((3, design.items))
    return x, rival, design.r * x + np.sqrt(1 - design.r**2) * rest


def _study(
    design: Design,
    x: Floats,
    rival: Floats,
    truth: Floats,
    habits: Floats,
    source: np.random.Generator,
) -> Analysis:
    values = habits[:, None] + source.normal(0, design.noise, (len(habits), design.items))
    responses = []
    for person, item in product(range(len(habits)), range(design.items)):
        role = ROLES[(person + item) % 4] if design.roles else None
        value = values[person, item] + truth[item] * (role in ("a", None))
        exact = Fraction(round(value * 1024), 1024)
        responses.append(
            Rating(participant=str(person), construction=str(item), role=role, value=exact)
        )
    predictions = {
        name: {str(item): value for item, value in enumerate(column.tolist())}
        for name, column in (("x", x), ("rival", rival))
    }
    ratings = Ratings(responses=tuple(responses), high_is_odd=True)
    seed, keep_all = int(source.integers(2**32)), Exclusion(min_agreement=-1)
    return analyse(ratings, predictions, seed=seed, resamples=400, exclude=keep_all)


def coverage(design: Design, runs: int, seed: int) -> dict[str, float]:
    """The share of studies in which each interval holds its estimand. A missing one does not."""
    source = np.random.default_rng(seed)
    rho = design.r / np.hypot(1, design.error)
    hits: Counter[str] = Counter()
    for _ in range(runs):
        x, rival, truth = _draw(design, source)
        # In a Latin square, constants would add an error that `Design.error` does not have.
        habits = (
            np.zeros(4 * design.raters) if design.roles else source.normal(0, 0.5, design.raters)
        )
        analysis = _study(design, x, rival, truth, habits, source)
        found = analysis.correlations[0]
        others = truth + source.normal(0, design.error, (_REFERENCE_STUDIES, design.items))
        ranks = rankdata(x), rankdata(others, axis=1)
        cases: dict[str, tuple[Interval | None, float]] = {
            "Pearson": (found.interval, rho),
            "Spearman": (found.spearman.interval, 6 / np.pi * np.arcsin(rho / 2)),
            "partial": (next((p.interval for p in analysis.partial_correlations), None), rho),
            "bootstrap": (found.bootstrap, row_correlations(x, others).mean()),
            "rank bootstrap": (found.spearman.bootstrap, row_correlations(*ranks).mean()),
        }
        if line := found.line:
            cases["band"] = (line.low[0], line.high[0]), design.r * line.x[0] + habits.mean()
        for name, (interval, estimand) in cases.items():
            hits[name] += bool(interval and interval[0] <= estimand <= interval[1])
    return {name: count / runs for name, count in hits.items()}


def main() -> None:
    """Print a row for each design."""
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    designs = [Design(*row) for row in product((4, 15), (6, 20), (0.5, 4), (0.3, 0.9))]
    designs += [Design(150, 6, 0.5, 0.3), Design(150, 20, 4, 0.9)]
    designs += [Design(15, 10, noise, 0.7, roles=True) for noise in (0.5, 2)]
    for seed, design in enumerate(designs):
        shares = ", ".join(f"{name} {x:.1%}" for name, x in coverage(design, runs, seed).items())
        print(f"{design}: {shares}", flush=True)


if __name__ == "__main__":
    main()
