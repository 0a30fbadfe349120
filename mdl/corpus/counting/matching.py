"""Patterns compiled to steps on sets of words. A step that patterns share is run once."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from mdl.corpus.counting.word_sets import ColumnTests, WordSet, WordSets, rows_of, word_set
from mdl.corpus.patterns.labels import FOREIGN_RELATIONS
from mdl.corpus.patterns.pattern import Layer, Neighbour, Pattern, phrasal
from mdl.corpus.patterns.text_tests import expression_test, feature_test, features, pairs_of
from mdl.corpus.patterns.triggers import Triggers
from mdl.corpus.readers.batch import Batch, Field, Lexicon, lexicon_for

_COLUMNS = ("form", "lemma", "pos", "rel")
_EXPRESSIONS: dict[str, Field] = {"form_regex": "form", "lemma_regex": "lemma"}
_TESTED_BY: dict[Layer, tuple[str, ...]] = {
    "lemma": ("lemma", "lemma_regex"),
    "pos": ("pos", "participle"),
    "syntax": ("rel", "left", "right", "child", "head"),
    "feats": ("feats",),
}


class Step(NamedTuple):
    """An operation on the results of earlier steps, or a test of a column for some values."""

    operation: str
    inputs: tuple[int, ...] = ()
    values: tuple[str, ...] = ()


class Compiler:
    """Collects the steps of many patterns."""

    def __init__(self) -> None:
        self._steps: dict[Step, int] = {}
        self._terms: dict[int, int] = {}
        self.digests: list[bytes] = []
        """For each step, a digest that depends on its pattern and on no other in the plan."""
        self.layers: list[set[Layer]] = []
        """For each step, the annotation that it and those beneath it test."""

    def add(self, pattern: Pattern, terms: Mapping[str, Pattern]) -> int:
        """The number of the step that finds the pattern's words."""
        return self._joined("and", self._conditions(pattern, terms))

    def plan(self, outputs: Iterable[int]) -> "MatchPlan":
        """The steps so far, to be run for the results of those numbered `outputs`."""
        return _plan(tuple(self._steps), frozenset(outputs))

    def _step(self, operation: str, *inputs: int, values: Iterable[str] = ()) -> int:
        step = Step(operation, inputs, tuple(sorted(set(values))))
        if step not in self._steps:
            self._steps[step] = len(self._steps)
            parts = [self.digests[part] for part in inputs]
            self.digests.append(step_digest(operation, parts, step.values))
            own = {layer for layer, operations in _TESTED_BY.items() if operation in operations}
            self.layers.append(own.union(*(self.layers[part] for part in inputs)))
        return self._steps[step]

    def _joined(self, operation: str, steps: Iterable[int]) -> int:
        inputs = sorted(set(steps))
        return inputs[0] if len(inputs) == 1 else self._step(operation, *inputs)

    def _term(self, name: str, terms: Mapping[str, Pattern]) -> int:
        # Without this memory, terms that each use the last one twice would take for ever.
        key = id(terms[name])
        if key not in self._terms:
            self._terms[key] = self.add(terms[name], terms)
        return self._terms[key]

    def _conditions(self, pattern: Pattern, terms: Mapping[str, Pattern]) -> Iterator[int]:
        for column in _COLUMNS:
            if values := getattr(pattern, column):
                yield (
                    self._lemmas(values) if column == "lemma" else self._step(column, values=values)
                )
        for key in _EXPRESSIONS:
            if expression := getattr(pattern, key):
                yield self._step(key, values=[expression])
        for feature in (feature for text in pattern.feats for feature in features(text)):
            yield self._step("feats", values=pairs_of(feature))
        for flag in "participle", "fragment":
            if (wanted := getattr(pattern, flag)) is not None:
                yield self._step(flag) if wanted else self._step("not", self._step(flag))
        if pattern.side:
            yield self._step(pattern.side)
        yield from (self._term(name, terms) for name in pattern.terms)
        if pattern.either:
            yield self._joined("or", [self.add(part, terms) for part in pattern.either])
        if pattern.neither:
            found = self._joined("or", [self.add(part, terms) for part in pattern.neither])
            yield self._step("not", found)
        yield from (self._step("child", self.add(part, terms)) for part in pattern.child)
        if pattern.head is not None:
            yield self._step("head", self.add(pattern.head, terms))
        for direction, neighbour in ("next", pattern.next), ("previous", pattern.previous):
            if neighbour is not None:
                yield self._neighbour(direction, neighbour, terms)

    def _lemmas(self, lemmas: Sequence[str]) -> int:
        steps = [self._step("lemma", values=lemmas)]
        for verb, particle in filter(None, map(phrasal, lemmas)):
            its_particle = Pattern(form=(particle,), rel=("compound", "advmod"), side="right")
            steps.append(self.add(Pattern(lemma=(verb,), child=(its_particle,)), {}))
        return self._joined("or", steps)

    def _neighbour(self, direction: str, word: Neighbour, terms: Mapping[str, Pattern]) -> int:
        parts = [word] if word.skip is None else [word, word.skip]
        return self._step(direction, *(self.add(part, terms) for part in parts))


class MatchPlan:
    """Steps in an order in which each follows its inputs."""

    def __init__(self, steps: tuple[Step, ...], outputs: frozenset[int]) -> None:
        self.steps, self.outputs = steps, outputs
        self.lexicon = lexicon_for(
            (v for step in steps if step.operation in ("form", "lemma") for v in step.values),
            (v for step in steps if step.operation == "rel" for v in step.values),
        )
        """The codes in which a batch must be written."""
        codes = [_codes(step, self.lexicon) for step in steps]
        self._columns = {
            name: ColumnTests([codes[n] for n, step in enumerate(steps) if step.operation == name])
            for name in _COLUMNS
        }
        coded = ((step.operation, step.inputs, codes[n]) for n, step in enumerate(steps))
        self.triggers = Triggers(coded, outputs, len(self.lexicon.words.words))
        """What a sentence must hold for anything to be found in it."""
        self.feature_steps = [n for n, step in enumerate(steps) if step.operation == "feats"]
        self._spent = _spent_after(steps)
        self._narrowed = _narrowing(steps, outputs)

    def __reduce__(self) -> tuple[object, ...]:
        # A worker is sent only the steps, and prepares them once for all its pieces.
        return _plan, (self.steps, self.outputs)

    def run(self, batch: Batch) -> Iterator[tuple[int, Mapping[int, WordSet]]]:
        """Each output's number, and the words that match it and the steps beneath it."""
        sets = WordSets(batch)
        texts = cache(lambda field, words: batch.texts(field, rows_of(words)))
        every_word = sets.apply("and", [])
        columns = {name: tests.on(getattr(batch, name)) for name, tests in self._columns.items()}
        results: dict[int, WordSet] = {}
        for number, (operation, inputs, values) in enumerate(self.steps):
            if operation in _COLUMNS:
                results[number] = next(columns[operation])
            elif values:
                words = results[self._narrowed[number]] if number in self._narrowed else every_word
                distinct, which = texts(_EXPRESSIONS.get(operation, "feats"), words)
                test = (
                    expression_test(values[0])
                    if operation in _EXPRESSIONS
                    else feature_test(values)
                )
                verdicts = np.fromiter(map(test, distinct), bool)
                passed = np.zeros(len(batch.rows), bool)
                passed[rows_of(words)] = verdicts[which]
                results[number] = word_set(passed)
            else:
                results[number] = sets.apply(operation, [results[step] for step in inputs])
            if number in self.outputs:
                yield number, results
            for step in self._spent[number]:
                del results[step]

    def matched_words(
        self, output: int, row: int, results: Mapping[int, WordSet], batch: Batch
    ) -> set[int]:
        """A word that matched, and the others that its pattern asked for and found."""
        seen, pending = set(), [(output, row)]
        while pending:
            if (visit := pending.pop()) not in seen:
                seen.add(visit)
                pending.extend(_reasons(self.steps[visit[0]], visit[1], results, batch))
        punctuation = self.lexicon.pos.code("punct")
        return {row} | {word for _, word in seen if batch.pos[word] != punctuation}


def step_digest(operation: str, inputs: list[bytes], values: tuple[str, ...] = ()) -> bytes:
    """The digest of a step, from those of its inputs."""
    meaning = operation, sorted(inputs) if operation in ("and", "or") else inputs, values
    return hashlib.sha256(repr(meaning).encode()).digest()[:12]


def patterns_digest(frames: Iterable[bytes], layers: tuple[str, ...]) -> str:
    """That of four frames. The letter keeps a spreadsheet from reading it as a number."""
    definition = repr([(frame, layers) for frame in frames])
    return "p" + hashlib.sha256(definition.encode()).hexdigest()[:11]


def _narrowing(steps: Sequence[Step], outputs: frozenset[int]) -> dict[int, int]:
    """Expressions are slow. For one that serves a single "and", the earlier test beside it."""
    uses = Counter([*outputs, *(part for step in steps for part in step.inputs)])
    return {
        part: step.inputs[0]
        for step in steps
        if step.operation == "and"
        for part in step.inputs[1:]
        if steps[part].operation in _EXPRESSIONS and uses[part] == 1
    }


def _spent_after(steps: Sequence[Step]) -> list[list[int]]:
    """For each step, the results that no later one rests on, even through others."""
    last = list(range(len(steps)))
    spent: list[list[int]] = [[] for _ in steps]
    for number in reversed(range(len(steps))):
        spent[last[number]].append(number)
        for step in steps[number].inputs:
            last[step] = max(last[step], last[number])
    return spent


def _reasons(
    step: Step, row: int, results: Mapping[int, WordSet], batch: Batch
) -> list[tuple[int, int]]:
    """The inputs, each with a word, by which a step holds of the word in this row."""
    if step.operation == "and":
        return [(part, row) for part in step.inputs]
    if step.operation == "or":
        return [next((part, row) for part in step.inputs if results[part] >> row & 1)]
    if step.operation == "not" or not step.inputs:
        return []
    sentence = batch.sentence_of(row)
    candidates: dict[str, Iterable[int]] = {
        "head": [int(batch.head[row])],
        "child": (word for word in sentence if word != row and batch.head[word] == row),
        "next": range(row + 1, sentence.stop),
        "previous": reversed(range(sentence.start, row)),
    }
    words = (w for w in candidates[step.operation] if results[step.inputs[0]] >> w & 1)
    return [(step.inputs[0], word) for word in islice(words, 1)]


@lru_cache(maxsize=4)
def _plan(steps: tuple[Step, ...], outputs: frozenset[int]) -> MatchPlan:
    return MatchPlan(steps, outputs)


def _codes(step: Step, lexicon: Lexicon) -> list[int]:
    if step.operation == "rel":
        names = enumerate(lexicon.rel.words)
        # Foreign labels have been renamed by the time that a pattern looks.
        universal = ((code, name) for code, name in names if name not in FOREIGN_RELATIONS)
        wanted = {FOREIGN_RELATIONS.get(name, name) for name in step.values}
        return [code for code, name in universal if wanted & {name, name.partition(":")[0]}]
    if step.operation not in _COLUMNS:
        return []
    vocabulary = lexicon.pos if step.operation == "pos" else lexicon.words
    return [vocabulary.code(value) for value in step.values]
