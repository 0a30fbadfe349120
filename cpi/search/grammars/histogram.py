"""A sample, reduced to what a grammar can be fitted to quickly.

The histogram counts the draws in a few cells: each of some chosen sentences, the other sentences
of each length, and all longer ones. Every draw is in one cell, so the cells have a proper
likelihood. Their probabilities need only the inside weights of the distinct substrings.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from heapq import nsmallest
from itertools import chain, compress, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Floats
from cpi.search.grammars.selection import Excerpt, TerminalSample, TerminalString

_ANY = 0
_TABLE_SPANS = 30_000
"""The substrings of one table, with repeats. More share more work, and overflow the CPU's cache."""
_ROUNDING = 1e-12
"""A chance found by subtraction is taken for 0 below this, which is above the kernel's error."""
_MISSING_BITS, _UNEXPLAINED_BITS, _UNEXPLAINED_REST_BITS = 8, 2, 0.02
"""The cost of a draw in a cell of chance 0, so that a search can cross such gaps. In a partial
histogram, that of any unexplained draw: 2 bits favour a rule if a quarter of what it adds is
right. Any nonsense would explain the cells of the rest, so they cost almost nothing. Guesses."""
MOST_EMPHASIS = 3
"""More finds rarer rules, and also rules that fit only noise. 3 beat 1.6 on 40 toy languages."""
_REQUIRED = 6
"""How much dearer a required sentence is to miss: more than a rule that spells it costs."""
_CHANCE_BITS, _SIGMAS, _STRAY_BITS = 0.8, 4, 10
"""Chance gives a cell's error a mean of 0.72 bits, a little more for those chosen as common, and a
standard deviation of 1. A draft fits within so many of those, and the bits of one rare stray."""


class CellFit(NamedTuple):
    """A grammar's chance of each cell, the count that it expects there, and how well that fits."""

    chances: Floats
    expected: Floats
    misfit: float
    """The bits lost by coding the counts so, and not by their own shares."""
    floor: float
    """The part of the misfit that is from cells of chance 0, which no weights can mend."""


class Substrings:
    """The distinct substrings of some strings, numbered as `weights.inside_outside` needs."""

    def __init__(self, strings: Sequence[TerminalString], terminals: int) -> None:
        from cpi.search.weights.inside_outside import substrings

        tokens, lengths = -np.fromiter(chain(*strings), int), np.fromiter(map(len, strings), int)
        tokens[tokens == _ANY] = terminals + 1
        self.splits, self.parts = substrings(tokens, lengths, terminals + 1)
        self.rows = self.parts[1][self.parts[0][:-1]]
        """The row of each whole string."""


class Histogram:
    """The cells and their counts. A string of wildcards stands for all sentences of its length.

    A `partial` one is for a grammar that still lacks rules. Draws that it leaves unexplained cost
    a little each, so that a true rule always gains, and only predicting too many costs much.
    """

    def __init__(self, corpus: TerminalSample, selection: Excerpt, partial: bool = False) -> None:
        chosen = {w: corpus.counts[w] for w in [*selection.required, *selection.words] if w}
        drawn = {w: count for w, count in selection.drawn.items() if w and w not in chosen}
        self.corpus, self.selection = corpus, selection
        self.words, self.terminals = [*chosen, *drawn], corpus.terminals
        self.size, self.tables = float(corpus.size), list[Substrings]()
        self._scales: Floats | None = None
        """Factors on the cells' chances, if it is `redrawn`."""
        self._lengths = lengths = np.fromiter(map(len, self.words), int)
        self._longest = longest = int(lengths.max(initial=1))
        self.counts = _counts(corpus, chosen | drawn, longest)
        tokens = max(lengths @ self.counts[: len(lengths)], 1)
        self.emphasis = min(float(corpus.tokens / tokens), MOST_EMPHASIS)
        """What a bit of misfit here stands for in the whole sample, which has more tokens."""
        self.nested = np.repeat([False, True, False], [len(chosen), len(drawn), longest + 2])
        """The drawn sentences. Their other draws are in the rest, whose chance includes theirs."""
        self._apart = np.eye(longest + 1)[:, lengths] * ~self.nested[: len(lengths)]
        whole = [corpus.counts[word] for word in drawn]
        self.seen = np.insert(_counts(corpus, chosen, longest), len(chosen), whole)
        """The counts with all the draws of the drawn sentences: the standard of a perfect fit."""
        own = np.arange(len(self.counts)) <= len(self.words)
        # About the bits of a rule that spells the cell's sentence.
        spelling = (10 + np.pad(lengths, (0, longest + 2))) / np.maximum(self.counts, 1)
        each = np.where(own, _UNEXPLAINED_BITS + spelling, _UNEXPLAINED_REST_BITS)
        each = each if partial else _MISSING_BITS + spelling
        self._missing_bits = self.counts * each
        self._missing_bits[: len(selection.required)] *= 1 if partial else _REQUIRED
        self.caps: Floats = 2**each if partial else np.full(len(own), 1e100)
        """The factor by which a count may pass its prediction before the rest is unexplained."""

    def tabled(self) -> Work["Histogram"]:
        """Itself, once it has made the `tables` of its sentences and wildcards."""
        strings = [*self.words, *((_ANY,) * length for length in range(self._longest + 1))]
        numbers = np.cumsum(self._lengths * (self._lengths + 1) // 2) // _TABLE_SPANS
        for start, end in pairwise([0, *np.flatnonzero(np.diff(numbers)) + 1, len(strings)]):
            self.tables.append(table := Substrings(strings[start:end], self.terminals))
            yield steps(100 + 2 * (end - start), 15 * len(table.splits[1]))
        return self

    def redrawn(self, chances: Floats, scales: Floats) -> "Histogram":
        """The same cells, none of them nested, with the counts that these chances lead to expect.

        Each is required, and counts `scales` times over, so as to speak for sentences left out.
        """
        twin = copy(self)
        twin.counts = twin.seen = np.maximum(chances * scales * self.size, _ROUNDING)
        twin._missing_bits = twin.counts * 2 * _MISSING_BITS + _REQUIRED * self._missing_bits
        twin.size = float(twin.counts.sum())
        twin._scales, twin.emphasis = scales * self.size / twin.size, 1
        return twin

    def cells(self, strings: Floats, total: float) -> Floats:
        """The chances of the cells, from those of the sentences and of each length, by lines."""
        own, lengths = strings[: len(self.words)], strings[len(self.words) :]
        beyond = total - lengths.sum(axis=0, keepdims=True)
        cells = np.concatenate([own, lengths - self._apart @ own, beyond])
        return cells if self._scales is None else (cells.T * self._scales).T

    def prediction(self, strings: Floats) -> CellFit:
        """How these chances of the sentences and lengths fit the draws that they explain."""
        chances = self.cells(strings, 1)
        rest = chances[len(self.words) :]
        rest *= rest > _ROUNDING
        if self._scales is not None:
            chances /= chances.sum()
        limits, draws = self.caps * chances, self.size
        with np.errstate(all="ignore"):
            for _ in range(len(chances)):
                # Newton's method on: draws = the sum of min(count, limit * draws).
                capped = limits * draws < self.counts
                room = max(1 - float(limits @ capped), _ROUNDING)
                last, draws = draws, float(self.counts @ ~capped) / room
                if not 0 < draws < last:
                    break
            expected = chances * min(draws or last, last)
            nats = self.counts * np.minimum(_log_ratio(self.seen, expected), np.log(self.caps))
        if draws:
            # These sum to 0 but for errors under `_ROUNDING`, which huge counts would magnify.
            nats -= np.minimum(self.counts, self.caps * expected) - expected * ~self.nested
        floor = float(self._missing_bits @ (chances == 0))
        misfit = float(nats[chances != 0].sum()) / log(2) + floor
        return CellFit(chances, expected, round(misfit, 4), floor)

    def errors(self, prediction: CellFit) -> Floats:
        """For each sentence, bits of evidence that it is commoner (+) or rarer than predicted."""
        counts, expected = self.seen[: len(self.words)], prediction.expected[: len(self.words)]
        expected = np.maximum(expected, counts / 2 ** (self._missing_bits[: len(counts)] / counts))
        errors: Floats = (counts * _log_ratio(counts, expected) - (counts - expected)) / log(2)
        return np.round(np.maximum(errors, 0) * np.sign(counts - expected), 2)

    def missed(self, prediction: CellFit) -> list[TerminalString]:
        """The shortest few sentences that have no chance."""
        return nsmallest(3, compress(self.words, prediction.chances == 0), key=len)

    def fits(self, prediction: CellFit) -> bool:
        """Whether the common sentences' errors are not far over chance.

        A rare sentence has a cell only because it was seen, so it is left out.
        """
        common = (np.maximum(prediction.expected, self.seen / 2) >= 4) & ~self.nested
        errors = np.abs(self.errors(prediction))[common[: len(self.words)]]
        limit = _CHANCE_BITS * len(errors) + _SIGMAS * len(errors) ** 0.5 + _STRAY_BITS
        return not prediction.floor and bool(errors.sum() < limit)


def _log_ratio(counts: Floats, expected: Floats) -> Floats:
    """The natural logarithm, accurate where they are close, and finite for a count of 0."""
    return np.log1p(np.maximum((counts - expected) / expected, -1 + 1e-15))


def _counts(corpus: TerminalSample, own: Mapping[TerminalString, int], longest: int) -> Floats:
    """The draws in each cell. Subtracting in floats would leave some in a cell that is empty."""
    rest = corpus.lengths[: longest + 1]
    beyond = corpus.size - sum(rest)
    for word, count in own.items():
        rest[len(word)] -= count
    return np.array([*own.values(), *rest, beyond], float)
