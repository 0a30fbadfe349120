"""Exact chances of events, by following every way that the draws can fall."""

import heapq
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from cpi import Distribution, Sample, Sentence, Source, Table

HEADS, TAILS = "h", "t"
Outcome = TypeVar("Outcome")


def coin(bias: Fraction) -> Table:
    """The table that gives heads this probability."""
    return Table(entries=(((HEADS,), bias), ((TAILS,), 1 - bias)))


def flips(heads: int, draws: int) -> Sample:
    """The sample with this many heads among its draws."""
    return Sample({HEADS: heads, TAILS: draws - heads})


def chances_of_ever(
    event: Callable[[int, int], bool], bias: Fraction, horizon: int
) -> dict[int, Fraction]:
    """For each n from 1, the chance that `event(heads, draws)` is true from n flips to the horizon.

    It need be true only once.

    >>> chances_of_ever(lambda heads, draws: heads == 0, Fraction(1, 2), 2)
    {2: Fraction(1, 4), 1: Fraction(1, 2)}
    """
    odds = bias.numerator, bias.denominator - bias.numerator
    # Integers: weights[k] is the chance of k heads so far, and ahead[k] that of the event from
    # there on, each times the denominator to the power of the flips that it spans.
    weights = [[1]]
    for _ in range(horizon):
        padded = zip([0, *weights[-1]], [*weights[-1], 0], strict=True)
        weights.append([odds[0] * fewer + odds[1] * same for fewer, same in padded])
    chances, ahead = {}, [0] * (horizon + 2)
    for draws in range(horizon, 0, -1):
        sure = bias.denominator ** (horizon - draws)
        ahead = [
            sure if event(heads, draws) else odds[0] * ahead[heads + 1] + odds[1] * ahead[heads]
            for heads in range(draws + 1)
        ]
        total = sum(map(int.__mul__, weights[draws], ahead))
        chances[draws] = Fraction(total, bias.denominator**horizon)
    return chances


def chance_of_samples(
    event: Callable[[list[Sentence]], bool], model: Distribution, among: list[Sentence], draws: int
) -> Fraction:
    """The chance that the draws all fall `among` these sentences, and `event` is true of them.

    >>> chance_of_samples(lambda xs: xs[0] != xs[1], coin(Fraction(1, 3)), [("h",), ("t",)], 2)
    Fraction(4, 9)
    """
    chance = dict(zip(among, model.probabilities(among), strict=True))
    samples = product([x for x in among if chance[x]], repeat=draws)
    return Fraction(sum(prod(chance[x] for x in xs) for xs in samples if event(list(xs))))


def is_plausible(count: int, draws: int, p: Fraction) -> bool:
    """Whether a count is near its mean. By Bernstein's bound, all but 2·e^−30 of counts are."""
    gap = abs(count - draws * p)
    return gap**2 <= 2 * 30 * (draws * p * (1 - p) + gap / 3)


class _Unanswered(Exception):
    """A random choice past the end of the script. Each argument is (chance, answers with it)."""


class _Script(Source):
    """Gives set answers. A run of bits, a ticket and a toss are each one choice."""

    def __init__(self, answers: tuple[int, ...]) -> None:
        self._answers = iter(answers)

    def bits(self, width: int) -> int:
        return self.below(2**width)

    def below(self, bound: int) -> int:
        if (answer := next(self._answers, None)) is None:
            raise _Unanswered((Fraction(1, bound), range(bound)))
        return answer

    def happens(self, chance: Fraction) -> bool:
        if (answer := next(self._answers, None)) is None:
            raise _Unanswered((1 - chance, [0]), (chance, [1]))
        return bool(answer)


def outcome_chances(
    sampler: Callable[[Source], Outcome], runs: int, least: Fraction = Fraction(1, 1024)
) -> dict[Outcome, Fraction]:
    """The chance of each outcome over the sampler's likeliest runs, so a bound on it from below.

    A run with less than the `least` chance is not followed: it adds little, and may be very long.

    >>> outcome_chances(coin(Fraction(1, 4)).draw, runs=5)
    {('h',): Fraction(1, 4), ('t',): Fraction(3, 4)}
    """
    found: dict[Outcome, Fraction] = {}
    scripts: list[tuple[Fraction, tuple[int, ...]]] = [(Fraction(-1), ())]
    for _ in range(runs):
        if not scripts:
            break
        negated, answers = heapq.heappop(scripts)
        try:
            outcome = sampler(_Script(answers))
        except _Unanswered as choice:
            for chance, options in choice.args:
                for option in options if (longer := negated * chance) <= -least else ():
                    heapq.heappush(scripts, (longer, (*answers, option)))
        else:
            found[outcome] = found.get(outcome, 0) - negated
    return found
