"""Two-part costs against the number of draws: the paper's Figure 1."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cpi.comparison import Comparison
from limitlearn.report.plots.figures import BLUE, GREEN, GREY, ORANGE, drawing, shortened
from mdl import Bits

_FARTHEST = 10**15
"""The most draws on an axis. Past this, floats cannot tell one draw from the next."""


class Cost(NamedTuple):
    """A model's bits, and the bits that each draw adds."""

    name: str
    bits: int | Bits
    rate: Bits


def draw_costs(axes: Axes, costs: Iterable[Cost], end: int, crossovers: Sequence[int]) -> None:
    """A line for each model from 0 to `end` draws. One with an infinite rate has only a label."""
    dashes, colours = zip(*product(["-", "--", "-."], [ORANGE, BLUE, GREEN, "black"]), strict=True)
    axes.set_prop_cycle(linestyle=dashes, color=colours)
    for name, bits, rate in costs:
        if rate.is_finite:
            axes.plot([0, end], [float(bits), float(bits + end * rate)], label=name)
        else:
            axes.plot([], [], label=f"{name}: infinite")
    lines = [axes.axvline(draws, color=GREY, linestyle=":") for draws in crossovers]
    if lines:
        lines[0].set_label(shortened(f"crossover at {', '.join(map(str, crossovers))}", 60))


def comparison_plot(result: Comparison, names: Sequence[str], draws: int) -> Figure:
    """Each model's cost at the sample's frequencies, in all and above that of the best model."""
    costs = [
        Cost(shortened(names[s.position], 60), s.model_bits, s.data_bits / draws)
        for s in sorted(result.ranking, key=lambda standing: standing.position)
    ]
    best = costs[result.ranking[0].position]
    extra = [
        Cost(name, bits - best.bits, rate - best.rate)
        for name, bits, rate in costs
        if best.rate.is_finite
    ]
    crossovers = sorted({change.draws for change in result.changes if change.draws < _FARTHEST})
    end = 2 * crossovers[-1] if crossovers else min(draws, _FARTHEST)
    with drawing(9, 4) as figure:
        totals, gaps = figure.subplots(1, 2)
        draw_costs(totals, costs, end, crossovers)
        draw_costs(gaps, extra, end, crossovers)
        totals.set(title="Model and data together", xlabel="draws", ylabel="total bits")
        gaps.set(title="Against the best on the whole sample", xlabel="draws", ylabel="extra bits")
        figure.legend(
            *totals.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False
        )
        return figure
