"""Finding the exact weights of a program whose branches are known."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from typing import NamedTuple

import numpy as np

from cpi.families.program.model import Program
from cpi.families.program.printing import format_program
from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.programs.assembly import assemble, choice
from cpi.search.programs.beam import Branch
from cpi.search.programs.drafts import Overflow, PartialProgram
from cpi.search.programs.scoring import posterior
from cpi.search.programs.text import Text
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import weight_bits
from cpi.search.weights.em import Expected, maximised
from cpi.search.weights.snapping import Weights, snap

_TOKENS = (150_000, 15_000, 1500)
"""The parts of the sample tried in turn, until one has room. Less gives rougher weights."""
_MOST_ROWS = 600_000
"""The room for matches of one branch. Each takes some tens of bytes, and time in every round."""
_MOST_ROUNDS = 400
"""Of EM. Only hidden choices that nearly mimic each other need so many. A guess."""
_STEPS_PER_MATCH = 0.004
"""About what the exact judge takes over each partial match."""
_FREE_STEPS = 500
"""Judging that is not worth putting off, since the others spend several times that meanwhile."""


class Matches(NamedTuple):
    """Each branch's whole matches, and how many partial ones were passed on the way."""

    drafts: list[PartialProgram]
    work: int


def matched(branches: Sequence[Branch], data: Encoded) -> Work[Matches | None]:
    """The branches matched against as much of the data as there is room for."""
    for tokens in _TOKENS:
        text, drafts, work = Text(data.thinned(tokens=tokens)), [], 0
        try:
            for items in branches:
                draft = PartialProgram.empty(text)
                for item in items:
                    draft = draft.extended(item, item.unit.runs(text, draft.marks), _MOST_ROWS)
                    work += len(draft.sentences)
                    yield 0.3 + (len(text.data.tokens) + 5 * len(draft.sentences)) / 30_000
                drafts.append(draft.finished())
        except Overflow:
            continue
        return Matches(drafts, work * len(data.tokens) // len(text.data.tokens))
    return None


class _Likelihood:
    """The chance of each sentence, as a function of the weights of all the branches' choices."""

    def __init__(self, drafts: Sequence[PartialProgram]) -> None:
        self._events, self.owners, self._sentences = _stacked(drafts)
        self.counts = drafts[0].text.data.counts
        _, self._firsts, self._sizes = np.unique(
            self._sentences, return_index=True, return_counts=True
        )
        self.covers = len(self._firsts) == len(self.counts)
        self.steps = 0.1 + self._events.size / 200_000 + len(self._sentences) / 20_000

    def at(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each sentence's bits and each event's expected count."""
        logs = np.log2(weights + 1e-30)
        shares, chances = posterior(self._events @ logs, self._firsts, self._sizes)
        return -chances, (shares * self.counts[self._sentences]) @ self._events

    def expected(self, weights: Floats) -> Work[Expected]:
        """A round of EM."""
        bits, counts = self.at(weights)
        yield self.steps
        return Expected(float(self.counts @ bits), counts + 1e-3)


def fitted(branches: Sequence[Branch], search: Search) -> Proposals:
    """The program with snapped weights, unless it misses a sentence or cannot lead."""
    matches = yield from matched(branches, search.encoded)
    if matches is None or not (likelihood := _Likelihood(matches.drafts)).covers:
        return
    # Unequal, so that choices which could swap roles do not stay tied.
    start = 1 + np.arange(len(likelihood.owners)) ** 2 % 7 / 7
    rounds = repeat(likelihood.expected, _MOST_ROUNDS)
    fit = yield from maximised(rounds, start, likelihood.owners, tolerance=1e-3)
    weights, bits = _snap_all(fit.counts, likelihood)
    floor = _least_bits(bits, likelihood.counts, search.sample.size)
    if floor > search.best_bits:
        return
    # Judging an ambiguous program is slow. Paying first lets the others make it needless.
    yield max(0.0, matches.work * _STEPS_PER_MATCH - _FREE_STEPS)
    if floor < search.best_bits:
        remaining = iter(weights[1:])
        nodes = [assemble(items, remaining, search.encoded.alphabet) for items in branches]
        # A count that never varies, or an empty string repeated, makes no valid program.
        with suppress(ValueError):
            yield Program(text=format_program(choice(nodes, weights[0])))


def _snap_all(expected: Floats, likelihood: _Likelihood) -> tuple[list[Weights], Floats]:
    """The weights of each choice, and each sentence's bits under them."""
    choices = np.split(expected, np.flatnonzero(np.diff(likelihood.owners)) + 1)
    options = []
    # Expected counts overstate what is known about hidden choices, so try them scaled down too.
    for scale in 1, 0.1, 0.01, 0.001:
        weights = [_snapped(counted, scale) for counted in choices]
        flat = np.array([float(weight) for row in weights for weight in row])
        bits, _ = likelihood.at(flat)
        precision = sum(weight_bits([weight for weight in row if weight]) for row in weights)
        options.append((round(float(likelihood.counts @ bits + precision), 3), weights, bits))
    return min(options, key=lambda option: option[0])[1:]


def _least_bits(bits: Floats, counts: Floats, draws: int) -> float:
    """The least that all the draws are likely to cost, judging by a random part of them."""
    mean = np.average(bits, weights=counts)
    variance = np.average((bits - mean) ** 2, weights=counts)
    error = np.sqrt(variance * max(0, 1 / counts.sum() - 1 / draws))
    return float(draws * (mean - 3 * error))


def _stacked(drafts: Sequence[PartialProgram]) -> tuple[Floats, Ints, Ints]:
    """The events, choices and sentences of all branches' rows. Choice 0 picks the branch."""
    blocks = [draft.events() for draft in drafts]
    sentences = np.concatenate([draft.sentences for draft in drafts])
    events = np.zeros((len(sentences), len(drafts) + sum(len(owners) for _, owners in blocks)))
    all_owners, row = [0] * len(drafts), 0
    for branch, (block, owners) in enumerate(blocks):
        rows = events[row : row + len(block)]
        rows[:, branch] = 1
        rows[:, len(all_owners) : len(all_owners) + len(owners)] = block
        all_owners += (owners + all_owners[-1] + 1).tolist()
        row += len(block)
    order = np.argsort(sentences, kind="stable")
    return events[order], np.array(all_owners), sentences[order]


def _snapped(counts: Floats, scale: float) -> Weights:
    """Simple fractions, with 0 for events that were hardly ever used."""
    used = counts >= min(0.5, counts.max())
    weights = iter(snap(counts[used] * scale + 1e-9).weights)
    return tuple(next(weights) if is_used else Fraction(0) for is_used in used)
