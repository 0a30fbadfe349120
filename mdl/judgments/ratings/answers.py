"""Which cells of a table hold ratings, who gave each, and of what."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple, TypeAlias

from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.files.tables import Row
from mdl.judgments.labels import ROLES, Labels, Role, label_key, read_role, refuse_summary
from mdl.judgments.notes import counted, listed
from mdl.judgments.ratings.cells import is_missing
from mdl.judgments.ratings.conditions import condition, mapped_roles
from mdl.judgments.ratings.exports.export import Export, Titles
from mdl.judgments.ratings.rating import ONE_SET

_NAME_AND_SET = re.compile(r"(.+)[ .-]([^ .-]+)")
Target: TypeAlias = tuple[str, str, Role | None]
"""What was rated: a construction, a set and a role."""


class Answer(NamedTuple):
    """The cell in which a participant rated a target. `item` tells apart its sentences."""

    row: Row
    column: str
    participant: str
    target: Target
    item: str = ""
    scored: bool = True


def answers_in(export: Export, items: Collection[str] | None) -> list[Answer]:
    """The answers in the rows that the layout chooses."""
    rows: Sequence[Row] = export.rows
    for column, values in _by_column_name(export.layout.only).items():
        rows = _chosen(rows, column, values, export.notes)
    for column, values in _by_column_name(export.layout.without).items():
        kept = [row for row in rows if label_key(row.text(column)) not in values]
        left, which = counted(len(rows) - len(kept), "row"), " or ".join(map(quoted, values))
        export.notes.append(f"left out {left} whose {column} is {which}")
        rows = kept
    if not rows:
        return []
    return list(_by_column(export, rows, items) if export.layout.wide else _by_row(export, rows))


def _by_column_name(pairs: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for column, value in pairs:
        values.setdefault(name_key(column), []).append(label_key(value))
    return values


def _chosen(rows: Sequence[Row], column: str, values: list[str], notes: list[str]) -> list[Row]:
    """The rows with these values. One that no row has is refused, as it is probably mistyped."""
    found = dict.fromkeys(row.text(column) for row in rows)
    if rows and (absent := sorted(set(values) - set(map(label_key, found)))):
        raise InputError(
            f"no row has {quoted(absent[0])} in column {column}",
            f"choose from {listed(map(quoted, found))}",
            rows[0].path,
        )
    kept = [row for row in rows if label_key(row.text(column)) in values]
    if left := len(rows) - len(kept):
        notes.append(f"left out {counted(left, 'row')} with another {column}")
    return kept


def _by_row(export: Export, rows: Sequence[Row]) -> Iterator[Answer]:
    layout, labels = export.layout, Labels()
    has_people, has_sets = export.has(layout.participant_column), export.has(layout.set_column)
    if not (has_people or export.participant):
        export.notes.append("there is no participant column, so repeated responses cannot be found")
    if not (has_sets or layout.item or layout.roles):
        export.notes.append("there is no set column, so the ratings are read as one set")
    name_column = layout.item or layout.construction
    rows = _without_screens(export, rows, name_column)
    roles, factors = mapped_roles(layout, rows, export.notes), layout.role_columns
    labels_share_a_role = len(roles) > len(set(roles.values()))
    for row in rows:
        person, item = _participant(row, export, labels, has_people), row.text("item")
        role = None
        if roles:
            label = condition(row, factors)
            if (role := roles.get(label)) is None:
                filler = row.text(name_column), row.text(layout.set_column), None
                sentence = f"{label} {item or row.text('sentence')}"
                yield Answer(row, layout.rating, person, filler, sentence, scored=False)
                continue
            if labels_share_a_role:
                item = f"{label} {item}".strip()
        elif not layout.item:
            role = read_role(row, factors[0], "use a, b, c or d, or map your labels with --role")
        set_name = labels.read(row, layout.set_column) if has_sets else ONE_SET
        target = labels.read(row, name_column), set_name, role
        yield Answer(row, layout.rating, person, target, item)


def _without_screens(export: Export, rows: Sequence[Row], name_column: str) -> list[Row]:
    """The rows that rate something. Experiment software also logs its instructions."""
    layout = export.layout

    def is_screen(row: Row) -> bool:
        if row.text(name_column) or (layout.roles and condition(row, layout.role_columns)):
            return False
        return export.logs_screens or is_missing(row.text(layout.rating))

    if lines := [export.place(row) for row in rows if is_screen(row)]:
        lack = (
            f"no {name_column}" if export.logs_screens else f"neither a {name_column} nor a rating"
        )
        export.notes.append(f"left out {rows[0].unit}s with {lack}: {listed(lines)}")
    return list(filterfalse(is_screen, rows) if lines else rows)


def _by_column(
    export: Export, rows: Sequence[Row], items: Collection[str] | None
) -> Iterator[Answer]:
    layout, labels = export.layout, Labels()
    reserved = {name_key(name) for name in [*layout.required_columns, layout.set_column]}
    if items is None:
        reserved.update(key for key in export.columns if re.fullmatch(export.metadata, key))
    columns = [column for key, column in export.columns.items() if key not in reserved]
    roles = {
        label_key(label): role for role, label in layout.roles or zip(ROLES, ROLES, strict=True)
    }
    titles = [export.own_titles.get((row.path, row.line), export.titles) for row in rows]
    spellings: dict[str, str] = {}
    targets: dict[Titles, dict[str, Target]] = {
        own: _column_targets(columns, dict(own), roles, items, spellings)
        for own in dict.fromkeys(titles)
    }
    if not all(targets.values()):
        raise InputError(
            "no column is named after a predicted item, or like donate_1_a",
            "rename the columns of ratings",
            next(row.path for row, own in zip(rows, titles, strict=True) if not targets[own]),
        )
    if ignored := [c for c in columns if not any(c in found for found in targets.values())]:
        export.notes.append(f"left out columns that name no predicted item: {listed(ignored)}")
    has_people, has_sets = export.has(layout.participant_column), export.has(layout.set_column)
    for row, own in zip(rows, titles, strict=True):
        person = _participant(row, export, labels, has_people)
        row_set = labels.read(row, layout.set_column) if has_sets else ONE_SET
        for column, (name, set_name, role) in targets[own].items():
            if name_key(column) in row.cells or not export.logs_screens:
                yield Answer(row, column, person, (name, set_name or row_set, role))


def _participant(row: Row, export: Export, labels: Labels, has_column: bool) -> str:
    if not has_column:
        return export.participant(row) if export.participant else ""
    name = labels.read(row, export.layout.participant_column)
    refuse_summary(row, name)
    return name


def _column_targets(
    columns: Sequence[str],
    titles: Mapping[str, str],
    roles: Mapping[str, Role],
    items: Collection[str] | None,
    spellings: dict[str, str],
) -> dict[str, Target]:
    """What each column rates, by its own name or else by the title of its question.

    `spellings` keeps each item's first spelling from one survey to the next.
    """
    keys = set(map(label_key, items or ()))
    named: dict[str, Target] = {}
    sentences: dict[str, Target] = {}
    for column in columns:
        for name in column, titles.get(column, column):
            if label_key(name) in keys:
                named.setdefault(column, (spellings.setdefault(label_key(name), name), "", None))
            elif target := _sentence(label_key(name), roles, keys):
                sentences.setdefault(column, target)
    if items is None and not sentences:
        names = [titles.get(column, column) for column in columns]
        names = names if len(set(names)) == len(names) else list(columns)
        return {column: (name, "", None) for column, name in zip(columns, names, strict=True)}
    # A column's own name settles it. A mere title must agree with most of the columns.
    by_name = any(label_key(column) in keys for column in named)
    return named if by_name or len(named) >= len(sentences) else sentences


def _sentence(name: str, roles: Mapping[str, Role], items: Collection[str]) -> Target | None:
    """The target of a name like ``donate 1 a``, or like ``donate a`` for a predicted item."""
    for label in sorted(roles, key=len, reverse=True):
        if name.endswith(tuple(mark + label for mark in " .-")):
            rest = name[: -len(label) - 1]
            if rest in items:
                return rest, "", roles[label]
            if match := _NAME_AND_SET.fullmatch(rest):
                return match[1], match[2], roles[label]
    return None
