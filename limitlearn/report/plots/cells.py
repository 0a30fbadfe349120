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
from mdl.judgments.notes import counted
from mdl.judgments.ratings.rating import ONE_SET
from mdl.judgments.statistics.results import RoleMean

_MOST_NAMED = 32
"""More constructions would not fit side by side with their names."""
_ROLES = {
    "a": ("forbidden\nform", ORANGE, "o"),
    "b": ("its allowed\ntwin", ORANGE, "s"),
    "c": ("form of a,\nallowed", BLUE, "o"),
    "d": ("form of b,\nallowed", BLUE, "s"),
}
"""Each role's meaning, colour and marker."""


def cell_plots(analysis: Analysis) -> Figure:
    """A row for each set, on the constructions that enter its correlations, if there are any."""
    if not analysis.role_means:
        raise InputError("there are no cell means to plot", "give the items roles, or use --plot")
    used = {(c.set, point.construction) for c in analysis.correlations for point in c.points}
    sets: dict[str, list[Score]] = {}
    for score in analysis.scores:
        if (score.set, score.construction) in used or not (used or score.score is None):
            sets.setdefault(score.set, []).append(score)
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
            _overall(row[0], scores, [mean for mean in analysis.role_means if mean.set == name])
            if named:
                _each(row[1], scores)
    return figure


def _overall(axes: Axes, scores: Sequence[Score], means: Sequence[RoleMean]) -> None:
    faint = min(0.25, 2 / math.sqrt(len(scores)))
    for at in range(0, len(means), 2):
        pair, colour = means[at : at + 2], _ROLES[means[at].role][1]
        own = np.array([[cell.mean for cell in s.cells[at : at + 2]] for s in scores], float).T
        axes.plot([at, at + 1], own, color=colour, linewidth=0.7, alpha=faint)
        axes.plot([at, at + 1], [mean.mean for mean in pair], color=colour, linewidth=2.5)
    for at, mean in enumerate(means):
        _, colour, marker = _ROLES[mean.role]
        axes.errorbar(
            at,
            mean.mean,
            mean.standard_error,
            fmt=marker,
            color=colour,
            ecolor="black",
            capsize=4,
            zorder=3,
        )
    ticks = [f"{m.role}\n{_ROLES[m.role][0]}" for m in means]
    axes.set_xticks(range(len(means)), ticks, size=9)
    axes.set_xlim(-0.4, len(means) - 0.6)


def _each(axes: Axes, scores: Sequence[Score]) -> None:
    columns = list(zip(*(score.cells for score in scores), strict=True))
    for at, cells in enumerate(columns):
        role = str(cells[0].role)
        _, colour, marker = _ROLES[role]
        shift = 0.18 * (at - (len(columns) - 1) / 2)
        axes.errorbar(
            [place + shift for place in range(len(cells))],
            np.array([cell.mean for cell in cells], float),
            np.array([cell.standard_error for cell in cells], float),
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
