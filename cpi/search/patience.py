"""How long a leader that fits must stand before the search ends."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from cpi.coding import write_body
from cpi.distribution import Model
from cpi.sample import Sample
from mdl.codes import BitWriter

_STEPS_PER_BIT = 50
"""Only a model with fewer bits is likely to beat one that fits, and few bits leave few to try. An
approximation that fits can stand nearly this long before a hidden-state source is found."""
_STEPS_PER_ROUND_BIT = 5
"""The same if the weights are round. This leaves time for most cheaper forms of one model."""
_ROUNDNESS = 16
"""Fractions near a/b with no larger denominator are about 1/b² apart, and n draws fix the weight
to about √(a/bn). So if a·b³ is under n/16, luck gives so simple a fraction about one time in 4."""
_WELL_SEEN, _STEPS_TO_LOOK, _STEPS_PER_TOKEN = 5, 1500, 10
"""If each sentence was drawn this often, the language is probably finite and all in view. Then the
search for its structure takes steps by the tokens of its sentences, not by the bits of a table."""


class Patience(NamedTuple):
    """The steps at which to settle: `early` if the test of fit has power and finds nothing amiss,
    and `late` unless it rejects."""

    early: float
    late: float


def patience(model: Model, sample: Sample, found_at: float) -> Patience:
    """Round weights are a sign of the source itself. Those of an approximation are not round."""
    code = _WeightRecorder()
    write_body(code, model, {token: i for i, token in enumerate(sorted(model.vocabulary()))})
    bits = len(code.bits)
    early = late = 2 * found_at + _STEPS_PER_BIT * bits
    if all(_ROUNDNESS * w.numerator * w.denominator**3 <= sample.size for w in code.weights):
        early = 1.25 * found_at + _STEPS_PER_ROUND_BIT * bits
    if min(sample.values()) >= _WELL_SEEN:
        early = min(early, 2 * found_at + _STEPS_TO_LOOK + _STEPS_PER_TOKEN * sum(map(len, sample)))
    return Patience(early, late)


class _WeightRecorder(BitWriter):
    """Every family writes its weights through `distribution`."""

    def __init__(self) -> None:
        super().__init__()
        self.weights: set[Fraction] = set()

    def distribution(self, probabilities: Sequence[Fraction]) -> None:
        self.weights.update(probabilities)
        super().distribution(probabilities)
