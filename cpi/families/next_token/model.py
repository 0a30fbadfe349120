"""The family of next-token programs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, Self

from pydantic import StrictStr, field_validator

from cpi.families.next_token.code import read_program, write_program
from cpi.families.next_token.parsing import parse
from cpi.families.next_token.running import Evaluator
from cpi.families.next_token.tree import Definitions, format_program, tokens_in
from cpi.forms import FormedModel
from cpi.forms.next_token import NextTokenRule
from mdl.codes import BitReader, BitWriter
from mdl.codes.stream import malformed
from mdl.errors import InputError


class NextTokenProgram(FormedModel):
    """A function `weights(prefix)` in a subset of Python that always halts, and is never run.

    It gives a dict of weights for the next token, and for None, which ends the sentence. Programs
    that differ only in names, comments or layout are equal, and have the same code.

    >>> text = "def weights(prefix): return {'a': 1 / (len(prefix) + 1), None: 1}"
    >>> NextTokenProgram(text=text).probability("a a")
    Fraction(1, 8)
    """

    family: Literal["next_token"] = "next_token"
    text: StrictStr

    @field_validator("text")
    @classmethod
    def _valid(cls, text: str) -> str:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
        try:
            # The standard text is what the decoder parses, and it may be the longer.
            parse(format_program(parse(text)))
        except InputError as error:
            # The line is one of this text, and not of a file that holds it.
            place = f"line {error.line}, " if error.line else ""
            raise InputError(place + error.cause, error.remedy) from None
        return text

    @cached_property
    def tree(self) -> Definitions:
        """The program without its names, comments and layout."""
        return parse(self.text)

    @cached_property
    def form(self) -> NextTokenRule:
        evaluator, tokens = Evaluator(self.tree), frozenset(self.vocabulary())
        return NextTokenRule(evaluator.weights, tokens, work=lambda: evaluator.meter.work)

    def vocabulary(self) -> set[str]:
        return tokens_in(self.tree)

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        write_program(writer, self.tree, alphabet)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        tree = read_program(reader, alphabet)
        if (model := cls(text=format_program(tree))).tree != tree:
            raise malformed("no text has this tree")
        return model

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NextTokenProgram) and self.tree == other.tree

    def __hash__(self) -> int:
        return hash(self.tree)

    def __str__(self) -> str:
        return self.text
