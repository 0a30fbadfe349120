"""The checks on the test of fit."""

from fractions import Fraction
from itertools import chain

from cpi import Program
from proofs import exhaustive
from proofs.cases import fit as cases
from proofs.checks.agreement import agreement, consequence
from proofs.checks.simulation import fixed_runs, simulation
from spec.claims import fit

_NO_REPEATS = f"n ~ geometric(1/3) from 6; {cases.any_of('abcdefgh')}^n"

CHECKS = {
    "fit-test-is-anytime-valid": [
        exhaustive(
            "all runs of up to 10 flips of bias 1/10, at 1 bit", lambda: [(Fraction(1, 10), 1, 10)]
        ),
        simulation(
            "sentences that seldom repeat, tested at 4 and 40 draws",
            lambda seed: (Program(text=_NO_REPEATS), [4, 40], seed),
            runs=25,
            chance=Fraction(1, 1024),
            predicate=fit.is_never_rejected,
        ),
        consequence(
            fit.is_the_defined_test,
            lambda: chain(cases.small_samples(), cases.near_ties()),
            "small samples, and near ties",
        ),
        consequence(fit.is_certified_as_defined, cases.certified),
        agreement(fit.is_seen_to_memorise, cases.stray_draws),
    ],
    "fit-test-has-power": [
        fixed_runs(
            "wrong lengths, repeats, local dependencies and numerals, in one fixed run each",
            lambda: ((*case, 0) for case in cases.wrong_in_one_respect()),
        ),
        agreement(
            fit.is_told_from_a_fair_coin,
            lambda: ((10**power,) for power in range(3, 13)),
            "10^3 to 10^12 flips",
        ),
    ],
}
