"""The check on a construction's own grammars, which joins `mdl.corpus` to `cpi`."""

from typing import TYPE_CHECKING

from mdl.acquisition import grammar_size
from mdl.corpus import GrammarPair, GrammarSize
from mdl.errors import InputError, quoted

if TYPE_CHECKING:
    from cpi import Grammar

__all__ = ["check_grammars"]


def check_grammars(pair: GrammarPair) -> GrammarSize:
    """What the new grammar adds to the old, if it states the restriction.

    The old one must derive every sentence of the pair, and the new one all but those of frame a,
    with no token that the old one lacks. Other sentences are not compared. Give this as the `check`
    of `mdl.corpus.load_constructions` or `mdl.corpus.apply_template`.

    >>> from mdl.corpus import load_constructions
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
