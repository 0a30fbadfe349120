"""How long a restriction takes to learn: "A Practical example" and "Model Predictions".

A construction has the four frames of Table 1: a the forbidden form, b its allowed twin, and c and d
the same two forms where both are allowed.
"""

from collections.abc import Sequence
from fractions import Fraction

from spec.reference.lengths import Length, least
from spec.reference.two_part import data_bits
from spec.reference.values import as_probability, positive, require_not_negative


def expected_rate(c: int, d: int, smoothing: Fraction | int = 0) -> Fraction:
    """q: how often the old grammar expects the forbidden form.

    Reconstructed from the second factor in the last paragraph of "A Practical example". Smoothing,
    which is added to both counts, is ours.

    >>> expected_rate(30, 10)
    Fraction(3, 4)
    """
    require_not_negative(c=c, d=d, smoothing=smoothing)
    return (c + smoothing) / positive(c + d + 2 * smoothing, "c + d")


def saving(q: Fraction, code: str = "ideal") -> Length:
    """The bits saved on each b: "A Practical example", second paragraph.

    The old grammar gives b the chance 1 − q, and the new one is sure of it and spends nothing. That
    paragraph credits the saving to c, but the last one counts occurrences of b, as we do.

    >>> saving(Fraction(3, 4)) == 2, saving(Fraction(1, 10), "ceiling") == 1
    (True, True)
    """
    old, new = positive(1 - as_probability(q), "1 − q"), Fraction(1)
    return data_bits([(old, 1)], code) - data_bits([(new, 1)], code)


def grammar_size(rules: Sequence[Sequence[Sequence[object]]]) -> tuple[int, int]:
    """The symbols and the free probabilities of a grammar, from each nonterminal's alternatives.

    Reconstructed from "A Practical example", first paragraph, where a concept is one symbol. The
    end mark is ours. The last alternative's probability is what the others leave.

    >>> grammar_size([[("a", "S", "b"), ()]])
    (6, 1)
    """
    written: list[object] = []
    for alternatives in rules:
        written.append("the nonterminal")
        for alternative in alternatives:
            written += [*alternative, "an end mark"]
    return len(written), sum(len(alternatives[:-1]) for alternatives in rules)


def grammar_cost(
    symbols: int,
    probabilities: int = 0,
    *,
    total_symbols: int = 100_000,
    probability_bits: Length | Fraction | int = 0,
) -> Length:
    """The extra bits of the new grammar: "A Practical example", first paragraph.

    The formula is reconstructed, since the paper refers to earlier work for it. Each symbol is one
    of `total_symbols`, for which "Model Predictions" assumes 100,000.

    >>> grammar_cost(3, 1, total_symbols=256, probability_bits=7) == 31
    True
    """
    require_not_negative(symbols=symbols, probabilities=probabilities)
    each_symbol = _log2(positive(total_symbols, "total_symbols"))
    return symbols * each_symbol + probabilities * probability_bits


def occurrences_needed(cost: Length | int, saving: Length) -> int:
    """The fewest occurrences whose savings cover the cost: "A Practical example", second paragraph.

    >>> occurrences_needed(100, saving(Fraction(1, 3)))
    171
    """
    if saving <= 0 or not Length.of(cost).chance:
        raise ValueError("no savings add up to this cost; give a finite cost and a saving above 0")
    return least(lambda n: n * saving >= cost)


def occurrences_to_retreat(q: Fraction, risk: Fraction | int | str) -> int:
    """The shortest run of b to which the old grammar gives a chance of at most `risk`. It is ours.

    >>> occurrences_to_retreat(Fraction(1, 10), "1/20")
    29
    """
    allowed, most = 1 - positive(as_probability(q), "q"), positive(as_probability(risk), "risk")
    return least(lambda n: allowed**n <= most)


def occurrences_per_year(b: int, words: int, words_per_year: int = 6_000_000) -> Fraction:
    """O_year of "Model Predictions", from the count of b in a corpus of `words` words.

    The 6 million words a year are from the caption of Figure 2.

    >>> occurrences_per_year(77, 385_000_000)
    Fraction(6, 5)
    """
    require_not_negative(b=b, words_per_year=words_per_year)
    return b / positive(words, "words") * words_per_year


def years_needed(needed: int, per_year: Fraction | int) -> Fraction:
    """N_years = O_needed / O_year: "Model Predictions".

    >>> years_needed(171, Fraction(6, 5))
    Fraction(285, 2)
    """
    require_not_negative(needed=needed)
    return needed / positive(per_year, "per_year")


def years_to_hear(draws: int, lengths: Sequence[int], words_per_year: int = 6_000_000) -> Fraction:
    """N_years for a number of sentences, from the length of each sentence in a sample. It is ours.

    >>> years_to_hear(300, [4, 4, 7], words_per_year=1000)
    Fraction(3, 2)
    """
    require_not_negative(draws=draws)
    mean_length = sum(lengths) / positive(len(lengths), "the sample's size")
    return draws * mean_length / positive(words_per_year, "words_per_year")


def learnability(years: Fraction | int) -> Length:
    """log(1 / N_years): "Model Predictions". The base, 2, is ours, and changes no correlation.

    >>> learnability(8) == -3
    True
    """
    return _log2(1 / positive(years, "years"))


def entrenchment(per_year: Fraction | int) -> Length:
    """log(O_year), the rival predictor: "Relation to entrenchment", and "Results".

    >>> entrenchment(8) == 3
    True
    """
    return _log2(positive(per_year, "per_year"))


def _log2(value: Fraction) -> Length:
    return Length(chance=1 / value)
