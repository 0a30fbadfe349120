"""Exact bits: code lengths, the two-part cost and the learnability formulas.

The public API is the names below, and the `__all__` of `mdl.codes`, `mdl.corpus` and
`mdl.judgments`.
"""

from mdl.acquisition import (
    entrenchment,
    expected_rate,
    grammar_cost,
    learnability,
    occurrences_needed,
    occurrences_per_year,
    occurrences_to_retreat,
    saving,
    years_needed,
)
from mdl.bits import Bits
from mdl.errors import InputError, TooLarge
from mdl.interval import Interval, Undecided
from mdl.lengths import code_length, cross_entropy, divergence, entropy, ideal_length
from mdl.two_part import Code, cheapest, crossover, data_bits, two_part_cost

kl_divergence = divergence
"""The name under which the manual of version 0.1 shows `divergence`."""

__all__ = [
    "Bits",
    "Code",
    "InputError",
    "Interval",
    "TooLarge",
    "Undecided",
    "cheapest",
    "code_length",
    "cross_entropy",
    "crossover",
    "data_bits",
    "divergence",
    "entrenchment",
    "entropy",
    "expected_rate",
    "grammar_cost",
    "ideal_length",
    "kl_divergence",
    "learnability",
    "occurrences_needed",
    "occurrences_per_year",
    "occurrences_to_retreat",
    "saving",
    "two_part_cost",
    "years_needed",
]
