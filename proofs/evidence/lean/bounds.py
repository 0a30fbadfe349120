"""What the theorems of `spec/lean/Statements/Bounds.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "overgeneralisation-is-bounded",
        Shows.SUPPORT,
        "for any number of the models of a class that obeys Kraft's inequality, the summed chance "
        "of impossible sentences is at most bits · ln 2, and so is any sum of rational losses "
        "within the squared Hellinger error of their mixture, or of all the longer ones",
        [
            "a_mixtures_overgeneralisation_is_bounded",
            "a_mixtures_summed_hellinger_error_is_bounded",
            "the_whole_lists_summed_hellinger_error_is_bounded",
        ],
    ),
    Proof(
        "sample-size-lower-bound",
        Shows.SUPPORT,
        "with fewer draws than the bound, any learner errs too often on one of the two models",
        [
            "with_too_few_draws_every_learner_confuses_two_models",
            "no_learner_settles_on_both_models_in_too_few_draws",
        ],
    ),
    Proof(
        "ideal-learner-is-an-upper-bound",
        Shows.SUPPORT,
        "a learner that wrongly retreats with chance at most 2^−cost needs the formula's "
        "occurrences, even if it tosses coins, and MDL is such a learner and needs no more",
        [
            "a_cautious_learner_needs_the_formulas_occurrences",
            "mdl_is_cautious_and_retreats_at_the_formulas_occurrences",
        ],
    ),
    Proof(
        "ideal-learner-is-an-upper-bound",
        Shows.EXCEPTION,
        "a learner with another prior retreats after 2 occurrences where the formula needs 10",
        ["a_learner_with_another_prior_retreats_sooner"],
    ),
)
