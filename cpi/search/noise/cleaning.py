"""Guesses at the draws that the noise left alone, as a count for each sentence of the sample.

Whether a draw is edited does not depend on the sentence. So the untouched draws are a fair sample
of the clean model, and an error can be dropped without finding what it was meant to be.
"""

import numpy as np

from cpi import Grammar, Model, Sample
from cpi.search.encoded import Encoded, Floats
from cpi.search.grammars.selection import LONGEST
from cpi.search.grammars.skeleton import underived
from cpi.search.noise.edit_graph import EditGraph
from cpi.search.noise.rates import NoiseFit

MAX_NOISE = 0.5
"""The largest share of errors in a fit, or beside a skeleton. More says little of the source."""
_EDITS, _STRAYS_PER_EDIT, _STRAY_STOP = 0.2, 0.1, 0.2
"""The noise that is allowed for before any model is known. More also drops more rare truths."""


def derived(skeleton: Model | None, sample: Sample, data: Encoded) -> Floats:
    """Those that a skeleton is seen to derive. If they are few it gets all, and will say why."""
    if not isinstance(skeleton, Grammar):
        return data.counts
    errors = set(underived(skeleton, sample, LONGEST))
    lost = data.counts * [sentence in errors or len(sentence) > LONGEST for sentence in sample]
    return data.counts - lost if lost.sum() <= MAX_NOISE * data.counts.sum() else data.counts


def repeated(data: Encoded, graph: EditGraph) -> Floats:
    """The sentences too common to be errors, if the sample's frequencies were the clean model."""
    tokens = max(1, data.end)
    strays = data.counts.sum() * _STRAY_STOP * ((1 - _STRAY_STOP) / tokens) ** data.lengths
    means = _EDITS * (graph.edited(data.counts, tokens) + _STRAYS_PER_EDIT * strays)
    # The errors' counts are Poisson. A count of 1 is never far above the mean.
    return np.where(data.counts > means + 3 * np.sqrt(means) + 1.5, data.counts, 0)


def expected(data: Encoded, fit: NoiseFit) -> Floats:
    """The untouched draws by this fit, with fractions carried over so that none is lost."""
    lost = np.rint(np.cumsum(data.counts * (1 - fit.shares)))
    return np.maximum(0, data.counts - np.diff(lost, prepend=0)) * (fit.shares > 0)
