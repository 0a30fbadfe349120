"""What a learner is, and the two of the identification theorem. Both are reconstructions."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import TypeAlias

from flint import arb, ctx

from cpi.certificate import Certificate, certify
from cpi.classes import Candidate, ModelClass, as_candidate
from cpi.distribution import ComputableDistribution, Distribution, checked_bounds
from cpi.judge import Judge, choose, sample_probabilities, score
from cpi.kernel import first_near
from cpi.sample import Sample, Sentence, SentenceLike, as_sentence, in_turn
from mdl.bits import integer_below
from mdl.errors import InputError
from mdl.rational import as_natural

Learn: TypeAlias = Callable[[list[Sentence]], Distribution]
"""A learner: any function from the draws so far, in order, to a guess."""

_FIRST_PLACES = 64
"""Binary places of ln n at the first attempt. It changes only the speed: close calls double it."""


class Learner(ABC):
    """Guesses a member of a class. Called on a list of draws, it reads only their counts.

    After n draws it looks at the first `reach` + ⌊√n⌋ listed models. So every guess takes finite
    time, and every listed model is in view from some point on. If none will do, it guesses the
    first.
    """

    def __init__(self, models: ModelClass, *, reach: int = 1000) -> None:
        if not models.first(1):
            raise InputError("the class is empty", "list at least one model")
        self.models = models
        self.reach = as_natural(reach, "reach")

    def _listed(self, sample: Sample) -> list[Candidate]:
        return self.models.first(self.reach + isqrt(sample.size))

    def _pool(self, sample: Sample) -> list[Candidate]:
        return self._listed(sample)

    @abstractmethod
    def _select(self, pool: Sequence[Candidate], sample: Sample) -> Candidate | None:
        """The learner's rule."""

    def __call__(self, draws: Iterable[SentenceLike]) -> Distribution:
        """The guess after these draws."""
        return self.guess(Sample(Counter(in_turn(draws))))

    def guess(self, sample: Sample | Iterable[SentenceLike]) -> Distribution:
        """The guess from a whole sample."""
        sample = sample if isinstance(sample, Sample) else Sample(sample)
        pool = self._pool(sample)
        return (self._select(pool, sample) or pool[0]).model

    def guesses(self, draws: Iterable[SentenceLike]) -> Iterator[Distribution]:
        """q1, q2, …: the guess after each draw of a stream, which may be endless."""
        counts: Counter[Sentence] = Counter()
        for draw in draws:
            counts[as_sentence(draw)] += 1
            yield self.guess(Sample(counts))

    def certify(self, sample: Sample) -> Certificate:
        """The guess from a whole sample, with its certificate."""
        pool, judge = self._pool(sample), Judge(sample)
        for candidate in pool:
            judge.consider(as_candidate(candidate))
        chosen = score(self._select(pool, sample) or pool[0], sample)
        return certify(chosen, judge.leaders, sample, len(self._listed(sample)))


def reads_only_counts(learner: Learn) -> bool:
    """Whether it is a `Learner` or its `guess`. A subclass's own call may read the order."""
    return getattr(learner, "__func__", type(learner).__call__) in (Learner.__call__, Learner.guess)


class ThresholdLearner(Learner):
    """Guesses the first listed model within √(ln n / n) of the frequency of each sentence seen.

    A `ComputableDistribution` is asked for bounds under 1/n apart, and some point between them must
    be that near. A certificate needs exact probabilities, so `certify` refuses one.

    >>> from cpi import rational_dice
    >>> print(ThresholdLearner(rational_dice(["a", "b"])).guess(Sample({"a": 340, "b": 660})))
    1/3  a
    2/3  b
    """

    def _select(self, pool: Sequence[Candidate], sample: Sample) -> Candidate | None:
        rows = (_nearest(candidate.model, sample) for candidate in pool)
        models = (map(Fraction.as_integer_ratio, row) for row in rows)
        index = first_near(models, list(sample.values()), _ln_bounds)
        return None if index is None else pool[index]


def _nearest(model: Distribution, sample: Sample) -> list[Fraction]:
    """Each sentence's probability, or the point between its bounds nearest to its frequency."""
    if not isinstance(model, ComputableDistribution):
        return sample_probabilities(model, sample)
    bounds = checked_bounds(model, list(sample), sample.size.bit_length())
    return [
        max(low, min(high, Fraction(count, sample.size)))
        for (low, high), count in zip(bounds, sample.values(), strict=True)
    ]


@lru_cache(maxsize=16)
def _ln_bounds(n: int, attempt: int) -> tuple[int, int, int]:
    """`LnBounds`. They are exact at n = 1, and any other ln n is irrational, so no tie lasts."""
    places = _FIRST_PLACES << attempt
    with ctx.workprec(2 * places):
        ball = arb(n).log() * (1 << places)
        return integer_below(ball), -integer_below(-ball), 1 << places


class MDLLearner(Learner):
    """Guesses the model with the least model bits plus ideal data bits; ties go to the earlier.

    Each proposer adds members of the class to the pool, after the listed ones.

    >>> from cpi import rational_dice
    >>> learner = MDLLearner(rational_dice(["a", "b"]))
    >>> [str(q.probability("a")) for q in learner.guesses("aab")]
    ['1', '1', '1/2']
    """

    def __init__(
        self,
        models: ModelClass,
        proposers: Iterable[Callable[[Sample], Iterable[Distribution]]] = (),
        *,
        reach: int = 1000,
    ) -> None:
        super().__init__(models, reach=reach)
        self.proposers = tuple(proposers)

    def _pool(self, sample: Sample) -> list[Candidate]:
        proposed = [self.models.price(model) for p in self.proposers for model in p(sample)]
        return self._listed(sample) + proposed

    def _select(self, pool: Sequence[Candidate], sample: Sample) -> Candidate | None:
        return choose(pool, sample)
