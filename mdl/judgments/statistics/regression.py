"""The least-squares line that a figure draws through the scores."""

from collections.abc import Sequence

import numpy as np

from mdl.judgments.statistics.results import Line, Point
from mdl.judgments.statistics.significance import ROUNDING, Floats

_BAND_STEPS = 41
"""Enough for the band's edges to look smooth."""


def least_squares(points: Sequence[Point], x: Floats) -> Line:
    """The line of the scores on the predictions, which `x` holds with mean 0 and length 1."""
    from scipy.special import stdtrit

    n, y = len(x), np.array([float(point.score) for point in points])
    slope = float(x @ y)
    residuals = y - y.mean() - slope * x
    variance = float(residuals @ residuals) / (n - 2)
    along = np.linspace(x.min(), x.max(), _BAND_STEPS)
    fitted = y.mean() + slope * along
    reach = stdtrit(n - 2, 0.975) * np.sqrt(variance * (1 / n + along**2))
    leverage = 1 / n + x**2
    scale = 2 * variance * np.maximum(1 - leverage, ROUNDING) ** 2
    predictions = [float(point.prediction) for point in points]
    return Line(
        x=np.linspace(min(predictions), max(predictions), _BAND_STEPS).tolist(),
        fitted=fitted.tolist(),
        low=(fitted - reach).tolist(),
        high=(fitted + reach).tolist(),
        influence=(residuals**2 * leverage / scale if variance else leverage * 0).tolist(),
    )
