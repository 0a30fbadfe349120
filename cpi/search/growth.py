"""Replaying a search's guesses on growing parts of its sample."""

from collections.abc import Collection, Iterator
from contextlib import suppress

import numpy as np

from cpi.judge import Scored
from cpi.sample import Sample
from cpi.search.beliefs import cheapest_distinct
from cpi.search.engine import Identification
from cpi.search.identification import identify
from mdl.errors import InputError

_SIZES, _STEPS_EACH, _PLACES = 24, 150, 3
"""The points of the plot, the search at every other one, and the models weighed at each."""


def guesses_by_size(
    sample: Sample, result: Identification, families: Collection[str] | None, seed: int
) -> dict[int, list[Scored]]:
    """The best at each size, of the result's models and, given `families`, brief searches'."""
    parts, pool = list(_nested_parts(sample, seed))[::-1], list(result.found)
    for part in parts[::2] if families is not None else ():
        with suppress(InputError):
            pool.append(identify(part, steps=_STEPS_EACH, families=families).found[0])
    return {part.size: cheapest_distinct(pool, part, _PLACES) for part in [*parts, sample]}


def _nested_parts(sample: Sample, seed: int) -> Iterator[Sample]:
    """Ever smaller random parts, each within the last, of sizes evenly spaced in log."""
    generator = np.random.default_rng(seed)
    counts = np.array([min(count, 2**62) for count in sample.values()], np.int64)
    for size in np.geomspace(float(sample.size), 1, _SIZES)[1:].round():
        if size < (total := counts.sum(dtype=float)) < 10**9:  # NumPy's limit for exact sizes.
            fewer = generator.multivariate_hypergeometric(counts, int(size))
        else:
            fewer = generator.binomial(counts, min(1, size / total))
        if fewer.any() and (fewer < counts).any():
            counts = fewer
            yield Sample(dict(zip(sample, counts.tolist(), strict=True)))
