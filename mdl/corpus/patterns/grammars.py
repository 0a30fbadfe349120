"""A construction's two real grammars, as text. Parsing them is for a layer above `cpi`."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeGuard

from mdl.corpus.patterns.fragments import GrammarSize
from mdl.corpus.patterns.pattern import Texts
from mdl.rational import Frozen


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
