"""A study's files as one table, which each tool's adapter may change."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from mdl.files.cells import name_key
from mdl.files.tables import Row, Sheet
from mdl.files.text import StrPath
from mdl.judgments.labels import label_key
from mdl.judgments.ratings.rating import Layout

Titles: TypeAlias = tuple[tuple[str, str], ...]
"""Columns, each with the item that its question names."""
Place: TypeAlias = tuple[StrPath, int]
"""A row's file and line."""
_WHOLE = re.compile(r"(-?[0-9]{1,9})(?:\.0)?")


@dataclass
class Export(Sheet):
    """The rows of a study's files, and how to read them."""

    layout: Layout
    notes: list[str] = field(default_factory=list)
    titles: Titles = ()
    own_titles: dict[Place, Titles] = field(default_factory=dict)
    """Those of rows below a row of questions. Two surveys may use one column for two items."""
    from_zero: set[Place] = field(default_factory=set)
    """The rows whose answers are positions on the scale, counted from 0."""
    participant: Callable[[Row], str] | None = None
    """Who gave a row, if no column says."""
    logs_screens: bool = False
    """Whether instructions and consent forms have rows too, perhaps with a response."""
    metadata: str = ""
    """A pattern for the keys of the columns that the tool fills in itself."""
    question: str = ""
    """The column that says which question a row answers, if a trial may ask several."""

    def place(self, row: Row) -> str:
        """A row's line, after its file's name if there are several."""
        several = self.rows[0].path != self.rows[-1].path
        return f"{row.path}:{row.line}" if several else str(row.line)

    def whole_numbers(self, rows: Iterable[Row], column: str) -> list[int]:
        """Those in a column, other than the layout's own labels."""
        labelled = {label_key(text) for text, _ in self.layout.labels}
        texts = {row.text(column) for row in rows if label_key(row.text(column)) not in labelled}
        return [int(whole[1]) for whole in map(_WHOLE.fullmatch, texts) if whole]

    def count_from_zero(self, rows: Iterable[Row], tool: str) -> None:
        """Mark the rows that hold positions, with a note if that moves them."""
        self.from_zero = {(row.path, row.line) for row in rows}
        if self.from_zero and (lowest := self.layout.scale[0]):
            self.notes.append(f"{tool} counts positions from 0, so its 0 is read as {lowest}")

    def chooses_by(self, column: str) -> bool:
        """Whether the user says which values of this column to keep."""
        return name_key(column) in (name_key(chosen) for chosen, _ in self.layout.only)
