"""Finding a sentence's words in its text, so that an example can show which ones matched."""

import re
from collections.abc import Collection, Sequence

from mdl.corpus.patterns.vocabulary import spelling

_CHAT_CODE = re.compile(r"\[[:=*%+^][^\[\]]*\]|(?<=\w)@[\w:]+")
_INSIDE_CHAT_WORDS = frozenset("():^ˈˌ↑↓⌈⌉⌊⌋")


def spans_of(text: str, forms: Sequence[str], chosen: Collection[int]) -> list[tuple[int, int]]:
    """The start and end of each chosen form in the text, unless it is spelled otherwise there."""
    places, letters = _letters(_CHAT_CODE.sub(lambda code: " " * len(code[0]), text))
    spans, end = [], len(letters)
    # From the right, because in a transcript a retraced word comes before the one that counts.
    for index in reversed(range(len(forms))):
        form = _letters(forms[index])[1]
        if form and (start := _last_word(letters, form, end)) >= 0:
            end = start
            if index in chosen:
                spans.append((places[start], places[start + len(form) - 1] + 1))
    return spans[::-1]


def _letters(text: str) -> tuple[list[int], str]:
    """The characters that spell the text, and the offset of each."""
    places = [place for place, letter in enumerate(text) if letter not in _INSIDE_CHAT_WORDS]
    return places, "".join(spelling(text[place])[0] for place in places)


def _last_word(letters: str, form: str, end: int) -> int:
    """Where the form last stands before `end` with no letter after it, or -1."""
    start = letters.rfind(form, 0, end)
    while (
        start >= 0 and (stop := start + len(form)) < end and letters[stop - 1 : stop + 1].isalnum()
    ):
        start = letters.rfind(form, 0, stop - 1)
    return start
