"""The learnability formulas, as pure functions of counts.

A construction has four frames: a the forbidden form, b its allowed twin, and c and d the same two
forms where both are allowed. The grammar-cost formula is a reconstruction.
"""

from collections.abc import Collection, Sized
from fractions import Fraction

from mdl.bits import Bits, Exact
from mdl.errors import InputError
from mdl.lengths import code_length, ideal_length
from mdl.rational import as_natural, as_probability, as_rational, format_rational
from mdl.two_part import Code

WORDS_PER_YEAR = 6_000_000
TOTAL_SYMBOLS = 100_000
PROBABILITY_BITS = Bits.log2(100)
"""The cost of one probability in the symbol code: it is stated to two decimal places."""
PREDICTOR_UNITS = {
    "learnability": "log₂ of 1 / years",
    "entrenchment": "log₂ of allowed uses a year",
    "log_odds": "log₂ of allowed / forbidden uses",
    "verb_frequency": "log₂ of all uses a year",
}
"""The predictors of a judgment, in the order in which they are shown and saved."""


def expected_rate(c: int, d: int, smoothing: Fraction | int = 0) -> Fraction:
    """q = c / (c + d), the rate at which the old grammar expects the forbidden form.

    `smoothing` is added to both counts.

    >>> expected_rate(30, 10), expected_rate(0, 2, smoothing=1)
    (Fraction(3, 4), Fraction(1, 4))
    """
    extra = as_rational(smoothing, "smoothing")
    if extra < 0:
        raise InputError(f"smoothing is {format_rational(extra)}", "give 0 or more")
    total = as_natural(c, "c") + as_natural(d, "d") + 2 * extra
    if total == 0:
        raise InputError("c and d are both 0, so q is undefined", "count more text or smooth")
    return (c + extra) / total


def saving(q: Fraction, code: Code = Code.IDEAL) -> Bits:
    """The bits that the new grammar saves on each b: −log2(1 − q), for q < 1.

    >>> print(saving(Fraction(3, 4)), saving(Fraction(1, 10), Code.CEILING))
    2 1
    """
    allowed = 1 - as_probability(q, "q")
    if allowed == 0:
        raise InputError("q is 1, so the old grammar cannot code b", "count more text or smooth")
    if Code(code) is Code.SEQUENCE:
        raise InputError("the sequence code has no saving per item", "use ideal or ceiling")
    return Bits(code_length(allowed)) if code == Code.CEILING else ideal_length(allowed)


def grammar_size(rules: Collection[Collection[Sized]]) -> tuple[int, int]:
    """The symbols and the free probabilities of a grammar, from each nonterminal's alternatives.

    A nonterminal spends a symbol on its name, and each alternative one more to mark its end.

    >>> grammar_size([[("a", "S", "b"), ()]])
    (6, 1)
    """
    symbols = sum(1 + sum(len(body) + 1 for body in bodies) for bodies in rules)
    return symbols, sum(len(bodies) - 1 for bodies in rules)


def grammar_cost(
    symbols: int,
    probabilities: int = 0,
    *,
    total_symbols: int = TOTAL_SYMBOLS,
    probability_bits: Exact = 0,
) -> Bits:
    """The cost of extra symbols at log2(total_symbols) bits each, and of extra probabilities.

    >>> print(grammar_cost(3, 1, total_symbols=256, probability_bits=7))
    31
    """
    if as_natural(total_symbols, "total_symbols") < 2:
        raise InputError(f"total_symbols is {total_symbols}", "give 2 or more")
    return symbols * Bits.log2(total_symbols) + probabilities * Bits.of(probability_bits)


def occurrences_needed(cost: Exact, saving: Exact) -> int:
    """The least n ≥ 0 with n · saving ≥ cost, for a finite saving above 0.

    >>> occurrences_needed(100, Bits.log2("3/2"))
    171
    """
    return max(0, Bits.of(cost).divided_up(saving))


def occurrences_to_retreat(q: Fraction | int | str, risk: Fraction | int | str) -> int:
    """The fewest b after which any learner can be sure to give up the old grammar, for 0 < q < 1.

    `risk` is the most chance that it may have of doing so when the old grammar is true. At a risk
    of 2^−cost this is `occurrences_needed`, so no learner that is as cautious beats MDL.

    >>> occurrences_to_retreat("1/10", risk="0.05")
    29
    """
    rate, most = as_probability(q, "q"), as_probability(risk, "the risk")
    if not (rate and most):
        raise InputError("q or the risk is 0, so no run of b is enough", "give both above 0")
    return occurrences_needed(ideal_length(most), saving(rate))


def occurrences_per_year(b: int, words: int, words_per_year: int = WORDS_PER_YEAR) -> Fraction:
    """How often a child hears frame b in a year, from its count in a corpus of `words` words.

    >>> occurrences_per_year(77, 385_000_000)
    Fraction(6, 5)
    """
    if as_natural(words, "words") == 0:
        raise InputError("the corpus has no words", "give its size in words")
    return Fraction(as_natural(b, "b") * as_natural(words_per_year, "words_per_year"), words)


def years_needed(needed: int, per_year: Fraction | int) -> Fraction:
    """Occurrences needed over occurrences a year.

    >>> years_needed(171, Fraction(6, 5))
    Fraction(285, 2)
    """
    rate = as_rational(per_year, "per_year")
    if rate <= 0:
        raise InputError("frame b never occurs, so there is no estimate", "count more text")
    return as_natural(needed, "needed") / rate


def learnability(years: Fraction | int) -> Bits:
    """log(1 / years), exactly and in base 2. No ranking or correlation depends on the base.

    >>> print(learnability(8))
    -3
    """
    return -Bits.log2(years)


def entrenchment(per_year: Fraction | int) -> Bits:
    """log(occurrences a year), exactly and in base 2.

    >>> print(entrenchment(8))
    3
    """
    return Bits.log2(per_year)
