"""The first stages of the diagonal argument, run on the shipped learners."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import count, product

from cpi import Distribution, Geometric, Learner, MDLLearner, ModelClass, ThresholdLearner
from cpi.adversary import Diagonal
from cpi.learners import Learn
from cpi.sample import Sentence
from proofs import witness
from proofs.check import Check
from proofs.checks.agreement import agreement
from spec.claims import diagonal as claims


def _cut_off_diagonals() -> ModelClass:
    """Every diagonal with finitely many bits set."""
    return ModelClass(Diagonal(tuple(n >> k & 1 for k in range(n.bit_length()))) for n in count())


def _first_stages(kind: type[Learner]) -> Check:
    def explain(learner: Learner, most_draws: int) -> str:
        errors = ", ".join(map(str, claims.errors_on_its_diagonal(learner, most_draws)))
        return f"its chances of a wrong guess are at least {errors}; the rest is argued"

    return witness(
        f"{kind.__name__} after 1, 2 and 3 draws, on the distribution built against it",
        lambda: (kind(_cut_off_diagonals(), reach=8), 3),
        explain=explain,
        argued=True,
    )


def _guessers() -> Iterator[tuple[Learn, int]]:
    """Learners that guess 0 everywhere, 1 everywhere or neither, by their draws and the order."""
    guesses = Diagonal(()), Diagonal((1,) * 9), Geometric(stop=Fraction(1, 3))

    def guess(step: int, shift: int, draws: list[Sentence]) -> Distribution:
        positions = sum(int(x) // 2 * place for place, (x,) in enumerate(draws, 1))
        return guesses[(positions // step + shift) % 3]

    yield from ((partial(guess, *way), 3) for way in product((1, 2), range(3)))
    yield lambda draws: Geometric(stop=Fraction(1)), 2  # It never expects a bit of 0.
    yield MDLLearner(ModelClass([Geometric(stop=Fraction(1, 2)), *guesses])), 2


def _is_forced_thrice(learner: Learn) -> bool:
    """Three changes of mind are forced on one MDLLearner that tosses coins and guesses texts."""
    return len(claims.forced_bits(learner, 3)) == 3


CHECKS = {
    "identifies-every-computable": [
        _first_stages(MDLLearner),
        _first_stages(ThresholdLearner),
        agreement(claims.is_the_defined_diagonal, _guessers, "eight learners, up to 3 draws"),
        agreement(_is_forced_thrice, lambda: [(MDLLearner(_cut_off_diagonals(), reach=8),)]),
        agreement(claims.is_drawn_exactly, lambda: zip(product((0, 1), repeat=3))),
    ],
}
