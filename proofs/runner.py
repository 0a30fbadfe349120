"""Running a claim's checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from mdl.errors import InputError, quoted
from mdl.interval import Undecided
from mdl.rational import Frozen, NoTruthValue, as_natural
from proofs.check import Check, Finding, Method, Outcome, Shows, inconclusive
from proofs.verdict import Evidence, ProofExtent, Verdict, proof_among, weigh
from spec.claims.claim import Claim


@dataclass(frozen=True)
class Dossier:
    """A claim with the checks that bear on it."""

    claim: Claim
    checks: Sequence[Check]

    def __post_init__(self) -> None:
        if not isinstance(self.claim, Claim):
            raise InputError(f"{quoted(self.claim)} is not a claim", "give a spec.Claim")
        listed = isinstance(self.checks, Sequence)
        if not (listed and all(isinstance(check, Check) for check in self.checks)):
            raise InputError(
                f"the checks of {self.claim.id} are not a list of checks",
                "give a list such as [exhaustive(...), witness(...)]",
            )


class Result(NoTruthValue, Frozen):
    """A claim as one audit found it."""

    claim: Claim
    verdict: Verdict
    strongest: Method | None
    """The strongest method among the evidence that earns the verdict. None if it is argued."""
    evidence: tuple[Evidence, ...]
    argued: bool = False
    """Whether the verdict needs the claim's written argument, which nothing checked."""
    proof: ProofExtent = ProofExtent.NONE

    @property
    def basis(self) -> str | None:
        """How the verdict was earned: proved, shown, tested or argued. None if it was not."""
        if self.argued:
            return "argued"
        if self.strongest is None:
            return None
        if self.strongest is Method.LEAN:
            return "proved"
        by_example = self.verdict in (Verdict.REFUTED, Verdict.UNDETERMINED)
        return "shown" if by_example else "tested"

    @property
    def why_unchecked(self) -> str | None:
        """What keeps the claim from a verdict. None if it has one."""
        if self.verdict is not Verdict.UNCHECKED:
            return None
        if self.failed:
            return "a check failed"
        if any(item.shows is Shows.SUPPORT for item in self.evidence):
            return "a witness is missing"
        if any(item.shows is Shows.FINITE_STRETCH for item in self.evidence):
            return "only finite runs"
        if any(item.outcome is Outcome.INCONCLUSIVE for item in self.evidence):
            return "inconclusive"
        return "no evidence"

    @property
    def proof_outcome(self) -> Outcome | None:
        """The worst outcome of the claim's Lean checks in this audit, if it has any."""
        outcomes = {item.outcome for item in self.evidence if item.method is Method.LEAN}
        worst_first = Outcome.FAILED, Outcome.NOT_RUN, Outcome.INCONCLUSIVE, Outcome.PASSED
        return next((outcome for outcome in worst_first if outcome in outcomes), None)

    @property
    def failed(self) -> bool:
        """Whether any check did not find what it set out to find."""
        return any(item.outcome is Outcome.FAILED for item in self.evidence)

    def __repr__(self) -> str:
        details = "; ".join(item.detail for item in self.evidence)
        return f"{self.claim.id}: {self.verdict}, {self.basis or self.why_unchecked}: {details}"

    def __str__(self) -> str:
        return "\n".join([repr(self), *(item.witness for item in self.evidence if item.witness)])


def audit(dossier: Dossier, *, seed: int = 0, deep: bool = False) -> Result:
    """Run the checks now, and weigh what they find.

    >>> from proofs import witness
    >>> claim = Claim(id="all-odd", statement="Every prime is odd.", predicate=lambda p: p % 2 == 1)
    >>> result = audit(Dossier(claim, [witness("the first prime", (2,))]))
    >>> print(result.verdict, result.evidence[0].witness)
    refuted p = 2
    """
    claim, seed = dossier.claim, as_natural(seed, "the seed")
    evidence = tuple(_evidence(check, claim, seed, deep) for check in dossier.checks)
    verdict, ground = weigh(evidence, claim.condition is not None)
    argued = ground is not None and ground.argued
    return Result(
        claim=claim,
        verdict=verdict,
        strongest=None if ground is None or argued else ground.method,
        evidence=evidence,
        argued=argued,
        proof=proof_among(dossier.checks),
    )


def _evidence(check: Check, claim: Claim, seed: int, deep: bool) -> Evidence:
    found = _run(check, claim, seed, deep)
    if found.argued and not claim.argument:
        found = Finding(outcome=Outcome.FAILED, detail=f"{check.about}: the claim has no argument")
    finite = claim.limit and not found.argued and check.method is not Method.LEAN
    if finite and found.shows not in (Shows.LEMMA, Shows.FAULT, Shows.TOO_LITTLE, Shows.NOTHING):
        # Whatever a finite run met, the limit may still come out either way.
        verb = "uphold" if found.shows is Shows.SUPPORT else "refute"
        detail = f"{found.detail}; a finite run cannot {verb} a claim about a limit"
        found = found.model_copy(update={"shows": Shows.FINITE_STRETCH, "detail": detail})
    return Evidence(method=check.method, **dict(found))


def _run(check: Check, claim: Claim, seed: int, deep: bool) -> Finding:
    if check.deep and not deep:
        return Finding(outcome=Outcome.NOT_RUN, detail=f"{check.about}: runs with --deep")
    try:
        return check.run(claim, seed)
    except Undecided as error:
        return inconclusive(f"{check.about}: {error.cause}")
    except (Exception, SystemExit) as error:
        # A crash is no counterexample, and must not hide the other claims.
        where = "".join(f" ({note})" for note in getattr(error, "__notes__", [])[:1])
        detail = f"{check.about}: stopped by {type(error).__name__}: {error}{where}"
        return Finding(outcome=Outcome.FAILED, detail=detail, crashed=True)
