"""A check, and what one run of it finds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mdl.rational import Frozen, NoTruthValue, Rational
from spec.claims.claim import Claim


class Method(StrEnum):
    """How a check works, strongest first."""

    LEAN = "lean"
    SYMPY = "sympy"
    CROSSHAIR = "crosshair"
    EXHAUSTIVE = "exhaustive"
    HYPOTHESIS = "hypothesis"
    SIMULATION = "simulation"
    WITNESS = "witness"


class Outcome(NoTruthValue, StrEnum):
    """Whether a check found what it set out to find."""

    PASSED = "passed"
    FAILED = "failed"
    INCONCLUSIVE = "inconclusive"
    NOT_RUN = "not-run"


class Shows(StrEnum):
    """What a run says about its claim."""

    SUPPORT = "support"
    """The claim is true, under its condition if it has one, wherever the check looked."""
    LEMMA = "lemma"
    """One step is sound. That earns no verdict."""
    COUNTEREXAMPLE = "counterexample"
    """A case breaks the claim, and no condition excuses it."""
    EXCEPTION = "exception"
    """A case outside the claim's condition breaks it."""
    BOTH_WAYS = "both-ways"
    """What is known fits both a case for the claim and a case against it."""
    FINITE_STRETCH = "finite-stretch"
    """Finite runs on a claim about a limit, with no argument to carry them on. No verdict."""
    TOO_LITTLE = "too-little"
    """Cases were tried, but too few were decided to support the claim. No verdict."""
    FAULT = "fault"
    """The shipped code strays from its definition, so a case that it breaks refutes nothing."""
    NOTHING = "nothing"


class Curve(NamedTuple):
    """At each size, a lower bound on a guess's total variation from a target: 0 if it is right."""

    target: str
    learner: Mapping[int, Rational | None]
    mdl: Mapping[int, Rational | None]
    necessary: int | None
    sufficient: int | None


class Finding(NoTruthValue, Frozen):
    """The result of one run of a check."""

    outcome: Outcome
    detail: str
    shows: Shows = Shows.NOTHING
    witness: str | None = None
    argued: bool = False
    """Whether it shows that only with the help of the claim's written argument."""
    crashed: bool = False
    """Whether it failed by raising an error, and so before it could decide."""
    curves: tuple[Curve, ...] = ()


def inconclusive(detail: str, shows: Shows = Shows.TOO_LITTLE) -> Finding:
    """The finding of a check that speaks neither for its claim nor against it."""
    return Finding(outcome=Outcome.INCONCLUSIVE, detail=detail, shows=shows)


def summary(function: Callable[..., bool]) -> str:
    """The first line of a function's docstring, which says what a check of it is about."""
    return (function.__doc__ or "").partition("\n")[0].rstrip(".")


@dataclass(frozen=True)
class Check:
    """One way to test a claim.

    `about` says what it covers, without running it. `run` takes the claim and a seed. A `deep`
    check is slow or needs another program, and runs only when asked. `aim` is what a proof shows
    when it passes, so that a report can describe one that was not run. `theorems` names its parts.
    """

    method: Method
    about: str
    run: Callable[[Claim, int], Finding]
    deep: bool = False
    aim: Shows = Shows.NOTHING
    theorems: tuple[str, ...] = ()
