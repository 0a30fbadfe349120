"""The files of jsPsych, whose answers are JSON objects or positions counted from 0."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from mdl.errors import InputError
from mdl.files.cells import name_key
from mdl.files.tables import Row, Sheet
from mdl.files.text import StrPath
from mdl.judgments.ratings.exports.export import Export

METADATA = "rt|responses?|stimulus|question.*|trial_.*|time_elapsed|internal_node_id|plugin_version"
_OWN_VALUES = "survey", "survey-slider"
"""The plugins whose numbers are the scale's own. The others record a position."""
_BUTTON_COLUMNS = "response", "button_pressed"
_JSON = re.compile(r'\s*(?:\[\s*[\[\]{]|\{\s*")')
_SPACE = re.compile(r"\s*")


def parse_trials(text: str, path: StrPath) -> Sheet | None:
    """The table, or None if the text is not JSON. A row's number is that of its trial.

    The file may hold several lists of trials, as JATOS saves them. Each is then a person.
    """
    if not _JSON.match(text):
        return None
    names: dict[str, str] = {}
    rows: list[Row] = []
    sessions = list(_sessions(text, path))
    several = sum(len(trials) > 1 for trials in sessions) > 1
    for session, trials in enumerate(sessions, 1):
        for trial in trials:
            if not isinstance(trial, dict):
                cause = f"trial {len(rows) + 1} is not an object"
                raise InputError(cause, "use the file as jsPsych saved it", path)
            cells = ({"participant": f"{path}:{session}"} if several else {}) | trial
            names |= {name_key(name): name for name in cells}
            by_key = {name_key(name): _cell(value) for name, value in cells.items()}
            rows.append(Row(path, len(rows) + 1, by_key, ",", "trial"))
    return Sheet(names, rows)


def _sessions(text: str, path: StrPath) -> Iterator[list[object]]:
    end, decoder = 0, json.JSONDecoder()
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            found, end = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError) as error:
            cause = f"it is not valid JSON ({error})"
            raise InputError(cause, "use the file as jsPsych saved it", path) from None
        found = found.get("trials", found) if isinstance(found, dict) else found
        trials = found if isinstance(found, list) else [found]
        yield from trials if all(isinstance(part, list) for part in trials) else [trials]


def _cell(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)


def adapt(export: Export) -> None:
    """Give each question of a survey a column, and mark the rows that hold positions."""
    column = export.layout.rating if export.has(export.layout.rating) else "response"
    positions = _pressed_buttons(export, column)
    for at, row in enumerate(export.rows):
        kind, answers = row.text("trial_type"), _json_object(row.text(column))
        numbers = kind not in _OWN_VALUES and int in map(type, answers.values())
        # Early versions saved a Likert position as text.
        if numbers or (answers and kind == "survey-likert"):
            positions.append(row)
        cells: dict[str, str] = {}
        for question, answer in answers.items():
            cells[name_key(question)] = "" if answer is None else str(answer).strip()
            export.columns.setdefault(name_key(question), question)
        only_answer = {name_key(column): next(iter(cells.values()))} if len(cells) == 1 else {}
        asked = {"question": next(iter(answers))} if only_answer else {}
        export.rows[at] = row._replace(cells={**asked, **cells, **row.cells, **only_answer})
    export.columns.setdefault("question", "question")
    export.question = "question"
    export.count_from_zero(positions, "jsPsych")


def _pressed_buttons(export: Export, column: str) -> list[Row]:
    """The rows that rate by a button's position.

    There are none if the experiment has recoded them, so that they fit the scale only as they are.
    """
    layout = export.layout
    if name_key(column) not in _BUTTON_COLUMNS:
        return []
    rows = [
        row
        for row in export.rows
        if row.text("trial_type").endswith("button-response")
        and row.text(layout.item or layout.construction)
    ]
    numbers = export.whole_numbers(rows, column)
    low, high = layout.scale
    if all(low <= n <= high for n in numbers) and not all(0 <= n <= high - low for n in numbers):
        return []
    return rows if numbers else []


def _json_object(text: str) -> Mapping[str, object]:
    with suppress(ValueError, RecursionError):
        if text.startswith("{"):
            return dict(json.loads(text))
    return {}
