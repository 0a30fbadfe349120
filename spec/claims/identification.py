"""Claims about identifying a distribution from its draws.

No run can reach a limit. So each predicate decides a finite stretch, and the statement for all
time rests on a proof, where there is one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import count
from math import isqrt
from typing import Any

from cpi import Distribution, MDLLearner, ModelClass, Sample, ThresholdLearner, diff
from cpi.bound import error_bound, sufficient_draws
from cpi.distribution import ComputableDistribution
from cpi.learners import Learn
from mdl import InputError
from mdl.interval import Undecided
from spec.claims.chances import HEADS, TAILS, chances_of_ever, coin, flips
from spec.claims.claim import Origin, claim
from spec.reference import approximate_threshold_guess, bound

_PLACE = "Gold revisited"
_INDEPENDENT = "Draws are independent, and all come from one distribution."
_LISTED = "A program lists the class, and the truth is a member."
_RATIONAL = "Each member is a total program that gives every sentence a rational probability."
_BOUNDED = "Each member is a total program that bounds any probability as closely as is asked."


def are_the_truth(guesses: Iterable[Distribution], truth: Distribution) -> bool:
    """Whether each guess is the true distribution, in any form. An open case is `Undecided`."""
    verdicts = {diff(guess, truth).verdict for guess in guesses if guess != truth}
    if verdicts - {"same"} == {"same-up-to"}:
        raise Undecided("a guess agrees with the truth only as far as they were compared")
    return "different" not in verdicts


def is_the_stated_bound(
    models: Sequence[bound.Priced], others: Fraction, draws: int, confidence: Fraction
) -> bool:
    """With the first model as the truth, the bound and the draws that suffice are as defined."""
    truth, *rivals = models
    try:
        enough = sufficient_draws(truth, rivals, confidence, others=others)
    except InputError:
        enough = None
    return (error_bound(truth, rivals, draws, others=others), enough) == (
        bound.error_bound(truth, rivals, draws, others=others),
        bound.sufficient_draws(truth, rivals, confidence, others=others),
    )


@dataclass(frozen=True)
class RootCoin(ComputableDistribution):
    """A coin of bias 1/√k, which is irrational unless k is a square."""

    k: int

    def bounds(self, sentence: tuple[str, ...], bits: int) -> tuple[Fraction, Fraction]:
        """The bias lies between two neighbouring multiples of 2^−bits."""
        below = isqrt(4**bits // self.k)
        low = {HEADS: below, TAILS: 2**bits - below - 1}.get(" ".join(sentence), 0)
        return Fraction(low, 2**bits), Fraction(low + 1, 2**bits)


def guesses_as_defined(listed: Sequence[int], heads: int, draws: int) -> bool:
    """Among coins of bias 1/√k, the learner guesses as the reference does."""
    coins, sample = list(map(RootCoin, listed)), flips(heads, draws)
    place = approximate_threshold_guess([coin.bounds for coin in coins], sample)
    return ThresholdLearner(ModelClass(coins)).guess(sample) is coins[place]


_THEOREM: dict[str, Any] = {
    "origin": Origin.RECONSTRUCTED,
    "place": f"{_PLACE}, third paragraph; our copy lacks the appendix that has the algorithm",
    "hypotheses": (_INDEPENDENT, _LISTED, _RATIONAL),
    "limit": True,
}


@claim(
    id="identifies-listed-class",
    statement="With probability 1, the MDL learner settles for good on the true member of a "
    "listed class with rational probabilities.",
    argument="Under the truth, the likelihood ratio of a rival with another distribution is a "
    "supermartingale that tends to 0. By Kraft's inequality all but finitely many rivals have "
    "as little weight as you like, so by Ville's they as rarely ever catch up with the truth. "
    "In the end the choice is the cheapest member that has the true distribution.",
    code=("cpi.MDLLearner", "cpi.choose"),
    **_THEOREM,
)
@claim(
    id="threshold-learner-converges",
    statement="With probability 1, the threshold learner settles for good on the true member "
    "of a listed class with rational probabilities.",
    argument="In the end every frequency stays within √(ln n / n) of its true probability, "
    "since the chances that one does not have a finite sum. Each of the finitely many models "
    "listed before the first with the true distribution is wrong by a fixed amount on some "
    "sentence that the truth draws, and so drops out.",
    code=("cpi.ThresholdLearner",),
    **_THEOREM,
)
def stays_on_the_truth(
    learner: Learn, truth: Distribution, looks: Sequence[int], seed: int
) -> bool:
    """In one seeded run, the guess is the truth at each of several numbers of draws."""
    draws = list(truth.draws(max(looks), seed))
    return are_the_truth((learner(draws[:n]) for n in looks), truth)


@claim(
    id="identifies-approximable-class",
    statement="With probability 1, the threshold learner settles for good on the true member "
    "of a listed class, even if its probabilities are irrational.",
    origin=Origin.RECONSTRUCTED,
    place=f"{_PLACE}, second and third paragraphs",
    hypotheses=(_INDEPENDENT, _LISTED, _BOUNDED),
    argument="The truth lies between its bounds, so it stays within the threshold as in "
    "threshold-learner-converges. A wrong model's bounds close in as 1/n, so it drops out.",
    code=("cpi.ComputableDistribution", "cpi.ThresholdLearner"),
    limit=True,
)
def names_the_irrational_bias(k: int, heads: int, draws: int) -> bool:
    """From a long run of flips near 1/√k, the learner names that coin among all such coins."""
    learner = ThresholdLearner(ModelClass(map(RootCoin, count(1))), reach=0)
    return learner.guess(flips(heads, draws)) == RootCoin(k)


@claim(
    id="sample-size-bound",
    statement="A formula that can be computed bounds the chance that MDL guesses wrong at any "
    "time from N draws on.",
    place=f"{_PLACE}, sixth paragraph: the third open question",
    hypotheses=(_INDEPENDENT, "The truth is in the learner's pool from N draws on."),
    code=("cpi.error_bound", "cpi.sufficient_draws"),
)
def errs_within_the_bound(biases: Sequence[Fraction], horizon: int) -> bool:
    """For each true coin and N, the chance of an error from N to the horizon is in the bound."""
    models = ModelClass(map(coin, biases))
    learner = MDLLearner(models)
    listed = [(c.bits, c.model.probabilities([(HEADS,), (TAILS,)])) for c in models]
    guess = cache(lambda heads, draws: learner.guess(flips(heads, draws)).probability((HEADS,)))

    def errs(bias: Fraction, heads: int, draws: int) -> bool:
        return guess(heads, draws) != bias

    return all(
        chance <= error_bound(truth, [rival for rival in listed if rival is not truth], draws)
        for bias, truth in zip(biases, listed, strict=True)
        for draws, chance in chances_of_ever(partial(errs, bias), bias, horizon).items()
    )


@claim(
    id="rational-bias-is-identifiable",
    statement="The exact bias of a coin can be identified, whichever rational it is.",
    origin=Origin.RECONSTRUCTED,
    place=f"{_PLACE}, last paragraph, and footnote 2",
    hypotheses=(_INDEPENDENT,),
    argument="The rationals can be listed, so this is a case of identifies-listed-class.",
    code=("cpi.rational_dice", "cpi.MDLLearner", "cpi.ThresholdLearner"),
    limit=True,
)
def names_the_bias(coins: ModelClass, bias: Fraction, heads: int, draws: int) -> bool:
    """From a long run of flips near the bias, both learners name it exactly."""
    learners = MDLLearner(coins, reach=0), ThresholdLearner(coins, reach=0)
    return are_the_truth((learner.guess(flips(heads, draws)) for learner in learners), coin(bias))


@claim(
    id="distribution-gives-language",
    statement="A learner that has the distribution has the set of sentences too. One that has "
    "the set of sentences may still lack the distribution.",
    origin=Origin.PAPER,
    place=f"{_PLACE}, fourth and sixth paragraphs",
    hypotheses=("The language is the set of sentences with a probability above 0.",),
    code=("cpi.MDLLearner", "cpi.Distribution.probability"),
)
def language_is_the_weaker_goal(dice: ModelClass, weights: Mapping[str, int]) -> bool:
    """As a sample in the truth's proportions grows, MDL first gets just the language right.

    In the end it gets the distribution, and with it the same language.
    """
    learner, total = MDLLearner(dice, reach=400), sum(weights.values())
    truth = [Fraction(weight, total) for weight in weights.values()]
    first, last = (
        [guess.probability((word,)) for word in weights]
        for times in (1, 1000)
        for guess in [learner.guess(Sample({word: n * times for word, n in weights.items()}))]
    )
    languages = {tuple(p > 0 for p in chances) for chances in (truth, first, last)}
    return first != truth and last == truth and len(languages) == 1
