"""Constructions with grammars of your own, which join `mdl.corpus` to the grammars of `cpi`.

What these functions load goes to `mdl.corpus.count_corpus` and `mdl.corpus.predict` as it is.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from mdl import corpus
from mdl.acquisition import grammar_size
from mdl.corpus import Construction, GrammarPair, GrammarSize
from mdl.corpus.patterns.construction_files import PAPER_ORDER
from mdl.errors import InputError, quoted
from mdl.files.text import StrPath

if TYPE_CHECKING:
    from cpi import Grammar

__all__ = ["apply_template", "check_grammars", "load_constructions"]


def load_constructions(sources: Iterable[StrPath] = PAPER_ORDER) -> tuple[Construction, ...]:
    """`mdl.corpus.load_constructions`, for files that may have grammars of their own.

    >>> load_constructions(["going to"])[0].grammar.growth.symbols
    5
    """
    return corpus.load_constructions(sources, check=check_grammars)


def apply_template(
    template: StrPath, verbs: Sequence[str], like: Sequence[str] = (), **language: Sequence[str]
) -> tuple[Construction, ...]:
    """`mdl.corpus.apply_template`, for a template that may have grammars of its own.

    >>> apply_template("dative", ["shout"])[0].grammar.sentences.a
    ('she will shout them a book',)
    """
    return corpus.apply_template(template, verbs, like, check=check_grammars, **language)


def check_grammars(pair: GrammarPair) -> GrammarSize:
    """What the new grammar adds to the old, if it states the restriction.

    The old one must derive every sentence of the pair, and the new one all but those of frame a,
    with no token that the old one lacks. Other sentences are not compared.

    >>> check_grammars(load_constructions(["donate"])[0].grammar)
    GrammarSize(symbols=7, probabilities=0, checked=True)
    """
    old, new = _checked(pair, "old"), _checked(pair, "new")
    named = [tuple(sentence.split()) for _, own in pair.sentences for sentence in set(own)]
    if len(set(named)) < len(named):
        raise InputError("two frames have the same sentence", "give each frame its own")
    if added := new.vocabulary() - old.vocabulary():
        raise InputError(
            f"the new grammar has the token {quoted(min(added))}, which the old one lacks",
            "a restriction only takes sentences away, so put it in both or in neither",
        )
    before, after = (grammar_size(grammar.grammar_rules()) for grammar in (old, new))
    return GrammarSize.between(before, after, checked=True)


def _checked(pair: GrammarPair, which: str) -> "Grammar":
    from cpi import Grammar

    try:
        grammar = Grammar.from_text(getattr(pair, which))
    except InputError as error:
        # The line counts from the start of the grammar, and not of the file that holds it.
        line = f"line {error.line} of " if error.line else ""
        remedy = error.remedy.partition(", or rescale")[0]
        raise InputError(f"in {line}the {which} grammar, {error.cause}", remedy) from None
    for frame, sentences in pair.sentences:
        for sentence, chance in zip(sentences, grammar.probabilities(sentences), strict=True):
            place = f"{quoted(sentence)}, of frame {frame}"
            if (which, frame) == ("new", "a"):
                if chance:
                    raise InputError(f"the new grammar still derives {place}", "rule it out")
            elif not chance:
                raise InputError(
                    f"the {which} grammar does not derive {place}",
                    "add rules for it, or spell its tokens as the grammar does, between spaces",
                )
    return grammar
