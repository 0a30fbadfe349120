"""Proposing n-gram models of rising order."""

import numpy as np

from cpi.families.finite_state.ngram import Context, NGram
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.snapping import snapped_row

_HIGHEST_ORDER = 6
"""Each order costs a sort of the sample. A longer memory is mostly cheaper as an automaton."""


def ngrams(search: Search) -> Proposals:
    """Each order whose counts leave it a chance of leading. Order 1 covers any sample."""
    data = search.encoded
    # Each position's context as a number. A sentence's first position has its own, 0.
    contexts = np.zeros(len(data.tokens), np.int64)
    for order in range(1, _HIGHEST_ORDER + 1):
        events, first, labels = np.unique(
            contexts * (data.end + 1) + data.tokens, return_index=True, return_inverse=True
        )
        counts, owners = np.bincount(labels, data.weights).astype(float), events // (data.end + 1)
        spelling = len(events) * np.log2(max(1, data.end))
        if spelling > search.best_bits:
            return
        if spelling + empirical_bits(counts, owners) < search.best_bits:
            rows = []
            for row in np.split(np.arange(len(events)), np.flatnonzero(np.diff(owners)) + 1):
                stop, moves = snapped_row(data.tokens[first[row]].tolist(), counts[row], data.end)
                after = data.preceding(int(first[row[0]]), order - 1)
                following = tuple((data.alphabet[token], p) for token, p in moves)
                rows.append(Context(after=after, stop=stop, next=following))
                if order > 1:
                    yield 0.2 + min(len(row), 100) / 30
            yield NGram(order=order, contexts=tuple(rows))
        yield 0.2 + len(contexts) / 10_000
        contexts = np.roll(labels, 1) + 1  # The next order's is the event just before.
        contexts[data.starts] = 0
