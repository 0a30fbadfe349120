"""Numbered rules as a form, and the limits that every grammar is held to."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from cpi.distribution import Body, Numbered
from cpi.forms.grammar.fixed_point import Inexact, ending_chances
from cpi.forms.grammar.inside import inside
from cpi.forms.grammar.normal_form import normal_form
from cpi.forms.grammar.trie import Trie
from cpi.forms.graphs import reachable
from cpi.sample import Sentence
from mdl.errors import InputError, TooLarge
from mdl.rational import as_probability, format_rational

MAX_NONTERMINALS = 5_000
"""The most nonterminals in a grammar."""
MAX_SIZE = 200_000
"""The most symbols in a grammar, counting both sides of every rule."""


class Rules:
    """Context-free rules. All can be reached, and each nonterminal's weights sum to 1."""

    def __init__(self, table: Numbered, names: Sequence[str]) -> None:
        self.table, self.names = table, names

    @cached_property
    def empty(self) -> list[Fraction]:
        """Each nonterminal's chance of deriving the empty sentence."""
        chances = ending_chances(self.table, silently=True)
        for name, chance in zip(self.names, chances.values(), strict=True):
            if isinstance(chance, Inexact) and chance is not Inexact.INHERITED:
                raise Faulty(
                    f"the chance that {name} derives the empty sentence {chance.value}, "
                    "so the probabilities are not exact fractions",
                    "change the weights, or rewrite the grammar without empty rules",
                ).of(name)
        return [chance for chance in chances.values() if isinstance(chance, Fraction)]

    @property
    def normal(self) -> Numbered:
        """The `normal_form`. It may be far larger than the rules, so it is not kept."""
        return normal_form(self.table, self.empty)

    @cached_property
    def trie(self) -> Trie:
        """The normal form, as the inside algorithm reads it."""
        return Trie(self.normal)

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence, summed over all its derivations."""
        weights = inside(self.trie, sentences)
        return [weights[sentence] if sentence else self.empty[0] for sentence in sentences]

    @cached_property
    def mass(self) -> Fraction | None:
        """The chance that a derivation ends. None means below 1, and no fraction was found."""
        chance = ending_chances(self.table, silently=False)[0]
        return None if isinstance(chance, Inexact) else chance


def checked_rules(table: Numbered) -> Rules:
    """The rules that can be reached, numbered in order of first mention, if they are a grammar."""
    require_size(len(table), sum(1 + len(body) for bodies in table for body in bodies))
    names = spare_names(len(table))
    used = [{b: exact for b, p in row.items() if (exact := as_probability(p))} for row in table]
    for name, bodies in zip(names, used, strict=True):
        require_weights(name, bodies.values())

    def mentioned(head: int) -> list[int]:
        if head not in range(len(table)):
            raise InputError(f"there is no nonterminal {head}", f"number the {len(table)} from 0")
        return [symbol for body in used[head] for symbol in body if isinstance(symbol, int)]

    new = {head: number for number, head in enumerate(reachable([0], mentioned))}
    return Rules(renumbered([used[head] for head in new], new), [names[head] for head in new])


def renumbered(
    table: Numbered, new: Sequence[int] | Mapping[int, int]
) -> list[dict[Body, Fraction]]:
    """The rules, with a new number for each nonterminal in their right-hand sides."""
    return [
        {tuple(new[s] if isinstance(s, int) else s for s in body): p for body, p in bodies.items()}
        for bodies in table
    ]


class Faulty(InputError):
    """An error in one nonterminal's rules, so that a reader of text can find its line."""

    name = ""

    def of(self, name: str) -> "Faulty":
        """The same error, blamed on this nonterminal."""
        self.name = name
        return self


def require_size(nonterminals: int, symbols: int) -> None:
    """Refuse a grammar past the limits of size."""
    if nonterminals > MAX_NONTERMINALS:
        raise TooLarge(f"the grammar has over {MAX_NONTERMINALS:,} nonterminals", "use fewer")
    if symbols > MAX_SIZE:
        raise TooLarge(f"the grammar's rules hold over {MAX_SIZE:,} symbols", "use fewer rules")


def require_weights(name: str, weights: Iterable[Fraction]) -> None:
    """Refuse a nonterminal whose weights do not sum to 1."""
    if (total := sum(weights)) != 1:
        remedy = "make them sum to 1" if total else "give one above 0"
        raise Faulty(f"the weights of {name} sum to {format_rational(total)}", remedy).of(name)


def spare_names(number: int) -> list[str]:
    """Names for so many nonterminals: S, A, B, …"""
    letters = "SABCDEFGHIJKLMNOPQRTUVWXYZ"
    return [*letters[:number], *(f"N{index}" for index in range(len(letters), number))]
