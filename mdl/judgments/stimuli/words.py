"""A sentence as the words that the stimulus checks compare. The word lists are English."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

_WORD = re.compile(r"\w+(?:['-]\w+)*")
_CLITIC = re.compile(r"(.+?)(n't|'s|'re|'m|'ve|'ll|'d)")
_CLITICS = {
    "n't": "not",
    "'s": "is",
    "'re": "are",
    "'m": "am",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
}
_FUSED = {
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "got to",
    "hafta": "have to",
    "hasta": "has to",
    "oughta": "ought to",
    "usta": "used to",
    "useta": "used to",
    "tryna": "trying to",
    "sposta": "supposed to",
    "kinda": "kind of",
    "sorta": "sort of",
    "outta": "out of",
    "lemme": "let me",
    "gimme": "give me",
    "let's": "let us",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
}
# 's and 'd each stand for two words, so those words must compare equal.
_SAME_CLITIC = {"has": "is", "had": "would"}

DETERMINERS = frozenset(_WORD.findall("a an the some any my your his its our their"))
PRONOUNS = frozenset(_WORD.findall("i me you he him she it we us they them"))
PREPOSITIONS = frozenset(
    _WORD.findall(
        """
        to for of with without from by at in into inside on onto upon over under off out up down
        about across against along among around behind below beneath beside between near past
        through throughout toward towards underneath within
        """
    )
)
FUNCTION_WORDS = (DETERMINERS | PRONOUNS | PREPOSITIONS).union(
    _WORD.findall(
        """
        her this that these those there here one all myself yourself himself herself itself
        ourselves themselves who whom whose what which where when why how whether if and or but
        as than not no so am is are was were be been being do does did have will would can could
        shall should may might must more most
        """
    )
)


class Words(NamedTuple):
    """Lower-case words with contractions spelt out, and how many contractions there were."""

    full: tuple[str, ...]
    contractions: int


def folded(sentence: str) -> str:
    """A sentence in lower case with straight apostrophes."""
    return re.sub("[’‘ʼ`]", "'", unicodedata.normalize("NFC", sentence).casefold())


def written_words(sentence: str) -> tuple[str, ...]:
    """The words as written, without case or punctuation."""
    return tuple(_WORD.findall(folded(sentence)))


def spelt_out(sentence: str) -> Words:
    """The words of a sentence in full. A doubled word counts once, as it has its own check.

    >>> spelt_out("She’s gonna win win!")
    Words(full=('she', 'is', 'going', 'to', 'win'), contractions=2)
    """
    parts = [_expanded(word) for word, _ in groupby(written_words(sentence))]
    full = tuple(_SAME_CLITIC.get(word, word) for part in parts for word in part)
    return Words(full, len(full) - len(parts))


def _expanded(word: str) -> list[str]:
    if word in _FUSED:
        return _FUSED[word].split()
    if clitic := _CLITIC.fullmatch(word):
        return [clitic[1], _CLITICS[clitic[2]]]
    return [word]
