"""The fair enumeration that runs beside the proposers."""

from collections.abc import Collection
from dataclasses import dataclass

from cpi.classes import decode_all
from cpi.distribution import Model
from cpi.families.noise.model import clean_model, has_noise
from cpi.search.proposer import Proposals

_STEPS_PER_CODE = 0.03
"""About the milliseconds of trying to decode one string."""


@dataclass
class Enumeration:
    """Proposes every model of some families over given tokens, shortest code first."""

    tokens: Collection[str]
    families: Collection[str]
    noise: bool
    models: int = 0
    """How many have been judged."""
    exhaustive_bits: int | None = None
    """Every one with a code of up to this length has been judged."""

    def proposals(self) -> Proposals:
        """The endless list."""
        for tried, (bits, model) in enumerate(decode_all(self.tokens), 1):
            self.exhaustive_bits = bits - 1
            if model is not None and self._lists(model):
                yield model
                self.models += 1
            if tried % 100 == 0:
                yield 100 * _STEPS_PER_CODE

    def _lists(self, model: Model) -> bool:
        clean = clean_model(model) if self.noise else model
        return clean.family in self.families and not has_noise(clean)
