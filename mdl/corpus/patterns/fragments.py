"""The size of a grammar fragment, from which a construction's grammar cost is computed."""

import re
from collections.abc import Sequence
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from mdl.acquisition import grammar_cost
from mdl.bits import Bits
from mdl.corpus.patterns.pattern import ONE_OR_MORE
from mdl.errors import InputError, quoted
from mdl.rational import Frozen

PROBABILITY_BITS = Bits.log2(100)
"""The cost of one probability: it is stated to two decimal places."""

_SYMBOL = re.compile(r"\[[^\[\]]+\]|[^\s\[\]]+")
_Change: TypeAlias = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]


class GrammarSize(Frozen):
    """How many more symbols and probabilities the new grammar has than the old.

    `checked` is true of two real grammars, false of free text, and None if a file does not say.
    """

    symbols: _Change
    probabilities: _Change
    checked: StrictBool | None = None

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
            f"{quoted(rule)} is not a rule", "write it like '[a name] -> one symbol | [another]'"
        )
    return alternatives


def _checked(rule: str) -> str:
    _alternatives(rule)
    return rule


def _size(rules: Sequence[str]) -> tuple[int, int]:
    """A rule spends a symbol on its left side and one to end each alternative."""
    sides = [_alternatives(rule) for rule in rules]
    symbols = sum(1 + sum(len(alternative) + 1 for alternative in side) for side in sides)
    return symbols, sum(len(side) - 1 for side in sides)


_Rules: TypeAlias = Annotated[tuple[Annotated[str, AfterValidator(_checked)], ...], ONE_OR_MORE]


class Fragments(Frozen):
    """The rules of the old grammar, and those that replace them in the new."""

    old: _Rules
    new: _Rules

    @model_validator(mode="after")
    def _new_is_longer(self) -> Self:
        if self.growth.symbols <= 0:
            raise InputError(
                "the new grammar has no more symbols than the old, so there is nothing to learn",
                "state the restriction in the new one",
            )
        return self

    @property
    def growth(self) -> GrammarSize:
        """What the new grammar adds."""
        old, new = _size(self.old), _size(self.new)
        return GrammarSize(symbols=new[0] - old[0], probabilities=new[1] - old[1])
