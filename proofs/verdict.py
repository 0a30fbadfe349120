"""The rule that turns evidence into a verdict."""

from collections.abc import Sequence
from enum import StrEnum

from mdl.rational import NoTruthValue
from proofs.check import Check, Finding, Method, Outcome, Shows


class Verdict(NoTruthValue, StrEnum):
    """Where the evidence leaves a claim."""

    HOLDS = "holds"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    UNDETERMINED = "undetermined"
    UNCHECKED = "unchecked"


class Evidence(Finding):
    """A finding, with the method that made it."""

    method: Method


class ProofExtent(StrEnum):
    """How much of a verdict the Lean theorems cover, whether or not they were run."""

    WHOLE = "whole"
    PART = "part"
    NONE = "none"


def weigh(evidence: Sequence[Evidence], has_condition: bool) -> tuple[Verdict, Evidence | None]:
    """The verdict, and the strongest piece of the evidence that earns it.

    A failed check casts doubt on those that passed, so only its own counterexample can earn a
    verdict. Once the code is known to be at fault, not even that can.

    >>> tested = Evidence(method="hypothesis", outcome="passed", shows="support", detail="")
    >>> broken = Evidence(method="lean", outcome="failed", detail="")
    >>> [weigh(evidence, False)[0].value for evidence in ([tested], [tested, broken], [])]
    ['holds', 'unchecked', 'unchecked']
    """
    failed = [item for item in evidence if item.outcome is Outcome.FAILED]
    counted = failed or [item for item in evidence if item.outcome is Outcome.PASSED]

    def strongest(shows: Shows) -> Evidence | None:
        items = (item for item in counted if item.shows is shows)
        return min(items, key=lambda e: (e.argued, list(Method).index(e.method)), default=None)

    if strongest(Shows.FAULT) is not None:
        return Verdict.UNCHECKED, None
    if (refuter := strongest(Shows.COUNTEREXAMPLE)) is not None:
        return Verdict.REFUTED, refuter
    if failed:
        return Verdict.UNCHECKED, None
    if (doubter := strongest(Shows.BOTH_WAYS)) is not None:
        return Verdict.UNDETERMINED, doubter
    supporter, exception = strongest(Shows.SUPPORT), strongest(Shows.EXCEPTION)
    if exception is not None and supporter is not None:
        return Verdict.CONDITIONAL, exception if exception.argued else supporter
    # Support that fell short leaves it open whether the condition excuses the exception.
    short = any(item.shows in (Shows.TOO_LITTLE, Shows.FINITE_STRETCH) for item in evidence)
    if exception is not None and not short:
        return Verdict.REFUTED, exception
    if supporter is not None and not has_condition:
        return Verdict.HOLDS, supporter
    return Verdict.UNCHECKED, None


def proof_among(checks: Sequence[Check]) -> ProofExtent:
    """What the Lean checks cover. A step, or the exception to a condition, is only a part."""
    aims = {check.aim for check in checks if check.method is Method.LEAN}
    if aims & {Shows.SUPPORT, Shows.COUNTEREXAMPLE}:
        return ProofExtent.WHOLE
    return ProofExtent.PART if aims else ProofExtent.NONE
