"""The checks on dependent sentences."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from cpi import Geometric, MarkovChain, MDLLearner, Table, rational_dice
from proofs import witness
from proofs.checks.simulation import fixed_runs, simulation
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
    ],
    "dependence-washes-out": [
        fixed_runs(_RUNS, lambda: ((*case, _DRAWS, 0) for case in _chains())),
        witness(
            "a fair coin picks one of two sentences, which is repeated for ever",
            lambda: (_switching(Fraction(0), Fraction(0)), coin(Fraction(1, 2)), _DRAWS, 0),
            explain=lambda *_: "a run shows only one of them",
            argued=True,
        ),
    ],
    "markov-chain-is-identified": [
        fixed_runs(
            f"{_RUNS}, and one on 4 that cycles",
            lambda: ((chain, _DRAWS, 1) for chain in (*dict(_chains()), _CYCLE)),
        ),
    ],
    "independence-test-is-anytime-valid": [
        simulation(
            "geometric(1/3), tested at 1,000 draws",
            lambda seed: (Geometric(stop=Fraction(1, 3)), [1000], seed),
            runs=25,
            chance=Fraction(1, 1024),
        ),
    ],
}
