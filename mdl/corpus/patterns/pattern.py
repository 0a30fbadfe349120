"""Patterns: descriptions of one word by its labels, its neighbours and its place in the tree."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool

from mdl.corpus.patterns.labels import PARTS_OF_SPEECH, RELATIONS, VERB_PARTICLES
from mdl.corpus.patterns.text_tests import expression_test, features
from mdl.corpus.patterns.vocabulary import spelling
from mdl.errors import InputError, quoted
from mdl.rational import Frozen

Layer: TypeAlias = Literal["lemma", "pos", "syntax", "feats", "english"]
LAYERS: tuple[Layer, ...] = ("lemma", "pos", "syntax", "feats", "english")
"""The kinds of annotation that a corpus may lack. It lacks the last if it is not in English."""

_NOT_ONE_WORD = re.compile(r"[*?|\\\[\]^,%\s]|\.\+|^/.*/$")


def _listed(value: object) -> Sequence[object]:
    if isinstance(value, list) and not value:
        raise InputError("the list is empty", "give a value or remove the key")
    return value if isinstance(value, list | tuple) else (value,)


def _word(text: str) -> str:
    if not text.strip():
        raise InputError("the word is empty", "give a word")
    word = spelling(text.strip())
    if any(map(str.isalpha, word)) and _NOT_ONE_WORD.search(word):
        raise InputError(
            f"{quoted(text)} is not one word, and would be looked for just as it is written",
            "list the words, or use form_regex or lemma_regex, as in lemma_regex = 'un.*'",
        )
    return word


def phrasal(lemma: str) -> tuple[str, str] | None:
    """The verb and the particle of a lemma such as ``turn_out`` or ``turn out``."""
    verb, _, particle = lemma.replace(" ", "_").partition("_")
    return (verb, particle) if verb.isalpha() and particle in VERB_PARTICLES else None


def _lemma(text: str) -> str:
    parts = phrasal(spelling(text.strip()))
    return "_".join(parts) if parts else _word(text)


def _verb(lemma: str) -> str:
    if "_" in lemma and not phrasal(lemma):
        raise InputError(
            f"{quoted(lemma)} is neither one verb nor a verb and a particle such as turn_out",
            "leave it out, or write a pattern for it",
        )
    return lemma


def _expression(text: str) -> str:
    expression_test(text)
    return text


def _features(value: object) -> object:
    if not isinstance(value, dict):
        return _listed(value)
    return _listed([f"{name}={','.join(map(str, _listed(v)))}" for name, v in value.items()])


def _each_once(texts: tuple[str, ...]) -> tuple[str, ...]:
    names = [feature.partition("=")[0] for text in texts for feature in features(text)]
    if len(set(names)) < len(names):
        raise InputError(
            "a feature is named twice, and a word would need both values",
            "for either value, write it like 'Tense=Past,Pres'",
        )
    return texts


def _part_of_speech(text: str) -> str:
    if text.lower() not in PARTS_OF_SPEECH:
        raise InputError(
            f"{quoted(text)} is not a universal part of speech",
            f"use one of {' '.join(PARTS_OF_SPEECH).upper()}",
        )
    return text.lower()


def _relation(text: str) -> str:
    if text.lower().partition(":")[0] not in RELATIONS:
        raise InputError(
            f"{quoted(text)} is not a universal relation", f"use one of {' '.join(RELATIONS)}"
        )
    return text.lower()


ONE_OR_MORE = BeforeValidator(_listed)
Words: TypeAlias = Annotated[tuple[Annotated[str, AfterValidator(_word)], ...], ONE_OR_MORE]
_Lemma: TypeAlias = Annotated[str, AfterValidator(_lemma)]
Verb: TypeAlias = Annotated[_Lemma, AfterValidator(_verb)]
Verbs: TypeAlias = Annotated[tuple[Verb, ...], ONE_OR_MORE]
_Expression: TypeAlias = Annotated[str, AfterValidator(_expression)]
_Features: TypeAlias = Annotated[str, AfterValidator(lambda text: "|".join(features(text)))]
Texts: TypeAlias = Annotated[tuple[str, ...], ONE_OR_MORE]


class Pattern(Frozen):
    """Conditions on one word, all of which must hold. The empty pattern matches every word."""

    form: Words = ()
    """The word is this one, or in this list, whatever its case or kind of apostrophe."""
    lemma: Annotated[tuple[_Lemma, ...], ONE_OR_MORE] = ()
    """Likewise its lemma. `turn_out` is *turn* with the particle *out*."""
    form_regex: _Expression | None = None
    """The whole word matches, in any case. Write `'un.*'` or `'.*ing'`, not `'^un'` or `'ing$'`."""
    lemma_regex: _Expression | None = None
    """Likewise its lemma."""
    feats: Annotated[
        tuple[_Features, ...], BeforeValidator(_features), AfterValidator(_each_once)
    ] = ()
    """It has all these features, as in `"Tense=Past|VerbForm=Part"`. `"Case=Acc,Dat"` asks for
    either value. One that is never met, such as a mistyped `Tense=Pst`, gets a warning."""
    pos: Annotated[tuple[Annotated[str, AfterValidator(_part_of_speech)], ...], ONE_OR_MORE] = ()
    """Its part of speech is this one, or in this list."""
    rel: Annotated[tuple[Annotated[str, AfterValidator(_relation)], ...], ONE_OR_MORE] = ()
    """Likewise its relation to its head. `obl` includes `obl:agent`."""
    participle: StrictBool | None = None
    """Whether it is a past participle, by its XPOS tag or else by its features."""
    fragment: StrictBool | None = None
    """Whether its sentence is marked as broken off."""
    side: Literal["left", "right"] | None = None
    """It is `"left"` or `"right"` of its head."""
    terms: Texts = Field((), alias="is")
    """It matches each of these terms, which are your own or shipped."""
    either: Annotated[tuple["Pattern", ...], ONE_OR_MORE] = Field((), alias="any")
    """It matches at least one of these patterns."""
    neither: Annotated[tuple["Pattern", ...], ONE_OR_MORE] = Field((), alias="not")
    """It matches none of these patterns."""
    child: Annotated[tuple["Pattern", ...], ONE_OR_MORE] = ()
    """For each of these patterns, some dependent matches it. One dependent may serve twice."""
    head: "Pattern | None" = None
    """Its head matches this pattern."""
    next: "Neighbour | None" = None
    """The word after it matches this pattern."""
    previous: "Neighbour | None" = None
    """The word before it matches this pattern."""

    def parts(self) -> Iterator[tuple[str, "Pattern"]]:
        """The patterns directly inside this one, each with its key."""
        for key, group in ("any", self.either), ("not", self.neither), ("child", self.child):
            yield from ((f"{key}.{index}", part) for index, part in enumerate(group))
        for key in "head", "next", "previous", "skip":
            if (part := getattr(self, key, None)) is not None:
                yield key, part


class Neighbour(Pattern):
    """A pattern for the adjacent word, or for one reached over words that match `skip`."""

    skip: Pattern | None = None
    """Within `next` or `previous`: words that match this may come between. `{}` allows any."""
