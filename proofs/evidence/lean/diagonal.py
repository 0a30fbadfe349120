"""What the theorems of `spec/lean/Statements/Diagonal.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "identifies-every-computable",
        Shows.COUNTEREXAMPLE,
        "any learner, even one that tosses coins and guesses programs that need not halt, fails on "
        "hidden bits that end in a constant or that a compiled search computes from the learner; "
        "if it is deterministic and its guesses are total, it is wrong on its diagonal with chance "
        "at least 15/32 after every number of draws",
        [
            "every_learner_fails_on_constant_or_forced_bits",
            "forced_bits_change_the_guess_after_every_time",
            "some_function_settles_on_each_of_countably_many_models",
            "no_learner_identifies_its_diagonal",
            "the_diagonal_has_mass_one",
            "a_learner_errs_on_its_diagonal_at_every_sample_size",
            "a_listed_class_omits_the_diagonal_of_its_mdl_learner",
        ],
    ),
)
