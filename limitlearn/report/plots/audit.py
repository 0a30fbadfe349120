"""The audit report's plots. They illustrate a claim, and are not evidence."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from cpi import MDLLearner, Sample, ThresholdLearner, encode_model, rational_dice
from limitlearn.report.plots.costs import Cost, draw_costs
from limitlearn.report.plots.figures import BLUE, ORANGE, data_uri, drawing
from mdl import Code, crossover
from spec.claims.chances import HEADS, TAILS, coin
from spec.claims.code_lengths import mean_length

BIAS, RUNS = Fraction(1, 3), 6
LOOKS = sorted({round(10 ** (step / 12)) for step in range(49)})
"""Numbers of flips, evenly spread on a logarithmic axis up to 10,000."""


class Plot(NamedTuple):
    """An image and its caption."""

    source: str
    caption: str


def crossover_plot(seed: int) -> Plot:
    """Figure 1 for two real models, under ideal lengths and under ceilings."""
    biases, verdicts = (Fraction(1, 2), BIAS), []
    cheap, accurate = (len(encode_model(coin(bias))) for bias in biases)
    with drawing(9, 3.4) as figure:
        for axes, code in zip(figure.subplots(1, 2), (Code.IDEAL, Code.CEILING), strict=True):
            rates = [mean_length((BIAS, 1 - BIAS), (q, 1 - q), code) for q in biases]
            turn = crossover(cheap, rates[0], accurate, rates[1])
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
    coins = rational_dice([HEADS, TAILS])
    learners = {"MDL": MDLLearner(coins, reach=20), "Threshold": ThresholdLearner(coins, reach=20)}
    flips = [list(coin(BIAS).draws(LOOKS[-1], seed + run)) for run in range(RUNS)]
    runs = [[Sample(run[:n]) for n in LOOKS] for run in flips]
    with drawing(9, 3.4) as figure:
        for axes, (name, learner) in zip(figure.subplots(1, 2), learners.items(), strict=True):
            for run in runs:
                biases = [float(learner.guess(seen).probability((HEADS,))) for seen in run]
                axes.step(LOOKS, biases, where="post", color=BLUE, alpha=0.4)
            axes.axhline(float(BIAS), color=ORANGE, linestyle=":", label=f"the truth, {BIAS}")
            axes.set(title=f"{name} learner", xscale="log", xlabel="flips", ylabel="bias guessed")
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.legend(frameon=False)
        caption = (
            f"Guesses among all rational coins, at {len(LOOKS)} points in each of {RUNS} "
            "seeded runs. A learner never knows that it has made its last change of mind."
        )
        return Plot(data_uri(figure), caption)


PLOTS: dict[str, Callable[[int], Plot]] = {
    "identifies-listed-class": convergence_plot,
    "simple-then-accurate": crossover_plot,
}
"""The plot that goes with a built-in claim, as a function of the seed."""
