"""Sentences held column by column, so that a pattern is tested on all their words at once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from mdl.corpus.patterns import labels
from mdl.corpus.patterns.pattern import LAYERS, Layer
from mdl.corpus.patterns.vocabulary import Codes, Indices, Mask, Vocabulary
from mdl.corpus.readers.speakers import Speaker
from mdl.errors import InputError

Field: TypeAlias = Literal["form", "lemma", "pos", "feats", "rel"]


class Lexicon(NamedTuple):
    """The vocabularies of forms and lemmas, of parts of speech and of relations."""

    words: Vocabulary
    pos: Vocabulary
    rel: Vocabulary


def lexicon_for(words: Iterable[str], relations: Iterable[str]) -> Lexicon:
    """Codes for what the patterns mention, and for what the readers look for."""
    fused, foreign = labels.FUSED_TO, labels.FOREIGN_RELATIONS
    known = *labels.CLITICS, *labels.CONTRACTIBLE, *fused, *fused.values(), "_"
    universal = labels.RELATIONS
    return Lexicon(
        Vocabulary([*words, *known, *labels.BE, *labels.FUNCTION_WORDS, "give", "gimme"]),
        Vocabulary([*labels.PARTS_OF_SPEECH, "conj", "space"]),
        Vocabulary([*relations, *universal, *foreign, *foreign.values()], subtyped=universal),
    )


@dataclass
class Batch:
    """Columns with a row for each syntactic word, then columns with a row for each sentence.

    A reader may leave out all the words of a sentence that no pattern could match.
    """

    form: Codes
    lemma: Codes
    pos: Codes
    rel: Codes
    head: Indices
    """The row of the word's head, or its own row if it has none."""
    participle: Mask
    sentence: Indices

    words: Indices
    """How many words were written or spoken, without punctuation."""
    fragment: Mask
    layers: dict[Layer, Mask]
    speaker: Indices
    """An index into `speakers`."""

    speakers: Sequence[Speaker]
    locate: Callable[[int], tuple[int, str]]
    """The line and the sentence of a row."""
    texts: Callable[[Field, Indices], tuple[list[str], Indices]]
    """What a field holds at some rows, with most repeats removed, and which text each row has."""
    has_target_child: bool | None = None
    """None if the text names no speakers."""
    warnings: list[str] = field(default_factory=list)
    skipped: list[InputError] = field(default_factory=list)
    flagged: list[InputError] = field(default_factory=list)

    @cached_property
    def rows(self) -> Indices:
        """0, 1, 2 and so on."""
        return np.arange(len(self.head))

    def sentence_of(self, row: int) -> range:
        """The rows of the sentence that has this one."""
        return range(*self.sentence.searchsorted([self.sentence[row], self.sentence[row] + 1]))


class AnalysedWord(NamedTuple):
    """A syntactic word. `head` counts from 1 within the sentence, and 0 is none."""

    form: str
    lemma: str = ""
    pos: str = ""
    participle: bool = False
    head: int = 0
    rel: str = ""
    feats: str = ""


class AnalysedSentence(NamedTuple):
    """A sentence from a reader that works one sentence at a time."""

    line: int
    text: str
    tokens: Sequence[AnalysedWord]
    words: int
    layers: frozenset[Layer]
    fragment: bool = False
    speaker: Speaker = Speaker()


def batch_of(sentences: Sequence[AnalysedSentence], lexicon: Lexicon) -> Batch:
    """The sentences as columns."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    lengths = np.array([len(sentence.tokens) for sentence in sentences], np.intp)
    owner = np.repeat(np.arange(len(sentences)), lengths)
    heads = np.array([token.head for token in tokens], np.intp)
    firsts = (lengths.cumsum() - lengths)[owner]
    speakers = {s: index for index, s in enumerate(dict.fromkeys(s.speaker for s in sentences))}

    def texts(name: Field, rows: Indices) -> tuple[list[str], Indices]:
        distinct: dict[str, int] = {}
        which = [distinct.setdefault(getattr(tokens[row], name), len(distinct)) for row in rows]
        return list(distinct), np.array(which, np.intp)

    return Batch(
        form=lexicon.words.codes(token.form for token in tokens),
        lemma=lexicon.words.codes(token.lemma for token in tokens),
        pos=lexicon.pos.codes(token.pos for token in tokens),
        rel=lexicon.rel.codes(token.rel for token in tokens),
        head=np.where(heads > 0, firsts + heads - 1, np.arange(len(tokens))),
        participle=np.array([token.participle for token in tokens], bool),
        sentence=owner,
        words=np.array([sentence.words for sentence in sentences], np.intp),
        fragment=np.array([sentence.fragment for sentence in sentences], bool),
        layers={
            layer: np.array([layer in sentence.layers for sentence in sentences], bool)
            for layer in LAYERS
        },
        speaker=np.array([speakers[sentence.speaker] for sentence in sentences], np.intp),
        speakers=list(speakers),
        locate=lambda row: sentences[owner[row]][:2],
        texts=texts,
    )


def among(codes: Codes, wanted: Sequence[int]) -> Mask:
    """Whether each code is one of those wanted."""
    if len(wanted) > 10:
        table = np.zeros(max(wanted) + 2, bool)
        table[list(wanted)] = True
        return table.take(codes, mode="clip")
    found: Mask = codes == wanted[0]
    for code in wanted[1:]:
        found |= codes == code
    return found


def on_a_cycle(heads: Sequence[int]) -> int | None:
    """A word, counted from 1, whose heads lead back to it. Head 0 is the root."""
    walked = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        word = start
        while word and not walked[word]:
            walked[word], word = start, heads[word - 1]
        if word and walked[word] == start:
            return word
    return None
