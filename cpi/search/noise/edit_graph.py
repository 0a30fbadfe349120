"""Which sentences of a sample are one edit apart."""

import numpy as np

from cpi.search.encoded import Encoded, Floats


class EditGraph:
    """Sentences are matched by hashes, in linear time. A collision could only spoil an estimate."""

    def __init__(self, data: Encoded) -> None:
        self._lengths = data.lengths
        self.may_empty = not data.lengths.all()
        """Edits are taken to empty no sentence unless the sample has the empty one."""
        owners = np.repeat(np.arange(len(data.lengths)), data.lengths + 1)
        positions = data.places()
        generator = np.random.RandomState(0)
        places, tokens = (
            2 * generator.randint(2**62, size=size, dtype=np.int64) + 1
            for size in (data.lengths.max() + 2, data.end + 2)
        )
        # A sentence's hash is the sum of its terms, which wraps round.
        terms, moved = (places[positions + shift] * tokens[data.tokens] for shift in (1, 0))
        hashes, inner = np.add.reduceat(terms, data.starts), data.tokens != data.end
        wild = hashes[owners] - terms + places[positions + 1] * tokens[-1]
        self._owners, self._patterns = owners[inner], np.unique(wild[inner], return_inverse=True)[1]
        shifts = np.cumsum(moved - terms)
        shortened = hashes[owners] - terms + shifts[data.starts + data.lengths][owners] - shifts
        order = np.argsort(hashes)
        nearest = order[np.searchsorted(hashes[order], shortened[inner]) % len(order)]
        found = hashes[nearest] == shortened[inner]
        self._longer, self._shorter = self._owners[found], nearest[found]

    def edited(self, weights: Floats, tokens: int) -> Floats:
        """What each sentence receives when these weights on the sample all get one edit."""
        size, lengths = len(weights), self._lengths
        alike = np.bincount(self._patterns, weights[self._owners])[self._patterns]
        added = np.bincount(self._owners, alike, size).astype(float)
        added += np.bincount(self._longer, weights[self._shorter], size)
        # Two kinds of edit leave the empty sentence as it is. A lone token's 2 is halved below.
        spared = lengths == (0 if self.may_empty else 1)
        deleted = np.bincount(self._shorter, weights[self._longer], size) + 2 * weights * spared
        received: Floats = (deleted / (lengths + 1) + added / np.maximum(1, lengths * tokens)) / 3
        return received
