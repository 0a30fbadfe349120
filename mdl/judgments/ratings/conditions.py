"""The roles of a file's own conditions, which one column names, or two factors."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from mdl.errors import InputError, quoted
from mdl.files.tables import Row
from mdl.judgments.labels import ROLES, Role, label_key
from mdl.judgments.notes import counted, listed
from mdl.judgments.ratings.rating import Layout


def condition(row: Row, columns: Sequence[str]) -> str:
    """The key of a row's condition. It is empty if the row has none."""
    return _key(",".join(map(row.text, columns)))


@lru_cache(maxsize=1 << 14)
def _key(label: str) -> str:
    return ",".join(map(label_key, label.split(","))).rstrip(",")


def mapped_roles(layout: Layout, rows: Sequence[Row], notes: list[str]) -> dict[str, Role]:
    """The role of each condition, with a note of those that have none."""
    columns = layout.role_columns
    if not rows or not (layout.roles or len(columns) == 2):
        return {}
    cells = [tuple(map(row.text, columns)) for row in rows]
    found = {_key(",".join(cell)): cell for cell in dict.fromkeys(cells)}
    choices = listed(quoted(",".join(cell)) for cell in found.values())
    roles = {_key(label): role for role, label in layout.roles}
    if not roles:
        cause = f"{' and '.join(columns)} do not say which condition is the forbidden form"
        raise InputError(cause, f"name it with --role a=LABEL, from {choices}", rows[0].path)
    if absent := sorted(roles.keys() - found.keys()):
        cause = f"no row has {quoted(absent[0])} in column {','.join(columns)}"
        raise InputError(cause, f"choose from {choices}", rows[0].path)
    if set(roles.values()) == {"a"}:
        forbidden = [found[key] for key in roles]
        roles = _crossed(forbidden, [cell for cell in found.values() if all(cell)], rows[0])
    if others := [text for text in map(",".join, cells) if _key(text) not in roles]:
        notes.append(
            f"did not score {counted(len(others), 'row')} whose {','.join(columns)} is not "
            f"mapped: {listed(map(quoted, dict.fromkeys(others)))}"
        )
    return roles


def _crossed(
    forbidden: Sequence[tuple[str, ...]], cells: Sequence[tuple[str, ...]], row: Row
) -> dict[str, Role]:
    """Role b differs from a in the first factor, c in the second, and d in both."""
    forms, contexts = (
        dict.fromkeys(map(_key, levels)) for levels in zip(*forbidden, *cells, strict=True)
    )
    if (len(forbidden), len(forms), len(contexts)) != (1, 2, 2):
        raise InputError(
            f"the factors have {len(forms)} and {len(contexts)} levels, and role a has "
            f"{counted(len(forbidden), 'label')}, so the other roles do not follow",
            "name each with --role",
            row.path,
        )
    keys = [_key(f"{form},{context}") for context, form in product(contexts, forms)]
    return dict(zip(keys, ROLES, strict=True))
