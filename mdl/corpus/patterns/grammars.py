"""A construction's two grammars, real or in free text, and how much the new one adds.

Parsing real ones is for a layer above `cpi`.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, Self, TypeAlias, TypeGuard

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from mdl.acquisition import PROBABILITY_BITS, grammar_cost, grammar_size
from mdl.bits import Bits
from mdl.corpus.patterns.pattern import ONE_OR_MORE, Texts
from mdl.errors import InputError, quoted
from mdl.rational import Frozen

_SYMBOL = re.compile(r"\[[^\[\]]+\]|[^\s\[\]]+")
_Change: TypeAlias = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]


class GrammarSize(Frozen):
    """How many more symbols and probabilities the new grammar has than the old.

    `checked` is true of two real grammars, and false of free text whose new rules have words that
    are foreign to its construction. It is None for other free text, or if a file does not say.

    >>> print(GrammarSize(symbols=5, probabilities=0).cost(total_symbols=256))
    40
    """

    symbols: _Change
    probabilities: _Change
    checked: StrictBool | None = None

    @classmethod
    def between(cls, old: tuple[int, int], new: tuple[int, int], *, checked: bool | None) -> Self:
        """The growth from one `grammar_size` to another, which must have more symbols."""
        if new[0] <= old[0]:
            raise InputError(
                "the new grammar has no more symbols than the old, so there is nothing to learn",
                "state the restriction in the new one",
            )
        return cls(symbols=new[0] - old[0], probabilities=new[1] - old[1], checked=checked)

    def cost(self, total_symbols: int) -> Bits:
        """The grammar cost, for a learner who knows `total_symbols` symbols."""
        return grammar_cost(
            self.symbols,
            self.probabilities,
            total_symbols=total_symbols,
            probability_bits=PROBABILITY_BITS,
        )


def _alternatives(rule: str) -> list[list[str]]:
    left, arrow, right = rule.replace("→", "->").partition("->")
    alternatives = [_SYMBOL.findall(alternative) for alternative in right.split("|")]
    stray = "->" in right or re.search(r"[\[\]]", _SYMBOL.sub("", rule))
    if not arrow or stray or len(_SYMBOL.findall(left)) != 1 or not all(alternatives):
        raise InputError(
            f"{quoted(rule)} is not a rule of free text",
            "for real grammars add grammar.sentences, or else write it like '[a name] -> x y | z'",
        )
    return alternatives


def _checked(rule: str) -> str:
    _alternatives(rule)
    return rule


_Rules: TypeAlias = Annotated[tuple[Annotated[str, AfterValidator(_checked)], ...], ONE_OR_MORE]


class Fragments(Frozen):
    """The rules of the old grammar, and those that replace them in the new.

    Each is a list such as `"VP -> [a verb] NP | [a verb]"`, where a word or a concept in brackets
    is one symbol. A *foreign* word is a bare one in lower case that the construction's name,
    patterns and examples all lack. If the new rules add one, a cost needs `--trust-free-text`.
    """

    old: _Rules
    new: _Rules

    @model_validator(mode="after")
    def _new_is_longer(self) -> Self:
        _ = self.growth
        return self

    @property
    def growth(self) -> GrammarSize:
        """What the new grammar adds."""
        old, new = (grammar_size([*map(_alternatives, rules)]) for rules in (self.old, self.new))
        return GrammarSize.between(old, new, checked=None)

    def added_words(self) -> set[str]:
        """The bare words in lower case that only the new rules use, and that none defines."""
        old = {symbol for rule in self.old for body in _alternatives(rule) for symbol in body}
        new = {symbol for rule in self.new for body in _alternatives(rule) for symbol in body}
        defined = {_SYMBOL.findall(re.split("->|→", rule)[0])[0] for rule in self.old + self.new}
        return {word for word in new - old - defined if word.islower() and word[0] != "["}


class FrameSentences(Frozen):
    """One or more sentences of each frame, with their tokens split by spaces."""

    a: Texts
    b: Texts
    c: Texts
    d: Texts


class GrammarPair(Frozen):
    """The grammars without and with a restriction, in PCFG notation, and what to try them on.

    >>> from mdl.corpus import load_constructions
    >>> load_constructions(["going to"])[0].grammar.sentences.a
    ('I am gonna the store',)
    """

    old: str
    new: str
    sentences: FrameSentences


class CheckedPair(GrammarPair):
    """A pair that differs as its sentences say, with what the new grammar adds."""

    growth: GrammarSize


GrammarCheck: TypeAlias = Callable[[GrammarPair], GrammarSize]
"""Refuses a pair that does not state its restriction, and otherwise gives its growth."""


def names_sentences(grammar: object) -> TypeGuard[dict[str, Any]]:
    """Whether a file's `grammar` is a table with `sentences`, which tells it from free text."""
    return isinstance(grammar, dict) and "sentences" in grammar
