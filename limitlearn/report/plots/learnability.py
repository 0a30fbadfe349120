"""The four panels of the paper's Figure 2."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from limitlearn.report.plots.figures import BLUE, GREY, ORANGE, drawing, shortened
from limitlearn.report.text.numbers import amount
from mdl import Bits
from mdl.corpus import Prediction
from mdl.corpus.prediction.bounds import CONFIDENCE

MAX_ROWS = 60
"""The most constructions in the plot of learnability."""
_ARROW_KEY = f"\narrow: no estimate, only a {float(CONFIDENCE):.0%} bound"
_ARROW = {"arrowstyle": "->", "color": GREY, "linestyle": "--", "shrinkA": 0}


def four_panels(ranked: Sequence[Prediction]) -> Figure:
    """Years, occurrences a year, learnability and entrenchment, with the easiest at the top."""
    shown = ranked[:MAX_ROWS]
    with drawing(10, 2 * (1.1 + 0.22 * max(len(shown), 4))) as figure:
        (years, heard), (learnability, entrenchment) = figure.subplots(
            2, 2, sharey=True, gridspec_kw={"hspace": 0.06, "wspace": 0.06}
        )
        _years(years, shown)
        _points(heard, [p.occurrences_per_year or None for p in shown], ORANGE)
        _log_scale(heard)
        _bars(learnability, [p.learnability for p in shown], BLUE)
        _bars(entrenchment, [p.entrenchment for p in shown], ORANGE)
        arrows = _ARROW_KEY * any(p.lower_bound or p.upper_bound for p in shown)
        _label(years, "(a) Years needed", f"years, with 95% interval{arrows}")
        _label(heard, "(b) Occurrences a year", "occurrences of the allowed form")
        _label(learnability, "(c) Learnability", "log₂(1 / years)")
        _label(entrenchment, "(d) Entrenchment", "log₂(occurrences a year)")
        years.set_yticks(range(len(shown)), [shortened(p.counted.name, 30) for p in shown])
        years.set_ylim(max(len(shown), 1) - 0.4, -0.6)
        if len(ranked) > len(shown):
            figure.suptitle(f"The first {len(shown)} of {len(ranked)} constructions")
    return figure


def _label(axes: Axes, title: str, unit: str) -> None:
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set_xlabel(unit)
    axes.grid(color="#e5e7eb")
    axes.set_axisbelow(True)


def _years(axes: Axes, shown: Sequence[Prediction]) -> None:
    for row, prediction in enumerate(shown):
        if prediction.interval:
            axes.plot(prediction.interval, [row, row], color=BLUE)
    bounds = {
        row: (float(bound.years), bool(p.lower_bound))
        for row, p in enumerate(shown)
        if (bound := p.lower_bound or p.upper_bound)
    }
    _points(axes, [p.ideal.years if p.ideal else None for p in shown], BLUE, drawn=bounds)
    for row, (years, is_lower) in bounds.items():
        axes.plot(years, row, "|", color=GREY, markersize=9, markeredgewidth=1.5)
        # An unseen point keeps room for the arrow, which has no end that means anything.
        axes.plot(years * 3 if is_lower else years / 3, row)
    _log_scale(axes)
    for row, (years, is_lower) in bounds.items():
        ends = (axes.get_xlim()[1 if is_lower else 0], row), (years, row)
        axes.annotate("", *ends, arrowprops=_ARROW)


def _points(
    axes: Axes, values: Sequence[Fraction | None], colour: str, drawn: Collection[int] = ()
) -> None:
    rows = _rows_with_values(axes, values, drawn)
    axes.plot(list(rows.values()), list(rows), "o", color=colour)


def _log_scale(axes: Axes) -> None:
    """Whole powers of ten round what is drawn. On such an axis a bar would have no start."""
    if not any(len(line.get_xydata()) for line in axes.lines):  # type: ignore[arg-type]
        return
    low, high = map(math.log10, axes.dataLim.intervalx)
    axes.set_xscale("log")
    axes.set_xlim(10.0 ** math.floor(low - 0.05), 10.0 ** math.ceil(high + 0.05))
    axes.xaxis.set_major_formatter(lambda value, _: amount(value))
    axes.xaxis.set_minor_locator(NullLocator())


def _bars(axes: Axes, values: Sequence[Bits | None], colour: str) -> None:
    rows = _rows_with_values(axes, values)
    axes.barh(list(rows), list(rows.values()), height=0.65, color=colour)


def _rows_with_values(
    axes: Axes, values: Sequence[Bits | Fraction | None], drawn: Collection[int] = ()
) -> dict[int, float]:
    """The values by row. Each other row is marked as having none, unless it is `drawn`."""
    for row, value in enumerate(values):
        if value is None and row not in drawn:
            place = axes.get_yaxis_transform()
            axes.text(0.02, row, "no estimate", transform=place, va="center", color=GREY, size=8)
    rows = {row: float(value) for row, value in enumerate(values) if value is not None}
    if not rows and not drawn:
        axes.set_xticks([])
    return rows
