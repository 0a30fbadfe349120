"""The exports of Qualtrics, with their rows of questions and their rows that are no people."""

import re
from itertools import pairwise

from mdl.files.tables import Row
from mdl.judgments.labels import label_key
from mdl.judgments.notes import listed
from mdl.judgments.ratings.exports.export import Export, Titles

MARKS = "ResponseId", "DistributionChannel", "StartDate", "Response Type"
METADATA = (
    r"(start|end|recorded)_?date|status|response_?(type|id)|ip_?address|progress|duration.*|finished"
    r"|recipient.*|external.*reference|location.*itude|distribution_?channel|user_?language|.*_do_.*"
)
_NO_PERSON = re.compile(r"survey test|.*\b(?:preview|spam)\b.*")
_NO_PERSON_CODES = "1", "2", "8", "9", "12", "17", "40"


def read_questions(export: Export) -> None:
    """The header is followed by a row of questions, and mostly by a row of import IDs."""
    rows = export.rows
    if not (export.has("ResponseId") or any(map(_holds_ids, rows[:2]))):
        return
    export.rows = []
    titles: Titles = ()
    for row, after in pairwise(rows + rows[-1:]):
        if _holds_ids(row):
            continue
        if _holds_ids(after) or row.text("ResponseId") == "Response ID":
            titles = _titles(export, row)
        else:
            export.rows.append(row)
            if titles:
                export.own_titles[row.path, row.line] = titles
        if after.path != row.path:
            titles = ()
    if export.rows and export.rows[0] is not rows[0]:
        last = rows[_holds_ids(rows[1])]
        export.notes.append(f"read everything up to line {last.line} as the survey's header")


def _holds_ids(row: Row) -> bool:
    return any(cell and cell.startswith('{"ImportId"') for cell in row.cells.values())


def _titles(export: Export, questions: Row) -> Titles:
    """A matrix's question is "Question - statement". Its display order ends alike."""
    return tuple(
        (export.columns[key], question.rpartition(" - ")[2])
        for key, question in questions.cells.items()
        if question and key in export.columns and " - Display Order" not in question
    )


def adapt(export: Export) -> None:
    """Previews, generated tests and spam are saved among the responses."""
    if not (export.layout.participant or export.has("participant")) and export.has("ResponseId"):
        export.layout = export.layout.model_copy(update={"participant": "ResponseId"})
    # Any study might have a ResponseId and a numbered Status of its own.
    coded = export.own_titles or export.has("StartDate") or export.has("DistributionChannel")

    def is_person(row: Row) -> bool:
        status = label_key(row.text("Status") or row.text("Response Type"))
        return not (
            _NO_PERSON.fullmatch(status)
            or (coded and status in _NO_PERSON_CODES)
            or label_key(row.text("DistributionChannel")) in ("preview", "test")
        )

    others = [export.place(row) for row in export.rows if not is_person(row)]
    if others and not export.chooses_by("Status"):
        export.notes.append(
            f"left out lines that Qualtrics marks as a preview, a test or spam: {listed(others)}"
        )
        export.rows = list(filter(is_person, export.rows))
    cut = [export.place(r) for r in export.rows if label_key(r.text("Finished")) in ("0", "false")]
    if cut and not export.chooses_by("Finished"):
        export.notes.append(f"Qualtrics marks these lines as not Finished: {listed(cut)}")
