"""What the theorems of `spec/lean/Statements/Dependence.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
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
