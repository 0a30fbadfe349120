"""The first stages of the forced changes of mind, run on learners of coins."""

from cpi import Learner, MDLLearner, rational_dice
from proofs import exhaustive, witness
from spec.claims.chances import HEADS, TAILS


def _learner() -> Learner:
    return MDLLearner(rational_dice([HEADS, TAILS]), reach=16)


CHECKS = {
    "real-bias-is-out-of-reach": [
        exhaustive(
            "after n ≤ 4 flips, MDL misses k/2^n or (k + 1)/2^n with chance at least 1/4",
            lambda: ((_learner(), k, n) for n in range(1, 5) for k in range(2**n)),
            argued=True,
        ),
    ],
    "computable-bias-is-identifiable": [
        witness("the first 3 changes of mind forced on MDL", lambda: (_learner(), 3), argued=True),
    ],
}
