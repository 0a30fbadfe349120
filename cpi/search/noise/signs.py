"""Whether a search that allowed no noise should be tried again with it."""

from typing import Any

import numpy as np

from cpi.certificate import Fit
from cpi.sample import Sample
from cpi.search.encoded import Encoded
from cpi.search.engine import Identification
from cpi.search.identification import identify
from cpi.search.noise.cleaning import has_rare_run, is_overshadowed
from cpi.search.noise.edit_graph import EditGraph

_TRIAL_STEPS = 1000


def suggests_noise(sample: Sample, result: Identification, **settings: Any) -> bool:
    """A rule of thumb: some sentences are one edit from far commoner ones.

    A model that fits may have a place for those. Then a brief search must find noise cheaper,
    given the `settings` that narrowed the first.
    """
    if result.noise is not None or not _has_suspects(Encoded.of(sample)):
        return False
    if result.fit is not Fit.CONSISTENT:
        return True
    if result.stopped not in ("settled", "exhausted"):
        return False
    trial = identify(sample, steps=_TRIAL_STEPS, noise=True, **settings)
    cheaper = trial.data_bits + trial.model_bits < result.data_bits + result.model_bits
    return cheaper and bool(trial.noise and trial.noise.errors)


def _has_suspects(data: Encoded) -> bool:
    graph = EditGraph(data)
    odd = has_rare_run(data, data.counts, width=2) & is_overshadowed(data.counts, graph, 1.5, 0)
    return bool(np.any(odd | is_overshadowed(data.counts, graph)))
