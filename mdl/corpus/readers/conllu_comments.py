"""The comments of CoNLL-U sentences, and what they say of the speaker."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from mdl.corpus.patterns.vocabulary import Column, Indices, key_of
from mdl.corpus.readers.conllu_rows import Rows
from mdl.corpus.readers.speakers import TARGET_CHILD, Speaker, months
from mdl.files.cells import name_key

_Value = TypeVar("_Value")


class Comments:
    """The ``# name = value`` lines of each sentence."""

    def __init__(self, rows: Rows) -> None:
        starts = rows.line_starts.take(rows.comments) + 1
        starts += rows.bytes.take(starts) == ord(" ")
        self._rows = rows
        self._lines = Column(rows.data, starts, rows.line_ends.take(rows.comments))
        self._keys = self._lines.keys()

    def values(
        self, name: str, read: Callable[[str], _Value]
    ) -> tuple[Indices, list[_Value | None]]:
        """For each sentence an index into a list of values. Index 0 is None, for no comment."""
        opening = np.uint64(key_of(b"\xff" * len(name)))
        found = np.flatnonzero(self._keys & opening == key_of(name.encode()))
        texts, which = self._lines.distinct(found)
        values: list[_Value | None] = [None]
        index_of = dict.fromkeys(texts, 0)
        for text in index_of:
            key, _, value = text.partition("=")
            if key.strip().lower() == name and value.strip():
                index_of[text] = len(values)
                values.append(read(value.strip()))
        given = np.array([index_of[text] for text in texts], np.intp)[which]
        indices = np.zeros_like(self._rows.lengths)
        indices[self._rows.block_of_line[self._rows.comments[found[given > 0]]]] = given[given > 0]
        return indices, values


def _role_of_code(code: str) -> str:
    return TARGET_CHILD if code.upper() == "CHI" else name_key(code)


def speakers_of(comments: Comments, ages: bool) -> tuple[Indices, list[Speaker]]:
    """For each sentence an index into a list of speakers, who have ages if `ages` is set."""
    role, roles = comments.values("speaker_role", name_key)
    if not role.any():
        role, roles = comments.values("speaker", _role_of_code)
    if not ages:
        return role, [Speaker(name) for name in roles]
    # The CHILDES treebank has given the child's age under both names, whoever speaks.
    age, known = comments.values("child_age", months)
    other, others = comments.values("speaker_age", months)
    age, known = np.where(age > 0, age, other + len(known)), known + others
    pairs, speaker = np.unique(age * len(roles) + role, return_inverse=True)
    return speaker, [Speaker(roles[pair % len(roles)], known[pair // len(roles)]) for pair in pairs]
