"""What the theorems of `spec/lean/Statements/Bias.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "real-bias-is-out-of-reach",
        Shows.SUPPORT,
        "any learner, even one that tosses coins, fails to identify some real bias",
        ["no_learner_identifies_every_real_bias", "limits_of_a_rational_coin_hold_of_its_digits"],
    ),
    Proof(
        "computable-bias-is-identifiable",
        Shows.COUNTEREXAMPLE,
        "any computable learner fails to settle on some bias whose binary digits are computable",
        [
            "every_computable_learner_fails_on_a_computable_bias",
            "every_learner_fails_on_a_bias_computable_from_it",
        ],
    ),
)
