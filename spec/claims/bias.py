"""The paper's two remarks on the bias of a coin."""

from fractions import Fraction

from cpi.learners import Learn
from spec.claims.chances import HEADS, TAILS, chance_of_samples, coin
from spec.claims.claim import Origin, claim
from spec.claims.diagonal import forced_bits


@claim(
    id="real-bias-is-out-of-reach",
    statement="No learner, computable or not, identifies every real bias of a coin.",
    origin=Origin.PAPER,
    place="Gold revisited, footnote 2",
    argument="A guess depends on finitely many flips, and tosses of the learner's own. So all "
    "runs together have countably many guesses, and some real is never among them.",
    code=("cpi.MDLLearner",),
    limit=True,
)
def misses_a_neighbour(learner: Learn, k: int, n: int) -> bool:
    """At the bias k/2^n or at (k + 1)/2^n, the guess after n flips errs with chance ≥ 1/4."""

    def error(p: Fraction) -> Fraction:
        return chance_of_samples(
            lambda s: learner(s).probability((HEADS,)) != p, coin(p), [(HEADS,), (TAILS,)], n
        )

    return max(error(Fraction(i, 2**n)) for i in (k, k + 1)) >= Fraction(1, 4)


@claim(
    id="computable-bias-is-identifiable",
    statement="One algorithm settles on a program for any computable real bias of a coin.",
    origin=Origin.RECONSTRUCTED,
    place="Gold revisited, last paragraph",
    argument="Take the hidden bits of identifies-every-computable as the binary digits of a "
    "bias. The parity of a draw is then a flip, and a tail of 0s gives another bias than a "
    "tail of 1s. So the same search defeats a learner of coins.",
    survives="Every rational bias can be identified. If the paper means that a program prints "
    "the bias as a fraction, it is right.",
    code=("cpi.MDLLearner",),
    limit=True,
)
def resists_forced_changes(learner: Learn, flips: int) -> bool:
    """The search for digits of a bias cannot force a change of mind at each of the first flips."""
    return len(forced_bits(learner, flips, lambda x: HEADS if x % 2 else TAILS)) < flips
