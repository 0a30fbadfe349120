"""What an audit's verdicts come to, in a few plain sentences."""

from collections.abc import Sequence

from proofs.runner import Result
from proofs.verdict import ProofExtent, Verdict
from spec import CLAIMS

# Each sentence is said only if every claim beside it earned that verdict in this audit. The
# first claim is the one that the sentence is about.
_CONCLUSIONS: dict[str, dict[str, Verdict]] = {
    "The paper's point about language stands: from independent positive examples alone, a learner "
    "in the end identifies their exact distribution, in any class that a program can list.": {
        "identifies-listed-class": Verdict.HOLDS,
        "families-are-distributions": Verdict.HOLDS,
        "model-codes-decode": Verdict.HOLDS,
    },
    "The theorem as stated falls: no algorithm identifies every computable distribution.": {
        "identifies-every-computable": Verdict.REFUTED,
    },
    "Its open questions have answers. Dependence washes out in a finite irreducible Markov chain, "
    "and errors hide the clean model only if another pair of model and noise gives the same "
    "distribution at no greater cost.": {
        "dependence-washes-out": Verdict.CONDITIONAL,
        "markov-chain-is-identified": Verdict.HOLDS,
        "clean-model-survives-noise": Verdict.CONDITIONAL,
    },
    "One sentence calls it optimal to round each code length up to whole bits, and it is not. With "
    "unrounded lengths, the account of simplicity and learnability stands.": {
        "ceiling-code-is-optimal": Verdict.REFUTED,
        "accurate-models-code-shorter": Verdict.CONDITIONAL,
        "mdl-equals-map": Verdict.CONDITIONAL,
        "simple-then-accurate": Verdict.CONDITIONAL,
        "three-factors": Verdict.CONDITIONAL,
        "occurrences-needed-is-least": Verdict.HOLDS,
    },
    "The experiment's p-values are right, but the printed figures cannot settle whether "
    "learnability predicts the ratings better than frequency does.": {
        "reported-p-values": Verdict.HOLDS,
        "learnability-beats-frequency": Verdict.UNDETERMINED,
    },
}


def overview(results: Sequence[Result]) -> list[str]:
    """What stands and what falls. A failed check puts the code in doubt, so it is said alone."""
    if failed := [result.claim.id for result in results if result.failed]:
        return [
            f"Checks failed under {', '.join(failed)}. Either a claim is false where it was "
            "expected to hold, or the code or a check is at fault."
        ]
    found = {r.claim.id: r for r in results if CLAIMS.get(r.claim.id) is r.claim}
    return [
        sentence + _reservation(found[next(iter(ids))])
        for sentence, ids in _CONCLUSIONS.items()
        if all(id in found and found[id].verdict is verdict for id, verdict in ids.items())
    ]


def _reservation(result: Result) -> str:
    """What to add if this run did not settle the claim: only a proof can settle a limit."""
    if result.basis == "proved" or not result.claim.limit:
        return ""
    proof = ", and did not re-run its Lean proof" * (result.proof is ProofExtent.WHOLE)
    return f" This run only {result.basis} that{proof}."
