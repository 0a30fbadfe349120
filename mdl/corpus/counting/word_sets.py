"""Sets of a batch's words as the bits of an integer, and the operations of patterns on them."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np

from mdl.corpus.patterns.vocabulary import Codes, Indices, Mask
from mdl.corpus.readers.batch import Batch

WordSet: TypeAlias = int
"""Bit i is set if the word in row i is a member."""


def word_set(mask: Mask | Codes) -> WordSet:
    """The words for which the mask is true, or not 0."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def rows_of(words: WordSet) -> Indices:
    """The rows of the members, in order."""
    return _mask(words, words.bit_length()).nonzero()[0]


def _mask(words: WordSet, size: int) -> Mask:
    packed = np.frombuffer(words.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


class ColumnTests:
    """Tests of one column for sets of codes. One look-up answers eight of them, a bit for each."""

    def __init__(self, tests: Sequence[Sequence[int]]) -> None:
        # The last entry stands for all higher codes.
        size = 2 + max((code for codes in tests for code in codes), default=0)
        self._tables = np.zeros((len(tests) // 8 + 1, size), np.uint8)
        for number, codes in enumerate(tests):
            self._tables[number // 8, codes] |= 1 << number % 8

    def on(self, column: Codes) -> Iterator[WordSet]:
        """The words that pass each test, in the order of the tests."""
        codes = np.minimum(column, self._tables.shape[1] - 1, dtype=np.intp)
        for table in self._tables:
            answers = table.take(codes)
            for bit in range(8):
                yield word_set(answers & (1 << bit))


class WordSets:
    """The operations, on one batch."""

    def __init__(self, batch: Batch) -> None:
        self._head = batch.head
        self._all = (1 << len(batch.head)) - 1
        self._has_next = word_set(batch.sentence[1:] == batch.sentence[:-1])
        self._constants = {
            "left": word_set(batch.rows < batch.head),
            "right": word_set(batch.rows > batch.head),
            "participle": word_set(batch.participle),
            "fragment": word_set(batch.fragment.take(batch.sentence)),
        }
        self._attached = self._constants["left"] | self._constants["right"]

    def apply(self, operation: str, inputs: list[WordSet]) -> WordSet:
        """The result of one step."""
        match operation:
            case "and":
                return reduce(operator.and_, inputs) if inputs else self._all
            case "or":
                return reduce(operator.or_, inputs)
            case "not":
                return inputs[0] ^ self._all
            case "child":
                return self._heads_of(inputs[0])
            case "head":
                return word_set(_mask(inputs[0], len(self._head)).take(self._head)) & self._attached
            case "next":
                return _reaching(operator.rshift, self._has_next, *inputs)
            case "previous":
                return _reaching(operator.lshift, self._has_next << 1, *inputs)
        return self._constants[operation]

    def _heads_of(self, children: WordSet) -> WordSet:
        if not children:
            return 0
        found = np.zeros(len(self._head), bool)
        found[self._head.take(rows_of(children & self._attached))] = True
        return word_set(found)


def _reaching(
    shift: Callable[[int, int], int], has_neighbour: WordSet, target: WordSet, skip: WordSet = 0
) -> WordSet:
    """The words from which a target lies in one direction, with only `skip` words between."""
    found = shift(target, 1) & has_neighbour
    # The words that can pass over their next `distance` neighbours. Each round doubles it.
    passing, distance = shift(skip, 1) & has_neighbour, 1
    while passing:
        found |= shift(found, distance) & passing
        passing &= shift(passing, distance)
        distance *= 2
    return found
