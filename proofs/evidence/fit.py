"""The checks on the test of fit."""

from fractions import Fraction
from itertools import chain

from cpi import Program
from proofs import exhaustive
from proofs.cases import fit as cases
from proofs.checks.agreement import agreement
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
        exhaustive(
            "every rival's lead equals the reference's on small samples, and at and beside a tie",
            lambda: chain(cases.small_samples(), cases.near_ties()),
            predicate=fit.is_the_defined_test,
        ),
        exhaustive(
            "certificates and comparisons report the reference's verdicts",
            cases.certified,
            predicate=fit.is_certified_as_defined,
        ),
        agreement("a branch that one draw needs", cases.stray_draws, fit.is_seen_to_memorise),
    ],
    "fit-test-has-power": [
        fixed_runs(
            "wrong lengths, repeats, local dependencies and numerals, in one fixed run each",
            lambda: ((*case, 0) for case in cases.wrong_in_one_respect()),
        ),
        agreement(
            "a fair coin on samples of 10^3 to 10^12 flips",
            lambda: ((10**power,) for power in range(3, 13)),
            fit.is_told_from_a_fair_coin,
        ),
    ],
}
