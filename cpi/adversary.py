"""The diagonal adversary: a computable distribution that a given deterministic learner gets wrong.

For bits f, the natural 2k + f(k) has probability 2^−(k+1). We call k its position. A few draws
rarely reach a far position, so a learner must guess the bit there blindly, and the adversary sets
it the other way.
"""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from cpi.distribution import Distribution, checked_probabilities, require_distribution
from cpi.families.geometric import draw_geometric
from cpi.forms.numbers import geometric_probability
from cpi.learners import Learn, reads_only_counts
from cpi.sample import Sentence, as_number, as_sentence
from cpi.source import Source
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import as_natural

MAX_SAMPLES = 1_200_000
"""The most samples on which one stage runs the learner."""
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
    mirrors `diagonal` in `spec/lean/Spec/Diagonal.lean`, of which Lean proves that.

    f is 0 below position 5. For f(n + 4), take the samples of n draws that stay below that
    position. If those on which the learner guesses that the bit is 0 have at least half of their
    chance, the bit is 1, and otherwise it is 0.

    A function is run on every order of the draws, so position 10 takes a million guesses. Later
    ones raise `TooLarge` before any work, and so does the one draw in 2,048 that lands on them.
    One order is enough for a `Learner`, or if you promise that the function `ignores_order`. The
    limits are then position 14 and one draw in 32,768.

    >>> zeros = Diagonal(())
    >>> target = UnboundedDiagonal(lambda draws: zeros)
    >>> [target.bit(position) for position in range(8)]
    [0, 0, 0, 0, 0, 1, 1, 1]
    >>> target.probability(("11",)), target.stage(1).error
    (Fraction(1, 64), Fraction(31, 32))
    """

    def __init__(self, learner: Learn, *, ignores_order: bool = False) -> None:
        if not callable(learner):
            raise InputError(f"{quoted(learner)} is no learner", "give a function of the draws")
        self._learn, self._ordered = learner, not (ignores_order or reads_only_counts(learner))
        self._bits = [0] * (_MARGIN + 1)
        self._stages: list[Stage] = []

    def bit(self, position: int) -> int:
        """f at this position. The bits before it are worked out first, and all are kept."""
        if as_natural(position, "the position") >= len(self._bits):
            # The count rises with the draws, so it stops at the limit and builds no huge number.
            sizes = range(1, position - _MARGIN + 1)
            ways = (position**n if self._ordered else comb(n + position - 1, n) for n in sizes)
            if any(count > MAX_SAMPLES for count in ways):
                raise TooLarge(
                    f"the diagonal needs over {MAX_SAMPLES:,} samples for so far a position",
                    "ask about smaller numbers, or take fewer draws"
                    + "; if the learner reads only counts, pass ignores_order=True" * self._ordered,
                )
            for draws in sizes[len(self._stages) :]:
                self._run_stage(draws)
        return self._bits[position]

    def stage(self, draws: int) -> Stage:
        """Which bit defeats the learner after this many draws, and with at least what chance."""
        as_natural(draws, "draws", least=1)
        self.bit(draws + _MARGIN)
        return self._stages[draws - 1]

    def _run_stage(self, draws: int) -> None:
        position = len(self._bits)
        pair = as_sentence(2 * position), as_sentence(2 * position + 1)
        its_chance = geometric_probability(_HALF, position)
        says_zero = Counter[bool]()
        outcomes = [as_sentence(self._outcome(k)) for k in range(position)]
        every = product(range(position), repeat=draws)
        for ks in every if self._ordered else combinations_with_replacement(range(position), draws):
            repeats = map(ks.count, set(ks))
            orders = 1 if self._ordered else factorial(draws) // prod(map(factorial, repeats))
            guess = require_distribution(self._learn([outcomes[k] for k in ks]))
            # The chance of those orders, times 2^(position · draws).
            weight = orders << sum(position - k - 1 for k in ks)
            says_zero[checked_probabilities(guess, pair)[0] == its_chance] += weight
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


def diagonal_adversary(learner: Learn, stages: int = 3, *, ignores_order: bool = False) -> Diagonal:
    """The learner's `UnboundedDiagonal`, cut off after `stages` stages: all later bits are 0.

    The learner is wrong after 1, 2, …, `stages` draws with chance at least 15/32. The result is
    cheap to sample, but it is no counterexample to identification: all such distributions can be
    listed, so more draws can reveal it.

    >>> target = diagonal_adversary(lambda draws: Diagonal(()), stages=2)
    >>> target.bits, target.stages[0].error
    ((0, 0, 0, 0, 0, 1, 1), Fraction(31, 32))
    """
    target = UnboundedDiagonal(learner, ignores_order=ignores_order)
    last = as_natural(stages, "stages") + _MARGIN
    target.bit(last)  # This refuses too many stages before any is run.
    bits = tuple(map(target.bit, range(last + 1)))
    return Diagonal(bits, tuple(map(target.stage, range(1, stages + 1))))
