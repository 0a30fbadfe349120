"""The paper's theorem as it is stated, and the distribution that defeats it."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from cpi import Distribution, UnboundedDiagonal, diagonal_adversary
from cpi.adversary import Diagonal
from cpi.learners import Learn
from cpi.sample import as_sentence
from spec.claims.chances import chance_of_samples, outcome_chances
from spec.claims.claim import Origin, claim
from spec.reference.diagonal import diagonal, forced_stages


def chance_of_error(learn: Learn, target: Distribution, draws: int, position: int) -> Fraction:
    """The chance that the draws stay below the position, and the guess is wrong at it."""
    pair = [as_sentence(2 * position + bit) for bit in (0, 1)]
    below, right = [*map(as_sentence, range(2 * position))], target.probabilities(pair)
    return chance_of_samples(lambda s: learn(s).probabilities(pair) != right, target, below, draws)


def errors_on_its_diagonal(learner: Learn, most_draws: int) -> list[Fraction]:
    """At least how often the learner is wrong after 1, 2, … draws from its own diagonal."""
    target = UnboundedDiagonal(learner)
    return [chance_of_error(learner, target, n, n + 4) for n in range(1, most_draws + 1)]


def is_the_defined_diagonal(learn: Learn, most_draws: int) -> bool:
    """The shipped diagonal has the defined probabilities, and overstates no chance of error.

    The one that is cut off has the same bits and stages.
    """
    target, positions = UnboundedDiagonal(learn), most_draws + 5
    defined = diagonal(
        lambda xs: lambda x: learn(list(map(as_sentence, xs))).probability(as_sentence(x)),
        positions,
    )
    stages = [target.stage(n) for n in range(1, most_draws + 1)]
    return (
        all(target.probability(as_sentence(x)) == defined.get(x, 0) for x in range(2 * positions))
        and target.mass() == 1
        and diagonal_adversary(learn, most_draws)
        == Diagonal(tuple(x % 2 for x in defined), tuple(stages))
        and [(s.draws, s.position) for s in stages] == list(enumerate(range(5, positions), 1))
        and all(
            Fraction(15, 32) <= s.error <= chance_of_error(learn, target, s.draws, s.position)
            for s in stages
        )
    )


def is_drawn_exactly(bits: tuple[int, ...]) -> bool:
    """A diagonal's sampler gives each of the first eight positions its chance, at its bit."""
    hidden = enumerate((*bits, *[0] * 8)[:8])
    expected = {as_sentence(2 * k + bit): Fraction(1, 2 ** (k + 1)) for k, bit in hidden}
    return outcome_chances(Diagonal(bits).draw, 20).items() >= expected.items()


def forced_bits(learner: Learn, draws: int, heard: Callable[[int], str] = str) -> list[str]:
    """The stages that change the text of its guess, if it skips each draw on a toss of tails.

    Until it keeps a draw, it guesses as it would after a 0.
    """
    text = cache(lambda *kept: repr(learner([as_sentence(heard(x)) for x in kept or [0]])))
    stages = forced_stages(lambda xs: text(*(x for x, heads in xs if heads)), draws)
    return [bits for bits, _ in stages]


@claim(
    id="identifies-every-computable",
    statement="There is one algorithm whose guesses, with probability 1, settle on the source "
    "of its draws, whichever computable distribution that is.",
    origin=Origin.PAPER,
    place="Gold revisited, second to fifth paragraphs",
    hypotheses=(
        "Draws are independent, and all come from one distribution.",
        "The learner may toss coins. Its guesses are programs, which need not halt.",
    ),
    argument="Hide one bit in each pair of naturals 2k and 2k + 1, by giving one of them "
    "probability 2^−(k+1) and the other 0. If the learner fails on bits that end in a constant, "
    "those are the counterexample. Otherwise fix n bits. With chance at least 1/2, n draws stay "
    "within them, and cannot tell whether 0s or 1s follow. So for one of the two the guess is "
    "wrong with chance at least 1/4, and since it is right in the end, enough more bits and draws "
    "change it with chance at least 1/8. That is a finite sum which runs no guess, so a program "
    "can search for those bits, and repeat for ever. On the result the guess changes after every "
    "time with that chance. For a deterministic learner whose guesses halt, simply hide each far "
    "bit against the one that it favours: it is then wrong with chance at least 15/32 after every "
    "number of draws. A run covers only the first stages of both constructions.",
    survives="Identification from positive data does succeed for any class of total programs "
    "that a program can list, whether they compute their probabilities or approximate them, "
    "such as the n-gram models and HMMs with rational weights, and the PCFGs with those and no "
    "empty rules. That is enough for the paper's point about language. Two of its authors "
    "later stated the theorem for restricted classes (Vitányi & Chater, arXiv 1708.01611).",
    caveat="The paper calls its statement informal, and our copy lacks the appendix that makes "
    "it exact. As in the main text, the guess must in the end never change. For learners that "
    "may keep rewording a partial program, see Bienvenu et al. (arXiv 1405.5139) and "
    "Barmpalias & Stephan (arXiv 1710.11303). To fail is to have a chance above 0 of never "
    "settling on the source.",
    code=("cpi.UnboundedDiagonal", "cpi.diagonal_adversary"),
    limit=True,
)
def escapes_its_diagonal(learner: Learn, most_draws: int) -> bool:
    """After some number of draws up to the most, the guess is wrong under 15 times in 32.

    A learner that identified its diagonal would be so from some number of draws on.
    """
    return min(errors_on_its_diagonal(learner, most_draws)) < Fraction(15, 32)
