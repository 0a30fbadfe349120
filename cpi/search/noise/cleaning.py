"""Guesses at the draws that the noise left alone, as a count for each sentence of the sample.

Whether a draw is edited does not depend on the sentence. So the untouched draws are a fair sample
of the clean model, and an error can be dropped without finding what it was meant to be.
"""

import numpy as np

from cpi.search.encoded import Bools, Encoded, Floats
from cpi.search.noise.edit_graph import EditGraph
from cpi.search.noise.rates import NoiseFit

_STRAYS_PER_EDIT, _STRAY_STOP = 0.1, 0.2
"""The strays that are allowed for before any model is known."""
_DRAWS_PER_CHANCE_RUN = 2000
"""A run of tokens is rare if it comes once in this many draws. Fewer would lose real ones."""
_MISFIT = 3
"""How many times its expected count an error may have, since real noise is not quite ours."""


def repeated(data: Encoded, graph: EditGraph, edits: float) -> Floats:
    """The sentences too common to be errors at this rate. The rare tail is lost with them."""
    means = _errors(data, graph, edits)  # Of Poisson counts. A count of 1 is never far above.
    kept: Floats = data.counts * (data.counts > means + 3 * np.sqrt(means) + 1.5)
    return kept


def familiar(data: Encoded, graph: EditGraph, edits: float, width: int) -> Floats:
    """The sentences that errors do not explain, and that have no rare run of `width` tokens."""
    counts = data.counts * (data.counts > _MISFIT * _errors(data, graph, edits))
    kept: Floats = counts * ~has_rare_run(data, counts, width)
    return kept


def has_rare_run(data: Encoded, counts: Floats, width: int) -> Bools:
    """Which sentences hold a run of tokens, or of tokens and an end, that few of the draws do."""
    runs = data.tokens
    for shift in range(1, width):
        longer = runs * (data.end + 1) + np.roll(data.tokens, shift)
        runs = np.unique(longer, return_inverse=True)[1]
    # Runs that reach back past the end of the sentence before do not count.
    whole = np.arange(len(runs)) - np.repeat(data.starts, data.lengths + 1) >= width - 2
    seen = np.bincount(runs, np.repeat(counts, data.lengths + 1))[runs]
    rare = whole & (seen <= max(1, counts.sum() / _DRAWS_PER_CHANCE_RUN))
    return np.logical_or.reduceat(rare, data.starts)


def expected(data: Encoded, fit: NoiseFit) -> Floats:
    """The untouched draws by this fit, with fractions carried over so that none is lost."""
    lost = np.rint(np.cumsum(data.counts * (1 - fit.shares)))
    return np.maximum(0, data.counts - np.diff(lost, prepend=0)) * (fit.shares > 0)


def _errors(data: Encoded, graph: EditGraph, edits: float) -> Floats:
    """The expected errors, if the sample's frequencies were the clean model."""
    tokens = max(1, data.end)
    strays = data.counts.sum() * _STRAY_STOP * ((1 - _STRAY_STOP) / tokens) ** data.lengths
    errors: Floats = edits * (graph.edited(data.counts, tokens) + _STRAYS_PER_EDIT * strays)
    return errors
