"""The paper's definitions, as short, slow and exact Python.

Each names its place in the paper, or says that it is reconstructed or ours. Nothing here imports
`cpi` or `mdl`, so the audit can hold them to it. Where a name is also theirs, it means the same.
The public API is the names below. A value out of range raises `ValueError`.

>>> cost = grammar_cost(10, total_symbols=100_000)
>>> occurrences_needed(cost, saving(expected_rate(c=30, d=10)))
84
"""

from spec.reference.acquisition import (
    entrenchment,
    expected_rate,
    grammar_cost,
    grammar_size,
    learnability,
    occurrences_needed,
    occurrences_per_year,
    occurrences_to_retreat,
    saving,
    years_needed,
    years_to_hear,
)
from spec.reference.bound import (
    error_bound,
    expected_overgeneralisation,
    necessary_draws,
    overgeneralisation_bound,
    sufficient_draws,
)
from spec.reference.families import encode_model, read_model
from spec.reference.families.model import Model
from spec.reference.judgments import relative_grammaticality
from spec.reference.learners import approximate_threshold_guess, mdl_guess, threshold_guess
from spec.reference.lengths import (
    Length,
    code_length,
    cross_entropy,
    divergence,
    entropy,
    ideal_length,
)
from spec.reference.sameness import differences
from spec.reference.two_part import cheapest, crossover, data_bits, posterior, two_part_cost

kl_divergence = divergence
"""The name under which the manual of version 0.1 shows `divergence`."""

__all__ = [
    "Length",
    "Model",
    "approximate_threshold_guess",
    "cheapest",
    "code_length",
    "cross_entropy",
    "crossover",
    "data_bits",
    "differences",
    "divergence",
    "encode_model",
    "entrenchment",
    "entropy",
    "error_bound",
    "expected_overgeneralisation",
    "expected_rate",
    "grammar_cost",
    "grammar_size",
    "ideal_length",
    "kl_divergence",
    "learnability",
    "mdl_guess",
    "necessary_draws",
    "occurrences_needed",
    "occurrences_per_year",
    "occurrences_to_retreat",
    "overgeneralisation_bound",
    "posterior",
    "read_model",
    "relative_grammaticality",
    "saving",
    "sufficient_draws",
    "threshold_guess",
    "two_part_cost",
    "years_needed",
    "years_to_hear",
]
