"""Replaying a search's guesses on growing parts of its sample."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple, cast

import numpy as np

from cpi.classes import as_candidate
from cpi.distribution import Model
from cpi.judge import Judge, Scored
from cpi.sample import Sample
from cpi.search.engine import Identification
from cpi.search.identification import identify
from mdl.errors import InputError

_SIZES, _STEPS_EACH = 12, 150
"""The points of the plot, and the search at each. Together they take about two seconds."""


class Guess(NamedTuple):
    """The MDL choice for a part of the sample."""

    draws: int
    scored: Scored


def guesses_by_size(
    sample: Sample, result: Identification, families: Collection[str] | None, seed: int
) -> list[Guess]:
    """The choice at each size, among a brief search's answer and the leaders of the full search.

    With `families` None, there is no brief search. The last guess is the result itself.
    """
    pool = [lead.model for lead in result.leads]
    found = []
    for part in reversed(list(_nested_parts(sample, seed))):
        if families is not None:
            with suppress(InputError):
                pool.append(cast(Model, identify(part, steps=_STEPS_EACH, families=families).model))
        judge = Judge(part, places=1)
        for model in pool:
            judge.consider(as_candidate(model))
        found.append(Guess(part.size, judge.leaders[0]))
    last = Scored(result.leads[-1].model, result.model_bits, result.data_bits)
    return [*found, Guess(sample.size, last)]


def _nested_parts(sample: Sample, seed: int) -> Iterator[Sample]:
    """Ever smaller random parts, each within the last, of sizes evenly spaced in log."""
    generator = np.random.RandomState(seed)
    counts = np.array([min(count, 2**62) for count in sample.values()], np.int64)
    for size in np.geomspace(float(sample.size), 1, _SIZES)[1:]:
        fewer = generator.binomial(counts, min(1, size / counts.sum(dtype=float)))
        if fewer.any() and (fewer < counts).any():
            counts = fewer
            yield Sample(dict(zip(sample, counts.tolist(), strict=True)))
