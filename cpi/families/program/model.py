"""The family of programs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, Self

from pydantic import StrictStr, field_validator

from cpi.families.program.checking import shortest
from cpi.families.program.code import read_node, write_node
from cpi.families.program.parsing import parse_program
from cpi.families.program.printing import format_program
from cpi.families.program.running import run_program
from cpi.forms import FormedModel, PatternProgram
from cpi.forms.pattern import tree
from cpi.sample import Sentence
from cpi.source import Source
from mdl.codes import BitReader, BitWriter


class Program(FormedModel):
    """Emits tokens by choice, repetition, drawn counts with arithmetic, and reused strings.

    Every program ends, so its mass is 1. Variables are renamed to a standard form.

    >>> model = Program(text="size ~ geometric(1/3) from 1; 'a'^size 'b'^(2*size) 'c'^size")
    >>> model.probability("a a b b b b c c")
    Fraction(2, 9)
    >>> print(Program(text="w=('a' [1/2] | 'b' [1/2])^3 reverse(w)"))
    x=('a' [1/2] | 'b' [1/2])^3 reverse(x)
    """

    family: Literal["program"] = "program"
    text: StrictStr

    @field_validator("text")
    @classmethod
    def _canonical(cls, text: str) -> str:
        root = parse_program(text)
        shortest(root, {})
        if (standard := format_program(root)) != text:
            # The standard text is what is saved and run, and it may be the longer.
            parse_program(standard)
        return standard

    @cached_property
    def form(self) -> PatternProgram:
        return PatternProgram(parse_program(self.text))

    def draw(self, source: Source) -> Sentence:
        """One sentence."""
        return run_program(self.form.root, source)

    def vocabulary(self) -> set[str]:
        tokens: set[str] = set()
        for node in tree.descendants(self.form.root):
            if isinstance(node, tree.Word):
                tokens.update(node.tokens)
            elif isinstance(node, tree.Reuse):
                tokens.update(*node.relabel)
        return tokens

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        write_node(writer, self.form.root, alphabet)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        return cls(text=format_program(read_node(reader, alphabet)))

    def __str__(self) -> str:
        return self.text
