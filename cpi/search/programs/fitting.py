"""Finding the weights of a program that chooses among some outlines."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat

import numpy as np

from cpi.families.program.model import Program
from cpi.families.program.printing import format_program
from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.programs import outlines as o
from cpi.search.programs.assembly import assemble, choice
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.em import Expected, maximised
from cpi.search.weights.snapping import Weights, snap

WORK_PER_STEP = 45_000
"""The moves of `matched` in a step, which take about half a millisecond."""
_WORK_PER_TOKEN = 2000
"""A sentence that needs more counts only with the derivations found by then, if any."""
_TOKENS = 50_000
"""The part of the sample that is fitted. Less gives rougher weights."""
_SHORT = 60
"""A longer sentence with no chance may only have taken too much work."""
_JUDGE_SLOWDOWN = 40
"""The exact judge takes about this many times the steps of the compiled matcher."""
_MOST_ROUNDS = 100
"""Of EM. Only hidden choices that nearly mimic each other need so many. A guess."""


class Likelihood:
    """The chance of each sentence, as a function of the weights. The first choose the outline."""

    def __init__(self, outlines: Sequence[Ints], data: Encoded, events: int = 0) -> None:
        self._outlines, self.data = outlines, data
        self._spaces = [o.scratch(outline, events) for outline in outlines]
        self._rows: list[Ints] = []
        self.model_bits, owners, start = 0.0, [0] * len(outlines), [1.0] * len(outlines)
        for outline, (links, weights, *_) in zip(outlines, self._spaces, strict=True):
            self.model_bits += o.linked(outline, links, weights)[0]
            weighed = outline[links[:, o.OWNER], o.KIND] == o.CHOICE
            weighed[: o.ROOT] = (
                np.bitwise_or.reduce(links[:, o.BINDS]) >> np.arange(o.ROOT) // 2 & 1
            )
            rows = np.flatnonzero(weighed)
            self._rows.append(rows := rows[np.argsort(links[rows, o.OWNER], kind="stable")])
            owners += (owners[-1] + 1 + links[rows, o.OWNER]).tolist()
            start += weights[rows].tolist()
        self.owners, self.start = np.array(owners), np.array(start)
        self._ends = np.cumsum([len(outlines), *map(len, self._rows)])[:-1]
        self.chances, self.steps = np.zeros(len(data.counts)), 0.0
        """Each sentence's chance under the last weights, and the effort that they took."""

    def expected(self, weights: Floats) -> Work[Expected]:
        """A round of EM."""
        data, (shares, *parts) = self.data, np.split(weights, self._ends)
        given = data.tokens, data.starts, _WORK_PER_TOKEN * (data.lengths + 1)
        chances, uses, self.steps = [], [], 0.0
        for k, (space, rows) in enumerate(zip(self._spaces, self._rows, strict=True)):
            space.weights[rows] = parts[k]
            own, used, work = o.tallied(self._outlines[k], space, *given)
            chances.append(shares[k] * own)
            uses.append(shares[k] * used[:, rows])
            self.steps += work / WORK_PER_STEP + used.size / 200_000
        self.chances = np.sum(chances, axis=0)
        yield self.steps + 0.3 * len(chances)
        counts = data.counts @ (
            np.column_stack([*chances, *uses]) / (self.chances[:, None] + 1e-300)
        )
        return Expected(float(data.counts @ self.bits()), counts + 1e-3)

    def bits(self) -> Floats:
        """Each sentence's bits under the last weights, or 0 if it had no chance."""
        return -np.log2(np.where(self.chances > 0, self.chances, 1))

    def fit(self, rounds: int) -> Work[Expected]:
        """The expected counts after EM."""
        return maximised(repeat(self.expected, rounds), self.start, self.owners, tolerance=1e-2)

    def program(self, weights: Sequence[Fraction] = ()) -> Program | None:
        """The program with these weights, or the outlines' own. None if it would be invalid."""
        weights = weights or [Fraction(weight).limit_denominator() for weight in self.start]
        shares, *parts = (part.tolist() for part in np.split(np.array(weights), self._ends))
        nodes = []
        for k, (space, rows) in enumerate(zip(self._spaces, self._rows, strict=True)):
            own = dict(zip(rows, parts[k], strict=True))
            nodes.append(assemble(self._outlines[k], space.links, own, self.data.alphabet))
        try:
            return Program(text=format_program(choice(nodes, shares)))
        except ValueError:  # It repeats what can be empty, say.
            return None


def previewed(outlines: Sequence[Ints], data: Encoded) -> Work[tuple[float, Encoded]]:
    """About the steps of fitting and judging the program, and the short sentences that it lacks."""
    likelihood = Likelihood(outlines, part := data.thinned(tokens=_TOKENS))
    yield from likelihood.fit(1)
    lacking = part.reweighted(part.counts * (likelihood.chances == 0) * (part.lengths <= _SHORT))
    return _JUDGE_SLOWDOWN * likelihood.steps * len(data.tokens) / len(part.tokens), lacking


def fitted(outlines: Sequence[Ints], search: Search, rounds: int = _MOST_ROUNDS) -> Proposals:
    """The program with snapped weights, unless it cannot lead."""
    part = search.encoded.thinned(tokens=_TOKENS)
    # To leave out the long sentences would bias the counts' weights.
    likelihood = Likelihood(outlines, part, events=2 * min(int(part.lengths.max()), _TOKENS))
    expected = (yield from likelihood.fit(rounds)).counts
    choices = np.split(expected, np.flatnonzero(np.diff(likelihood.owners)) + 1)
    weights = [weight for counts in choices for weight in _snapped(counts)]
    yield from likelihood.expected(np.array(weights, float))
    yield 2.0 + len(choices)
    hopeful = _least_bits(likelihood.bits(), part.counts, search.sample.size) < search.best_bits
    if hopeful and (program := likelihood.program(weights)):
        yield program


def _least_bits(bits: Floats, counts: Floats, draws: int) -> float:
    """The least that all the draws are likely to cost, judging by a random part of them."""
    mean = np.average(bits, weights=counts)
    variance = np.average((bits - mean) ** 2, weights=counts)
    error = np.sqrt(variance * max(0, 1 / counts.sum() - 1 / draws))
    return float(draws * (mean - 3 * error))


def _snapped(counts: Floats) -> Weights:
    """Simple fractions, with 0 for events that were hardly ever used."""
    used = counts >= min(0.5, counts.max())
    weights = iter(snap(counts[used] + 1e-9).weights)
    return tuple(next(weights) if is_used else Fraction(0) for is_used in used)
