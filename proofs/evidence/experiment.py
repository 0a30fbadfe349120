"""Evidence on the judgment experiment."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from hypothesis import strategies as st

from mdl import judgments
from mdl.judgments import Stimulus
from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.checks.agreement import agreement
from proofs.checks.enumeration import exhaustive
from proofs.checks.generation import generated
from proofs.checks.witnesses import both_ways
from spec import Claim
from spec.claims.experiment import CONSTRUCTIONS, differs_significantly, is_williams_test

_PRINTED = (".67", ".006"), (".63", ".012"), (".43", ".11"), (".38", ".16")
_LOW, _HIGH = Decimal(".5"), Decimal(".9")
_EFFECT = st.fractions(-5, 5, max_denominator=1000)


def _p_value(r: str, printed: str) -> Check:
    check = exhaustive(
        f"r = {r}, printed with p = {printed}", lambda: [(Decimal(r), Decimal(printed))]
    )

    def run(claim: Claim, seed: int) -> Finding:
        p = judgments.correlation_p_value(float(r), CONSTRUCTIONS)
        return check.run(claim, seed).model_copy(update={"detail": f"{check.about}: p is {p:.4f}"})

    return Check(check.method, check.about, run)


def _comparison(name: str, learnability: Decimal, frequency: Decimal) -> Check:
    def explain() -> str:
        steps = (Decimal(hundredths) / 100 for hundredths in range(100))
        least = next(r for r in steps if differs_significantly(learnability, frequency, r))
        return f"in steps of .01, p < .05 only once the predictors correlate at {least}"

    about = f"the {name} set, with r = {learnability} and {frequency}"
    cases = ((learnability, frequency, between) for between in (_HIGH, _LOW))
    return both_ways(about, *cases, explain=explain)


def examination(stimuli: Sequence[Stimulus] | None) -> Check:
    """Has no result in mind: faults in a user's table are a finding, not a failure of the audit."""
    about = "every quadruplet of the table given with --stimuli"

    def run(claim: Claim, seed: int) -> Finding:
        if not stimuli:
            return Finding(outcome=Outcome.NOT_RUN, detail=f"{about}: no table was given")
        if claim.predicate(stimuli):
            detail = f"{about}: no fault in {len(stimuli)} sentences"
            return Finding(outcome=Outcome.PASSED, detail=detail, shows=Shows.SUPPORT)
        problems = judgments.check_stimuli(stimuli)
        places = dict.fromkeys(f"item {p.item} set {p.set}" for p in problems)
        return Finding(
            outcome=Outcome.PASSED,
            detail=f"{about}: faults in {', '.join(places)}",
            shows=Shows.COUNTEREXAMPLE,
            witness="; ".join(f"item {p.item} set {p.set}: {p.detail}" for p in problems),
        )

    return Check(Method.EXHAUSTIVE, about, run)


CHECKS = {
    "reported-p-values": [_p_value(*pair) for pair in _PRINTED],
    "learnability-beats-frequency": [
        _comparison("first", Decimal(".67"), Decimal(".43")),
        _comparison("second", Decimal(".63"), Decimal(".38")),
        agreement(
            is_williams_test,
            lambda: product([Decimal(".67"), Decimal(".38")], [Decimal(".43")], [_LOW, _HIGH]),
        ),
    ],
    "score-cancels-additive-effects": [
        generated(
            "any rational effects, with 1 to 5 raters for each sentence",
            st.tuples(
                _EFFECT, st.tuples(_EFFECT, _EFFECT), _EFFECT, st.tuples(*[st.integers(1, 5)] * 4)
            ),
            examples=40,
        ),
    ],
    "latin-square-is-balanced": [
        exhaustive("the lists of all 200 people, in two orders", lambda: [(0,), (1,)]),
    ],
}
