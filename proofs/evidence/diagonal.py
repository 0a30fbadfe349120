"""The first stages of the diagonal argument, run on the shipped learners."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count, product

from cpi import Distribution, Geometric, Learner, MDLLearner, ModelClass, Sample, ThresholdLearner
from cpi.adversary import Diagonal
from proofs.check import Check
from proofs.checks.agreement import agreement
from proofs.checks.witnesses import witness
from spec.claims.diagonal import (
    errors_on_its_diagonal,
    forced_bits,
    is_drawn_exactly,
    is_the_defined_diagonal,
)


def _cut_off_diagonals() -> ModelClass:
    """Every diagonal with finitely many bits set."""
    return ModelClass(Diagonal(tuple(n >> k & 1 for k in range(n.bit_length()))) for n in count())


def _first_stages(kind: type[Learner]) -> Check:
    def explain(learner: Learner, most_draws: int) -> str:
        errors = ", ".join(map(str, errors_on_its_diagonal(learner, most_draws)))
        return f"its chances of a wrong guess are at least {errors}; the rest is argued"

    return witness(
        f"{kind.__name__} after 1, 2 and 3 draws, on the distribution built against it",
        lambda: (kind(_cut_off_diagonals(), reach=8), 3),
        explain=explain,
        argued=True,
    )


def _guessers() -> Iterator[Callable[[Sample], Distribution]]:
    """Learners that guess 0 everywhere, 1 everywhere or neither, by what they have drawn."""
    guesses = Diagonal(()), Diagonal((1,) * 9), Geometric(stop=Fraction(1, 3))
    yield lambda sample: Geometric(stop=Fraction(1))  # It prefers no bit, so every stage is a tie.
    for step, shift in product((1, 2), range(3)):

        def guess(sample: Sample, step: int = step, shift: int = shift) -> Distribution:
            positions = sum(int(x) // 2 * times for (x,), times in sample.items())
            return guesses[(positions // step + shift) % 3]

        yield guess


CHECKS = {
    "identifies-every-computable": [
        _first_stages(MDLLearner),
        _first_stages(ThresholdLearner),
        agreement(
            "the shipped diagonal against its definition, for seven learners and 3 draws",
            lambda: ((guess, 3) for guess in _guessers()),
            is_the_defined_diagonal,
        ),
        agreement(
            "three changes of mind forced on an MDLLearner that tosses coins and guesses texts",
            lambda: [(MDLLearner(_cut_off_diagonals(), reach=8),)],
            lambda learner: len(forced_bits(learner, 3)) == 3,
        ),
        agreement(
            "drawing from a diagonal", lambda: zip(product((0, 1), repeat=3)), is_drawn_exactly
        ),
    ],
}
