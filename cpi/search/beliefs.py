"""The best distinct distributions among some models, and the belief that each deserves."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import cast

from pydantic import SerializeAsAny

from cpi.bayes import posterior
from cpi.calculus.sameness.verdicts import diff
from cpi.classes import Candidate
from cpi.distribution import Model
from cpi.families.mixture import Mixture
from cpi.families.noise.model import clean_model
from cpi.judge import Judge, Scored
from cpi.sample import Sample
from mdl.bits import Bits
from mdl.errors import TooLarge
from mdl.rational import MAX_DIGITS, Frozen, Probability

_MOST_WORK = 3_000_000
"""On exact weights, as `posterior` counts it. This is about a second's worth at most."""
_ODDS_SCALE = 10**12


class Belief(Frozen):
    """A model, and its chance of having drawn the sample if one of those listed with it did."""

    model: SerializeAsAny[Model]
    weight: Probability
    exact: bool
    """If not, the odds against the best model were rounded to 12 places, but never to 0."""
    model_bits: int
    bits_behind: Bits
    """Its two-part cost less the best model's. This is the log of the odds, and always exact."""


def beliefs(candidates: Iterable[Candidate], sample: Sample, places: int) -> tuple[Belief, ...]:
    """The cheapest distinct distributions, weighed by Bayes' rule with the prior 2^−bits."""
    best = cheapest_distinct(candidates, sample, places)
    try:
        weights = posterior([Candidate(*s[:2]) for s in best], sample, most_bits=_MOST_WORK)
        # A model file must hold two such numbers in `MAX_DIGITS`, and a digit is over 3 bits.
        exact = all(2 * weight.denominator.bit_length() < 3 * MAX_DIGITS for weight in weights)
    except TooLarge:
        exact = False
    return tuple(
        Belief(
            model=cast(Model, scored.model),
            weight=weight,
            exact=exact,
            model_bits=scored.model_bits,
            bits_behind=scored.total_bits - best[0].total_bits,
        )
        for scored, weight in zip(best, weights if exact else rounded_weights(best), strict=True)
    )


def rounded_weights(best: Sequence[Scored]) -> list[Fraction]:
    """Short positive fractions that sum to 1, for models of which the first is the cheapest."""
    gaps = (float(best[0].total_bits - scored.total_bits) for scored in best)
    odds = [max(1, round(_ODDS_SCALE * 2**gap)) for gap in gaps]
    return [Fraction(each, sum(odds)) for each in odds]


def mixture_of(listed: Iterable[Belief]) -> Mixture:
    """The models by their weights, each without its noise."""
    return Mixture(components=[(each.weight, clean_model(each.model)) for each in listed])


def cheapest_distinct(
    candidates: Iterable[Candidate], sample: Sample, places: int, within: int | None = None
) -> list[Scored]:
    """Each distribution by its cheapest code, cheapest first, with ties to the earlier.

    Those that are not `within` so many bits of the best may be left out.
    """
    judge, kept = Judge(sample), list[Scored]()
    for entry in filter(None, map(judge.scored, candidates)):
        if (place := bisect(kept, entry.total_bits, key=attrgetter("total_bits"))) < places:
            twins = (
                s for s in kept if s.data_bits == entry.data_bits and _same(s.model, entry.model)
            )
            twin = next(twins, None)
            if twin is None or entry.model_bits < twin.model_bits:
                kept = [s for s in (*kept[:place], entry, *kept[place:]) if s is not twin][:places]
                if len(kept) == places:
                    judge.limit(kept[-1].total_bits)
                elif within is not None:
                    judge.limit(kept[0].total_bits + within)
    return kept


@lru_cache(maxsize=256)
def _same(first: Model, second: Model) -> bool:
    """Sameness is undecidable, so two models are one unless `diff` tells them apart."""
    with suppress(TooLarge):
        return diff(first, second).verdict != "different"
    return False
