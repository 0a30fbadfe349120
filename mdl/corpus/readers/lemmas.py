"""Telling a column of lemmas from one that merely copies the forms."""

import re

from mdl.corpus.patterns.vocabulary import Indices, spelling
from mdl.corpus.readers.conllu_rows import ColumnName, Rows

_INFLECTED = re.compile(
    r"is|am|are|was|were|been|has|had|does|did|'s|'m|'re|came|went|gave|given|told|made|said|fell"
    r"|took|got|sent|thought|knew|hid|.*[aeiouy].*(?:(?<!e)ed|ing|[^su]s)"
)
"""Forms of English verbs that are hardly ever lemmas."""

_COLUMNS: tuple[ColumnName, ...] = "form", "lemma", "feats"
_SAMPLE = 200
"""The verbs examined in a piece. Each costs a Python step, and a tenth of these is still clear."""

_FEW = 5
"""Fewer copies than this, beside true lemmas, are an annotator's slips."""


def lemmas_are_copies(rows: Rows, verbs: Indices) -> bool:
    """Whether all, or over a tenth, of the inflected verbs are given as their own lemmas."""
    sample = verbs[:: len(verbs) // _SAMPLE + 1]
    columns = (_texts(rows, name, sample) for name in _COLUMNS)
    lemmatised = copied = tensed = 0
    for form, lemma, feats in zip(*columns, strict=True):
        if lemma == form:
            copied += bool(_INFLECTED.fullmatch(form))
            tensed += "tense=" in feats
        elif lemma != "_":
            lemmatised += 1
    if not lemmatised:
        # In another language, only the features show that verbs inflect.
        return copied > 0 or tensed >= _FEW
    return copied >= _FEW and 10 * copied > copied + lemmatised


def _texts(rows: Rows, name: ColumnName, words: Indices) -> list[str]:
    texts, which = rows.column(name, words).distinct()
    return [spelling(texts[index]) for index in which]
