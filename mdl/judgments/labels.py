"""The names of roles, items, sets and constructions, matched as people type them."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

from mdl.errors import quoted
from mdl.files.cells import is_total
from mdl.files.tables import Row

Role: TypeAlias = Literal["a", "b", "c", "d"]
ROLES: tuple[Role, ...] = ("a", "b", "c", "d")
TWO_ROLES: tuple[Role, ...] = ("a", "b")
"""The forbidden form and its twin, in a design with no control pair."""

_WHOLE = re.compile(r"0*([0-9]+)(?:[.,]0{1,2})?")


@lru_cache(maxsize=1 << 14)
def label_key(label: str) -> str:
    """A label without differences of case, spacing or underscores, and ``01.0`` as ``1``."""
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().replace("_", " ").split())
    return whole[1] if (whole := _WHOLE.fullmatch(key)) else key


def natural_order(label: str) -> list[tuple[int, str]]:
    """A sort key that puts item 2 before item 10."""
    parts = re.split(r"([0-9]+)", label_key(label))
    return [(len(part) if index % 2 else 0, part) for index, part in enumerate(parts)]


def is_filler(construction: str) -> bool:
    """Whether a construction is named ``filler``, with or without a number."""
    return re.fullmatch(r"fillers?[ -]?[0-9]*", label_key(construction)) is not None


def refuse_summary(row: Row, participant: str) -> None:
    """Refuse a row that a spreadsheet's user has added below the responses."""
    if is_summary(participant):
        raise row.error(
            f"{quoted(participant)} looks like a summary, not a person", "remove the row"
        )


@lru_cache(maxsize=1 << 14)
def is_summary(label: str) -> bool:
    """Whether a label could be that of a total or an average."""
    return is_total(label) or label.casefold() in ("mean", "average", "avg", "median")


class Labels:
    """Reads labels from rows, and gives each in the spelling that its column used first."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[str, str], str] = {}

    def read(self, row: Row, column: str) -> str:
        """The label in this cell, which must not be empty."""
        text = row.filled(column)
        return self._by_key.setdefault((column, label_key(text)), text)


def read_role(row: Row, column: str, remedy: str = "use a, b, c or d") -> Role:
    """The role in this cell, in either case and with or without brackets."""
    text = row.text(column).casefold().strip("().")
    for role in ROLES:
        if text == role:
            return role
    raise row.error(f"unknown role {quoted(row.text(column))}", remedy)
