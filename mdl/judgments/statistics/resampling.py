"""The scores of studies made from the same participants: the bootstrap, and split halves."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mdl.errors import InputError
from mdl.judgments.ratings.rating import Rating
from mdl.judgments.ratings.scores import SIGNS, Score
from mdl.judgments.statistics.results import Reliability
from mdl.judgments.statistics.significance import ROUNDING, Floats

MAX_RESAMPLED_SCORES = 50_000_000
"""The most resamples times scores in a bootstrap."""
SPLITS = 200
"""Trades time against the seed's effect on a reliability, which is then about .01 or less."""
_MAX_WEIGHTS = 1_000_000_000
_BATCH = 100
_Weights = NDArray[np.uint8]


class Draws:
    """Weights on the participants, with a column for each study. Every set uses the same."""

    def __init__(self, people: Collection[str], resamples: int, seed: int) -> None:
        # Sorted, so that the order of a file's rows does not change the draws.
        self.row_of = {name: at for at, name in enumerate(sorted(people))}
        self.resamples, self._seed = resamples, seed

    @cached_property
    def bootstrap(self) -> list[_Weights]:
        """How often each participant is drawn with replacement, in batches of studies."""
        people, source = len(self.row_of), np.random.default_rng(self._seed)
        _require_room(self.resamples, people, _MAX_WEIGHTS)
        sizes = (min(_BATCH, self.resamples - done) for done in range(0, self.resamples, _BATCH))
        chances = np.full(people, 1 / people)
        return [source.multinomial(people, chances, size).T.astype(np.uint8) for size in sizes]

    @cached_property
    def half(self) -> _Weights:
        """1 for a random half of the participants, and 0 for the others."""
        alternate = (np.arange(len(self.row_of)) % 2).astype(np.uint8)
        source = np.random.default_rng([self._seed, 1])
        return source.permuted(np.tile(alternate, (SPLITS, 1)), axis=1).T


def _require_room(resamples: int, each: int, most: int) -> None:
    if resamples * each > most:
        raise InputError(
            f"{resamples:,} resamples are too many", f"ask for at most {most // each:,}"
        )


class Panel:
    """What each participant gave to each cell of some scores.

    A drawn participant brings all of their ratings, so habits in using the scale are kept.
    """

    def __init__(self, responses: Sequence[Rating], scores: Sequence[Score], draws: Draws) -> None:
        from scipy.sparse import csr_array

        cells = [(s.construction, s.set, cell.role) for s in scores for cell in s.cells]
        row_of = {cell: at for at, cell in enumerate(cells)}
        entries = [
            (row, draws.row_of[r.participant], float(r.value))
            for r in responses
            if r.value is not None
            and (row := row_of.get((r.construction, r.set, r.role))) is not None
        ]
        rows, columns, values = map(np.array, zip(*entries, strict=True))
        shape = len(cells), len(draws.row_of)
        self._sums = csr_array((values, (rows, columns)), shape=shape)
        self._counts = csr_array((np.ones(len(values)), (rows, columns)), shape=shape)
        owners = [at for at, score in enumerate(scores) for _ in score.cells]
        signs = [float(SIGNS[role]) for _, _, role in cells]
        self._signs = csr_array((np.array(signs), (np.array(owners), np.arange(len(cells)))))
        self._scores, self._draws = scores, draws

    def bootstrap(self) -> Floats:
        """A row of scores for each draw of the participants with replacement."""
        _require_room(self._draws.resamples, len(self._scores), MAX_RESAMPLED_SCORES)
        return np.concatenate([self._weighted(batch) for batch in self._draws.bootstrap])

    def split_half(self) -> Reliability | None:
        """The mean correlation between random halves, over the scores that both halves have."""
        half = self._draws.half
        halves = np.stack([self._weighted(half), self._weighted(np.uint8(1) - half)])
        both = ~np.isnan(halves).any(axis=0)
        sizes = both.sum(axis=1, keepdims=True)
        halves = np.where(both, halves, 0)
        centred = both * (halves - halves.sum(axis=2, keepdims=True) / np.maximum(sizes, 1))
        spreads = np.linalg.norm(centred, axis=2)
        usable = (sizes[:, 0] >= 3) & (spreads > ROUNDING * np.abs(halves).max()).all(axis=0)
        if usable.sum() < SPLITS / 2:
            return None
        products = centred.prod(axis=0).sum(axis=1)
        r = min(1.0, float(np.mean(products[usable] / spreads.prod(axis=0)[usable])))
        return Reliability(
            set=self._scores[0].set,
            n=len(self._scores),
            split_half=r,
            spearman_brown=2 * r / (1 + r) if r > 0 else None,
        )

    def _weighted(self, weights: _Weights) -> Floats:
        """A row of scores for each column of weights. NaN marks an empty cell."""
        columns = np.ascontiguousarray(weights, dtype=float)
        with np.errstate(invalid="ignore"):
            means = (self._sums @ columns) / (self._counts @ columns)
        return np.asarray((self._signs @ means).T)
