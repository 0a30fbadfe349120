"""Reading ratings, one to a row or one to a column."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from statistics import mean

from mdl.errors import InputError, quoted
from mdl.files.tables import Row
from mdl.files.text import StrPath, path_list
from mdl.judgments.collector import without_cycle_collection
from mdl.judgments.labels import is_summary, label_key
from mdl.judgments.notes import counted, listed
from mdl.judgments.ratings.answers import Answer, Target, answers_in
from mdl.judgments.ratings.cells import choice, sums_up
from mdl.judgments.ratings.direction import check_wording
from mdl.judgments.ratings.exports.export import Export
from mdl.judgments.ratings.exports.tools import read_export
from mdl.judgments.ratings.rating import ONE_SET, Layout, Rating, Ratings

_SPREADS = {"sd", "se", "sem", "std", "stdev", "standard deviation", "variance"}
_ROUNDING = 0.051
"""A spreadsheet saves a mean as it shows it, which may be to one decimal place."""


@without_cycle_collection()
def read_ratings(
    path: StrPath | Sequence[StrPath],
    layout: Layout | None = None,
    items: Collection[str] | None = None,
    encoding: str | None = None,
) -> Ratings:
    """Read one CSV file of ratings or several, by default with the columns
    ``participant,construction,set,role,rating``.

    The exports of PsychoPy, PCIbex, jsPsych, Google Forms and Qualtrics are recognised. In a wide
    file, the ratings are in the columns that `items` names, or else in columns named like
    ``donate_1_a``. With neither, they are in every other column that has a number on the scale.
    Files that are not in UTF-8 need their `encoding`.

    >>> path = getfixture("tmp_path") / "ratings.csv"
    >>> _ = path.write_text("Participant;Verb;Rating\\nP1;give;4,5\\n")
    >>> read_ratings(path, Layout(item="verb")).responses[0].value
    Fraction(9, 2)
    """
    if not (paths := path_list(path)):
        raise InputError("there is no file of ratings", "give at least one")
    export = read_export(paths, layout or Layout(), encoding)
    layout, answers = export.layout, answers_in(export, items)
    if not answers:
        raise InputError("there are no ratings", "check the file and the column options", paths[0])
    values = _Values(export)
    if layout.wide and items is None:
        answers = _in_rating_columns(answers, values, export.notes)
        answers = _without_summaries(answers, export.notes)
    responses = tuple(_merged([a for a in answers if a.scored], values, export))
    stated = layout.high_is_acceptable or layout.high_is_odd
    export.notes += check_wording(values.by_text(), stated=stated)
    return Ratings(
        responses=responses,
        notes=tuple(export.notes),
        unscored=tuple(_rating(a, values.of(a)) for a in answers if not a.scored),
        scale=layout.scale,
        mirrored=layout.high_is_acceptable,
        high_is_odd=layout.high_is_odd,
    )


class _Values:
    """What answers are worth. Each distinct text is read once."""

    def __init__(self, export: Export) -> None:
        layout = self._layout = export.layout
        self._from_zero = export.from_zero
        self._labels: Mapping[str, Fraction | None] = {label_key(k): v for k, v in layout.labels}
        self._known: dict[tuple[str, str, bool], Fraction | None] = {}

    def of(self, answer: Answer) -> Fraction | None:
        row = answer.row
        is_position = (row.path, row.line) in self._from_zero
        key = row.text(answer.column), row.delimiter, is_position
        if key not in self._known:
            label = label_key(key[0])
            if label in self._labels:
                value = self._labels[label]
            else:
                value = self._number(row, answer.column, is_position)
            if value is not None and self._layout.high_is_acceptable:
                value = sum(self._layout.scale) - value
            self._known[key] = value
        return self._known[key]

    def by_text(self) -> dict[str, Fraction]:
        return {text: value for (text, _, _), value in self._known.items() if value is not None}

    def _number(self, row: Row, column: str, is_position: bool) -> Fraction | None:
        try:
            value = choice(row, column)
        except InputError as error:
            if row.text(column).startswith("{"):
                remedy = "choose one of its questions with --rating-column, or pass --wide"
                remedy += "" if row.text("trial_type") else ", and keep jsPsych's trial_type column"
            elif any(map(str.isalpha, row.text(column))):
                remedy = "give its value with --label 'TEXT=VALUE', or drop the row with --only"
            else:
                raise
            raise row.error(error.cause, remedy) from None
        low, high = self._layout.scale
        if value is not None and is_position:
            value += low
        if value is not None and not low <= value <= high:
            what = "position" if is_position else "rating"
            raise row.error(
                f"column {column}: the {what} {quoted(row.text(column))} is off the scale from "
                f"{low} to {high}",
                "correct it, give the scale with --scale, or mark it as missing with --label",
            )
        return value


def _in_rating_columns(answers: list[Answer], values: _Values, notes: list[str]) -> list[Answer]:
    """With no items to go by, a column that holds no rating at all is about something else."""
    rated = {answer.column for answer in answers if answer.target[2]}
    for answer in answers:
        with suppress(InputError):
            if answer.column not in rated and values.of(answer) is not None:
                rated.add(answer.column)
    if rated and (others := [a.column for a in answers if a.column not in rated]):
        notes.append(f"left out columns with no rating on the scale: {listed(others)}")
    return [answer for answer in answers if answer.column in rated] or answers


def _without_summaries(answers: list[Answer], notes: list[str]) -> list[Answer]:
    """A column such as Mean is an item only if it does not sum up the others. *Mean* is a verb."""
    columns = {answer.column for answer in answers}
    named = {c for c in columns if any(map(is_summary, re.findall(r"[^\W_]+", c)))}
    maybe = [answer for answer in answers if label_key(answer.column) in _SPREADS]
    spreads = {a.column for a in maybe if (_number_in(a) or 0) % 1}  # *Se* is a pronoun too.
    fits: dict[str, list[bool]] = {}
    for _, own in groupby(answers if named else (), lambda answer: answer.row):
        numbers = {a.column: n for a in own if (n := _number_in(a)) is not None}
        others = [n for column, n in numbers.items() if column not in named | spreads]
        for column in named & numbers.keys() if others else ():
            fits.setdefault(column, []).append(sums_up(numbers[column], others, _ROUNDING))
    if summaries := sorted(spreads.union(column for column in fits if all(fits[column]))):
        notes.append(f"left out columns that sum up the others: {listed(summaries)}")
    if items := sorted(named.difference(summaries)):
        notes.append(f"scored as items, as they do not sum up the others: {listed(items)}")
    return [answer for answer in answers if answer.column not in summaries]


def _number_in(answer: Answer) -> Fraction | None:
    with suppress(InputError):
        return choice(answer.row, answer.column)
    return None


def _merged(answers: Sequence[Answer], values: _Values, export: Export) -> Iterator[Rating]:
    """One rating for each participant and sentence."""
    groups: dict[tuple[str, Target, str] | int, list[Answer]] = {}
    for at, answer in enumerate(answers):
        key = (answer.participant, answer.target, answer.item) if answer.participant else at
        groups.setdefault(key, []).append(answer)
    repeats, scales = 0, _scale_column(answers, export)
    for group in groups.values():
        if len(group) == 1:
            yield _rating(group[0], values.of(group[0]))
            continue
        # Answers on two scales, such as acceptability and confidence, are no repeats to average.
        asked = dict.fromkeys(filter(None, (a.row.text(scales) for a in group if scales)))
        if len(asked) > 1:
            name, choices = quoted(group[0].target[0]), listed(map(quoted, asked))
            remedy = f"say which scale holds the ratings, with --only {scales}=NAME"
            raise group[1].row.error(f"{name} is rated on the scales: {choices}", remedy)
        given = [(answer, value) for answer in group if (value := values.of(answer)) is not None]
        if len(given) > 1 and not export.layout.average_repeats:
            raise _repeated(given[0][0], given[1][0])
        repeats += len(given) > 1
        yield _rating(group[0], mean(value for _, value in given) if given else None)
    if repeats:
        export.notes.append(f"averaged {counted(repeats, 'repeated response')} within participants")


def _scale_column(answers: Sequence[Answer], export: Export) -> str:
    """The column that names scales. Questions that outnumber the targets name sentences instead."""
    if not export.question or export.chooses_by(export.question):
        return ""
    names = {answer.row.text(export.question) for answer in answers}
    return export.question if len(names) <= max(2, len({a.target for a in answers})) else ""


def _rating(answer: Answer, value: Fraction | None) -> Rating:
    name, set_name, role = answer.target
    return Rating(
        participant=answer.participant,
        construction=name,
        set=set_name,
        role=role,
        value=value,
        item=answer.item,
    )


def _repeated(first: Answer, again: Answer) -> InputError:
    name, set_name, role = again.target
    where = f" in set {set_name}" * (set_name != ONE_SET) + f", role {role}" * (role is not None)
    where += f" in column {first.column}" * (first.column != again.column)
    where += f" on {first.row.unit} {first.row.line}" + f" of {first.row.path}" * (
        first.row.path != again.row.path
    )
    return again.row.error(
        f"repeated response: participant {quoted(again.participant)} already rated "
        f"{quoted(name)}{where}",
        "remove one or, if both answer the same question, pass --average-repeats",
    )
