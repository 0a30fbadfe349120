"""The scores of studies made from the same participants: the bootstrap, and split halves."""

from collections.abc import Iterable, Sequence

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


class Resampler:
    """Weights on the participants, with a column for each study. Every set is scored by the same.

    A drawn participant brings all of their ratings, so habits in using the scale are kept.
    `given` has no missing rating, and `most_scores` is the size of the largest set.
    """

    def __init__(
        self, given: Sequence[Rating], most_scores: int, resamples: int, seed: int
    ) -> None:
        from scipy.sparse import csr_array

        # Sorted, so that the order of a file's rows does not change the draws.
        people = {name: at for at, name in enumerate(sorted({r.participant for r in given}))}
        n = len(people)
        if resamples > (most := min(MAX_RESAMPLED_SCORES // (most_scores or 1), _MAX_WEIGHTS // n)):
            raise InputError(f"{resamples:,} resamples are too many", f"ask for at most {most:,}")
        cells = [(r.construction, r.set, r.role) for r in given]
        self._row_of = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
        places = [self._row_of[cell] for cell in cells], [people[r.participant] for r in given]
        self._sums = csr_array((np.array([r.value for r in given], float), places))
        self._counts = csr_array((np.ones(len(given)), places))
        source, chances = np.random.default_rng(seed), np.full(n, 1 / n)
        sizes = (min(_BATCH, resamples - done) for done in range(0, resamples, _BATCH))
        self._draws = [source.multinomial(n, chances, size).T.astype(np.uint8) for size in sizes]
        alternate = np.tile((np.arange(n) % 2).astype(np.uint8), (SPLITS, 1))
        self._half = np.random.default_rng([seed, 1]).permuted(alternate, axis=1).T

    def bootstrap(self, scores: Sequence[Score]) -> dict[str, Floats]:
        """Each construction's score in every draw of the participants with replacement."""
        rows = np.concatenate(self._weighted(scores, self._draws))
        return {score.construction: rows[:, at] for at, score in enumerate(scores)}

    def split_half(self, scores: Sequence[Score]) -> Reliability | None:
        """The mean correlation between random halves, over the scores that both halves have."""
        halves = np.stack(self._weighted(scores, [self._half, np.uint8(1) - self._half]))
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
        whole = 2 * r / (1 + r) if r > 0 else None
        return Reliability(set=scores[0].set, n=len(scores), split_half=r, spearman_brown=whole)

    def _weighted(
        self, scores: Sequence[Score], batches: Iterable[NDArray[np.uint8]]
    ) -> list[Floats]:
        """For each batch, a row of scores for each column of weights. NaN marks an empty cell."""
        rows = [self._row_of[s.construction, s.set, cell.role] for s in scores for cell in s.cells]
        signs = np.array([[SIGNS[cell.role]] for s in scores for cell in s.cells])
        starts = np.cumsum([0, *(len(s.cells) for s in scores[:-1])])
        sums, counts = self._sums[rows], self._counts[rows]
        weights = (np.ascontiguousarray(batch, dtype=float) for batch in batches)
        with np.errstate(invalid="ignore"):
            return [np.add.reduceat(signs * (sums @ w) / (counts @ w), starts).T for w in weights]
