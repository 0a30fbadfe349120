"""The two-part code: "The Minimum Description Length hypothesis", paragraphs two and four."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from spec.reference.lengths import Length, code_length, ideal_length, least
from spec.reference.values import as_probability, require_not_negative


def data_bits(observations: Iterable[tuple[Fraction, int]], code: str = "ideal") -> Length:
    """The second part: the length of pairs (probability of an outcome, times it was seen).

    The paper's code, "ceiling", rounds up at every item. The other two are ours: "sequence" rounds
    up once, and "ideal" never.

    >>> ten = [(Fraction(1, 3), 10)]
    >>> data_bits(ten, "ceiling") == 20, data_bits(ten, "sequence") == 16, str(data_bits(ten))
    (True, True, 'log2(59049)')
    """
    if code not in ("ceiling", "sequence", "ideal"):
        raise ValueError(f"{code!r} is no code; choose ceiling, sequence or ideal")
    seen = [(as_probability(p), times) for p, times in observations if times]
    require_not_negative(count=min((times for _, times in seen), default=0))
    likelihood = prod(p**times for p, times in seen)
    if code == "ideal" or likelihood == 0:
        return ideal_length(likelihood)
    if code == "sequence":
        return Length.of(code_length(likelihood))
    return Length.of(sum(times * code_length(p) for p, times in seen))


def two_part_cost(
    model_bits: Length | int, observations: Iterable[tuple[Fraction, int]], code: str = "ideal"
) -> Length:
    """The total of the second paragraph: the grammar's bits, plus the data's bits under it.

    >>> two_part_cost(5, [(Fraction(1, 4), 3)]) == 11
    True
    """
    return model_bits + data_bits(observations, code)


def cheapest(costs: Sequence[Length]) -> int:
    """The index of the least total, which MDL selects. That a tie goes to the earlier is ours.

    >>> cheapest([Length.of(4), ideal_length("1/9"), 2 * ideal_length("1/3")])
    1
    """
    return costs.index(min(costs))


def crossover(
    cheap_bits: Length | int, cheap_rate: Length, accurate_bits: Length | int, accurate_rate: Length
) -> int | None:
    """Figure 1: the least n from which on the accurate model costs no more than the cheap one.

    A model costs its bits plus n times its rate. The result is None if there is no such n.

    >>> crossover(10, ideal_length("1/3"), 40, ideal_length("1/2"))
    52
    """

    def has_caught_up(n: int) -> bool:
        return accurate_bits + n * accurate_rate <= cheap_bits + n * cheap_rate

    if accurate_rate > cheap_rate:
        return None
    if accurate_rate == cheap_rate and not has_caught_up(1):
        return None
    return least(has_caught_up)


def posterior(
    models: Sequence[Sequence[Fraction]], counts: Sequence[int], prior: Sequence[Fraction]
) -> list[Fraction]:
    """Footnote 3: prior times likelihood, rescaled to sum to 1.

    A model is its probability of each outcome, and `counts` says how often each was seen.

    >>> half, third = Fraction(1, 2), Fraction(1, 3)
    >>> posterior([[half, half], [third, 2 * third]], [0, 2], prior=[half, half])
    [Fraction(9, 25), Fraction(16, 25)]
    """
    if any(sum(map(as_probability, model)) > 1 for model in models):
        raise ValueError("a model's probabilities sum to more than 1; rescale them")
    joint = [p * prod(map(pow, model, counts)) for p, model in zip(prior, models, strict=True)]
    if not any(joint):
        raise ValueError("the data have probability 0")
    return [weight / sum(joint) for weight in joint]
