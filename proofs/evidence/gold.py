"""One learner of Gold's languages, on a misleading text and on draws."""

from fractions import Fraction
from itertools import chain, count

from cpi import Geometric, MDLLearner, ModelClass, Table
from proofs import exhaustive, witness
from proofs.evidence.identification import settles
from spec.claims.gold import misleading_text, short_language

_NATURALS = Geometric(stop=Fraction(1, 2))


def _learner(reach: int = 16) -> MDLLearner:
    """MDL over Lean's `goldClass`: all the naturals, and then each finite set of them."""
    sets = ([n for n in range(i) if i >> n & 1] for i in count(1))
    uniform = (Table(entries=dict.fromkeys(each, Fraction(1, len(each)))) for each in sets)
    return MDLLearner(ModelClass(chain([_NATURALS], uniform)), reach=reach)


CHECKS = {
    "text-is-not-enough": [
        exhaustive("MDL on the first four finite parts", lambda: [(_learner(), 4)], argued=True),
    ],
    "stronger-than-gold": [
        settles("MDL on draws of all the naturals", lambda: _learner(0), _NATURALS, 8, [400]),
        witness(
            "the same learner, on a text for the naturals that repeats each until it is misled",
            lambda: (_learner(), _NATURALS, misleading_text(_learner(), 4), 0),
            explain=lambda mdl, _, heard, __: f"it guesses {short_language(mdl.guess(heard))}",
            argued=True,
        ),
    ],
}
