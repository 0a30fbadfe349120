"""A program in the making, with every way in which it matches the start of each sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.programs.counts import RepeatCount, evaluate, expression_bits
from cpi.search.programs.text import Text
from cpi.search.programs.units import Backreference, SlotPattern, Unit, spread

_BITS_PER_DRAW = 14
"""About what the code spends on a drawn count whose chance has a small denominator."""
ONCE = RepeatCount(1)


class Item(NamedTuple):
    """A unit, repeated a count of times."""

    unit: Unit
    times: RepeatCount


def kept_spans(items: Iterable[Item]) -> list[tuple[int, int]]:
    """The spans of items that are emitted again, in order."""
    return sorted({(unit.first, unit.last) for unit, _ in items if isinstance(unit, Backreference)})


class Overflow(Exception):
    """A draft matches in more ways than there is room for."""


@dataclass(frozen=True)
class PartialProgram:
    """Items, and a row for each match. Rows are in the order of their sentences."""

    text: Text
    items: tuple[Item, ...]
    sentences: Ints
    marks: Ints
    """Where each item began, then the position reached."""
    values: Ints
    """The value of each drawn count."""

    @classmethod
    def empty(cls, text: Text) -> Self:
        """No items, and so one match for each sentence."""
        size = len(text.ends)
        return cls(text, (), np.arange(size), text.data.starts[:, None], np.zeros((size, 0), int))

    @cached_property
    def leasts(self) -> tuple[int, ...]:
        """The least value of each drawn count."""
        return tuple(least for item in self.items for least in item.times.fresh)

    @cached_property
    def firsts(self) -> Ints:
        """The first row of each sentence that has any."""
        return np.flatnonzero(np.diff(self.sentences, prepend=-1))

    @cached_property
    def share(self) -> float:
        """The share of the draws that have a match."""
        counts = self.text.data.counts
        return float(counts[self.sentences[self.firsts]].sum() / counts.sum())

    @property
    def is_plain(self) -> bool:
        """No arithmetic, no choice within a word, and only the first count can be 0."""
        bare = all(times == ONCE or isinstance(times.expression, str) for _, times in self.items)
        patterns = (unit for unit, _ in self.items if isinstance(unit, SlotPattern))
        single = not any(unit.chooses and len(unit.slots) > 1 for unit in patterns)
        return bare and single and all(self.leasts[1:])

    def finished(self) -> "PartialProgram":
        """Only the matches of whole sentences."""
        rows = self.marks[:, -1] == self.text.ends[self.sentences]
        return replace(
            self, sentences=self.sentences[rows], marks=self.marks[rows], values=self.values[rows]
        )

    def extended(self, item: Item, runs: Ints, most_rows: int) -> "PartialProgram":
        """With one more item, given how often its unit can match on each row."""
        (expression, fresh), rows = item.times, np.arange(len(runs))
        if isinstance(item.unit, Backreference) and item.times != ONCE:
            # Only a string that is never empty may be repeated.
            rows = rows[item.unit.size(self.marks) > 0]
        columns = list(self.values[rows].T.astype(float))
        for drawn in range(len(fresh) + 1):
            undrawn = [np.array(float(least)) for least in fresh[drawn:]]
            times = np.broadcast_to(evaluate(expression, columns + undrawn), len(rows)).astype(int)
            fits = np.flatnonzero(times <= runs[rows])
            rows, times, columns = rows[fits], times[fits], [c[fits] for c in columns]
            if undrawn:
                # The count rises by at least 1 with each step of the variable.
                room = runs[rows] - times + 1
                if room.sum() > 4 * most_rows:
                    raise Overflow
                owners, steps = spread(room)
                rows, columns = rows[owners], [*(c[owners] for c in columns), steps + undrawn[0]]
        if len(rows) > most_rows:
            raise Overflow
        marks = self.marks[rows]
        marks = np.column_stack([marks, marks[:, -1] + item.unit.length(marks, times)])
        values = np.array(columns, int).reshape(len(columns), len(rows)).T
        return PartialProgram(self.text, (*self.items, item), self.sentences[rows], marks, values)

    def events(self) -> tuple[Floats, Ints]:
        """Each row's count of each random event (a column), and the choice that each belongs to.

        Drawn counts come first, as (stop, go on). The patterns' choices follow.
        """
        choices = [
            [np.ones_like(column), column - least]
            for column, least in zip(self.values.T, self.leasts, strict=True)
        ]
        for index, (unit, _) in enumerate(self.items):
            if isinstance(unit, SlotPattern) and unit.chooses:
                starts, ends, step = self.marks[:, index], self.marks[:, index + 1], len(unit.slots)
                choices += [
                    [self.text.tally(token, step, starts + at, ends + at) for token in slot]
                    for at, slot in enumerate(unit.slots)
                    if len(slot) > 1
                ]
        owners = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
        columns = np.array([column for choice in choices for column in choice], float)
        return columns.reshape(len(owners), len(self.sentences)).T, owners

    def model_bits(self) -> float:
        """An estimate of the program's code length."""
        token_bits, variables = np.log2(max(2, self.text.data.end)), len(self.leasts)
        return _BITS_PER_DRAW * variables + sum(
            unit.bits(token_bits)
            + (0 if count == ONCE else 3 + expression_bits(count.expression, variables))
            for unit, count in self.items
        )
