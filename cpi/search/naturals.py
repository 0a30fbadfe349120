"""Proposing distributions over the naturals, for samples in which every sentence is a numeral."""

from itertools import product
from math import gcd

import numpy as np

from cpi.families.geometric import Geometric
from cpi.families.mixture import Mixture
from cpi.families.stopping import StoppingProgram
from cpi.forms.numbers import MAX_NUMBER
from cpi.sample import Sample, as_number
from cpi.search.effort import Work
from cpi.search.encoded import Floats
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.em import normalised
from cpi.search.weights.fisher import WeightFit, fit_of_uses, scored
from cpi.search.weights.rounding import rounded
from cpi.search.weights.snapping import snap, snappings

_LARGEST_COEFFICIENT = 6
"""Every chance of stopping is tried, so the time grows with the fourth power of this."""
_ROUNDS = 100
"""Of Fisher scoring for a mixture. Only parts that are nearly alike need so many. A guess."""


def _numbers(sample: Sample) -> tuple[Floats, Floats] | None:
    numbers = [as_number(sentence) for sentence in sample]
    if any(number is None or number > MAX_NUMBER for number in numbers) or not any(numbers):
        return None
    return np.array(numbers, dtype=float), np.array(list(sample.values()), dtype=float)


def geometrics(search: Search) -> Proposals:
    """Geometric distributions with the sample's mean."""
    if data := _numbers(search.sample):
        numbers, counts = data
        for weights, _ in snappings([counts.sum(), float(counts @ numbers)], 2):
            yield Geometric(stop=weights[0])


def mixtures(search: Search) -> Proposals:
    """Mixtures of two geometric distributions, fitted from half the mean and twice the mean."""
    if not (data := _numbers(search.sample)):
        return
    (numbers, counts), rows = data, np.repeat(np.arange(3), 2)

    def likelihood(weights: Floats) -> Work[WeightFit]:
        """The weights are those of the parts, then each part's of stopping and of going on."""
        logs = np.log2(weights)[:, None]
        joint = logs[:2] + logs[2::2] + logs[3::2] * numbers
        totals = np.logaddexp2(*joint)
        low, high = 2 ** (joint - totals)
        uses = np.column_stack([low, high, low, low * numbers, high, high * numbers])
        yield 0.1 + len(numbers) / 5000
        return fit_of_uses(weights, rows, round(-float(counts @ totals), 4), uses, counts)

    mean = np.average(numbers, weights=counts)
    start = normalised(np.array([1, 1, 1, mean / 2, 1, 2 * mean]), rows)
    fit = yield from scored(likelihood, start, rounds=_ROUNDS, damping=1)
    roundings = yield from rounded(likelihood, fit)
    options = [[each.weights[place][0] for place in (0, 2, 4)] for each in roundings]
    # Rounding takes the likelihood to be normal. On few draws it is not, nor where a part's numbers
    # hardly vary, and there the expected counts snap to cheaper weights.
    options.append([snap(pair + 1e-9).weights[0] for pair in fit.stiffness.reshape(3, 2)])
    for share, low, high in options:
        yield Mixture(components=((share, Geometric(stop=low)), (1 - share, Geometric(stop=high))))


def stopping_programs(search: Search) -> Proposals:
    """Chances of stopping of the form (a·n + b) / (c·n + d), best first."""
    if not (data := _numbers(search.sample)):
        return
    stopped = np.bincount(data[0].astype(int), data[1])
    passed, n = stopped.sum() - stopped.cumsum(), np.arange(len(stopped))
    fits = []
    for a, b, c, d in product(range(_LARGEST_COEFFICIENT + 1), repeat=4):
        if not d or a * d == b * c or gcd(a, b, c, d) > 1:
            continue
        chance = ((a * n + b) / (c * n + d)).clip(1e-12, 1 - 1e-12)
        bits = -stopped @ np.log2(chance) - passed @ np.log2(1 - chance)
        fits.append((round(bits, 3) + a + b + c + d, f"({_linear(a, b)})/({_linear(c, d)})"))
        yield 0.02 + len(n) / 20_000
    yield from (StoppingProgram(chance=chance) for _, chance in sorted(fits)[:5])


def _linear(slope: int, offset: int) -> str:
    terms = [{0: "", 1: "n"}.get(slope, f"{slope}*n"), str(offset) if offset else ""]
    return " + ".join(filter(None, terms))
