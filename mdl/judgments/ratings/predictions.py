"""Predictions: the value of each predictor for each construction."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from mdl.acquisition import PREDICTOR_UNITS
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.files.tables import Row, parse_table
from mdl.files.text import StrPath, read_text
from mdl.judgments.labels import is_summary, label_key
from mdl.judgments.notes import listed
from mdl.judgments.ratings.cells import number, sums_up

Predictor: TypeAlias = Mapping[str, Fraction | float | None]
Predictions: TypeAlias = Mapping[str, Predictor]
Keyed: TypeAlias = Mapping[str, Mapping[str, Fraction | None]]
"""Each predictor's values, as `by_key` gives them."""
MAX_PREDICTORS = 30
_REASON = "reason"
"""The column in which `limitlearn learnability` says why a value is missing."""


class ReadColumn(dict[str, Fraction | None]):
    """A predictor as it was read. Values that are computed from it do not keep its `unit`."""

    unit: str | None = None


def by_key(predictor: Predictor) -> dict[str, Fraction | None]:
    """A predictor's exact values, under the keys by which constructions are matched."""
    values: dict[str, Fraction | None] = {}
    for name, value in predictor.items():
        if label_key(name) in values:
            raise InputError(f"{quoted(name)} is predicted twice", "remove one")
        if value is not None and not math.isfinite(value):
            raise InputError(f"{quoted(name)} is predicted as {value}", "give a number or None")
        values[label_key(name)] = None if value is None else Fraction(value)
    return values


def with_numbers(predictions: Predictions, notes: list[str]) -> Keyed:
    """The predictors that have any value, with a note of the others."""
    keyed = {predictor: by_key(values) for predictor, values in predictions.items()}
    empty = [name for name, values in keyed.items() if set(values.values()) <= {None}]
    if len(empty) == len(keyed):
        raise InputError("the predictions hold no numbers", "give at least one predictor")
    if empty:
        notes.append(f"left out columns of the predictions that hold no numbers: {listed(empty)}")
    return {name: values for name, values in keyed.items() if name not in empty}


def read_predictions(
    path: StrPath,
    predictors: Sequence[str] = (),
    key: str = "construction",
    encoding: str | None = None,
) -> dict[str, dict[str, Fraction | None]]:
    """Read a CSV file as ``{predictor: {construction: value}}``. An empty cell is None.

    The column `key`, or else ``construction``, names the constructions. Every other column but
    ``reason`` is a predictor, unless `predictors` chooses some. A column of words has no values.
    Last rows that give the total or the average of the others are left out. The predictors in a
    file that `limitlearn learnability` saved carry their units to `analyse` and its figures.

    >>> path = getfixture("tmp_path") / "predictions.csv"
    >>> _ = path.write_text("construction,learnability\\ncome,-0.5\\npour,\\n")
    >>> read_predictions(path)
    {'learnability': {'come': Fraction(-1, 2), 'pour': None}}
    """
    text = read_text(path, encoding=encoding, option="--predictions-encoding")
    table = parse_table(text, path, predictors, list(dict.fromkeys([key, "construction"])))
    key = key if table.has(key) else "construction"
    others = {k: column for k, column in table.columns.items() if k != name_key(key)}
    wanted = map(name_key, predictors or [k for k in others if k != _REASON])
    chosen = [others[k] for k in dict.fromkeys(wanted) if k in others]
    if not chosen:
        raise InputError("there is no predictor", f"add a column of numbers beside {key}", path)
    if len(chosen) > MAX_PREDICTORS:
        raise InputError(
            f"there are {len(chosen):,} predictors: {listed(chosen)}",
            f"choose at most {MAX_PREDICTORS} with --predictor",
            path,
        )
    if not table.rows:
        raise InputError("there are no predictions", f"add a row for each {key}", path)
    _refuse_repeats(table.rows, key)
    names = [row.text(key) for row in table.rows]
    columns = [_values(table.rows, column, bool(predictors)) for column in chosen]
    while is_summary(names[-1]) and {_sums_up(names, v) for v in columns} - {None} == {True}:
        names.pop()
    # A file that lacks one of the columns that we save may have other units.
    units = PREDICTOR_UNITS if all(map(table.has, [*PREDICTOR_UNITS, _REASON])) else {}
    predictions: dict[str, dict[str, Fraction | None]] = {}
    for name, values in zip(chosen, columns, strict=True):
        predictions[name] = column = ReadColumn(zip(names, values, strict=False))
        column.unit = units.get(name)
    return predictions


def _sums_up(names: Sequence[str], values: Sequence[Fraction | None]) -> bool | None:
    """Whether the last name's value, if any, is a summary. *Total* and *mean* are also verbs."""
    last = values[len(names) - 1]
    above = [v for n, v in zip(names, values, strict=False) if v is not None and not is_summary(n)]
    return sums_up(last, above) if last is not None and above else None


def _refuse_repeats(rows: Sequence[Row], key: str) -> None:
    lines: dict[str, int] = {}
    for row in rows:
        first = lines.setdefault(label_key(row.filled(key)), row.line)
        if first != row.line:
            raise row.error(f"{quoted(row.text(key))} is already on line {first}", "remove one")


def _values(rows: Sequence[Row], column: str, asked_for: bool) -> list[Fraction | None]:
    values: list[Fraction | None] = []
    errors = []
    for row in rows:
        try:
            values.append(number(row, column))
        except InputError as error:
            remedy = f"{error.remedy}, or empty the cell, or choose columns with --predictor"
            errors.append(row.error(error.cause, remedy))
            values.append(None)
    remarks = all(value is None for value in values) and any(
        (row.cells.get(name_key(column)) or "")[:1].isalpha() for row in rows
    )
    if errors and (asked_for or not remarks):
        raise errors[0]
    return values
