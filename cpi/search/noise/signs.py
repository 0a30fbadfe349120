"""Whether a search that allowed no noise should be tried again with it."""

from collections.abc import Collection

import numpy as np

from cpi.certificate import Fit
from cpi.distribution import Model
from cpi.sample import Sample
from cpi.search.encoded import Encoded
from cpi.search.engine import Identification
from cpi.search.identification import family_names, identify
from cpi.search.noise.edit_graph import EditGraph
from cpi.search.registry import COMPILED, PROPOSERS
from mdl.errors import InputError

_TRIAL_STEPS = 1000
"""About a second. More would find noise round larger models, but delay the answer. A guess."""
_RARE = 2000
"""A pair of tokens is rare if it comes once in this many draws. Fewer would take in real ones."""


def suggests_noise(
    sample: Sample,
    result: Identification,
    *,
    seconds: float | None = None,
    families: Collection[str] | None = None,
    skeleton: Model | None = None,
) -> bool:
    """A rule of thumb: some sentences are one edit from far commoner ones.

    A model that fits may have a place for those. Then a brief search must find noise cheaper,
    in the `seconds` that are left, and given the `families` or `skeleton` that narrowed the first.
    """
    if result.noise is not None or not _has_suspects(Encoded.of(sample)):
        return False
    if result.fit in (Fit.REJECTED, Fit.MEMORISED):
        return True
    if result.stopped not in ("settled", "exhausted") or (seconds is not None and seconds <= 0):
        return False
    # A hint is not worth the wait for a compiled kernel that the search may not have loaded.
    spared = {entry.family for entry in PROPOSERS if entry.proposer in COMPILED}
    families = family_names(families) - (spared - {result.leads[-1].model.family})
    try:
        trial = identify(
            sample,
            seconds=seconds,
            steps=_TRIAL_STEPS,
            families=None if skeleton else families,
            skeleton=skeleton,
            noise=True,
        )
    except InputError:  # It was too brief to find any model.
        return False
    cheaper = trial.data_bits + trial.model_bits < result.data_bits + result.model_bits
    return cheaper and bool(trial.noise and trial.noise.errors)


def _has_suspects(data: Encoded) -> bool:
    """Whether a sentence has far commoner sources. With all strings, the ratio would be 1.5."""
    sources = EditGraph(data).edited(data.counts, tokens=1)
    pairs = data.tokens * (data.end + 1) + np.roll(data.tokens, 1)
    kinds = np.unique(pairs, return_inverse=True)[1]
    rare = np.bincount(kinds, data.weights)[kinds] <= max(1, data.counts.sum() / _RARE)
    odd = np.logical_or.reduceat(rare, data.starts) & (sources > 1.5 * data.counts)
    return bool(np.any(odd | (sources > 8 * data.counts + 12)))
