"""Checks on seeded random runs, at a stated false-alarm rate."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, comb

from cpi import Source
from mdl.rational import as_natural, as_probability, format_rational
from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.checks.trial import Case, CaseRunner
from spec.claims.claim import Claim, Predicate

FALSE_ALARM = Fraction(1, 1_000_000)


def simulation(
    about: str,
    case: Callable[[int], Case],
    *,
    runs: int,
    chance: Fraction | int | str,
    predicate: Predicate | None = None,
) -> Check:
    """Try `case(seed)` for `runs` seeds, where a true claim misses a run with at most `chance`.

    The check fails on so many misses that a true claim has them under once in a million audits.

    >>> claim = Claim(id="rare", statement="Sixes never come.", predicate=lambda face: face != 6)
    >>> rolls = simulation("a die", lambda seed: (1 + seed % 6,), runs=60, chance=0)
    >>> rolls.run(claim, 0).witness
    'face = 6'
    """
    miss = as_probability(chance, "chance")
    allowed = allowed_misses(as_natural(runs, "runs"), miss)

    def run(claim: Claim, seed: int) -> Finding:
        trial, source = CaseRunner(claim, predicate), Source(seed)
        missed = list(filter(trial.breaks, (case(source.bits(64)) for _ in range(runs))))
        detail = (
            f"{about}: {len(missed)} of {trial.decided} runs missed, with {allowed} allowed "
            f"(chance of a miss ≤ {format_rational(miss)}, of a false alarm ≤ 10^−6)"
        )
        if len(missed) > allowed:
            return trial.broken(about, missed[0]).model_copy(update={"detail": detail})
        if trial.decided <= allowed:
            return Finding(outcome=Outcome.INCONCLUSIVE, detail=f"{detail}; it could not fail")
        return Finding(outcome=Outcome.PASSED, detail=detail, shows=Shows.SUPPORT)

    return Check(Method.SIMULATION, about, run)


def rounded_up(chance: Fraction) -> Fraction:
    """A bound on a chance, loosened to thousandths so that a report can print it."""
    return min(Fraction(ceil(chance * 1000), 1000), Fraction(1))


def allowed_misses(runs: int, chance: Fraction) -> int:
    """The least k such that more than k of the runs miss with chance at most `FALSE_ALARM`.

    >>> allowed_misses(20, Fraction(1, 2)), allowed_misses(20, Fraction(0))
    (19, 0)
    """
    miss, total = chance.numerator, chance.denominator
    beyond, limit = total**runs, FALSE_ALARM * total**runs
    for misses in range(runs):
        beyond -= comb(runs, misses) * miss**misses * (total - miss) ** (runs - misses)
        if beyond <= limit:
            return misses
    return runs
