"""The cell means behind the scores: over all constructions, and for each where they are few."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from limitlearn.report.plots.figures import BLUE, GREY, ORANGE, drawing, shortened
from limitlearn.report.plots.scatter import require_few_panels
from limitlearn.report.text.judgments import unit
from mdl.errors import InputError
from mdl.judgments import Analysis, Score
from mdl.judgments.labels import is_filler
from mdl.judgments.notes import counted
from mdl.judgments.ratings.rating import ONE_SET
from mdl.judgments.statistics.significance import Floats

_MOST_NAMED = 32
"""More constructions would not fit side by side with their names."""
_ROLES = {
    "a": ("forbidden\nform", ORANGE, "o"),
    "b": ("its allowed\ntwin", ORANGE, "s"),
    "c": ("form of a,\nallowed", BLUE, "o"),
    "d": ("form of b,\nallowed", BLUE, "s"),
}
"""Each role's meaning, colour and marker."""


def plotted_scores(analysis: Analysis) -> dict[str, list[Score]]:
    """Each set's scores with roles: those in a correlation or, with none, all but the fillers."""
    used = {(point.set, point.construction) for c in analysis.correlations for point in c.points}
    sets: dict[str, list[Score]] = {}
    for s in analysis.scores:
        wanted = (s.set, s.construction) in used if used else not is_filler(s.construction)
        if wanted and s.score is not None and s.cells[0].role:
            sets.setdefault(s.set, []).append(s)
    return sets


def cell_plots(analysis: Analysis) -> Figure:
    """A row for each set: the mean of each role, and each construction's own cells."""
    if not (sets := plotted_scores(analysis)):
        raise InputError("there are no cell means to plot", "give the items roles, or use --plot")
    require_few_panels(len(sets))
    named = max(map(len, sets.values())) <= _MOST_NAMED
    with drawing(12 if named else 6, 0.3 + 4 * len(sets)) as figure:
        if analysis.simulated:
            figure.suptitle("Simulated ratings", fontweight="bold")
        key = "Bars: ± 1 standard error over constructions"
        key += " (left) and participants (right)" * named + ". Faint lines: one construction each."
        figure.supxlabel(key, size=9, color=GREY)
        grid = figure.subplots(
            len(sets), 1 + named, sharey=True, squeeze=False, width_ratios=[2, 5][: 1 + named]
        )
        for row, (name, scores) in zip(grid, sets.items(), strict=True):
            title = "" if name == ONE_SET else f"Set {shortened(name, 24)}: "
            row[0].set_title(title + counted(len(scores), "construction"), loc="left", size=11)
            row[0].set_ylabel(f"mean rating\n({unit(analysis)})")
            means = np.array([[cell.mean for cell in s.cells] for s in scores], float).T
            _overall(row[0], means)
            if named:
                _each(row[1], means, scores)
    return figure


def _overall(axes: Axes, means: Floats) -> None:
    """`means` has a row for each role, and a column for each construction."""
    roles, n = means.shape
    for at, (own, (_, colour, marker)) in enumerate(zip(means, _ROLES.values(), strict=False)):
        if at % 2:
            ends, pair = [at - 1, at], means[at - 1 : at + 1]
            axes.plot(ends, pair, color=colour, linewidth=0.7, alpha=min(0.25, 2 / math.sqrt(n)))
            axes.plot(ends, pair.mean(axis=1), color=colour, linewidth=2.5)
        error = own.std(ddof=1) / math.sqrt(n) if n > 1 else None
        axes.errorbar(at, own.mean(), error, fmt=marker, c=colour, ecolor="k", capsize=4, zorder=3)
    ticks = [f"{role}\n{meaning}" for role, (meaning, _, _) in _ROLES.items()]
    axes.set_xticks(range(roles), ticks[:roles], size=9)
    axes.set_xlim(-0.4, roles - 0.6)


def _each(axes: Axes, means: Floats, scores: Sequence[Score]) -> None:
    for at, (role, (_, colour, marker)) in zip(range(len(means)), _ROLES.items(), strict=False):
        axes.errorbar(
            np.arange(len(scores)) + 0.18 * (at - (len(means) - 1) / 2),
            means[at],
            np.array([score.cells[at].standard_error for score in scores], float),
            fmt=marker,
            color=colour,
            markerfacecolor=colour if marker == "o" else "white",
            markersize=4,
            elinewidth=0.8,
            label=role,
        )
    for place in range(0, len(scores), 2):
        axes.axvspan(place - 0.5, place + 0.5, color=GREY, alpha=0.07, linewidth=0)
    names = [shortened(score.construction, 16) for score in scores]
    axes.set_xticks(
        range(len(scores)), names, size=9, rotation=45, ha="right", rotation_mode="anchor"
    )
    axes.set_xlim(-0.5, len(scores) - 0.5)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, borderaxespad=0)
