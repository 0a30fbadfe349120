"""The family of probabilistic context-free grammars."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, ValidationError, ValidationInfo, model_validator

from cpi.distribution import Body, Distribution, Numbered, Symbol, deficient
from cpi.families.grammar import notation
from cpi.families.grammar.code import read_rules, write_rules
from cpi.families.grammar.rules import Rule, Terminal, canonical, named, names_of, numbered
from cpi.forms import FormedModel, Rules, rules_of
from cpi.forms.grammar.rules import Faulty
from cpi.sample import MAX_TOKENS, Sentence, too_long
from cpi.source import Die, Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge

MAX_EXPANSIONS = 1_000_000
"""The most rules applied in one draw."""
_SKELETON = "skeleton"


class Grammar(FormedModel):
    """A probabilistic context-free grammar. The first rule's left side is the start symbol.

    Grammars that differ only in the names of their nonterminals are equal, and have one code.

    >>> trees = Grammar.from_text("S -> S S [2/5] | 'a' [3/5]")
    >>> trees.probability("a a a")
    Fraction(216, 3125)
    >>> trees == Grammar.from_text("Tree -> Tree Tree [0.4] | 'a' [0.6]")
    True
    >>> Grammar.from_text("S -> S S [3/5] | 'x' [2/5]").mass()
    Fraction(2, 3)
    """

    family: Literal["grammar"] = "grammar"
    rules: Annotated[tuple[Rule, ...], AfterValidator(canonical)]

    if TYPE_CHECKING:

        def __init__(self, *, rules: Iterable[Rule | Mapping[str, object]]) -> None: ...

    @classmethod
    def from_text(cls, text: str, normalise: bool = False, *, skeleton: bool = False) -> Self:
        """Read NLTK's notation. Weights are fractions or decimals, and are read exactly.

        `normalise` divides each nonterminal's weights by their sum. A `skeleton` may omit its
        weights, and gets equal ones whatever is written.

        >>> print(Grammar.from_text("S -> 'a' S 'b' [4] | [2]", normalise=True))
        S -> 'a' S 'b' [2/3] | [1/3]
        >>> print(Grammar.from_text("S -> 'a' S | 'b'", skeleton=True))
        S -> 'a' S [1/2] | 'b' [1/2]
        """
        rules, lines = notation.parse(text, normalise, skeleton)
        try:
            return cls.model_validate({"rules": rules}, context=_SKELETON if skeleton else None)
        except ValidationError as error:
            inner = error.errors()[0]["ctx"]["error"]
            if isinstance(inner, Faulty):
                raise InputError(inner.cause, inner.remedy, line=lines[inner.name]) from None
            raise inner from None

    @model_validator(mode="after")
    def _rational(self, info: ValidationInfo) -> Self:
        # A skeleton's weights only hold places, so they are not held against it.
        if info.context != _SKELETON and not all(rule.right for rule in self.rules):
            _ = self.form.empty
        return self

    @cached_property
    def form(self) -> Rules:
        return Rules(numbered(self.rules), names_of(self.rules))

    @cached_property
    def _shape(self) -> tuple[tuple[tuple[Body, Fraction], ...], ...]:
        return tuple(tuple(bodies.items()) for bodies in self.form.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grammar) and self._shape == other._shape

    def __hash__(self) -> int:
        return hash(self._shape)

    def grammar_rules(self) -> Numbered:
        return self.form.table

    @cached_property
    def _dice(self) -> list[tuple[Die, list[Body]]]:
        """For each nonterminal, its die and its right-hand sides, reversed for a stack."""
        if (mass := self.mass()) != 1:
            raise deficient(mass)
        return [(Die(list(row.values())), [body[::-1] for body in row]) for row in self.form.table]

    def draw(self, source: Source) -> Sentence:
        """One sentence. A grammar whose mass is below 1 is refused."""
        dice = self._dice
        tokens: list[str] = []
        stack: list[Symbol] = [0]
        for _ in range(MAX_EXPANSIONS + 1):
            while stack and isinstance(top := stack[-1], str):
                tokens.append(top)
                stack.pop()
            if len(tokens) > MAX_TOKENS:
                raise too_long()
            if not stack:
                return tuple(tokens)
            if len(stack) > MAX_EXPANSIONS + MAX_TOKENS:
                break
            die, bodies = dice[int(stack.pop())]
            stack += bodies[die.roll(source)]
        cause = f"a draw needs over {MAX_EXPANSIONS:,} rules"
        raise TooLarge(cause, "lower the weights of the recursive rules")

    def vocabulary(self) -> set[str]:
        return {s.token for rule in self.rules for s in rule.right if isinstance(s, Terminal)}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        write_rules(writer, self.form.table, alphabet)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        return cls(rules=named(read_rules(reader, alphabet)))

    def __str__(self) -> str:
        return notation.unparse(self.rules)


def grammar_of(model: Distribution) -> Grammar | None:
    """A model's rules as a grammar that can be printed and saved, if it has rules."""
    return Grammar(rules=named(rules.table, rules.names)) if (rules := rules_of(model)) else None
