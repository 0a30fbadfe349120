"""Reading a loop off a long sentence: words that come in turn, in runs that grow."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from cpi.arithmetic import Expression
from cpi.forms.pattern.tree import count_value
from cpi.search.programs.counts import arithmetic
from cpi.search.programs.drafts import PartialProgram
from cpi.search.programs.units import ROUND, WordLoop

_MOST_WORDS, _LONGEST_WORD = 4, 3
"""Larger values find longer loops, but each word multiplies the lists tried by _LONGEST_WORD."""
_ROUNDS_READ = 3
"""The counts are fitted to this many rounds, and must then predict one more."""


def growing_rounds(draft: PartialProgram) -> Iterator[WordLoop]:
    """The loops that go on from the draft's furthest match in its longest sentence."""
    text = draft.text
    lengths = text.data.lengths[draft.sentences]
    row = int(np.argmax(lengths * len(text.data.tokens) + draft.marks[:, -1]))
    ahead = text.data.tokens[draft.marks[row, -1] : text.ends[draft.sentences[row]]].tolist()
    for words in _word_lists(ahead, 0, _MOST_WORDS):
        runs = _runs(ahead, words * _ROUNDS_READ)
        counts = [_count_of(tuple(runs[k :: len(words)])) for k in range(len(words))]
        if all(counts) and not all(isinstance(count, int) for count in counts):
            slots = (tuple((token,) for token in word) for word in words)
            unit = WordLoop(tuple(zip(slots, counts, strict=True)))
            if unit.runs(text, draft.marks[row : row + 1])[0] > _ROUNDS_READ:
                yield unit


def _word_lists(tokens: list[int], at: int, most: int) -> Iterator[list[list[int]]]:
    """Each way to read a first round: up to `most` words, each for as long as it repeats."""
    for size in range(1, min(_LONGEST_WORD, len(tokens) - at) + 1) if most else ():
        word = tokens[at : at + size]
        yield [word]
        following = at + size * _runs(tokens, [word], at)[0]
        yield from ([word, *rest] for rest in _word_lists(tokens, following, most - 1))


def _runs(tokens: list[int], words: Sequence[list[int]], at: int = 0) -> list[int]:
    """How often each word repeats, when they are read one after another."""
    runs = []
    for word in words:
        start = at
        while tokens[at : at + len(word)] == word:
            at += len(word)
        runs.append((at - start) // len(word))
    return runs


@cache
def _count_of(runs: tuple[int, ...]) -> Expression:
    """The cheapest count with these values in rounds 1, 2, …, or 0 if there is none."""
    counts = (runs[0], *(count.expression for count in arithmetic((1,), ()).counts))
    fits = (
        count
        for count in counts
        if all(count_value(count, {ROUND: index}) == run for index, run in enumerate(runs, 1))
    )
    return next(fits, 0)
