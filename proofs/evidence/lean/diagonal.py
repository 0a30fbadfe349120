"""What the theorems of `spec/lean/Statements/Diagonal.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "identifies-every-computable",
        Shows.COUNTEREXAMPLE,
        "any computable learner, even one that tosses coins and guesses programs that need not "
        "halt, fails on a computable distribution; if it is deterministic and its guesses are "
        "total, it is wrong with chance at least 15/32 after each draw from its diagonal, which "
        "one fixed algorithm computes by calling it",
        [
            "every_computable_learner_fails_on_a_computable_distribution",
            "every_learner_fails_on_a_distribution_computable_from_it",
            "every_learner_fails_on_constant_or_forced_bits",
            "one_algorithm_computes_every_learners_forced_bits",
            "forced_bits_change_the_guess_after_every_time",
            "a_computable_learner_settles_on_each_model_of_a_computable_list",
            "some_function_settles_on_every_computable_distribution",
            "no_learner_identifies_its_diagonal",
            "the_diagonal_has_mass_one",
            "one_algorithm_computes_every_learners_diagonal",
            "the_diagonal_of_a_computable_learner_is_computable",
            "a_learner_errs_on_its_diagonal_at_every_sample_size",
            "a_listed_class_omits_the_diagonal_of_its_mdl_learner",
        ],
    ),
)
