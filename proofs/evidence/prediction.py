"""Evidence that years, from counts or from two grammars, follow the learnability formulas."""

from fractions import Fraction
from itertools import product, starmap

from proofs.checks.agreement import agreement
from proofs.checks.trial import Case
from spec.claims.prediction import prediction_agrees, routes_agree, symbol_code_agrees

_GRAMMARS = (
    "S -> 'a' [1]",
    "S -> 'a' S 'b' [1/3] | [2/3]",
    "S -> A B A [1/2] | 'c' [1/4] | B [1/4] \n A -> 'a' 'a' [1] \n B -> A [1/7] | 'b' [6/7]",
)


def _restriction(q: Fraction, b: int, total_symbols: int) -> Case:
    """*Fall* takes no object, where *drop* takes one at the rate q."""
    forms = f"Object -> 'it' [{q}] | [{1 - q}]"
    old = f"S -> Verb Object [1] \n Verb -> 'fall' [1/2] | 'drop' [1/2] \n {forms}"
    new = f"S -> A [1/2] | B [1/2] \n A -> 'drop' Object [1] \n B -> 'fall' [1] \n {forms}"
    return old, new, {"fall": b, "drop it": 3, "drop": 4}, "fall", total_symbols


CHECKS = {
    "three-factors": [
        agreement(
            "mdl.corpus.predict against the reference, from counts to learnability",
            lambda: product((1, 90), (2, 30), (7,), (Fraction(0), Fraction(1, 2)), (10**6, 10**7)),
            prediction_agrees,
        ),
        agreement(
            "a grammar's length in the symbol code against the reference",
            lambda: product(_GRAMMARS, (200, 100_000), (Fraction(1, 10),)),
            symbol_code_agrees,
        ),
        agreement(
            "the years at the crossover of two grammars against those from counts",
            lambda: starmap(
                _restriction, product((Fraction(1, 2), Fraction(2, 7)), (1, 9), (256, 100_000))
            ),
            routes_agree,
        ),
    ]
}
