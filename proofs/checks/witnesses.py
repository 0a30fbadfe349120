"""Checks that put chosen cases to a claim."""

from collections.abc import Callable

from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.checks.trial import Case, CaseRunner
from spec.claims.claim import Claim


def witness(
    about: str,
    case: Case | Callable[[], Case],
    *,
    explain: Callable[..., str] | None = None,
    argued: bool = False,
) -> Check:
    """Show that a case breaks the claim. The check fails if it does not.

    `case` may be a function that builds it. `explain` takes its arguments and says what went wrong.
    `argued` says that the case is only a finite part of a counterexample, and that the claim's
    written argument supplies the rest.

    >>> claim = Claim(id="squares-grow", statement="n² exceeds n.", predicate=lambda n: n * n > n)
    >>> witness("one", (1,), explain=lambda n: f"its square is {n * n}").run(claim, 0).detail
    'one: its square is 1'
    """

    def run(claim: Claim, seed: int) -> Finding:
        trial, built = CaseRunner(claim), case() if callable(case) else case
        if trial.holds(built):
            detail = f"{about}: the claim is true at {trial.describe(built)}, so that is no witness"
            return Finding(outcome=Outcome.FAILED, detail=detail)
        return Finding(
            outcome=Outcome.PASSED,
            detail=f"{about}: {explain(*built) if explain else 'it breaks the claim'}",
            shows=Shows.COUNTEREXAMPLE if trial.covers(built) else Shows.EXCEPTION,
            witness=trial.describe(built),
            argued=argued,
        )

    return Check(Method.WITNESS, about, run)


def both_ways(
    about: str, true_at: Case, false_at: Case, *, explain: Callable[[], str] | None = None
) -> Check:
    """Show that the known facts cannot settle the claim: they fit a case for it and one against.

    >>> claim = Claim(id="won", statement="Our 2 goals won.", predicate=lambda theirs: theirs < 2)
    >>> both_ways("their score is lost", (0,), (3,)).run(claim, 0).witness
    'true at theirs = 0, but false at theirs = 3'
    """

    def run(claim: Claim, seed: int) -> Finding:
        trial = CaseRunner(claim)
        if not trial.holds(true_at) or trial.holds(false_at):
            return Finding(outcome=Outcome.FAILED, detail=f"{about}: the cases do not go both ways")
        return Finding(
            outcome=Outcome.PASSED,
            detail=f"{about}: {explain() if explain else 'the claim can go either way'}",
            shows=Shows.BOTH_WAYS,
            witness=f"true at {trial.describe(true_at)}, but false at {trial.describe(false_at)}",
        )

    return Check(Method.WITNESS, about, run)
