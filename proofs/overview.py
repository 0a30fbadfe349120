"""What an audit's verdicts come to, in a few plain sentences."""

from collections.abc import Sequence

from proofs.check import Outcome
from proofs.prover.sources import ROOT
from proofs.runner import Result
from proofs.verdict import ProofExtent
from spec import CLAIMS

CHECK_PROOFS = "make proofs" if (ROOT / "Makefile").exists() else "limitlearn audit --get-lean"
"""The one command that gets Lean and checks the proofs, in a checkout or an installed wheel."""

# Each paragraph is said only if all the claims beside it earned those verdicts in this audit.
_CONCLUSIONS = {
    "The paper's theorem falls as stated. No computable learner identifies every computable "
    "distribution: from the learner's own program one can build a source that keeps defying its "
    "guess, on sentences too rare to have been drawn yet.": {
        "refuted": "identifies-every-computable",
    },
    "The paper's point about language survives. From independent positive examples alone, a "
    "learner almost surely settles on their exact distribution, in any class of models with "
    "rational probabilities that a program can list.": {
        "holds": "identifies-listed-class families-are-distributions model-codes-decode",
    },
    "Dependence and errors can be overcome, under conditions. Dependence washes out in a finite "
    "irreducible Markov chain. Errors hide the clean model only if another pair of model and "
    "noise gives the same distribution at no greater cost.": {
        "holds": "markov-chain-is-identified",
        "conditional": "dependence-washes-out clean-model-survives-noise",
    },
    "Rounding each code length up to whole bits is not optimal. With unrounded lengths, the "
    "account of simplicity and learnability stands.": {
        "refuted": "ceiling-code-is-optimal",
        "conditional": "accurate-models-code-shorter mdl-equals-map simple-then-accurate "
        "three-factors",
        "holds": "occurrences-needed-is-least",
    },
    "The experiment's p-values are right. But the printed figures cannot settle whether "
    "learnability predicts the ratings better than frequency does.": {
        "holds": "reported-p-values",
        "undetermined": "learnability-beats-frequency",
    },
}
_CANNOT_CHECK = {
    "The 3,800 years to learn “want to”": "its grammar cost and its counts in COCA",
    "The order of the constructions in Figure 2": "the costs and COCA counts of all 15",
    "The agreement with the British National Corpus": "those costs, and counts in both corpora",
    "The comparison with children's judgments": "the judgments, and the predictions for them",
    "The counts of intransitive “hit” and “strike”": "COCA as it then was, and the searches used",
}


def overview(results: Sequence[Result]) -> list[str]:
    """What falls and what survives. A failed check puts the code in doubt, so it is said alone."""
    if failed := [result.claim.id for result in results if result.failed]:
        return [
            f"Checks failed under {', '.join(failed)}. Either a claim is false where it was "
            "expected to hold, or the code or a check is at fault."
        ]
    found, said = {r.claim.id: r for r in results if CLAIMS.get(r.claim.id) is r.claim}, []
    for text, grounds in _CONCLUSIONS.items():
        needed = {id: verdict for verdict, ids in grounds.items() for id in ids.split()}
        if all(id in found and found[id].verdict == needed[id] for id in needed):
            said.append(text + _standing([found[id] for id in needed if found[id].claim.limit]))
    if any(result.proof_outcome is Outcome.NOT_RUN for result in found.values()):
        said.append(f"This run left out the Lean proofs. To check them, run `{CHECK_PROOFS}`.")
    return said


def _standing(limits: Sequence[Result]) -> str:
    """What settles these claims about limits, since no finite run can."""
    unproved = [result for result in limits if result.basis != "proved"]
    if any((r.proof, r.proof_outcome) != (ProofExtent.WHOLE, Outcome.NOT_RUN) for r in unproved):
        return " Some of this rests on a written argument."
    return " A Lean proof exists." if unproved else " Lean proved it in this run." * bool(limits)


def cannot_check(results: Sequence[Result]) -> dict[str, str]:
    """What our copy of the paper cannot settle, and what each would need. For a whole audit."""
    return _CANNOT_CHECK if [result.claim for result in results] == [*CLAIMS.values()] else {}
