"""Evidence on the bound on overgeneralisation, and on the two lower bounds."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product

from proofs.cases.distributions import normalised
from proofs.checks.agreement import agreement, formula
from proofs.checks.enumeration import exhaustive
from proofs.checks.trial import Case
from proofs.checks.witnesses import witness
from spec.claims.bounds import necessary_draws_agree, overgeneralisation_agrees

_DICE = [normalised(weights) for weights in ([1, 0, 0], [1, 2, 0], [9, 0, 1], [2, 4, 3], [0, 1, 7])]
_PRICED = list(zip((6, 3, 1, 2, 4), _DICE, strict=True))
_RATES = Fraction(1, 3), Fraction(1, 2), Fraction(3, 4)


def _every_learner() -> Iterator[Case]:
    for q, cost, heard in product(_RATES, (1, 2, 3), range(4)):
        strings = list(map("".join, product("ab", repeat=heard)))
        for size in range(len(strings) + 1):
            yield from ((q, cost, heard, retreats) for retreats in combinations(strings, size))


CHECKS = {
    "overgeneralisation-is-bounded": [
        exhaustive("two of five dice, 40 draws", lambda: product(permutations(_PRICED, 2), [40])),
        agreement(
            "the expected overgeneralisation and its bound against the reference",
            lambda: product(combinations(_PRICED, 3), (0, 3)),
            overgeneralisation_agrees,
        ),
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
            "the necessary draws against the reference",
            lambda: product(combinations(_PRICED, 3), map(Fraction, ("1/4", "0.999999"))),
            necessary_draws_agree,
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
