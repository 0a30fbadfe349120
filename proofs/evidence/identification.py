"""Evidence on identification.

Each simulation needs the chance that a true claim misses one run. Those chances come from
`error_bound` or from Hoeffding's inequality, in exact arithmetic, and never from trial runs.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import count, permutations
from math import floor, isqrt

import cpi
from cpi import Distribution, Geometric, Learner, MDLLearner, ModelClass, Table, ThresholdLearner
from cpi.sample import Sentence, as_sentence
from proofs import exhaustive
from proofs.cases.distributions import every_chance, normalised
from proofs.check import Check, Finding, Method
from proofs.checks.agreement import consequence
from proofs.checks.simulation import rounded_up, simulation
from proofs.checks.symbolic import contract
from proofs.checks.trial import Case
from proofs.contracts import close_calls, learners, lengths
from spec import Claim
from spec.claims.chances import HEADS, TAILS
from spec.claims.identification import guesses_as_defined, stays_on_the_truth

_RUNS = 25
"""The fewest that still rule out a miss rate of 1/2 after one miss."""


def _mdl_miss(
    models: ModelClass, truth: Distribution, sentences: list[Sentence], looks: Sequence[int]
) -> Fraction:
    """The bound on any error from the first look on, among the models in view at the last."""
    pool = models.first(isqrt(max(looks)))
    (own,) = (c for c in models.first(isqrt(min(looks))) if c.model == truth)
    rivals = [(c.bits, c.model.probabilities(sentences)) for c in pool if c is not own]
    return cpi.error_bound((own.bits, truth.probabilities(sentences)), rivals, min(looks))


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
    return settles(about, lambda: kind(cpi.rational_dice(faces), reach=0), truth, len(faces), looks)


def _among_geometrics() -> Learner:
    return MDLLearner(ModelClass(Geometric(stop=Fraction(1, k)) for k in count(1)), reach=0)


def _flips_near_each_bias() -> Iterator[Case]:
    coins, draws = cpi.rational_dice([HEADS, TAILS]), 60_000
    for bias in every_chance(6):
        spread = 2 * isqrt(floor(draws * bias * (1 - bias)))
        for heads in sorted({int(bias * draws) + step for step in (-spread, 0, spread)}):
            yield coins, bias, heads, draws


def _dice_that_lack_a_face() -> Iterator[Case]:
    dice = cpi.rational_dice("abc")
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
        contract(learners.mdl_step_keeps_the_cheapest, seconds=180),
        contract(close_calls.close_costs_compare_as_posteriors),
        contract(lengths.widths_fit_their_numbers),
        contract(lengths.cross_multiplying_keeps_order),
        contract(lengths.kraft_step_fits_the_codeword),
    ],
    "threshold-learner-converges": [
        _on_a_die(ThresholdLearner, [1, 2], (1000, 4000)),
        _on_a_die(ThresholdLearner, [1, 2, 1], (5000, 10_000)),
        contract(learners.threshold_step_keeps_the_first),
        contract(learners.near_means_within_the_radius),
    ],
    "identifies-approximable-class": [
        exhaustive(
            "each bias 1/√k for k from 2 to 12, at 999 heads from its mean in a million flips",
            lambda: ((k, isqrt(10**12 // k) + d, 10**6) for k in range(2, 13) for d in (-999, 999)),
            argued=True,
        ),
        consequence(
            guesses_as_defined,
            lambda: (((2, 7, 90, 3, 1), heads, n) for n in range(1, 17) for heads in range(n + 1)),
            "five such coins, up to 16 flips",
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
