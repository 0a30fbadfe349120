"""What the theorems of `Dependence.lean` and `Ergodic.lean` in `spec/lean/Statements` show."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "ergodic-is-enough",
        Shows.COUNTEREXAMPLE,
        "any deterministic learner, computable or not, fails to settle on the rational bias of a "
        "stationary ergodic coin: a cycle, or a fair limit of cycles on which it keeps erring",
        [
            "no_learner_finds_the_bias_of_every_ergodic_source",
            "every_learner_fails_on_an_ergodic_source_computable_from_it",
            "every_computable_learner_fails_on_a_computable_ergodic_source",
            "every_cycle_is_ergodic",
            "every_toeplitz_source_is_ergodic_and_fair",
            "an_odd_cycle_misleads_a_learner_that_finds_its_bias",
            "a_misled_learner_errs_on_the_toeplitz_source",
        ],
    ),
    Proof(
        "dependence-washes-out",
        Shows.SUPPORT,
        "on a finite irreducible chain, from some draw on for ever, MDL's chain has the source's "
        "stationary distribution and no other, with chance as near 1 as you like",
        ["the_guessed_chain_gives_the_stationary_distribution"],
    ),
    Proof(
        "dependence-washes-out",
        Shows.EXCEPTION,
        "no learner finds the single sentences both of a source that picks one of two for ever, "
        "and of a source that has only the first",
        ["no_learner_sees_past_a_topic_picked_for_ever"],
    ),
    Proof(
        "markov-chain-is-identified",
        Shows.SUPPORT,
        "in any list of chains with Kraft weights that has the source's transitions, MDL has them "
        "exactly from some draw on for ever, with chance as near 1 as you like",
        ["mdl_identifies_the_transitions_of_an_irreducible_chain"],
    ),
    Proof(
        "independence-test-is-anytime-valid",
        Shows.SUPPORT,
        "by Gibbs's and Ville's inequalities all the rivals together ever reject independent "
        "draws with chance at most 2^−bits, however sentences are sorted into classes in advance",
        ["independent_draws_are_rarely_ever_called_dependent"],
    ),
)
