"""Ranking given models by two-part cost, and finding where the ranking changes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from cpi.classes import Candidate, as_candidate
from cpi.distribution import Model
from cpi.families.symbol_code import symbol_bits
from cpi.fit.power import has_little_power
from cpi.fit.verdict import FitTest
from cpi.judge import sample_probabilities
from cpi.sample import Independence, Sample
from mdl.acquisition import WORDS_PER_YEAR, occurrences_needed, years_needed
from mdl.bits import Bits
from mdl.errors import InputError
from mdl.rational import Frozen, NoTruthValue, Probability, as_natural
from mdl.two_part import Code, data_bits


class Standing(NoTruthValue, Frozen):
    """How one model fares. `position` is its place in the list that was given."""

    position: int
    model_bits: int | Bits
    """Whole, except in the symbol code."""
    data_bits: Bits
    impossible: int
    """How many distinct sentences of the sample it gives probability 0."""
    rejected: bool
    little_power: bool = False
    """It passed the test of fit, but over a quarter of the draws went untested."""
    tested: Probability | None = None
    """The share of the draws in which a gross fault would show. None if it is rejected."""

    @property
    def total_bits(self) -> Bits:
        """The two-part cost."""
        return self.data_bits + self.model_bits


class Overtaking(NamedTuple):
    """From `draws` on, the model at `winner` ranks above the one at `loser`, and not before."""

    draws: int
    winner: int
    loser: int


class Comparison(NoTruthValue, Frozen):
    """Models from best to worst, and each change of rank as the sample grows."""

    ranking: tuple[Standing, ...]
    changes: tuple[Overtaking, ...]
    independence: Independence | None = None
    """None if the order is unknown. If it is rejected, the tests of fit carry no guarantee."""


def compare(
    models: Sequence[Model | Candidate],
    sample: Sample,
    code: Code = Code.IDEAL,
    *,
    total_symbols: int | None = None,
) -> Comparison:
    """Rank models by two-part cost. A tie goes to the earlier one.

    The changes are those of a sample with the same frequencies at every size. The sequence code
    can flicker within a bit of a tie, so under it they are found from ideal lengths. Give your own
    distribution as a `Candidate`, with its bits. Time does not grow with the counts. With
    `total_symbols`, each grammar costs its `symbol_bits`, as in the paper, and not its own code.

    >>> from cpi import Table
    >>> fair = Table(entries={"a": "1/2", "b": "1/2"})
    >>> bent = Table(entries={"a": "1/3", "b": "2/3"})
    >>> result = compare([fair, bent], Sample({"a": 10**9, "b": 2 * 10**9}))
    >>> result.ranking[0].position, result.changes
    (1, (Overtaking(draws=49, winner=1, loser=0),))
    """
    if not models:
        raise InputError("there are no models to compare", "give at least one")
    standings, rates, counts = [], [], list(sample.values())
    for position, given in enumerate(models):
        bits: int | Bits
        model, bits = as_candidate(given)
        if total_symbols is not None and isinstance(given, Model):
            bits = symbol_bits(given, total_symbols)
        probabilities = sample_probabilities(model, sample)
        seen = list(zip(probabilities, counts, strict=True))
        test = FitTest(model, sample, probabilities)
        tested = None if test.rejects() else test.tested()
        standing = Standing(
            position=position,
            model_bits=bits,
            data_bits=data_bits(seen, code),
            impossible=sum(not p for p in probabilities),
            rejected=tested is None,
            little_power=has_little_power(tested),
            tested=tested,
        )
        standings.append(standing)
        rates.append(
            (data_bits(seen) if code == Code.SEQUENCE else standing.data_bits) / sample.size
        )
    return Comparison(
        ranking=tuple(sorted(standings, key=lambda standing: standing.total_bits)),
        changes=tuple(sorted(_changes([s.model_bits for s in standings], rates))),
        independence=sample.independence,
    )


def years_to_hear(draws: int, sample: Sample, words_per_year: int = WORDS_PER_YEAR) -> Fraction:
    """The years of input that hold so many sentences of the sample's mean length, in tokens.

    >>> years_to_hear(300, Sample({"a b c d": 2, "a b c d e f g": 1}), words_per_year=1000)
    Fraction(3, 2)
    """
    as_natural(words_per_year, "words_per_year", least=1)
    tokens = sum(len(sentence) * count for sentence, count in sample.items())
    return years_needed(draws, words_per_year) * tokens / sample.size


def _changes(bits: Sequence[int | Bits], rates: Sequence[Bits]) -> Iterator[Overtaking]:
    for winner, loser in permutations(range(len(bits)), 2):
        if rates[loser].is_finite and rates[winner] < rates[loser]:
            extra, saving = Bits.of(bits[winner]) - bits[loser], rates[loser] - rates[winner]
            draws = occurrences_needed(extra, saving)
            draws += winner > loser and saving * draws == extra
            if draws > 1:
                yield Overtaking(draws, winner, loser)
