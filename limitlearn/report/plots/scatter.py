"""The paper's Figure 3: scores against each predictor, with a panel for each set."""

import math
import textwrap
from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
from adjustText import adjust_text
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import BboxBase
from numpy.typing import ArrayLike

from limitlearn.report.plots.figures import BLUE, GREY, ORANGE, drawing, shortened
from limitlearn.report.text.judgments import formula, unit
from limitlearn.report.text.numbers import coefficient, p_value
from mdl.errors import InputError
from mdl.judgments import Analysis
from mdl.judgments.ratings.rating import ONE_SET
from mdl.judgments.statistics.results import Correlation

MAX_PANELS = len(ascii_lowercase)
MAX_LABELS = 25
"""In a crowded panel. More names would hide the trend that the panel is there to show."""
_CROWDED = 30
_LABEL_MOVES = 6000
"""Trades time against overlaps. A limit in seconds would make the figure depend on the machine."""
_DOT_PIXELS = 3
_BARS = "Bars: ± 1 standard error over participants. "
_BAND = "Band: 95% interval of the least-squares line."
_DIFFERENT_ITEMS = "\nThe panels have different items: hollow dots lack another predictor's value."


def scatter_plots(analysis: Analysis) -> Figure:
    """One labelled scatter plot for each correlation. All share their vertical scale."""
    panels = analysis.correlations
    require_few_panels(len(panels))
    columns = min(len(panels), 3 if len({c.predictor for c in panels}) % 3 == 0 else 2)
    rows = -(-len(panels) // columns)
    height = 6 if max(c.n for c in panels) > _CROWDED else 4.4
    width = 7.5 if columns == 1 else 5.2
    shared = _in_every_panel(analysis)
    with drawing(width * columns, height * rows) as figure:
        figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.12)
        if analysis.simulated:
            figure.suptitle("Simulated ratings", fontweight="bold")
        differ = any(c.n > len(shared[c.set]) for c in panels)
        bars = any(p.standard_error is not None for c in panels for p in c.points)
        figure.supxlabel(_BARS * bars + _BAND + _DIFFERENT_ITEMS * differ, size=9, color=GREY)
        grid: list[Axes] = []
        for index, correlation in enumerate(panels):
            grid.append(figure.add_subplot(rows, columns, index + 1, sharey=next(iter(grid), None)))
            if index % columns == 0:
                grid[-1].set_ylabel(f"{formula(analysis) or 'mean rating'}\n({unit(analysis)})")
            _draw(grid[-1], correlation, shared[correlation.set])
            _describe(grid[-1], correlation, ascii_lowercase[index])
        # Labels are placed in pixels, so the layout must be settled first.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for axes, correlation in zip(grid, panels, strict=True):
            _label(axes, correlation)
    return figure


def require_few_panels(count: int) -> None:
    """Refuse a figure with more panels than letters."""
    if count > MAX_PANELS:
        raise InputError(
            f"the figure would have {count} panels",
            f"choose at most {MAX_PANELS} with --predictor or --only",
        )


def _in_every_panel(analysis: Analysis) -> dict[str, set[str]]:
    shared: dict[str, set[str]] = {}
    for correlation in analysis.correlations:
        names = {point.construction for point in correlation.points}
        shared[correlation.set] = shared.get(correlation.set, names) & names
    return shared


def _draw(axes: Axes, correlation: Correlation, shared: set[str]) -> None:
    # Hollow dots come last, so that a crowd does not bury them.
    points = sorted(correlation.points, key=lambda p: p.construction not in shared)
    x, y = [float(p.prediction) for p in points], [float(p.score) for p in points]
    errors = [math.nan if p.standard_error is None else p.standard_error for p in points]
    # Hundreds of bars and dots at full strength would be one blot.
    strength = min(1, math.sqrt(_CROWDED / len(points)))
    axes.errorbar(x, y, errors, fmt="none", color=BLUE, elinewidth=0.8, alpha=0.5 * strength)
    faces = [BLUE if p.construction in shared else "white" for p in points]
    axes.scatter(x, y, s=4 + 18 * strength, c=faces, edgecolors=BLUE, linewidths=0.8, zorder=3)
    line = correlation.line
    axes.fill_between(line.x, line.low, line.high, color=ORANGE, alpha=0.15, linewidth=0)
    axes.plot(line.x, line.fitted, color=ORANGE, linewidth=1.4)
    axes.margins(0.1, 0.06)


def _describe(axes: Axes, correlation: Correlation, letter: str) -> None:
    measure = f" ({correlation.unit})" if correlation.unit else ""
    axes.set_xlabel(textwrap.fill(correlation.predictor + measure, 60, max_lines=2))
    name = "" if correlation.set == ONE_SET else f"Set {shortened(correlation.set, 24)}: "
    p = p_value(correlation.p)
    p = p.replace("<", "< ") if p.startswith("<") else f"= {p}"
    result = f"r = {coefficient(correlation.r)}, p {p}, n = {correlation.n}"
    axes.set_title(f"({letter}) {name}{result}", loc="left", fontsize=11)


def _label(axes: Axes, correlation: Correlation) -> None:
    """Name the points or, in a crowd, those that pull hardest on the line."""
    places = np.array([(float(p.prediction), float(p.score)) for p in correlation.points])
    crowded = correlation.n > _CROWDED
    chosen = sorted(range(correlation.n), key=lambda at: -correlation.line.influence[at])
    chosen = chosen[:MAX_LABELS] if crowded else chosen
    dots = axes.transData.transform(places)
    # A name that starts on its own dot is not always moved clear of it.
    starts = axes.transData.inverted().transform(dots + 2 * _DOT_PIXELS)
    names = [shortened(point.construction, 24) for point in correlation.points]
    labels = [axes.text(starts[at, 0], starts[at, 1], names[at], size=8) for at in chosen]
    # adjustText redraws the whole figure, so the other panels are hidden meanwhile.
    for panel in axes.figure.axes:
        panel.set_visible(panel is axes)
    _, leaders = adjust_text(
        labels,
        *places.T,
        target_x=places[chosen, 0],
        target_y=places[chosen, 1],
        avoid_self=False,
        ax=axes,
        expand=(1.25, 1.6),
        force_text=0.5,
        force_static=0.4,
        prevent_crossings=False,
        iter_lim=_LABEL_MOVES // len(labels),
        arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.6, "shrinkA": 0},
    )
    for panel in axes.figure.axes:
        panel.set_visible(True)
    for label in labels:
        label.set_path_effects([withStroke(linewidth=2, foreground="white")])
    if crowded:
        hidden = _covering(labels, dots)
        for artist in *hidden, *(leader for leader in leaders if leader.patchA in hidden):
            artist.remove()


def _covering(labels: Sequence[Text], dots: ArrayLike) -> list[Text]:
    """The names that found no room: each still covers a dot, or an earlier name."""
    covering: list[Text] = []
    kept: list[BboxBase] = []
    for label in labels:
        box = label.get_window_extent()
        if box.padded(_DOT_PIXELS).count_contains(dots) or box.count_overlaps(kept):
            covering.append(label)
        else:
            kept.append(box)
    return covering
