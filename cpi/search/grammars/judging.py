"""How long the exact judge would take over a grammar."""

from math import log

import numpy as np

from cpi.families.grammar import Grammar
from cpi.forms.grammar.inside import operations
from cpi.search.effort import Work
from cpi.search.proposer import Search

_OPERATIONS_A_STEP = 3500
"""The exact parser's measured speed."""
_PROBE_LENGTHS = 12, 36
"""Far enough apart to show the trend, and short enough to parse at once."""


def judging_steps(grammar: Grammar, search: Search) -> Work[float]:
    """Parse a short sentence and a longer one, and carry the trend over the whole sample."""
    lengths, sentences = search.encoded.lengths, list(search.sample)
    probes = [sentences[int(np.abs(lengths - length).argmin())] for length in _PROBE_LENGTHS]
    probes = [probe[: 2 * max(_PROBE_LENGTHS)] for probe in probes]
    (few, less), (many, more) = (
        (len(probe) + 1, operations(grammar.form.trie, probe) + 1) for probe in probes
    )
    yield 1 + (less + more) / _OPERATIONS_A_STEP
    power = min(3, max(1, log(more / less) / log(many / few))) if many > few else 1
    return more * float((((lengths + 1) / many) ** power).sum()) / _OPERATIONS_A_STEP
