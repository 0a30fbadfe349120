"""The checks on dependent sentences."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from cpi import Geometric, MarkovChain, MDLLearner, Table, rational_dice
from proofs.check import Shows
from proofs.checks.lean import proved
from proofs.checks.simulation import fixed_runs, simulation
from proofs.checks.witnesses import witness
from spec.claims.chances import HEADS, TAILS, coin

_DRAWS = 20_000
_RUNS = f"one fixed run of {_DRAWS:,} draws from each of 3 chains on 2 sentences"


def _switching(to_tails: Fraction, to_heads: Fraction) -> MarkovChain:
    return MarkovChain(rows=(((HEADS,), coin(1 - to_tails)), ((TAILS,), coin(to_heads))))


def _chains() -> Iterator[tuple[MarkovChain, Table]]:
    """Chains, each with the distribution in which the flows to heads and to tails balance."""
    for out, back in combinations([Fraction(1, 5), Fraction(1, 3), Fraction(1)], 2):
        yield _switching(out, back), coin(back / (out + back))


_CYCLE = MarkovChain.model_validate(
    {"rows": {"a": {"b": "1/4", "c": "3/4"}, "b": {"d": 1}, "c": {"d": 1}, "d": {"a": 1}}}
)

CHECKS = {
    "ergodic-is-enough": [
        witness(
            "MDL among all rational coins, on two stages of the fair source built against it",
            lambda: (MDLLearner(rational_dice([HEADS, TAILS]), reach=3), 2),
            explain=lambda *_: "at both it is wrong at least once in four",
            argued=True,
        ),
        proved(
            Shows.COUNTEREXAMPLE,
            "any deterministic learner, computable or not, fails to settle on the rational bias of "
            "a stationary ergodic coin, which is computable from it: a cycle, or a fair limit of "
            "cycles on which it keeps erring",
            "no_learner_finds_the_bias_of_every_ergodic_source",
            "every_learner_fails_on_an_ergodic_source_computable_from_it",
            "every_computable_learner_fails_on_a_computable_ergodic_source",
            "every_cycle_is_ergodic",
            "every_toeplitz_source_is_ergodic_and_fair",
            "an_odd_cycle_misleads_a_learner_that_finds_its_bias",
            "a_misled_learner_errs_on_the_toeplitz_source",
        ),
    ],
    "dependence-washes-out": [
        fixed_runs(_RUNS, lambda: ((*case, _DRAWS, 0) for case in _chains())),
        witness(
            "a fair coin picks one of two sentences, which is repeated for ever",
            lambda: (_switching(Fraction(0), Fraction(0)), coin(Fraction(1, 2)), _DRAWS, 0),
            explain=lambda *_: "a run shows only one of them",
            argued=True,
        ),
        proved(
            Shows.SUPPORT,
            "on a finite irreducible chain, from some draw on for ever, MDL's chain has the "
            "source's stationary distribution and no other, with chance as near 1 as you like",
            "the_guessed_chain_gives_the_stationary_distribution",
        ),
        proved(
            Shows.EXCEPTION,
            "no learner finds the single sentences both of a source that picks one of two for "
            "ever, and of a source that has only the first",
            "no_learner_sees_past_a_topic_picked_for_ever",
        ),
    ],
    "markov-chain-is-identified": [
        fixed_runs(
            f"{_RUNS}, and one on 4 that cycles",
            lambda: ((chain, _DRAWS, 1) for chain in (*dict(_chains()), _CYCLE)),
        ),
        proved(
            Shows.SUPPORT,
            "in any list of chains with Kraft weights that has the source's transitions, MDL has "
            "them exactly from some draw on for ever, with chance as near 1 as you like",
            "mdl_identifies_the_transitions_of_an_irreducible_chain",
        ),
    ],
    "independence-test-is-anytime-valid": [
        simulation(
            "geometric(1/3), tested at 1,000 draws",
            lambda seed: (Geometric(stop=Fraction(1, 3)), [1000], seed),
            runs=25,
            chance=Fraction(1, 1024),
        ),
        proved(
            Shows.SUPPORT,
            "by Gibbs's and Ville's inequalities all the rivals together ever reject independent "
            "draws with chance at most 2^−bits, however sentences are sorted into classes in "
            "advance",
            "independent_draws_are_rarely_ever_called_dependent",
        ),
    ],
}
