"""The 95% intervals of a correlation: over constructions, and over participants.

`benchmarks.interval_coverage` measures how often each holds what it estimates.

The bootstrap resamples whole participants. Resampled scores hold rating error twice, so their plain
percentiles would lie too near 0. Instead the resamples give the errors, and studies are simulated
from scores whose scatter is shrunk to make room for them.
"""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from mdl.judgments.statistics.results import Interval
from mdl.judgments.statistics.significance import ROUNDING, Floats

_Z_95 = NormalDist().inv_cdf(0.975)


def fisher_interval(r: float, precision: float, slack: float = 0) -> Interval | None:
    """The interval of r, where atanh(r) has variance 1 / `precision`.

    A perfect r has none, unless it is known only to within some `slack`.
    """
    if precision <= 0:
        return -1.0, 1.0
    reach = _Z_95 / math.sqrt(precision)
    if 1 - abs(r) > ROUNDING:
        return math.tanh(math.atanh(r) - reach), math.tanh(math.atanh(r) + reach)
    if not slack:
        return None
    inner = math.tanh(math.atanh(1 - slack) - reach)
    return (inner, 1.0) if r > 0 else (-1.0, -inner)


def participant_interval(
    x: Floats,
    scores: Floats,
    errors: Floats,
    people: int,
    correlation: Callable[[Floats], Floats],
    slack: float = 0,
) -> Interval | None:
    """The interval of the mean `correlation` with `x` of studies that have other participants.

    `x` has mean 0 and length 1, and `errors` has a row of rating errors for each resample. Taking
    each row away leaves a slope on `x`, and a scatter about it, that could be the truth. Studies
    are simulated from those in the 2.5% tails. The interval is also at least Student's about the
    scores' own correlation, and is then widened by `slack`.
    """
    from scipy.special import stdtrit

    scatter = _off_line(x, scores)
    seen, noise = math.hypot(*scatter), math.sqrt(_off_line(x, errors).var(axis=0).sum())

    def studies(slope: float, size: float) -> Floats:
        # The scores already hold rating error, and adding it again would pull r towards 0. So
        # their scatter is first shrunk by as much as the errors put back.
        kept = math.sqrt(size**2 - noise**2) / seen if size > noise and seen else 0
        return np.asarray(slope * x + kept * scatter + errors)

    t, central = stdtrit(people - 1, 0.975), studies(float(scores @ x), seen)
    sizes = np.linalg.norm(_off_line(x, central), axis=1)
    slopes = scores @ x - t / _Z_95 * (errors @ x)
    sizes = np.maximum(seen - t / _Z_95 * (sizes - sizes.mean()), noise)
    order, tail = np.argsort(np.arctan2(slopes, sizes)), len(errors) // 40
    ends = [np.nanmean(correlation(studies(slopes[at], sizes[at]))) for at in order[[tail, ~tail]]]
    r, reach = correlation(scores[None])[0], t * np.nanstd(correlation(central))
    low, high = min(*ends, r - reach) - slack, max(*ends, r + reach) + slack
    return (max(float(low), -1.0), min(float(high), 1.0)) if high - low > ROUNDING else None


def _off_line(x: Floats, scores: Floats) -> Floats:
    """The residuals of each row from its least-squares line."""
    return np.asarray(scores - scores.mean(-1, keepdims=True) - (scores @ x)[..., None] * x)
