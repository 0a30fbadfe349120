"""The tree of a program, which keeps no names, comments or layout, and its standard text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from textwrap import indent
from typing import Any, TypeAlias

from mdl.errors import TooLarge

MAX_PROGRAM_NODES = 50_000
"""The most nodes in a next-token program. A long literal counts as several."""
MAX_PROGRAM_DEPTH = 100
"""How deep a next-token program may nest. An `elif` adds two levels."""


class Kind(Enum):
    """Each kind of node as it is written, in the order of their codes.

    `{}` stands for a child, and `{all}` for any number of them. Operators are named as in `ast`.
    """

    NUMBER = "{label}"
    TOKEN = "{label!r}"
    NONE = "None"
    VARIABLE = "x{label}"
    CONSTANT = "d{label}"
    CALL = "d{label}({all})"
    TUPLE = "({all})"
    USUB = "(-{})"
    UADD = "(+{})"
    NOT = "(not {})"
    LEN = "len({})"
    ABS = "abs({})"
    SUM = "sum({})"
    MIN = "min({})"
    MAX = "max({})"
    ALL = "all({})"
    ANY = "any({})"
    DICT = "{{{}}}"
    ADD = "({} + {})"
    SUB = "({} - {})"
    MULT = "({} * {})"
    DIV = "({} / {})"
    FLOORDIV = "({} // {})"
    MOD = "({} % {})"
    POW = "({} ** {})"
    EQ = "({} == {})"
    NOTEQ = "({} != {})"
    LT = "({} < {})"
    LTE = "({} <= {})"
    GT = "({} > {})"
    GTE = "({} >= {})"
    IN = "({} in {})"
    NOTIN = "({} not in {})"
    AND = "({} and {})"
    OR = "({} or {})"
    INDEX = "{}[{}]"
    COUNT = "({}).count({})"
    CHOOSE = "({1} if {0} else {2})"
    RANGE = "range({}, {}, {})"
    SLICE = "{}[{}:{}:{}]"
    EACH = " for {} in {}{}"
    WHEN = " if {}{}"
    YIELD = "{}"
    BLOCK = "{all}"
    ASSIGN = "{} = {}\n"
    IF = "if {}:\n{}else:\n{}"
    FOR = "for {} in {}:\n{}"
    RETURN = "return {}\n"
    FUNCTION = "def {name}({parameters}):\n{}"
    LET = "{name} = {}\n"


@dataclass(frozen=True)
class Node:
    """The label is a number, a token, a variable's slot, a definition's place or an arity."""

    kind: Kind
    children: tuple["Node", ...] = ()
    label: Any = 0
    line: int = field(default=0, compare=False)

    @cached_property
    def size(self) -> int:
        """The nodes from here down. Parameters and long literals add to it."""
        extra = self.label if self.kind is Kind.FUNCTION else len(str(self.label)) // 8
        return 1 + int(extra) + sum(child.size for child in self.children)

    @cached_property
    def height(self) -> int:
        """The levels from here down."""
        return 1 + max((child.height for child in self.children), default=0)


Definitions: TypeAlias = tuple[Node, ...]
"""A program: functions and constants, each of which uses only earlier ones. `weights` is last."""


def require_small(size: int, height: int) -> None:
    """Refuse a program of this size and height, if it is past a limit."""
    if size > MAX_PROGRAM_NODES or height > MAX_PROGRAM_DEPTH:
        cause = f"the program has over {MAX_PROGRAM_NODES:,} nodes or {MAX_PROGRAM_DEPTH} levels"
        raise TooLarge(cause, "shorten it, or assign its inner parts to variables")


def tokens_in(nodes: Sequence[Node]) -> set[str]:
    """The token literals."""
    own = {node.label for node in nodes if node.kind is Kind.TOKEN}
    return own.union(*(tokens_in(node.children) for node in nodes))


def format_program(program: Definitions) -> str:
    """A text that parses to this program, if any does."""
    names = [*(f"d{place}" for place in range(len(program) - 1)), "weights"]
    return "".join(map(_format, program, names))


def _format(node: Node, name: str = "") -> str:
    if node.kind is Kind.BLOCK:
        return indent("".join(map(_format, node.children)) or "pass\n", "    ")
    if node.kind is Kind.DICT and (source := node.children[0]).kind is Kind.TUPLE:
        return "{" + ", ".join(": ".join(map(_format, p.children)) for p in source.children) + "}"
    if node.kind is Kind.YIELD:
        return ""
    parts = [_format(child) for child in node.children]
    if parts and node.children[0].kind is Kind.EACH:
        # A generator's element is last in the tree, and first in the text.
        last = node.children[0]
        while last.kind in (Kind.EACH, Kind.WHEN):
            last = last.children[-1]
        element = last.children[0].children if node.kind is Kind.DICT and last.children else ()
        parts[0] = ": ".join(map(_format, element or last.children)) + parts[0]
    arity = node.label if node.kind is Kind.FUNCTION else 0
    return str(node.kind.value).format(
        *parts,
        all="".join(f"{part}, " for part in parts),
        label=node.label,
        name=name,
        parameters=", ".join(f"x{slot}" for slot in range(arity)),
    )
