"""Evidence on identification.

Each simulation needs the chance that a true claim misses one run. Those chances come from
`error_bound` or from Hoeffding's inequality, in exact arithmetic, and never from trial runs.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count, permutations, product
from math import floor, isqrt

from cpi import (
    Distribution,
    Geometric,
    Learner,
    MDLLearner,
    ModelClass,
    Table,
    ThresholdLearner,
    rational_dice,
)
from cpi.bound import error_bound
from cpi.sample import Sentence, as_sentence
from proofs.cases.distributions import normalised
from proofs.check import Check, Finding, Method
from proofs.checks.agreement import agreement
from proofs.checks.enumeration import exhaustive
from proofs.checks.simulation import rounded_up, simulation
from proofs.checks.trial import Case
from spec import Claim
from spec.claims.chances import HEADS, TAILS
from spec.claims.identification import guesses_as_defined, is_the_stated_bound, stays_on_the_truth

_RUNS = 25
"""The fewest that still rule out a miss rate of 1/2 after one miss."""


def _mdl_miss(
    models: ModelClass, truth: Distribution, sentences: list[Sentence], looks: Sequence[int]
) -> Fraction:
    """The bound on any error from the first look on, among the models in view at the last."""
    pool = models.first(isqrt(max(looks)))
    (own,) = (c for c in models.first(isqrt(min(looks))) if c.model == truth)
    rivals = [(c.bits, c.model.probabilities(sentences)) for c in pool if c is not own]
    return error_bound((own.bits, truth.probabilities(sentences)), rivals, min(looks))


def _threshold_miss(
    models: ModelClass, truth: Distribution, sentences: list[Sentence], looks: Sequence[int]
) -> Fraction:
    """Hoeffding's bound on the truth dropping out, or a model listed before it staying in."""
    listed = [candidate.model for candidate in models.first(isqrt(min(looks)))]
    gaps = [
        max(abs(rival.probability(x) - truth.probability(x)) for x in sentences)
        for rival in listed[: listed.index(truth)]
    ]
    total = Fraction(0)
    for n in looks:
        # ln n < (7/10)·log2 n gives a rational above the threshold, and e^−x ≤ 2^−⌊x⌋.
        threshold = Fraction(isqrt(n * n.bit_length() * 7 // 10) + 1, n)
        total += Fraction(2 * len(sentences), n * n)
        for gap in gaps:
            total += Fraction(1, 2 ** floor(2 * n * max(gap - threshold, Fraction(0)) ** 2))
        # A sentence that is never drawn is never tested.
        total += sum((1 - p) ** n for p in truth.probabilities(sentences))
    return total


def settles(
    about: str, make: Callable[[], Learner], truth: Distribution, below: int, looks: Sequence[int]
) -> Check:
    """Runs of a learner with no reach. The chance of a miss is bounded on the naturals `below`."""
    about += f", at {' and '.join(f'{n:,}' for n in looks)} draws"

    def run(claim: Claim, seed: int) -> Finding:
        learner, sentences = make(), [as_sentence(n) for n in range(below)]
        bound = _mdl_miss if isinstance(learner, MDLLearner) else _threshold_miss
        return simulation(
            about,
            lambda seed: (learner, truth, looks, seed),
            runs=_RUNS,
            chance=rounded_up(bound(learner.models, truth, sentences, looks)),
            predicate=stays_on_the_truth,
            argued=True,
        ).run(claim, seed)

    return Check(Method.SIMULATION, about, run)


def _on_a_die(kind: type[Learner], weights: Sequence[int], looks: Sequence[int]) -> Check:
    faces = range(len(weights))
    about = f"{kind.__name__} on the die {':'.join(map(str, weights))} among all rational dice"
    truth = Table(entries=dict(enumerate(normalised(weights))))
    return settles(about, lambda: kind(rational_dice(faces), reach=0), truth, len(faces), looks)


def _among_geometrics() -> Learner:
    return MDLLearner(ModelClass(Geometric(stop=Fraction(1, k)) for k in count(1)), reach=0)


def _flips_near_each_bias() -> Iterator[Case]:
    coins, draws = rational_dice([HEADS, TAILS]), 60_000
    for bias in sorted({Fraction(k, total) for total in range(1, 7) for k in range(total + 1)}):
        spread = 2 * isqrt(floor(draws * bias * (1 - bias)))
        for heads in sorted({int(bias * draws) + step for step in (-spread, 0, spread)}):
            yield coins, bias, heads, draws


def _bounds() -> Iterator[Case]:
    listed = (0, "1/3 2/3 0"), (7, "1/2 1/2 0"), (12, "3/5 1/7 1/9")
    models = [(bits, [Fraction(p) for p in chances.split()]) for bits, chances in listed]
    risks = Fraction(1), Fraction(1, 8), Fraction(1, 1000), Fraction(1, 2**1024), Fraction(0)
    questions = list(zip((0, 1, 300, 2000, 10**9), risks, strict=True))
    for size, others in product((1, 2, 3), (Fraction(0), Fraction(1, 10**5))):
        for chosen, (draws, risk) in product(permutations(models, size), questions):
            yield chosen, others, draws, 1 - risk


def _dice_that_lack_a_face() -> Iterator[Case]:
    dice = rational_dice("abc")
    for weights in (2, 3, 0), (3, 4, 0):
        for order in permutations(weights):
            yield dice, dict(zip("abc", order, strict=True))


CHECKS = {
    "identifies-listed-class": [
        _on_a_die(MDLLearner, [1, 2, 1], (5000, 10_000)),
        settles(
            "MDLLearner on geometric(1/3) among geometric(1/k)",
            _among_geometrics,
            Geometric(stop=Fraction(1, 3)),
            below=24,
            looks=(500, 2000),
        ),
    ],
    "threshold-learner-converges": [
        _on_a_die(ThresholdLearner, [1, 2], (1000, 4000)),
        _on_a_die(ThresholdLearner, [1, 2, 1], (5000, 10_000)),
    ],
    "identifies-approximable-class": [
        exhaustive(
            "each bias 1/√k for k from 2 to 12, at 999 heads from its mean in a million flips",
            lambda: ((k, isqrt(10**12 // k) + d, 10**6) for k in range(2, 13) for d in (-999, 999)),
            argued=True,
        ),
        exhaustive(
            "the learner against its definition, on five such coins and any 16 flips or fewer",
            lambda: (((2, 7, 90, 3, 1), heads, n) for n in range(1, 17) for heads in range(n + 1)),
            predicate=guesses_as_defined,
        ),
    ],
    "sample-size-bound": [
        exhaustive(
            "all runs of up to 32 flips, for every two coins of bias 1/10, 1/2 or 9/10",
            lambda: ((pair, 32) for pair in combinations([Fraction(k, 10) for k in (1, 5, 9)], 2)),
        ),
        agreement(
            "the shipped formula against its definition, for 1 to 3 dice and up to 10^9 draws",
            _bounds,
            is_the_stated_bound,
        ),
    ],
    "rational-bias-is-identifiable": [
        exhaustive(
            "every bias in sixths or coarser, at its mean count of heads in 60,000 flips and two "
            "standard deviations to each side",
            _flips_near_each_bias,
            argued=True,
        ),
        _on_a_die(MDLLearner, [1, 2], (10_000, 20_000)),
    ],
    "distribution-gives-language": [
        exhaustive(
            "the dice 2:3:0 and 3:4:0 in every order, among all rational dice with three faces",
            _dice_that_lack_a_face,
        ),
    ],
}
