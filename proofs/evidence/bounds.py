"""Evidence on the bounds on error and on overgeneralisation, and on the two lower bounds."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product

from proofs import exhaustive, witness
from proofs.cases.distributions import normalised
from proofs.checks.agreement import agreement, formula
from proofs.checks.trial import Case
from spec.claims.bounds import necessary_draws_agree, overgeneralisation_agrees
from spec.claims.identification import is_the_stated_bound

_DICE = [normalised(weights) for weights in ([1, 0, 0], [1, 2, 0], [9, 0, 1], [2, 4, 3], [0, 1, 7])]
_PRICED = list(zip((6, 3, 1, 2, 4), _DICE, strict=True))
_RATES = Fraction(1, 3), Fraction(1, 2), Fraction(3, 4)


def _every_learner() -> Iterator[Case]:
    for q, cost, heard in product(_RATES, (1, 2, 3), range(4)):
        strings = list(map("".join, product("ab", repeat=heard)))
        for size in range(len(strings) + 1):
            yield from ((q, cost, heard, retreats) for retreats in combinations(strings, size))


def _bounds() -> Iterator[Case]:
    listed = (0, "1/3 2/3 0"), (7, "1/2 1/2 0"), (12, "3/5 1/7 1/9")
    models = [(bits, [Fraction(p) for p in chances.split()]) for bits, chances in listed]
    risks = Fraction(1), Fraction(1, 8), Fraction(1, 1000), Fraction(1, 2**1024), Fraction(0)
    questions = list(zip((0, 1, 300, 2000, 10**9), risks, strict=True))
    for size, others in product((1, 2, 3), (Fraction(0), Fraction(1, 10**5))):
        for chosen, (draws, risk) in product(permutations(models, size), questions):
            yield chosen, others, draws, 1 - risk


CHECKS = {
    "sample-size-bound": [
        exhaustive(
            "all runs of up to 32 flips, for every two coins of bias 1/10, 1/2 or 9/10",
            lambda: ((pair, 32) for pair in combinations([Fraction(k, 10) for k in (1, 5, 9)], 2)),
        ),
        agreement(is_the_stated_bound, _bounds, "1 to 3 dice, up to 10^9 draws"),
    ],
    "overgeneralisation-is-bounded": [
        exhaustive("two of five dice, 40 draws", lambda: product(permutations(_PRICED, 2), [40])),
        agreement(overgeneralisation_agrees, lambda: product(combinations(_PRICED, 3), (0, 3))),
    ],
    "sample-size-lower-bound": [
        exhaustive(
            "the best learner for every two coins in quarters, at confidences from 1/2 to 0.99",
            lambda: (
                (Fraction(p, 4), Fraction(q, 4), Fraction(percent, 100))
                for (p, q), percent in product(combinations(range(5), 2), (50, 75, 90, 99))
            ),
        ),
        agreement(
            necessary_draws_agree,
            lambda: product(combinations(_PRICED, 3), map(Fraction, ("1/4", "0.999999"))),
        ),
    ],
    "ideal-learner-is-an-upper-bound": [
        exhaustive("every learner of up to 3 forms, at costs of up to 3 bits", _every_learner),
        witness(
            "at q = 1/2 and a cost of 10 bits, a learner that retreats after 2 allowed forms",
            (Fraction(1, 2), 10, 2, ("bb",)),
        ),
        formula("occurrences_to_retreat", lambda: product(_RATES, ("1/20", "1/16", "4/9", 1))),
    ],
}
