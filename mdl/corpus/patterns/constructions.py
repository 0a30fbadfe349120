"""A construction: four frames as patterns, two grammars, and examples."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self
from unicodedata import category

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StringConstraints,
    model_validator,
)

from mdl.corpus.patterns.grammars import CheckedPair, Fragments, GrammarSize, names_sentences
from mdl.corpus.patterns.pattern import ONE_OR_MORE, Layer, Pattern, Texts, Verb
from mdl.errors import InputError, quoted
from mdl.rational import Frozen, Rational

FRAMES = ("a", "b", "c", "d")
FrameName = Literal["a", "b", "c", "d"]
MAX_NESTING = 60


def _plain(name: str) -> str:
    words = " ".join(name.split())
    if any(category(character) == "Cc" for character in words):
        raise InputError(f"the name {quoted(name)} has a control character", "remove it")
    return words


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(_plain),
]

_Roles = Annotated[
    tuple[FrameName, ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


def _of_its_kind(grammar: object) -> CheckedPair | Fragments:
    """Only one kind is tried, so that an error names its key plainly."""
    real = isinstance(grammar, CheckedPair) or names_sentences(grammar)
    return (CheckedPair if real else Fragments).model_validate(grammar)


class Frame(Frozen):
    """One of the four frames. Each word that matches is one occurrence."""

    description: str = ""
    match: Pattern
    examples: Texts = ()


class Construction(Frozen):
    """A restriction to be learned, as `load_constructions` reads it from a file.

    Frame `a` is the forbidden form and `b` its allowed twin. Frames `c` and `d` are the same two
    forms where both are allowed.

    >>> from mdl.corpus import load_constructions
    >>> load_constructions(["donate"])[0].a.match.terms
    ('double object',)
    """

    name: Name
    """The name in results. With `verbs`, the default is the verb."""
    description: str = ""
    verb: Verb | None = None
    """The lemma whose total frequency is counted too. A template sets it."""
    needs: Annotated[tuple[Layer, ...], ONE_OR_MORE] | None = None
    """What a sentence must have: `lemma`, `pos`, `syntax`, `feats`. Default: all that is tested."""
    terms: Mapping[str, Pattern] = {}
    """Named patterns, for `is`. A term may use those above it."""
    a: Frame
    b: Frame
    c: Frame
    d: Frame
    grammar: Annotated[CheckedPair | Fragments, BeforeValidator(_of_its_kind)]
    """A table of `old`, `new` and `sentences`, or in a file the name of a shipped pair."""
    near_misses: Texts = ()
    """Sentences that belong to no frame."""
    unreliable: _Roles | None = None
    """Frames that no figure rests on by default. Default: a, if its `is` names a shipped term."""
    english: StrictBool = False
    """If true, only English is counted."""
    max_q: Annotated[Rational, Field(gt=0, le=1)] | None = None
    """A corpus whose q is higher is taken to spell both forms alike."""

    @model_validator(mode="after")
    def _terms_are_defined(self) -> Self:
        depths: dict[str, int] = {}
        for name, term in self.terms.items():
            depths[name] = _depth(term, f"terms.{name}", depths)
        for role, frame in zip(FRAMES, self.frames, strict=True):
            _depth(frame.match, f"{role}.match", depths)
        return self

    @property
    def frames(self) -> tuple[Frame, Frame, Frame, Frame]:
        """The frames from a to d."""
        return self.a, self.b, self.c, self.d

    @property
    def growth(self) -> GrammarSize:
        """What the new grammar adds. A restriction brings no words but the construction's own."""
        if isinstance(self.grammar, Fragments):
            own = self.model_dump_json(exclude={"grammar", "terms"}, exclude_defaults=True)
            added = " ".join(self.grammar.added_words())
            if not _words(added) <= _words(own):
                return self.grammar.growth.model_copy(update={"checked": False})
        return self.grammar.growth


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def _depth(pattern: Pattern, key: str, terms: Mapping[str, int]) -> int:
    """How deeply a pattern nests, through terms too, given the depth of each term so far."""
    for name in pattern.terms:
        if name not in terms:
            raise InputError(
                f"key {quoted(key + '.is')}: no term {quoted(name)} is defined before it",
                "check its spelling, or define it under [terms]",
            )
    inner = [_depth(part, f"{key}.{name}", terms) for name, part in pattern.parts()]
    depth = 1 + max([0, *inner, *(terms[name] for name in pattern.terms)])
    if depth > MAX_NESTING:
        raise InputError(f"key {quoted(key)} nests over {MAX_NESTING} deep", "simplify it")
    return depth
