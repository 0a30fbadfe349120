"""Checks that try every case in a finite range."""

from collections.abc import Callable, Iterable

from mdl.errors import InputError
from proofs.check import Check, Finding, Method
from proofs.checks.trial import Case, CaseRunner
from spec.claims.claim import Claim, Predicate


def exhaustive(
    about: str,
    cases: Callable[[], Iterable[Case]],
    *,
    predicate: Predicate | None = None,
    argued: bool = False,
) -> Check:
    """Try every case that `cases()` lists. Those outside the claim's condition are skipped.

    `predicate` tests another consequence of the claim in place of its own. `argued` says that the
    claim's written argument carries these cases on to the whole claim, as a limit needs.

    >>> claim = Claim(id="doubling", statement="2^n exceeds n.", predicate=lambda n: 2**n > n)
    >>> exhaustive("n below 50", lambda: [(n,) for n in range(50)]).run(claim, 0).detail
    'n below 50: true in 50 cases'
    """
    if not callable(cases):
        raise InputError("cases is not a function", "write lambda: before the list of cases")

    def run(claim: Claim, seed: int) -> Finding:
        trial = CaseRunner(claim, predicate, argued)
        for case in cases():
            if trial.breaks(case):
                return trial.broken(about, case)
        return trial.survived(about)

    return Check(Method.EXHAUSTIVE, about, run)
