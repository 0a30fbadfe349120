"""CSV files, read as spreadsheets save them and written so that text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeVar

from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.files.text import StrPath
from mdl.rational import format_rational

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 50
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_Value = TypeVar("_Value")


class NoHeader(InputError):
    """No row of a file names the columns that were asked for."""


class Row(NamedTuple):
    """One row of a table, with the place that errors name."""

    path: StrPath
    line: int
    cells: Mapping[str, str | None]
    """By the key of the column. None is for two columns of one name whose cells differ."""
    delimiter: str
    unit: str = "line"
    """What `line` counts. A table that came from JSON has no lines of its own."""

    def text(self, column: str) -> str:
        """The trimmed cell. It is empty if the row or the table lacks it."""
        if (text := self.cells.get(name_key(column), "")) is None:
            raise self.error(f"column {quoted(column)} appears twice and differs", "rename one")
        return text

    def filled(self, column: str) -> str:
        """The text of a cell that must not be empty."""
        if not (text := self.text(column)):
            raise self.error(f"column {column} is empty", "fill it in, or remove the row")
        return text

    def value(self, column: str, read: Callable[[str, str], _Value]) -> _Value:
        """What `read` makes of a filled cell and the delimiter. Its errors are placed here."""
        text = self.filled(column)
        try:
            return read(text, self.delimiter)
        except InputError as error:
            raise self.error(f"column {column}: {error.cause}", error.remedy) from None

    def error(self, cause: str, remedy: str) -> InputError:
        """An error placed at this row."""
        if self.unit != "line":
            return InputError(cause, remedy, f"{self.path}, {self.unit} {self.line}")
        return InputError(cause, remedy, self.path, self.line)


@dataclass
class Sheet:
    """Column names as written, by their keys, and the rows that are not empty."""

    columns: dict[str, str]
    rows: list[Row]

    def has(self, column: str) -> bool:
        """Whether the header names this column."""
        return name_key(column) in self.columns


def parse_table(
    text: str, path: StrPath, required: Sequence[str], one_of: Sequence[str] = ()
) -> Sheet:
    """Read CSV text. Its header is the first row that names every required column.

    That rule finds the delimiter and passes over title rows. `one_of` lists the names that one
    further required column may have.
    """
    lines = [line + "\n" for line in text.split("\n")]
    wanted = [[name] for name in required] + ([list(one_of)] if one_of else [])
    header_line, delimiter, header = _find_header(lines, wanted, path)
    keys = [name_key(name) for name in header]
    rows = []
    for line, cells in records(lines, delimiter, path):
        # Files that were joined end to end keep their headers.
        if line <= header_line or not any(cells) or (cells == header and len(header) > 1):
            continue
        if any(cells[len(keys) :]):
            raise InputError(
                f"the row has {len(cells)} cells but the header has {len(keys)}",
                f"put quotes round any cell that holds {delimiter!r}",
                path,
                line,
            )
        by_key: dict[str, str | None] = dict(zip(keys, cells, strict=False))
        if len(by_key) < len(cells):
            by_key |= {k: None for k, cell in zip(keys, cells, strict=False) if cell != by_key[k]}
        rows.append(Row(path, line, by_key, delimiter))
    return Sheet({name_key(name): name for name in header if name}, rows)


def _find_header(
    lines: list[str], wanted: list[list[str]], path: StrPath
) -> tuple[int, str, list[str]]:
    """The line, delimiter and cells of the row that has a name from each list in `wanted`."""
    candidates = []
    for delimiter in _DELIMITERS:
        # Quotes make no sense under a wrong delimiter.
        with suppress(InputError):
            for line, cells in islice(records(lines, delimiter, path), _MAX_TITLE_ROWS):
                keys = set(map(name_key, cells)) - {""}
                missing = [" or ".join(n) for n in wanted if keys.isdisjoint(map(name_key, n))]
                # A title may be nothing but a column's name, so prefer a row of several names.
                candidates.append(((len(missing), len(keys) < 2, line), delimiter, cells, missing))
    if not candidates:
        raise NoHeader("its first row is not CSV", "check its quotes", path, 1)
    (_, _, line), delimiter, cells, missing = min(candidates, key=lambda candidate: candidate[0])
    if missing:
        cause = f"no header row has the column {', '.join(missing)}"
        raise NoHeader(
            cause if any(map(str.strip, lines)) else "it is empty",
            f"start with a row that names {', '.join(map(' or '.join, wanted))}",
            path,
            line if len(missing) < len(wanted) else None,
        )
    return line, delimiter, cells


def records(lines: list[str], delimiter: str, path: StrPath) -> Iterator[tuple[int, list[str]]]:
    """The trimmed cells of each row of CSV, with the line on which the row starts."""
    # With a line to spare, a quote left open on the last line also spans several.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                # A stray quote would silently swallow every row up to the next quote.
                spanned = [part.strip(" \n") + "\n" for part in lines[line - 1 : reader.line_num]]
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield line, list(map(_unguarded if "'" in "".join(cells) else str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        remedy = "close or remove any open quote"
        raise InputError(f"the row is not CSV ({error})", remedy, path, line) from None


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def format_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text. Pass numbers as numbers; None is an empty cell.

    A string that a spreadsheet would run as a formula gets a leading apostrophe, which
    `parse_table` removes.

    >>> print(format_table(["name", "score"], [["=1+1", -2]]), end="")
    name,score
    '=1+1,-2
    """
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in (columns, *rows):
        writer.writerow(map(_guarded, row))
    return output.getvalue()


def _guarded(cell: object) -> object:
    if isinstance(cell, Fraction):
        return format_rational(cell)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
