"""The results of PCIbex and Ibex, whose columns are named in comments."""

import re
from collections.abc import Iterator

from mdl.errors import InputError
from mdl.files.cells import name_key
from mdl.files.tables import Row, Sheet, records
from mdl.files.text import StrPath
from mdl.judgments.notes import counted
from mdl.judgments.ratings.exports.export import Export

ADDRESS = "MD5 hash of participant's IP address"
_TIMES = "Results reception time", "Time results were received"
_OPENING = re.compile(r"# (?:Columns|The lines) below this comment")
_MARK = re.compile(rf'^("?)(?:{_OPENING.pattern}|# 2\. MD5 hash)[^",;\t\n]*"?([,;\t]?)', re.M)
"""A comment that only Ibex writes, with any quote or padding that a spreadsheet has added."""
_FIRST_CELL = re.compile(r'^("?)\w+"?(?:([;\t])|,)', re.M)
"""The start of a row, with any quote or delimiter that Ibex would not have written."""
_COLUMN = re.compile(r"#\s+(?:Col\. )?([0-9]{1,4})[.:] (.*?)\.?")
_GROUP_LINE = re.compile(r"# Line [0-9]+:")


def parse_results(text: str, path: StrPath) -> Sheet | None:
    """The table, or None if Ibex did not write this text.

    Later comments rename some or all of the columns. Lines may also take several formats in turn.
    """
    if not (mark := _MARK.search(text)):
        return None
    if not any(mark.groups()):
        mark = _FIRST_CELL.search(text) or mark
    names: dict[str, str] = {}
    rows: list[Row] = []
    formats: list[dict[int, str]] = [{}]
    turn, delimiter = 0, mark[2] or ","
    for number, cells in _cells(text, path, delimiter, resaved=any(mark.groups())):
        line = ",".join(cells)
        if _OPENING.match(line):
            formats, turn = [{}], 0
        elif _GROUP_LINE.fullmatch(line) and formats[-1]:
            formats.append({})
        elif column := _COLUMN.fullmatch(line):
            formats[-1][int(column[1])] = name_key(column[2])
            names[name_key(column[2])] = column[2]
        elif line.partition(" ")[0] not in ("", "#"):
            keys, numbered = formats[turn % len(formats)], dict(enumerate(cells, 1))
            if not numbered.keys() <= keys.keys() or len(cells) == 1:
                raise InputError(
                    f"the row has {counted(len(cells), 'cell')}, and the comments name {len(keys)}",
                    "use the results file as PCIbex saved it",
                    path,
                    number,
                )
            by_key = {keys[at]: cell.strip().replace("%2C", ",") for at, cell in numbered.items()}
            rows.append(Row(path, number, by_key, delimiter))
            turn += 1
    return Sheet(names, rows)


def _cells(
    text: str, path: StrPath, delimiter: str, *, resaved: bool
) -> Iterator[tuple[int, list[str]]]:
    """Ibex quotes nothing, and writes a comma as %2C. A spreadsheet saves CSV, padded."""
    lines = [line + "\n" for line in text.split("\n")]
    whole = ((number, [line]) for number, line in enumerate(lines, 1))
    for number, cells in records(lines, delimiter, path) if resaved else whole:
        # A spreadsheet that expects semicolons keeps each line whole, in its first column.
        if not any(cells[1:]):
            cells = "".join(cells).strip().split(",")
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def adapt(export: Export) -> None:
    """Every event has a row. A person is one submission, since several may share an address."""
    scales = [row for row in export.rows if row.text("PennElementType") == "Scale"]
    if scales and not export.chooses_by("PennElementType"):
        kept = [row for row in scales if row.text("Parameter") == "Choice"]
        which = "other than a Scale's Choice"
    else:
        kept = [row for row in export.rows if row.text("Parameter") not in ("_Trial_", "_Header_")]
        which = "at the start or end of a trial"
    if others := len(export.rows) - len(kept):
        export.notes.append(f"left out {counted(others, 'event')} {which}")
    export.rows, export.question = kept, "PennElementName"
    export.count_from_zero(_sliders(export), "PCIbex's slider")
    first: dict[tuple[str, ...], str] = {}
    export.participant = lambda row: first.setdefault(
        tuple(map(row.text, (ADDRESS, *_TIMES))), f"line {export.place(row)}"
    )


def _sliders(export: Export) -> Iterator[Row]:
    """A slider's comment is its kind, or how long it was dragged. Other scales log no 0."""
    scales: dict[str, list[Row]] = {}
    for row in export.rows:
        if row.text("PennElementType") == "Scale":
            scales.setdefault(row.text("PennElementName"), []).append(row)
    low, high = export.layout.scale
    for rows in scales.values():
        numbers = export.whole_numbers(rows, "Value")
        fits = 0 in numbers and low > 0 and max(numbers) <= high - low
        if fits or any(re.fullmatch("slider|[0-9.]+", row.text("Comments")) for row in rows):
            yield from rows
