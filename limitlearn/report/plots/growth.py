"""The plot of belief and code lengths as a sample grows."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from cpi.distribution import Model
from cpi.judge import Scored
from limitlearn.report.plots.figures import BLUE, GREY, ORANGE, drawing, save_figure
from mdl.files.text import StrPath

_LEAST_SHOWN = 0.2


def save_growth_plot(guesses: Mapping[int, Sequence[Scored]], path: StrPath) -> None:
    """A row of belief for each model that ever has much, above what the best and the data cost."""
    draws, rows = list(map(float, guesses)), dict[Any, Any]()
    for column, best in enumerate(guesses.values()):
        odds = np.exp2([float(best[0].total_bits - scored.total_bits) for scored in best])
        for scored, weight in zip(best, odds / odds.sum(), strict=True):
            rows.setdefault(scored[:2], np.zeros(len(draws)))[column] = weight
    by_peak = sorted(rows.items(), key=lambda item: item[1].argmax())
    shown = {key: row for key, row in by_peak if row.max() >= _LEAST_SHOWN}
    with drawing(11, 4 + 0.7 * len(shown)) as figure:
        top, bottom = figure.subplots(2, sharex=True, height_ratios=[0.7 * len(shown), 3])
        for level, row in enumerate(shown.values()):
            top.fill_between(draws, level, level + 0.85 * row, color=BLUE, alpha=0.3, linewidth=0)
            top.plot(draws, level + 0.85 * row, ".-", color=BLUE, linewidth=1)
        top.set_yticks(np.arange(len(shown)) + 0.4, [_label(*key) for key in shown], fontsize=8)
        top.set_title("The guess as the sample grows: belief, from 0 to 1, among the best found")
        _plot_lengths(bottom, draws, [best[0] for best in guesses.values()])
        save_figure(figure, path)


def _plot_lengths(axes: Axes, draws: Sequence[float], best: Sequence[Scored]) -> None:
    model, data = np.array([(s.model_bits, float(s.data_bits)) for s in best]).T / draws
    axes.plot(draws, model + data, "o-", color=BLUE, label="both parts")
    axes.plot(draws, data, "s--", color=ORANGE, markersize=4, label="data")
    axes.plot(draws, model, "^:", color=GREY, markersize=4, label="model")
    axes.set(xscale="log", xlabel="draws", ylabel="bits a draw, under the best model")
    axes.locator_params("x", subs=(1, 2, 5) if draws[-1] <= 1000 else (1,))
    axes.set_yscale("symlog", linthresh=1)
    axes.set_ylim(0, 1.5 * max(1, *model, *data) + max(data))
    axes.legend(frameon=False)


def _label(model: Model, bits: int) -> str:
    text = "; ".join(" ".join(line.split()) for line in str(model).splitlines())
    return f"{model.family}, {bits:,} bits\n" + fill(text, 64, max_lines=3, placeholder=" …")
