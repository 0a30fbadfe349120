"""The numbers behind the audit's plots. They illustrate a claim, and are not evidence."""

from collections.abc import Mapping
from fractions import Fraction

import mdl
from cpi import MDLLearner, Sample, ThresholdLearner, encode_model, rational_dice
from mdl import Bits, Code
from spec.claims.chances import HEADS, TAILS, coin
from spec.claims.code_lengths import mean_length

BIAS = Fraction(1, 3)
LOOKS = sorted({round(10 ** (step / 12)) for step in range(49)})
"""Numbers of flips, evenly spread on a logarithmic axis up to 10,000."""


def cost_lines(code: Code) -> tuple[list[int], list[Bits], int | None]:
    """Figure 1 for a fair coin and the true one: their bits, mean bits per flip, and crossover."""
    biases = Fraction(1, 2), BIAS
    bits = [len(encode_model(coin(bias))) for bias in biases]
    rates = [mean_length((BIAS, 1 - BIAS), (q, 1 - q), code) for q in biases]
    return bits, rates, mdl.crossover(bits[0], rates[0], bits[1], rates[1])


def guessed_biases(seed: int, runs: int = 6) -> Mapping[str, list[list[Fraction]]]:
    """For each learner and each run of flips of `BIAS`, the bias guessed at each of `LOOKS`."""
    coins = rational_dice([HEADS, TAILS])
    learners = {"MDL": MDLLearner(coins, reach=20), "Threshold": ThresholdLearner(coins, reach=20)}
    flips = [list(coin(BIAS).draws(LOOKS[-1], seed + run)) for run in range(runs)]
    samples = [[Sample(run[:n]) for n in LOOKS] for run in flips]
    return {
        name: [[learner.guess(sample).probability((HEADS,)) for sample in run] for run in samples]
        for name, learner in learners.items()
    }
