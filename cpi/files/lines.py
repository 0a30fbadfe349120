"""The lines of a sample file as a stream, and the tokens of one line."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cpi.sample import EMPTY, MAX_TOKENS, Sentence, too_long
from mdl.errors import InputError, TooLarge
from mdl.files.text import StrPath, opened, text_blocks

MAX_LINE_CHARACTERS = 1_000_000
MOST_TITLE_LINES = 10
AS_IS = "use --as-is if each line is a sentence as it stands"
_BLOCKS_AT_ONCE = 8
"""Blocks split into lines together. More would be a little faster, and hold more memory."""


class Lines(NamedTuple):
    """A run of whole lines, and the number of the first."""

    first: int
    texts: list[str]

    def filled(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers."""
        return ((n, text) for n, text in enumerate(self.texts, self.first) if text.strip())

    def after(self, number: int) -> "Lines":
        """The lines that follow this one."""
        return Lines(number + 1, self.texts[number + 1 - self.first :])

    def number_of(self, text: str) -> int:
        """Where this line first stands."""
        return self.first + self.texts.index(text)


def runs_of_lines(path: StrPath) -> Iterator[Lines]:
    """A file in one or more runs. All of a short file is in the first."""
    first, unfinished = 1, ""
    with opened(path) as stream:
        blocks = (block for _, block in text_blocks(stream, path))
        while True:
            run = list(islice(blocks, _BLOCKS_AT_ONCE))
            texts = "".join([unfinished, *run]).split("\n")
            if len(texts[0]) > MAX_LINE_CHARACTERS:
                cause = f"the line has over {MAX_LINE_CHARACTERS:,} characters"
                raise TooLarge(cause, "put one sentence on each line", path, first)
            if len(run) < _BLOCKS_AT_ONCE:
                yield Lines(first, texts)
                return
            unfinished = texts.pop()
            if texts:
                yield Lines(first, texts)
            first += len(texts)


def tokens_of(text: str, chars: bool) -> Sentence:
    """The words of a line or, with `chars`, its characters once it is trimmed."""
    if chars and "\t" in text.strip():
        raise InputError("the sentence holds a tab", "use --counts if a count follows it")
    tokens = list(text.strip()) if chars else text.split()
    return () if tokens == [EMPTY] else as_tokens(tokens)


def as_tokens(tokens: list[str]) -> Sentence:
    """A sentence within the limit on length, whose tokens share their memory with others'."""
    if len(tokens) > MAX_TOKENS:
        raise too_long()
    return tuple(map(sys.intern, tokens))
