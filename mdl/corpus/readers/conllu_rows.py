"""Finding the rows and trees of CoNLL-U text with array operations, and checking them."""

from collections.abc import Iterator
from typing import Literal, get_args

import numpy as np

from mdl.corpus.patterns.vocabulary import PADDING, Column, Indices, Mask

ColumnName = Literal["form", "lemma", "pos", "xpos", "feats", "head", "rel", "deps", "misc"]
"""The columns after the ID, in order."""

_TAB, _NEWLINE = 9, 10
_ZERO = np.uint8(ord("0"))
_MAX_DIGITS = 6


class Irregular(Exception):
    """The text breaks a rule somewhere. `conllu_check` says where."""


def _require(holds: Mask) -> None:
    if not holds.all():
        raise Irregular


class Rows:
    """The lines of some whole sentences. Word rows are numbered across all of them."""

    def __init__(self, text: bytes) -> None:
        self.data = text + b"\n".ljust(2 * PADDING)
        self.bytes = np.frombuffer(self.data, np.uint8)
        tabs_at = self._find_lines()
        opening = self.bytes.take(self.line_starts)
        blank, comment = opening == _NEWLINE, opening == ord("#")
        self.comments = np.flatnonzero(comment)
        self.blanks = np.flatnonzero(blank)
        rows = np.flatnonzero(~(blank | comment))
        _require(np.diff(tabs_at).take(rows) == 10)
        gaps = np.diff(self.blanks, prepend=0, append=len(blank))
        self._find_words(rows, tabs_at, np.arange(len(gaps)).repeat(gaps))
        self.head = self._find_heads()

    def _find_lines(self) -> Indices:
        """Note each line's extent, and return where its separators start in `_separators`."""
        separators = np.flatnonzero(self.bytes <= _NEWLINE)
        kinds = self.bytes.take(separators)
        if kinds.min() < _TAB:
            separators, kinds = separators[kinds >= _TAB], kinds[kinds >= _TAB]
        newlines = np.flatnonzero(kinds == _NEWLINE)
        self._separators = separators
        self.line_ends = separators.take(newlines)
        self.line_starts = np.concatenate([[0], self.line_ends[:-1] + 1])
        return np.concatenate([[0], newlines + 1])

    def _find_words(self, rows: Indices, tabs_at: Indices, block_of_line: Indices) -> None:
        ids, stops = self._numbers(self.line_starts.take(rows))
        plain = self.bytes.take(stops) == _TAB
        words = np.flatnonzero(plain)
        self.lines = rows.take(words)
        self._first_tab = tabs_at.take(self.lines)
        self.block_of_line = block_of_line
        self.sentence = block_of_line.take(self.lines)
        self.firsts = np.concatenate([[0], self.lines.searchsorted(self.blanks)])
        self.lengths = np.diff(self.firsts, append=len(self.lines))
        self._offset = (self.firsts - 1).take(self.sentence)
        _require(ids.take(words) + self._offset == np.arange(len(self.lines)))
        others = np.flatnonzero(~plain)
        self._find_ranges(rows[others], ids[others], stops[others], others - np.arange(len(others)))

    def _find_ranges(self, lines: Indices, ids: Indices, stops: Indices, follower: Indices) -> None:
        marks = self.bytes[stops]
        lasts, stops = self._numbers(stops + 1)
        spans = marks == ord("-")
        _require((spans | (marks == ord("."))) & (self.bytes[stops] == _TAB))
        ids, lasts, follower = ids[spans], lasts[spans], follower[spans]
        self._ranges = follower, follower + lasts - ids, stops[spans] + 1
        block = self.block_of_line[lines[spans]]
        _require(follower == self.firsts[block] + ids - 1)
        _require((ids < lasts) & (lasts <= self.lengths[block]))
        self.continues: Mask = np.zeros(len(self.lines), bool)
        """Whether a word is a later part of a multiword token."""
        self.continues[follower + 1] = True
        for index in np.flatnonzero(lasts - ids > 1):
            self.continues[follower[index] + 1 : self._ranges[1][index] + 1] = True

    def _numbers(self, starts: Indices) -> tuple[Indices, Indices]:
        """The number that begins at each place, and where it stops."""
        first, second, third = (self.bytes[n:].take(starts) - _ZERO for n in range(3))
        _require(first < 10)
        # Nearly all have one digit or two, and for those single bytes are enough.
        two = second < 10
        values = (first + two * (first * np.uint8(9) + second)).astype(np.intp)
        stops = starts + (two + np.uint8(1))
        longer = np.flatnonzero(two & (third < 10))
        for _ in range(_MAX_DIGITS - 2):
            if not len(longer):
                break
            values[longer] = 10 * values[longer] + (self.bytes[stops[longer]] - _ZERO)
            stops[longer] += 1
            longer = longer[self.bytes[stops[longer]] - _ZERO < 10]
        return values, stops

    def _find_heads(self) -> Indices:
        column = self.column("head")
        has_head = self.bytes.take(column.starts) != ord("_")
        self.attached: Mask = has_head & (self.bytes.take(column.ends + 1) != ord("_"))
        """Whether a word has both a head and a relation."""
        given = slice(None) if has_head.all() else has_head  # A slice copies nothing.
        heads, stops = np.zeros_like(column.starts), column.starts + 1
        heads[given], stops[given] = self._numbers(column.starts[given])
        _require((stops == column.ends) & (heads <= self.lengths.take(self.sentence)))
        tops = np.flatnonzero(is_top := heads == 0)
        heads += self._offset
        heads[tops] = tops
        # With no cycle, every word reaches a top. Each round doubles the distance climbed.
        reached = heads
        for _ in range(int(self.lengths.max()).bit_length()):
            reached = reached.take(reached)
        _require(is_top.take(reached))
        return heads

    def column(self, name: ColumnName, words: Indices | None = None) -> Column:
        """One column, for these words or for all."""
        number = 1 + get_args(ColumnName).index(name)
        first_tab = self._first_tab if words is None else self._first_tab.take(words)
        before = self._separators[number - 1 :].take(first_tab)
        return Column(self.data, before + 1, self._separators[number:].take(first_tab))

    def tokens_with(self, words: Indices) -> Iterator[tuple[range, str]]:
        """The words and the written form of each multiword token that has one of these words."""
        firsts, lasts, starts = self._ranges
        for index in np.unique(firsts.searchsorted(words, "right") - 1):
            form = self.data[starts[index] : self.data.index(b"\t", starts[index])]
            yield range(firsts[index], lasts[index] + 1), form.decode()

    def block(self, sentence: int) -> list[str]:
        """The lines of one sentence, with its comments."""
        start = self.line_ends[self.blanks[sentence - 1]] if sentence else 0
        end = self.line_ends[self.blanks[sentence] if sentence < len(self.blanks) else -1]
        return self.data[start:end].decode().strip("\n").split("\n")
