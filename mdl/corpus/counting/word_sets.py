"""Sets of a batch's words as the bits of an integer, and the operations of patterns on them."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import islice
from typing import TypeAlias

import numpy as np

from mdl.corpus.counting.matching import COLUMNS, EXPRESSIONS, MatchPlan, Step
from mdl.corpus.patterns.text_tests import expression_test, feature_test
from mdl.corpus.patterns.vocabulary import Indices, Mask
from mdl.corpus.readers.batch import Batch, among

WordSet: TypeAlias = int
"""Bit i is set if the word in row i is a member."""


def word_set(mask: Mask) -> WordSet:
    """The words for which the mask is true."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def rows_of(words: WordSet) -> Indices:
    """The rows of the members, in order."""
    return _mask(words, words.bit_length()).nonzero()[0]


def _mask(words: WordSet, size: int) -> Mask:
    packed = np.frombuffer(words.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


class WordSets:
    """What the steps of a plan find in one batch. A step is run when it is first needed."""

    def __init__(self, plan: MatchPlan, batch: Batch) -> None:
        self._plan, self._batch = plan, batch
        self._found: dict[int, WordSet] = {}
        self._texts = cache(lambda field, words: batch.texts(field, rows_of(words)))
        self._all = (1 << len(batch.head)) - 1
        self._has_next = word_set(batch.sentence[1:] == batch.sentence[:-1])
        self._constants = {
            "left": word_set(batch.rows < batch.head),
            "right": word_set(batch.rows > batch.head),
            "participle": word_set(batch.participle),
            "fragment": word_set(batch.fragment.take(batch.sentence)),
        }
        self._attached = self._constants["left"] | self._constants["right"]

    def of(self, number: int) -> WordSet:
        """The words that the step of this number finds."""
        if number not in self._found:
            self._found[number] = self._run(number)
        return self._found[number]

    def matched_words(self, number: int, row: int) -> set[int]:
        """A word that a step found, and the others that its pattern asked for and found."""
        seen, pending = set(), [(number, row)]
        while pending:
            if (visit := pending.pop()) not in seen:
                seen.add(visit)
                pending.extend(self._reasons(self._plan.steps[visit[0]], visit[1]))
        punctuation = self._plan.lexicon.pos.code("punct")
        return {row} | {word for _, word in seen if self._batch.pos[word] != punctuation}

    def _run(self, number: int) -> WordSet:
        operation, inputs, values = step = self._plan.steps[number]
        head = self._batch.head
        if operation in COLUMNS:
            return word_set(among(getattr(self._batch, operation), self._plan.codes[number]))
        if values:
            return self._by_text(step, self._all)
        if operation == "and":
            return self._all_of(inputs)
        parts = list(map(self.of, inputs))
        match operation:
            case "or":
                return reduce(operator.or_, parts)
            case "not":
                return parts[0] ^ self._all
            case "child":
                return parts[0] and self._at(head.take(rows_of(parts[0] & self._attached)))
            case "head":
                return word_set(_mask(parts[0], len(head)).take(head)) & self._attached
            case "next":
                return _reaching(operator.rshift, self._has_next, *parts)
            case "previous":
                return _reaching(operator.lshift, self._has_next << 1, *parts)
        return self._constants[operation]

    def _all_of(self, inputs: Iterable[int]) -> WordSet:
        """Expressions are slow, so they go last, and see only the words that are left."""
        steps, words = self._plan.steps, self._all
        for part in sorted(inputs, key=lambda part: steps[part].operation in EXPRESSIONS):
            if words and steps[part].operation in EXPRESSIONS:
                words = self._by_text(steps[part], words)
            elif words:
                words &= self.of(part)
        return words

    def _by_text(self, step: Step, words: WordSet) -> WordSet:
        """Those of some words that match an expression, or have a feature."""
        field = EXPRESSIONS.get(step.operation, "feats")
        test = feature_test(step.values) if field == "feats" else expression_test(step.values[0])
        texts, which = self._texts(field, words)
        return self._at(rows_of(words)[np.fromiter(map(test, texts), bool)[which]])

    def _at(self, rows: Indices) -> WordSet:
        mask = np.zeros(len(self._batch.head), bool)
        mask[rows] = True
        return word_set(mask)

    def _reasons(self, step: Step, row: int) -> list[tuple[int, int]]:
        """The inputs, each with a word, by which a step holds of the word in this row."""
        if step.operation == "and":
            return [(part, row) for part in step.inputs]
        if step.operation == "or":
            return [next((part, row) for part in step.inputs if self.of(part) >> row & 1)]
        if step.operation == "not" or not step.inputs:
            return []
        sentence, head = self._batch.sentence_of(row), self._batch.head
        candidates: dict[str, Iterable[int]] = {
            "head": [int(head[row])],
            "child": (word for word in sentence if word != row and head[word] == row),
            "next": range(row + 1, sentence.stop),
            "previous": reversed(range(sentence.start, row)),
        }
        words = (w for w in candidates[step.operation] if self.of(step.inputs[0]) >> w & 1)
        return [(step.inputs[0], word) for word in islice(words, 1)]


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
