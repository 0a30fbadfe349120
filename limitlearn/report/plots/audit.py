"""The audit report's plots."""

from collections.abc import Callable
from typing import NamedTuple

from limitlearn.report.plots.costs import Cost, draw_costs
from limitlearn.report.plots.figures import BLUE, ORANGE, data_uri, drawing
from mdl import Code
from proofs.illustrations import BIAS, LOOKS, cost_lines, guessed_biases


class Plot(NamedTuple):
    """An image and its caption."""

    source: str
    caption: str


def crossover_plot(seed: int) -> Plot:
    """Figure 1 for two real models, under ideal lengths and under ceilings."""
    verdicts = []
    with drawing(9, 3.4) as figure:
        for axes, code in zip(figure.subplots(1, 2), (Code.IDEAL, Code.CEILING), strict=True):
            (cheap, accurate), rates, turn = cost_lines(code)
            costs = map(Cost, ("fair coin", "true coin"), (cheap, accurate), rates)
            draw_costs(axes, costs, 120, [] if turn is None else [turn])
            axes.set(title=f"{code.capitalize()} lengths", xlabel="flips", ylabel="total bits")
            axes.legend(frameon=False)
            verdicts.append("never catches up" if turn is None else f"catches up at {turn} flips")
        caption = (
            f"Mean two-part cost on flips of bias {BIAS}. The fair coin takes {cheap} bits to "
            f"describe and the true coin {accurate}. With ideal lengths the true coin "
            f"{verdicts[0]}. With each flip rounded up to whole bits it {verdicts[1]}."
        )
        return Plot(data_uri(figure), caption)


def convergence_plot(seed: int) -> Plot:
    """Both learners' guesses as the flips come in."""
    guesses = guessed_biases(seed)
    with drawing(9, 3.4) as figure:
        for axes, (name, runs) in zip(figure.subplots(1, 2), guesses.items(), strict=True):
            for run in runs:
                axes.step(LOOKS, list(map(float, run)), where="post", color=BLUE, alpha=0.4)
            axes.axhline(float(BIAS), color=ORANGE, linestyle=":", label=f"the truth, {BIAS}")
            axes.set(title=f"{name} learner", xscale="log", xlabel="flips", ylabel="bias guessed")
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.legend(frameon=False)
        caption = (
            f"Guesses among all rational coins, at {len(LOOKS)} points in each of {len(runs)} "
            "seeded runs. A learner never knows that it has made its last change of mind."
        )
        return Plot(data_uri(figure), caption)


PLOTS: dict[str, Callable[[int], Plot]] = {
    "identifies-listed-class": convergence_plot,
    "simple-then-accurate": crossover_plot,
}
"""The plot that goes with a built-in claim, as a function of the seed."""
