"""Checks on seeded random runs, at a stated false-alarm rate."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil

from cpi import Source
from mdl.rational import as_natural, as_probability, format_rational
from proofs.check import Check, Finding, Method, inconclusive
from proofs.checks.enumeration import exhaustive
from proofs.checks.trial import Case, CaseRunner
from spec.claims.claim import Claim, Predicate

FALSE_ALARM = Fraction(1, 1_000_000)
DOUBT = Fraction(1, 1000)
"""More misses than a true claim has with this chance are no support, though they refute nothing."""


def simulation(
    about: str,
    case: Callable[[int], Case],
    *,
    runs: int,
    chance: Fraction | int | str,
    predicate: Predicate | None = None,
    argued: bool = False,
) -> Check:
    """Try `case(seed)` for `runs` seeds, where a true claim misses a run with at most `chance`.

    The chance is among the runs that meet the claim's condition.

    The check fails on so many misses that a true claim has them under once in a million audits.
    It passes only if the misses fit `chance`, and rule out as surely a miss rate halfway from
    `chance` to 1. With a small `chance`, that takes 20 runs and no miss.

    >>> claim = Claim(id="rare", statement="Sixes never come.", predicate=lambda face: face != 6)
    >>> rolls = simulation("a die", lambda seed: (1 + seed % 6,), runs=60, chance=0)
    >>> rolls.run(claim, 0).witness
    'face = 6'
    """
    miss = as_probability(chance, "chance")
    runs = as_natural(runs, "runs")

    def run(claim: Claim, seed: int) -> Finding:
        trial, source = CaseRunner(claim, predicate, argued), Source(seed)
        missed = list(filter(trial.breaks, (case(source.bits(64)) for _ in range(runs))))
        # A run outside the condition cannot miss, so it earns no allowance.
        allowed = allowed_misses(trial.decided + trial.undecided, miss)
        detail = (
            f"{about}: {len(missed)} of {trial.decided} runs missed, with {allowed} allowed "
            f"(chance of a miss ≤ {format_rational(miss)}, of a false alarm ≤ 10^−6)"
        )
        if len(missed) > allowed:
            return trial.broken(about, missed[0]).model_copy(update={"detail": detail})
        if trial.undecided or not trial.decided:
            return trial.survived(about)
        rate, gross = rate_ruled_out(trial.decided, len(missed)), rounded_up((1 + miss) / 2)
        if rate > gross or gross == 1:
            return inconclusive(f"{detail}; that leaves open a miss rate of {gross}, so add runs")
        if len(missed) > allowed_misses(trial.decided, miss, DOUBT):
            return inconclusive(f"{detail}; that is too many to support the claim, so add runs")
        detail += f"; that rules out a miss rate of {rate} or more"
        return trial.survived(about).model_copy(update={"detail": detail})

    return Check(Method.SIMULATION, about, run)


def fixed_runs(about: str, cases: Callable[[], Iterable[Case]]) -> Check:
    """Runs that ignore the audit's seed, for a limit with no known bound on a run's missing it."""
    return replace(exhaustive(about, cases, argued=True), method=Method.SIMULATION)


def rounded_up(chance: Fraction) -> Fraction:
    """A bound on a chance, loosened to thousandths so that a report can print it."""
    return min(Fraction(ceil(chance * 1000), 1000), Fraction(1))


def allowed_misses(runs: int, chance: Fraction, alarm: Fraction = FALSE_ALARM) -> int:
    """The least k such that more than k of the runs miss with chance at most `alarm`.

    >>> allowed_misses(20, Fraction(1, 2)), allowed_misses(20, Fraction(0))
    (19, 0)
    """
    if chance == 1:
        return runs
    enough = ceil((1 - alarm) * chance.denominator**runs)
    return next(k for k, ways in enumerate(_at_most(runs, chance)) if ways >= enough)


def rate_ruled_out(runs: int, misses: int) -> Fraction:
    """The least rate, in thousandths, at which so few misses have at most `FALSE_ALARM` chance.

    It is Clopper and Pearson's upper limit, rounded up.

    >>> rate_ruled_out(20, 0), rate_ruled_out(10, 10)
    (Fraction(499, 1000), Fraction(1, 1))
    """

    def is_ruled_out(rate: Fraction) -> bool:
        ways = next(islice(_at_most(runs, rate), misses, None))
        return bool(ways <= FALSE_ALARM * rate.denominator**runs)

    rates = [Fraction(k, 1000) for k in range(1000)]
    return Fraction(bisect_left(rates, True, key=is_ruled_out), 1000)


def _at_most(runs: int, chance: Fraction) -> Iterator[int]:
    """The chances of at most 0, 1, … misses, times denominator^runs, for a chance below 1."""
    miss, hit = chance.numerator, chance.denominator - chance.numerator
    exactly, total = hit**runs, 0
    for misses in range(runs + 1):
        yield (total := total + exactly)
        exactly = exactly * (runs - misses) * miss // ((misses + 1) * hit)
