"""The diagonal adversary: a computable distribution that a given deterministic learner gets wrong.

For bits f, the natural 2k + f(k) has probability 2^−(k+1). We call k its position. A few draws
rarely reach a far position, so a learner must guess the bit there blindly, and the adversary sets
it the other way.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from cpi.distribution import Distribution, checked_probabilities
from cpi.families.geometric import draw_geometric
from cpi.forms.numbers import geometric_probability
from cpi.learners import Learner
from cpi.sample import Sample, Sentence, as_number, as_sentence
from cpi.source import Source
from mdl.errors import InputError, TooLarge
from mdl.rational import as_natural

MAX_SAMPLES = 1_200_000
"""The most samples on which one stage runs the learner. Each further draw about quadruples them."""
_MARGIN = 4
"""n draws all fall below position n + 4 with chance at least 15/16."""
_HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Stage:
    """After `draws` draws, the learner has f(`position`) wrong with at least `error` chance."""

    draws: int
    position: int
    error: Fraction


class _HiddenBits(Distribution):
    """Gives the natural 2k + f(k) probability 2^−(k+1)."""

    @abstractmethod
    def bit(self, position: int) -> int:
        """f at this position."""

    def _outcome(self, position: int) -> int:
        return 2 * position + self.bit(position)

    def probability(self, sentence: Sentence) -> Fraction:
        """A dyadic rational, or 0."""
        number = as_number(as_sentence(sentence))
        if number is None or number != self._outcome(number // 2):
            return Fraction(0)
        return geometric_probability(_HALF, number // 2)

    def mass(self) -> Fraction:
        """Always 1."""
        return Fraction(1)

    def draw(self, source: Source) -> Sentence:
        """One numeral."""
        return as_sentence(self._outcome(draw_geometric(_HALF, source)))


class UnboundedDiagonal(_HiddenBits):
    """The distribution that a deterministic learner never identifies, worked out on demand.

    After any number n ≥ 1 of draws from it, the guess is wrong with chance at least 15/32. It
    mirrors `diagonal` in `spec/lean/Spec/Diagonal.lean`, of which Lean proves that. Here the
    learner is shown counts alone, so this holds of one that ignores the order of the draws.

    f is 0 below position 5. For f(n + 4), take the samples of n draws that stay below that
    position. If those on which the learner guesses that the bit is 0 have at least half of their
    chance, the bit is 1, and otherwise it is 0.

    Position 14 takes over a million guesses. Later ones raise `TooLarge` before any work, and so
    does the one draw in 32,768 that lands on them.

    >>> zeros = Diagonal(())
    >>> target = UnboundedDiagonal(lambda sample: zeros)
    >>> [target.bit(position) for position in range(8)]
    [0, 0, 0, 0, 0, 1, 1, 1]
    >>> target.probability(("11",)), target.stage(1).error
    (Fraction(1, 64), Fraction(31, 32))
    """

    def __init__(self, learner: Learner | Callable[[Sample], Distribution]) -> None:
        self._guess = learner.guess if isinstance(learner, Learner) else learner
        self._bits = [0] * (_MARGIN + 1)
        self._stages: list[Stage] = []

    def bit(self, position: int) -> int:
        """f at this position. The bits before it are worked out first, and all are kept."""
        if as_natural(position, "the position") >= len(self._bits):
            if _too_many_samples(position - _MARGIN, position):
                raise TooLarge(
                    f"the diagonal needs over {MAX_SAMPLES:,} samples for so far a position",
                    "ask about smaller numbers, or take fewer draws",
                )
            for draws in range(len(self._stages) + 1, position - _MARGIN + 1):
                self._run_stage(draws)
        return self._bits[position]

    def stage(self, draws: int) -> Stage:
        """Which bit defeats the learner after this many draws, and with at least what chance."""
        if not as_natural(draws, "draws"):
            raise InputError("draws is 0", "give at least 1")
        self.bit(draws + _MARGIN)
        return self._stages[draws - 1]

    def _run_stage(self, draws: int) -> None:
        position = len(self._bits)
        pair = as_sentence(2 * position), as_sentence(2 * position + 1)
        its_chance = geometric_probability(_HALF, position)
        says_zero = Counter[bool]()
        for sample, weight in _samples(self._bits, draws):
            says_zero[checked_probabilities(self._guess(sample), pair)[0] == its_chance] += weight
        bit = says_zero[True] >= says_zero[False]
        self._bits.append(int(bit))
        self._stages.append(Stage(draws, position, Fraction(says_zero[bit], 1 << position * draws)))


@dataclass(frozen=True)
class Diagonal(_HiddenBits):
    """Gives the natural 2k + f(k) probability 2^−(k+1). Past its listed bits, f is 0."""

    bits: tuple[int, ...]
    stages: tuple[Stage, ...] = ()

    def bit(self, position: int) -> int:
        """f at this position."""
        return self.bits[position] if as_natural(position, "the position") < len(self.bits) else 0


def diagonal_adversary(
    learner: Learner | Callable[[Sample], Distribution], stages: int = 3
) -> Diagonal:
    """The learner's `UnboundedDiagonal`, cut off after `stages` stages: all later bits are 0.

    The learner is wrong after 1, 2, …, `stages` draws with chance at least 15/32. The result is
    cheap to sample, but it is no counterexample to identification: all such distributions can be
    listed, so more draws can reveal it.

    >>> target = diagonal_adversary(lambda sample: Diagonal(()), stages=2)
    >>> target.bits, target.stages[0].error
    ((0, 0, 0, 0, 0, 1, 1), Fraction(31, 32))
    """
    target, last = UnboundedDiagonal(learner), as_natural(stages, "stages") + _MARGIN
    target.bit(last)  # This refuses too many stages before any is run.
    bits = tuple(map(target.bit, range(last + 1)))
    return Diagonal(bits, tuple(map(target.stage, range(1, stages + 1))))


def _too_many_samples(draws: int, position: int) -> bool:
    """Whether the draws can fall below the position in over `MAX_SAMPLES` ways, order aside."""
    # The count rises with the draws, so it stops at the limit and never builds a huge number.
    return any(comb(n + position - 1, n) > MAX_SAMPLES for n in range(1, draws + 1))


def _samples(bits: Sequence[int], draws: int) -> Iterator[tuple[Sample, int]]:
    """Each sample that stays within the bits, with its chance times 2^(len(bits) · draws)."""
    for positions in combinations_with_replacement(range(len(bits)), draws):
        counts = Counter(2 * k + bits[k] for k in positions)
        orders = factorial(draws) // prod(map(factorial, counts.values()))
        weight = orders << sum(len(bits) - k - 1 for k in positions)
        yield Sample(counts), weight
