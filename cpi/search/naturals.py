"""Proposing distributions over the naturals, for samples in which every sentence is a numeral."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product, repeat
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
from cpi.search.weights.em import Expected, maximised
from cpi.search.weights.snapping import snappings

_LARGEST_COEFFICIENT = 6
"""Every chance of stopping is tried, so the time grows with the fourth power of this."""
_ROUNDS, _TOLERANCE = 2000, 1e-6
"""EM ends after so many rounds, or a gain of fewer bits. It is slow where the parts are alike, and
stopping sooner would snap to other fractions there. Guesses."""


def _numbers(sample: Sample) -> tuple[Floats, Floats] | None:
    numbers = [as_number(sentence) for sentence in sample]
    if any(number is None or number > MAX_NUMBER for number in numbers) or not any(numbers):
        return None
    return np.array(numbers, dtype=float), np.array(list(sample.values()), dtype=float)


def _shares(first: float, second: float) -> list[Fraction]:
    """Simple fractions for the first of two counts' share."""
    return [snapped.weights[0] for snapped in snappings([first + 1e-9, second + 1e-9], 2)]


def geometrics(search: Search) -> Proposals:
    """Geometric distributions with the sample's mean."""
    if data := _numbers(search.sample):
        numbers, counts = data
        yield from (Geometric(stop=p) for p in _shares(counts.sum(), float(counts @ numbers)))


def mixtures(search: Search) -> Proposals:
    """Mixtures of two geometric distributions, fitted by expectation–maximisation."""
    if not (data := _numbers(search.sample)):
        return
    numbers, counts = data

    def tallied(belonging: Floats) -> Floats:
        """The draws from each part, then each part's stops and failures to stop."""
        parts = np.array([belonging, 1 - belonging]) * counts + 1e-12
        draws = parts.sum(axis=1)
        return np.concatenate([draws, np.column_stack([draws, parts @ numbers]).ravel()])

    def expected(weights: Floats) -> Work[Expected]:
        logs = np.log2(weights)[:, None]
        joint = logs[:2] + logs[2::2] + logs[3::2] * numbers
        totals = np.logaddexp2(*joint)
        yield 0.04 + len(numbers) / 20_000
        return Expected(-float(counts @ totals), tallied(2 ** (joint[0] - totals)))

    start = tallied(np.where(numbers < counts @ numbers / counts.sum(), 0.9, 0.1))
    rounds, rows = repeat(expected, _ROUNDS), np.repeat(np.arange(3), 2)
    pairs = (yield from maximised(rounds, start, rows, tolerance=_TOLERANCE)).counts.reshape(3, 2)
    # Expected counts overstate what is known about hidden parts, so try them scaled down too.
    for scale in 1, 0.1, 0.01:
        for weight, *chances in product(*(_shares(a * scale, b * scale) for a, b in pairs)):
            first, second = (Geometric(stop=p) for p in chances)
            yield Mixture(components=((weight, first), (1 - weight, second)))


def stopping_programs(search: Search) -> Proposals:
    """Chances of stopping of the form (a·n + b) / (c·n + d), best first."""
    if not (data := _numbers(search.sample)):
        return
    stopped = np.bincount(data[0].astype(int), data[1])
    passed, n = stopped.sum() - stopped.cumsum(), np.arange(len(stopped))
    fits = []
    for a, b, c, d in _coefficients():
        chance = ((a * n + b) / (c * n + d)).clip(1e-12, 1 - 1e-12)
        bits = -stopped @ np.log2(chance) - passed @ np.log2(1 - chance)
        fits.append((round(bits, 3) + a + b + c + d, f"({_linear(a, b)})/({_linear(c, d)})"))
        yield 0.02 + len(n) / 20_000
    yield from (StoppingProgram(chance=chance) for _, chance in sorted(fits)[:5])


def _coefficients() -> Iterator[tuple[int, ...]]:
    for a, b, c, d in product(range(_LARGEST_COEFFICIENT + 1), repeat=4):
        if d and a * d != b * c and gcd(a, b, c, d) == 1:
            yield a, b, c, d


def _linear(slope: int, offset: int) -> str:
    terms = [{0: "", 1: "n"}.get(slope, f"{slope}*n"), str(offset) if offset else ""]
    return " + ".join(filter(None, terms))
