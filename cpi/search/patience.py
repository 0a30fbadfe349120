"""How long a leader that fits must stand before the search ends."""

from math import log2

from cpi.distribution import Model
from cpi.sample import Sample
from cpi.search.weights.neighbours import Rewritten
from mdl.codes.stream import in_proportion

_STEPS_PER_BIT = 50
"""An approximation that fits can stand nearly this long before a hidden-state source is found."""
_FREE_BITS, _BITS_PER_TOKEN = 30, 0.2
"""The structure of a few short sentences is soon searched, however long their weights' code."""
FEW_DRAWS = 100
"""The test of fit sees hardly any fault in fewer, and ever smaller faults in more."""
_MOST_UNNOTICED = 60
"""Further bits above the sample's own entropy mostly show that the source has many sentences."""
_SATURATED = 8
"""If no sentence came fewer times, the source seems to have no others. Otherwise a long model may
well be a list of those seen, with weights that are round for want of draws."""
_ROUNDNESS = 16
"""Fractions near a/b with no larger denominator are about 1/b² apart, and n draws fix the weight
to about √(a/bn). So if a·b³ is under n/16, luck gives so simple a fraction about one time in 4."""
_LEAST_DOUBT = 0.1
"""This leaves time for most cheaper forms of one model."""


def patience(model: Model, bits: float, sample: Sample, found_at: float, tested: bool) -> float:
    """The step at which to settle on a leader that costs these bits, less those of its alphabet.

    It waits as long again as it took to find, and a while for each bit that a rival could save: by
    a shorter code, or by any gain that the test of fit would not notice. All but the last wait
    shrink if it was `tested` with power and has round weights, which an approximation seldom has.
    """
    code = Rewritten(model, {})
    size, shorter = sample.size, float(len(code.bits))
    entropy = sum(count * (log2(size) - log2(count)) for count in sample.values())
    unnoticed = min(max(0, bits - entropy), _MOST_UNNOTICED) * min(1, FEW_DRAWS / size) ** 2
    tokens, saturated = sum(map(len, sample)), min(sample.values()) >= _SATURATED
    tested &= saturated or shorter < 2 * _FREE_BITS + tokens
    if tested and saturated:
        shorter = min(shorter, _FREE_BITS + _BITS_PER_TOKEN * tokens)
    weights = (weight for row in code.rows for weight in in_proportion(row))
    is_round = all(_ROUNDNESS * w.numerator * w.denominator**3 <= size for w in weights)
    doubt = _LEAST_DOUBT if tested and is_round else 1
    return found_at + doubt * (found_at + _STEPS_PER_BIT * shorter) + _STEPS_PER_BIT * unnoticed
