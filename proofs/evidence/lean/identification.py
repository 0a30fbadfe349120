"""What the theorems of `spec/lean/Statements/Identification.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "identifies-listed-class",
        Shows.SUPPORT,
        "in any listed class with rational probabilities and Kraft weights, over any countable "
        "language and with any proposers, MDL is right from some draw on for ever, with chance as "
        "near 1 as you like",
        [
            "the_mdl_learner_identifies_every_listed_model",
            "mdl_identifies_the_truth_in_a_listed_class",
            "the_learners_pool_comes_to_hold_every_model",
            "mdl_guesses_the_first_of_the_shortest",
        ],
    ),
    Proof(
        "threshold-learner-converges",
        Shows.SUPPORT,
        "in any listed class with rational probabilities, over any countable language, the first "
        "model within √(ln n / n) of every frequency seen is right from some draw on for ever, "
        "with chance as near 1 as you like",
        ["the_threshold_learner_identifies_every_listed_model"],
    ),
    Proof(
        "identifies-approximable-class",
        Shows.SUPPORT,
        "in any listed class whose real probabilities are given by rational bounds, over any "
        "countable language, the threshold learner is right from some draw on for ever, with "
        "chance as near 1 as you like; on rational models it guesses as it does without bounds; "
        "and a coin with any binary digits for its bias is such a model",
        [
            "the_threshold_learner_identifies_every_listed_approximable_model",
            "exact_bounds_give_the_rational_threshold_learner",
            "a_coin_of_any_real_bias_is_approximable",
        ],
    ),
    Proof(
        "distribution-gives-language",
        Shows.SUPPORT,
        "a learner that identifies a distribution settles on its set of sentences, and one that "
        "always guesses (1/3, 2/3) has a fair coin's sentences but never identifies it",
        [
            "identifying_the_distribution_identifies_the_language",
            "the_language_can_be_right_and_the_distribution_wrong",
        ],
    ),
    Proof(
        "sample-size-bound",
        Shows.SUPPORT,
        "once its pool holds the truth, MDL errs at N draws or at any later time with chance at "
        "most the formula of error_bound",
        ["mdl_errs_within_the_error_bound"],
    ),
    Proof(
        "rational-bias-is-identifiable",
        Shows.SUPPORT,
        "over one list of all rational coins, coded by position, MDL settles on any of them for "
        "ever, with chance as near 1 as you like",
        ["mdl_identifies_every_rational_coin"],
    ),
)
