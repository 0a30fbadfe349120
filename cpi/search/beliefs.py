"""The best distinct distributions among some models, and the belief that each deserves."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import cast

from pydantic import SerializeAsAny

from cpi import Candidate, Model, Sample, diff, posterior
from cpi.judge import Judge, Scored
from mdl import Bits, TooLarge
from mdl.codes.stream import in_proportion
from mdl.rational import MAX_DIGITS, Frozen, Probability

_MOST_WORK, _ODDS_SCALE = 3_000_000, 10**12
"""The bits allowed for exact weights, under a second's work, and the precision of rounded ones."""
_diff = lru_cache(diff)  # A plot compares the same models at every size.


class Belief(Frozen):
    """A model, and its chance of having drawn the sample if one of those listed with it did."""

    model: SerializeAsAny[Model]
    weight: Probability
    exact: bool
    """If not, the odds against the best model were rounded to 12 places, but never to 0."""
    bits_behind: Bits


def beliefs(candidates: Iterable[Candidate], sample: Sample, places: int) -> tuple[Belief, ...]:
    """The cheapest of these, weighed by Bayes' rule with the prior 2^−bits."""
    best = cheapest_distinct(candidates, sample, places)
    gaps = [scored.total_bits - best[0].total_bits for scored in best]
    odds = [max(1, round(_ODDS_SCALE * 2 ** -float(gap))) for gap in gaps]
    weights, exact = list(in_proportion(odds)), False
    with suppress(TooLarge):
        true = posterior([Candidate(*s[:2]) for s in best], sample, most_bits=_MOST_WORK)
        # A file must hold the two numbers of a weight in `MAX_DIGITS`, at over 3 bits a digit.
        if all(2 * weight.denominator.bit_length() < 3 * MAX_DIGITS for weight in true):
            weights, exact = true, True
    return tuple(
        Belief(model=cast(Model, scored.model), weight=weight, exact=exact, bits_behind=gap)
        for scored, weight, gap in zip(best, weights, gaps, strict=True)
    )


def cheapest_distinct(candidates: Iterable[Candidate], sample: Sample, places: int) -> list[Scored]:
    """Each distribution by its cheapest code. Two models are one unless `diff` tells them apart."""
    met: list[Scored] = []

    @cache
    def first_alike(entry: Scored) -> int:
        for number, other in enumerate(met):
            with suppress(TooLarge):  # They differ, on a sentence too long to find.
                if other.data_bits == entry.data_bits and not _diff(other[0], entry[0]).witness:
                    return number
        met.append(entry)
        return len(met) - 1

    judge = Judge(sample, places, first_alike)
    for candidate in candidates:
        judge.consider(candidate)
    return judge.leaders
