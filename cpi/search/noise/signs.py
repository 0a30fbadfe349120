"""Whether a search that allowed no noise should be tried again with it."""

from collections.abc import Collection

import numpy as np

from cpi.certificate import Fit
from cpi.distribution import Model
from cpi.forms import PatternProgram, Rules, form_of
from cpi.sample import Sample
from cpi.search.encoded import Encoded
from cpi.search.engine import Identification
from cpi.search.identification import family_names, identify
from cpi.search.noise.cleaning import has_rare_run
from cpi.search.noise.edit_graph import EditGraph
from mdl.errors import InputError

_TRIAL_STEPS = 1000
"""About a second. More would find noise round larger models, but delay the answer. A guess."""
_COMPILED = {"grammar": Rules, "program": PatternProgram}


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
    form = form_of(result.model)
    spared = {name for name, kind in _COMPILED.items() if not isinstance(form, kind)}
    families = family_names(families) - spared
    try:
        trial = identify(
            sample,
            seconds=seconds,
            steps=_TRIAL_STEPS,
            families=families,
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
    odd = has_rare_run(data, data.counts, width=2) & (sources > 1.5 * data.counts)
    return bool(np.any(odd | (sources > 8 * data.counts + 12)))
