"""Proposing tables over the sentences seen."""

import numpy as np

from cpi.families.table import Table
from cpi.sample import Sample
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.snapping import snappings

_MANY_SENTENCES = 200
"""From this size only the best snapping is proposed, to save the judge's time. A guess."""
_FAR_BEHIND = 1000
"""A table this many bits behind may still be the runner-up. More snaps more in vain. A guess."""


def propose_tables(sample: Sample) -> list[Table]:
    """Tables over the sentences seen, with their frequencies snapped to simple fractions.

    >>> print(propose_tables(Sample({"a": 571, "b": 288, "c": 141}))[0])
    4/7  a
    2/7  b
    1/7  c
    """
    sentences = sorted(sample, key=lambda sentence: (len(sentence), sentence))
    keep = 3 if len(sample) < _MANY_SENTENCES else 1
    return [
        Table(entries=tuple(zip(sentences, snapped.weights, strict=True)))
        for snapped in snappings([sample[sentence] for sentence in sentences], keep)
    ]


def tables(search: Search) -> Proposals:
    """`propose_tables`, unless spelling the sentences out leaves a table far behind."""
    data = search.encoded
    spelling = data.lengths.sum() * np.log2(max(1, data.end))
    if spelling + empirical_bits(data.counts) < search.best_bits + _FAR_BEHIND:
        yield from propose_tables(search.sample)
