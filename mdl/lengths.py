"""Code lengths of one probability, and their means over a distribution."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from mdl import kernel
from mdl.bits import Bits
from mdl.errors import InputError, quoted
from mdl.rational import as_probability, format_rational


def code_length(probability: Fraction | int | str) -> int:
    """⌈−log2 p⌉ for a rational p in (0, 1]: the least k with p·2^k ≥ 1.

    >>> code_length("1/3"), code_length(Fraction(1, 2**49 + 1))
    (2, 50)
    """
    p = as_probability(probability)
    if p == 0:
        raise InputError("probability 0 has no finite code length", "give a value above 0")
    return kernel.code_length(p.numerator, p.denominator)


def ideal_length(probability: Fraction | int | str) -> Bits:
    """−log2 p, exactly. It is infinite for p = 0.

    >>> print(ideal_length("2/3"))
    -1 + log2(3)
    """
    p = as_probability(probability)
    return Bits.log2(1 / p) if p else Bits.infinity()


def total_length(observations: Iterable[tuple[Fraction, Fraction | int]]) -> Bits:
    """The sum of weight · −log2 p over pairs (p, weight). Weight 0 adds nothing."""
    terms = [(-weight, p) for p, weight in observations if weight]
    return Bits.sum_of_logs(terms) if all(p for _, p in terms) else Bits.infinity()


def as_distribution(
    probabilities: Iterable[Fraction | int | str], name: str = "the probabilities"
) -> tuple[Fraction, ...]:
    """Exact probabilities that sum to 1, or an error that gives their sum."""
    exact = tuple(as_probability(p) for p in probabilities)
    total = sum(exact)
    if total != 1:
        raise InputError(
            f"{name} sum to {quoted(format_rational(total))}, not 1", "rescale them to sum to 1"
        )
    return exact


def cross_entropy(source: Sequence[Fraction], model: Sequence[Fraction]) -> Bits:
    """The mean ideal length of a draw from `source`, coded by `model`.

    Both list the same outcomes in the same order. The model may keep mass for others.

    >>> print(cross_entropy([Fraction(1, 3), Fraction(2, 3)], [Fraction(1, 2), Fraction(1, 2)]))
    1
    """
    coded = [as_probability(q) for q in model]
    if len(coded) != len(source) or sum(coded) > 1:
        raise InputError(
            f"the model lists {len(coded)} outcomes of mass {format_rational(sum(coded))}",
            f"give the source's {len(source)} outcomes a mass of at most 1",
        )
    return total_length(zip(coded, as_distribution(source), strict=True))


def entropy(source: Sequence[Fraction]) -> Bits:
    """The mean ideal length of a draw under its own distribution.

    >>> print(entropy([Fraction(1, 3), Fraction(2, 3)]))
    -2/3 + log2(3)
    """
    return cross_entropy(source, as_distribution(source))


def divergence(source: Sequence[Fraction], model: Sequence[Fraction]) -> Bits:
    """The mean bits wasted by coding `source` with `model`.

    >>> print(divergence([Fraction(1), Fraction(0)], [Fraction(1, 4), Fraction(3, 4)]))
    2
    """
    return cross_entropy(source, model) - entropy(source)
