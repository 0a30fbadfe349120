"""The paper's theorem as it is stated, and the distribution that defeats it."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from cpi import Distribution, Learner, Sample, Sentence, UnboundedDiagonal, diagonal_adversary
from cpi.adversary import Diagonal
from cpi.sample import as_sentence
from spec.claims.chances import chance_of_samples, outcome_chances
from spec.claims.claim import Claim, Origin
from spec.reference.diagonal import diagonal

_Guess: TypeAlias = Callable[[Sample], Distribution]


def _below(target: Distribution, position: int) -> list[Sentence]:
    return [x for x in map(as_sentence, range(2 * position)) if target.probability(x)]


def chance_of_error(guess: _Guess, target: Distribution, draws: int, position: int) -> Fraction:
    """The chance that the draws stay below the position, and the guess is wrong at it."""
    pair = [as_sentence(2 * position + bit) for bit in (0, 1)]
    below, right = _below(target, position), target.probabilities(pair)
    return chance_of_samples(lambda s: guess(s).probabilities(pair) != right, target, below, draws)


def errors_on_its_diagonal(learner: Learner, most_draws: int) -> list[Fraction]:
    """At least how often the learner is wrong after 1, 2, … draws from its own diagonal."""
    target = UnboundedDiagonal(learner)
    return [chance_of_error(learner.guess, target, n, n + 4) for n in range(1, most_draws + 1)]


def escapes_its_diagonal(learner: Learner, most_draws: int) -> bool:
    """After some number of draws up to the most, the guess is wrong under 15 times in 32.

    A learner that identified its diagonal would be so from some number of draws on.
    """
    return min(errors_on_its_diagonal(learner, most_draws)) < Fraction(15, 32)


def is_the_defined_diagonal(guess: _Guess, most_draws: int) -> bool:
    """The shipped diagonal has the defined probabilities, and overstates no chance of error.

    The one that is cut off has the same bits and stages.
    """
    target, positions = UnboundedDiagonal(guess), most_draws + 5
    defined = diagonal(
        lambda xs: lambda x: guess(Sample(xs)).probability(as_sentence(x)), positions
    )
    stages = [target.stage(n) for n in range(1, most_draws + 1)]
    return (
        all(target.probability(as_sentence(x)) == defined.get(x, 0) for x in range(2 * positions))
        and target.mass() == 1
        and diagonal_adversary(guess, most_draws)
        == Diagonal(tuple(x % 2 for x in defined), tuple(stages))
        and [(s.draws, s.position) for s in stages] == list(enumerate(range(5, positions), 1))
        and all(
            Fraction(15, 32) <= s.error <= chance_of_error(guess, target, s.draws, s.position)
            for s in stages
        )
    )


def is_drawn_exactly(bits: tuple[int, ...]) -> bool:
    """The sampler gives each of the first eight positions its chance, at its hidden bit."""
    hidden = enumerate((*bits, *[0] * 8)[:8])
    expected = {as_sentence(2 * k + bit): Fraction(1, 2 ** (k + 1)) for k, bit in hidden}
    return outcome_chances(Diagonal(bits).draw, 20).items() >= expected.items()


CLAIMS = (
    Claim(
        id="identifies-every-computable",
        statement="There is one algorithm whose guesses, with probability 1, settle on the source "
        "of its draws, whichever computable distribution that is.",
        predicate=escapes_its_diagonal,
        origin=Origin.PAPER,
        place="Gold revisited, second to fifth paragraphs",
        hypotheses=(
            "Draws are independent, and all come from one distribution.",
            "The learner is deterministic, and guesses total programs.",
        ),
        argument="Hide one bit in each pair of naturals 2k and 2k + 1, by giving one of them "
        "probability 2^−(k+1) and the other 0. For each number of draws, go out to a pair that so "
        "few draws seldom reach, work out which bit the learner favours there, and hide the other. "
        "That recipe is a program, so the distribution is computable, and the chance of a wrong "
        "guess never falls below 15/32. A run covers only the first few draws, and any learner "
        "may err that early. The step to all draws and all learners is this argument, unless its "
        "Lean proof is run. For learners that guess partial programs, see Bienvenu et al. (arXiv "
        "1405.5139) and Barmpalias & Stephan (arXiv 1710.11303).",
        survives="Identification from positive data does succeed for any class of total programs "
        "that can be listed, such as the n-gram models and HMMs with rational weights, and the "
        "PCFGs with those and no empty rules. That is enough for the paper's point about language. "
        "Two of its authors later stated the theorem for restricted classes (Vitányi & Chater, "
        "arXiv 1708.01611).",
        caveat="The paper calls its statement informal, and our copy lacks the appendix that makes "
        "it exact. The counterexample is to the main text, for a deterministic learner whose "
        "guesses give every sentence a probability.",
        code=("cpi.UnboundedDiagonal", "cpi.diagonal_adversary"),
        limit=True,
    ),
)
