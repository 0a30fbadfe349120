"""The things that an item repeats.

Each is matched against many rows at once. `marks` has a row for each way of matching so far, and
a column for where each item began; its last column is the position reached.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from cpi.arithmetic import Expression
from cpi.forms.pattern.tree import count_name, count_value
from cpi.search.encoded import Ints
from cpi.search.programs.counts import expression_bits
from cpi.search.programs.text import Slots, Text

Unit: TypeAlias = "SlotPattern | Backreference | WordLoop"
Relabelling: TypeAlias = tuple[tuple[int, int], ...]
ROUND = count_name(0)
"""The variable of the counts in `WordLoop`."""


def spread(sizes: Ints) -> tuple[Ints, Ints]:
    """Each index as many times as its size, and beside it 0, 1, … within each."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]


@dataclass(frozen=True)
class SlotPattern:
    """Tokens in fixed places. A place that allows several is a fresh choice each time."""

    slots: Slots

    @property
    def chooses(self) -> bool:
        """Whether any place is a choice."""
        return any(len(slot) > 1 for slot in self.slots)

    def runs(self, text: Text, marks: Ints) -> Ints:
        """The most times that the unit matches in a row."""
        return text.runs(self.slots)[marks[:, -1]]

    def length(self, marks: Ints, times: Ints) -> Ints:
        """The tokens in that many repetitions."""
        return times * len(self.slots)

    def bits(self, token_bits: float) -> float:
        """An estimate of its code length."""
        choices = sum(8 + len(slot) * (6 + token_bits) for slot in self.slots if len(slot) > 1)
        return 6 + choices + token_bits * len(self.slots)


@dataclass(frozen=True)
class Backreference:
    """What the items from `first` up to `last` emitted, perhaps reversed or relabelled."""

    first: int
    last: int
    reverse: bool = False
    relabel: Relabelling = ()
    chooses = False

    def size(self, marks: Ints) -> Ints:
        """The tokens in the span."""
        return marks[:, self.last] - marks[:, self.first]

    def runs(self, text: Text, marks: Ints) -> Ints:
        """The most times that the unit matches in a row. An empty string counts once."""
        tokens, image = text.data.tokens, np.arange(text.data.end + 1)
        for old, new in self.relabel:
            image[old] = new
        size = self.size(marks)
        origin = marks[:, self.last] - 1 if self.reverse else marks[:, self.first]
        runs: Ints = (size == 0).astype(np.int64)
        rows = np.flatnonzero(size)
        at, direction = marks[rows, -1], -1 if self.reverse else 1
        done = np.zeros(len(rows), np.int64)
        # One token a round, so that a row costs nothing once it has failed.
        while len(rows):
            fits = tokens[at] == image[tokens[origin[rows] + direction * done]]
            rows, at, done = rows[fits], at[fits] + 1, done[fits] + 1
            whole = done == size[rows]
            runs[rows[whole]] += 1
            done[whole] = 0
        return runs

    def length(self, marks: Ints, times: Ints) -> Ints:
        """The tokens in that many repetitions."""
        return times * self.size(marks)

    def bits(self, token_bits: float) -> float:
        """An estimate of its code length."""
        return 8 + len(self.relabel) * (2 * token_bits + 2)


@dataclass(frozen=True)
class WordLoop:
    """Words in turn. In round i, each stands as often as its count gives at i."""

    parts: tuple[tuple[Slots, Expression], ...]
    chooses = False

    def runs(self, text: Text, marks: Ints) -> Ints:
        """The most rounds that match."""
        runs, rows, at = np.zeros(len(marks), np.int64), np.arange(len(marks)), marks[:, -1]
        rounds = 0
        while len(rows):
            runs[rows] = rounds
            rounds += 1
            for word, count in self.parts:
                times = count_value(count, {ROUND: rounds})
                fits = text.runs(word)[at] >= times
                rows, at = rows[fits], at[fits] + times * len(word)
        return runs

    def length(self, marks: Ints, times: Ints) -> Ints:
        """The tokens in that many rounds."""
        sizes = [
            sum(len(word) * count_value(count, {ROUND: index + 1}) for word, count in self.parts)
            for index in range(times.max(initial=0))
        ]
        return np.cumsum([0, *sizes])[times]

    def bits(self, token_bits: float) -> float:
        """An estimate of its code length."""
        return 6 + sum(
            6 + len(word) * token_bits + expression_bits(count, 1) for word, count in self.parts
        )
