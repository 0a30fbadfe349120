"""Counts saved as versioned JSON or as CSV."""

import json
import re
from functools import partial
from pathlib import Path

from mdl.corpus.counting.counts import ConstructionCounts, Counts
from mdl.corpus.patterns.constructions import FRAMES
from mdl.errors import InputError, quoted, reading
from mdl.files.cells import is_total, name_key, read_count, read_number
from mdl.files.tables import Row, format_table, parse_table
from mdl.files.text import StrPath, read_text, write_atomically

_REQUIRED = ("construction", *FRAMES, "words")
_GRAMMAR = ("symbols", "probabilities")
_OPTIONAL = ("cost_bits", *_GRAMMAR, "patterns", "verb_count", "unreliable", "checked")
_CHECKED = {"yes": True, "no": False, "": None}
_CHECKED_CELLS = {state: cell for cell, state in _CHECKED.items()}


def read_counts(path: StrPath) -> Counts:
    """Counts that `save_counts` wrote, or a CSV file with ``construction,a,b,c,d,words``.

    >>> from mdl.corpus.counting.shipped import COUNTS
    >>> read_counts(COUNTS / "ewt.csv").constructions[0].name
    'is'
    """
    text = read_text(path)
    if not text.lstrip().startswith("{"):
        return _from_table(text, path)
    with reading(path):
        counts = Counts.model_validate_json(text)
    names = [name_key(entry.name) for entry in counts.constructions]
    if len(set(names)) < len(names):
        raise InputError("a construction is listed twice", "remove one entry", path)
    return counts


def save_counts(counts: Counts, path: StrPath) -> None:
    """Save as JSON if the name ends in ``.json``, and otherwise as CSV, which has no examples.

    >>> import tempfile
    >>> from mdl.corpus import treebank_counts
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_counts(treebank_counts(), f"{folder}/counts.json")
    ...     read_counts(f"{folder}/counts.json") == treebank_counts()
    True
    """
    if Path(path).suffix.lower() == ".json":
        text = json.dumps(counts.model_dump(mode="json"), indent=2, ensure_ascii=False) + "\n"
    else:
        text = format_table((*_REQUIRED, *_OPTIONAL), map(_cells, counts.constructions))
    write_atomically(path, text)


def _cells(entry: ConstructionCounts) -> list[object]:
    frames = [getattr(entry.counts, frame, None) for frame in FRAMES]
    grammar = [getattr(entry.grammar, part, None) for part in _GRAMMAR]
    rest = entry.patterns, entry.verb_count, " ".join(entry.unreliable) or "none"
    checked = _CHECKED_CELLS[getattr(entry.grammar, "checked", None)]
    return [entry.name, *frames, entry.words, entry.cost_bits, *grammar, *rest, checked]


def _from_table(text: str, path: StrPath) -> Counts:
    entries: dict[str, ConstructionCounts] = {}
    for row in parse_table(text, path, _REQUIRED).rows:
        entry = _entry(row)
        if entries.setdefault(name_key(entry.name), entry) is not entry:
            raise row.error(
                f"{quoted(entry.name)} has an earlier row", "give each corpus a file of its own"
            )
    if not entries:
        raise InputError("it has no rows of counts", "add a row for each construction", path)
    return Counts(words=max(e.words for e in entries.values()), constructions=(*entries.values(),))


def _entry(row: Row) -> ConstructionCounts:
    if is_total(name := row.filled("construction")):
        raise row.error("the row is a total, not a construction", "remove it")
    counted = any(map(row.text, FRAMES))
    counts = {frame: row.value(frame, read_count) for frame in FRAMES} if counted else None
    words = row.value("words", read_count)
    verb_count = row.value("verb_count", read_count) if row.text("verb_count") else None
    if counts and max(*counts.values(), verb_count or 0) > words:
        raise row.error(
            f"a frame or the verb occurs more often than the corpus has words ({words})",
            "give the corpus's size in single words, not in millions",
        )
    # An empty cell says nothing, as in a file from before the column.
    frames = re.findall(r"\w+", row.text("unreliable").lower())
    doubts = {"unreliable": [frame for frame in frames if frame != "none"]} if frames else {}
    with reading(row.path, row.line):
        return ConstructionCounts(
            name=name,
            counts=counts,
            words=words,
            cost_bits=row.value("cost_bits", read_number) if row.text("cost_bits") else None,
            grammar=_grammar(row),
            patterns=row.text("patterns") or None,
            verb_count=verb_count,
            **doubts,
        )


def _grammar(row: Row) -> dict[str, int | None] | None:
    if not any(map(row.text, _GRAMMAR)):
        return None
    # A restriction can remove a choice, so the new grammar may have fewer probabilities.
    change = row.value("probabilities", partial(read_number, whole=True))
    if change.denominator != 1:
        raise row.error("column probabilities is not whole", "give a whole number")
    if (checked := row.text("checked").lower()) not in _CHECKED:
        raise row.error(
            f"column checked is {quoted(checked)}", "write yes or no, or leave it empty"
        )
    symbols = row.value("symbols", read_count)
    return {"symbols": symbols, "probabilities": int(change), "checked": _CHECKED[checked]}
