"""Putting cases to a predicate, and writing them down for a reader."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from cpi import MarkovChain, Model
from mdl.errors import quoted
from mdl.interval import Interval, Undecided
from mdl.rational import format_rational
from proofs.check import Finding, Outcome, Shows, inconclusive
from spec.claims.claim import Claim, Predicate

Case: TypeAlias = tuple[Any, ...]
"""The arguments of a predicate."""


@dataclass
class CaseRunner:
    """Decides cases for one claim, and counts them."""

    claim: Claim
    facet: Predicate | None = None
    """Another consequence of the claim, to decide in place of its own predicate."""
    argued: bool = False
    """Whether the claim's written argument carries the cases on to the whole claim."""
    decided: int = 0
    undecided: int = 0
    """The cases on which a predicate met a comparison that it could not decide."""

    def covers(self, case: Case) -> bool:
        """Whether the case meets the claim's condition. A facet keeps to it by itself."""
        condition = None if self.facet else self.claim.condition
        return condition is None or self._ask(condition.predicate, case)

    def holds(self, case: Case) -> bool:
        """Whether the case bears the claim out."""
        answer = self._ask(self.facet or self.claim.predicate, case)
        self.decided += 1
        return answer

    def breaks(self, case: Case) -> bool:
        """Whether the case is known to meet the condition and still go against the claim."""
        try:
            return self.covers(case) and not self.holds(case)
        except Undecided:
            self.undecided += 1
            return False

    def _ask(self, predicate: Predicate, case: Case) -> bool:
        if not isinstance(case, tuple):
            raise TypeError(f"the case {quoted(case)} is not a tuple of arguments")
        try:
            answer = predicate(*case)
        except Exception as error:
            error.add_note(f"at {self.describe(case)}")
            raise
        if isinstance(answer, Interval) or answer not in (True, False):
            raise TypeError(f"the predicate returned {quoted(answer)}, not True or False")
        return bool(answer)

    def describe(self, case: Case) -> str:
        """The case, with the predicate's names for its arguments."""
        names = _argument_names(self.facet or self.claim.predicate)
        labels = [f"{name} = " for name in names] + [""] * len(case)
        return "; ".join(label + _show(value) for label, value in zip(labels, case, strict=False))

    def broken(self, about: str, case: Case) -> Finding:
        """The finding of a check that looked for support and met a counterexample."""
        return Finding(
            outcome=Outcome.FAILED,
            detail=f"{about}: a case breaks the claim",
            shows=Shows.COUNTEREXAMPLE,
            witness=self.describe(case),
        )

    def survived(self, about: str) -> Finding:
        """The finding of a check that met no counterexample. With no cases it shows nothing."""
        if self.undecided:
            tried = self.decided + self.undecided
            return inconclusive(f"{about}: {self.undecided:,} of {tried:,} cases were undecided")
        if not self.decided:
            return inconclusive(f"{about}: no case applied", Shows.NOTHING)
        detail = f"{about}: true in {self.decided:,} case{'s' * (self.decided > 1)}"
        return Finding(
            outcome=Outcome.PASSED, detail=detail, shows=Shows.SUPPORT, argued=self.argued
        )


def _argument_names(function: Callable[..., object]) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]


def _show(value: object) -> str:
    if isinstance(value, Fraction | int) and not isinstance(value, bool):
        return format_rational(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_show(k)}: {_show(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple | list):
        labels = [f"{name} {{}}" for name in getattr(value, "_fields", ())] or ["{}"] * len(value)
        return f"({', '.join(map(str.format, labels, map(_show, value)))})"
    if isinstance(value, Model | MarkovChain):
        return f"[{', '.join(' '.join(line.split()) for line in str(value).splitlines())}]"
    if type(value).__repr__ is object.__repr__ and type(value).__str__ is object.__str__:
        return type(value).__name__
    return str(value)
