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
    "distribution. A sample says nothing of sentences too rare to have been drawn, so a source can "
    "be programmed so that the learner, with a chance above 0, never settles on it.": {
        "refuted": "identifies-every-computable",
    },
    "The paper's point about language survives. From independent positive examples alone, a "
    "learner almost surely settles on their exact distribution, in any class of models that a "
    "program can list and whose probabilities it can compute, or bound as closely as is asked.": {
        "holds": "identifies-listed-class identifies-approximable-class families-are-distributions "
        "model-codes-decode",
    },
    "That reaches far beyond grammars. One learner identifies every next-token program, in a "
    "language whose loops are all bounded, given unlimited time and memory.": {
        "holds": "identifies-every-total-program",
    },
    "Gold's theorem stands too. The learner gets round it only because it has random draws, and "
    "need not succeed on every text.": {
        "holds": "text-is-not-enough",
        "conditional": "stronger-than-gold",
    },
    "One learner identifies every rational bias of a coin. But none identifies every real bias, "
    "and no computable learner every computable one.": {
        "holds": "rational-bias-is-identifiable real-bias-is-out-of-reach",
        "refuted": "computable-bias-is-identifiable",
    },
    "The open questions have partial answers. Identification carries over to finite irreducible "
    "Markov chains, but no deterministic learner succeeds on all ergodic sources. Known, light "
    "noise cannot hide the clean model, but unknown noise can.": {
        "refuted": "ergodic-is-enough",
        "conditional": "dependence-washes-out clean-model-survives-noise",
    },
    "Overgeneralisation is bounded for a learner that mixes its models. And to be sure of learning "
    "a restriction of c bits sooner than MDL, a learner must risk error with chance above 2^−c.": {
        "holds": "overgeneralisation-is-bounded",
        "conditional": "ideal-learner-is-an-upper-bound",
    },
    "Rounding each code length up to whole bits is not optimal. With unrounded lengths, and "
    "accuracy measured by divergence, the account of simplicity and learnability stands.": {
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
            said.append(text + _standing([found[id] for id in needed]))
    if any(result.proof_outcome is Outcome.NOT_RUN for result in found.values()):
        said.append(f"This run left out the Lean proofs. To check them, run `{CHECK_PROOFS}`.")
    return said


def _standing(results: Sequence[Result]) -> str:
    """What Lean has to say of the claims about limits among these, or else of them all."""
    limits = [result for result in results if result.claim.limit]
    unproved = [result for result in limits or results if result.basis != "proved"]
    if any((r.proof, r.proof_outcome) != (ProofExtent.WHOLE, Outcome.NOT_RUN) for r in unproved):
        return " Some of this rests on a written argument." if limits else ""
    return " A Lean proof exists." if unproved else " Lean proved it in this run."


def cannot_check(results: Sequence[Result]) -> dict[str, str]:
    """What our copy of the paper cannot settle, and what each would need. For a whole audit."""
    return _CANNOT_CHECK if [result.claim for result in results] == [*CLAIMS.values()] else {}
