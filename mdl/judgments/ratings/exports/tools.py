"""Recognising the tool that wrote a study's files.

Each tool is one entry of `_TOOLS`. It supplies only what the user's layout and the file's own
columns leave open, so a file with the plain column names is always read by them.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mdl.errors import InputError
from mdl.files.cells import name_key
from mdl.files.tables import NoHeader, Sheet, parse_table
from mdl.files.text import StrPath, read_text
from mdl.judgments.labels import refuse_summary
from mdl.judgments.notes import listed
from mdl.judgments.ratings.exports import jspsych, pcibex, qualtrics
from mdl.judgments.ratings.exports.export import Export
from mdl.judgments.ratings.rating import Layout

_GRID_ROW = re.compile(r".*\[([^][]+)\]", re.DOTALL)


class _Tool(NamedTuple):
    marks: tuple[str, ...]
    """Any one of these columns shows that the tool wrote the file."""
    rating: str | None
    """A pattern for the key of its column of ratings, or None if each item has a column."""
    adapt: Callable[[Export], None] | None = None
    metadata: str = ""


def read_export(paths: Sequence[StrPath], layout: Layout, encoding: str | None) -> Export:
    """The files as one table, with the layout completed from the tool that wrote them."""
    sheets = [_sheet(path, layout, encoding) for path in paths]
    columns = {key: name for sheet in sheets for key, name in sheet.columns.items()}
    export = Export(columns, [row for sheet in sheets for row in sheet.rows], layout)
    qualtrics.read_questions(export)
    if tool := next((tool for tool in _TOOLS if any(map(export.has, tool.marks))), None):
        export.metadata = tool.metadata
        _find_ratings(export, tool, paths[0])
        if tool.adapt:
            tool.adapt(export)
    if len(paths) > 1 and not (export.participant or export.has(export.layout.participant_column)):
        export.participant = lambda row: str(row.path)
        export.notes.append("there is no participant column, so each file is read as one person")
    if export.layout.wide:
        # Google Forms calls a grid's column "Question [row]". So do its translations, which
        # have no mark.
        export.titles = tuple((c, m[1]) for c in columns.values() if (m := _GRID_ROW.fullmatch(c)))
    found = "participant" if export.participant and not layout.participant else None
    if missing := [c for c in export.layout.required_columns if not export.has(c) and c != found]:
        raise _lacking(f"no header row has the column {', '.join(missing)}", paths[0])
    return export


def _sheet(path: StrPath, layout: Layout, encoding: str | None) -> Sheet:
    text = read_text(path, unpack=True, encoding=encoding, option="--encoding")
    if results := jspsych.parse_trials(text, path) or pcibex.parse_results(text, path):
        return results
    needed = [c for c in layout.required_columns if layout.participant or c != "participant"]
    try:
        return parse_table(text, path, needed or layout.required_columns)
    except NoHeader as error:
        with suppress(NoHeader):
            return parse_table(text, path, [], [mark for tool in _TOOLS for mark in tool.marks])
        if "column" in error.cause:
            raise _lacking(error.cause, path, error.line) from None
        raise


def _lacking(cause: str, path: StrPath, line: int | None = None) -> InputError:
    remedy = "name your own columns with options such as --rating-column, or pass --item-column "
    return NoHeader(cause, remedy + "or --wide if the items have no roles", path, line)


def _find_ratings(export: Export, tool: _Tool, path: StrPath) -> None:
    layout = export.layout
    export.logs_screens = tool.rating is not None
    if layout.wide or layout.rating != "rating" or export.has("rating"):
        return
    if tool.rating is None:
        if not (layout.item or export.has(layout.construction)):
            export.layout = layout.model_copy(update={"wide": True})
        return
    keys = [key for key in export.columns if re.fullmatch(tool.rating, key)]
    # PsychoPy writes slider.response a second time as trials.slider.response.
    found = [export.columns[key] for key in keys if not any(key.endswith(f".{k}") for k in keys)]
    if len(found) > 1:
        raise InputError(
            f"the ratings could be in {listed(found)}", "choose with --rating-column", path
        )
    if found:
        export.layout = layout.model_copy(update={"rating": found[0]})
        export.notes.append(f"took the ratings from column {found[0]}")


def _google_forms(export: Export) -> None:
    """Each row is a person. Two may share a timestamp, so it cannot name them."""
    if export.layout.wide:
        for row in export.rows:
            refuse_summary(row, row.text("Timestamp"))
        export.participant = lambda row: f"line {export.place(row)}"
        if "timestamp" not in map(name_key, export.layout.required_columns):
            del export.columns["timestamp"]


_TOOLS = (
    _Tool((pcibex.ADDRESS,), "value|answer", pcibex.adapt),
    _Tool(("psychopyVersion", "thisN", "trials.thisN"), r".+\.(?:response|rating)"),  # PsychoPy
    _Tool(("trial_type",), "responses?", jspsych.adapt, jspsych.METADATA),
    _Tool(qualtrics.MARKS, None, qualtrics.adapt, qualtrics.METADATA),
    _Tool(("Timestamp",), None, _google_forms),
)
