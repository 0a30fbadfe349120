"""The syntax tree of a program. There are two types of variable: counts and strings.

A variable's name is fixed by how many of its type are in scope, so names cost no bits.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, TypeVar

from cpi.arithmetic import Expression
from cpi.sample import MAX_TOKENS, Sentence
from cpi.source import Die

Node: TypeAlias = "Word | Chain | Choice | Repeat | Loop | Draw | Keep | Reuse"
_Value = TypeVar("_Value")

OPERATORS = "+*^"
MAX_DEPTH = 50
"""The most parts of a program within one another."""


@dataclass(frozen=True, slots=True)
class Word:
    """Emits fixed tokens."""

    tokens: Sentence


@dataclass(frozen=True, slots=True)
class Chain:
    """Runs two or more parts in turn."""

    parts: tuple[Node, ...]


@dataclass(frozen=True)
class Choice:
    """Runs one of two or more options."""

    options: tuple[Node, ...]
    weights: tuple[Fraction, ...]

    @cached_property
    def die(self) -> Die:
        """Draws the index of an option."""
        return Die(self.weights)


@dataclass(frozen=True, slots=True)
class Repeat:
    """Runs the body afresh a number of times."""

    body: Node
    times: Expression


@dataclass(frozen=True, slots=True)
class Loop:
    """Like `Repeat`, with a new count in the body that runs 1, 2, …, times."""

    body: Node
    times: Expression


@dataclass(frozen=True, slots=True)
class Draw:
    """Draws a new count for the body: least + k with chance stop · (1 − stop)^k."""

    stop: Fraction
    least: int
    body: Node


@dataclass(frozen=True, slots=True)
class Keep:
    """Runs `first`, and keeps what it emitted as a new string for `rest`."""

    first: Node
    rest: Node


@dataclass(frozen=True, slots=True)
class Reuse:
    """Emits the string kept in a slot again, perhaps reversed, with some tokens replaced."""

    slot: int
    reverse: bool = False
    relabel: tuple[tuple[str, str], ...] = ()

    def applied_to(self, kept: Sentence) -> Sentence:
        """What this emits."""
        if self.relabel:
            replacements = dict(self.relabel)
            kept = tuple([replacements.get(token, token) for token in kept])
        return kept[::-1] if self.reverse else kept


def count_name(slot: int) -> str:
    """The name of the count in a slot."""
    return "nmkj"[slot] if slot < 4 else f"n{slot}"


def with_count(counts: Mapping[str, _Value], value: _Value) -> dict[str, _Value]:
    """The counts in scope, and a new one."""
    return {**counts, count_name(len(counts)): value}


def string_name(slot: int) -> str:
    """The name of the string in a slot."""
    return "xyz"[slot] if slot < 3 else f"x{slot}"


def count_names(slots: int) -> list[str]:
    """The names of the first counts."""
    return [count_name(slot) for slot in range(slots)]


def chain(parts: Iterable[Node]) -> Node:
    """The parts in turn, with chains flattened and neighbouring words joined."""
    flat: list[Node] = []
    for outer in parts:
        for part in outer.parts if isinstance(outer, Chain) else [outer]:
            if isinstance(part, Word) and flat and isinstance(flat[-1], Word):
                flat[-1] = Word(flat[-1].tokens + part.tokens)
            elif part != Word(()):
                flat.append(part)
    return Chain(tuple(flat)) if len(flat) > 1 else flat[0] if flat else Word(())


def descendants(node: Node) -> Iterator[Node]:
    """The node and all beneath it."""
    yield node
    match node:
        case Chain(children) | Choice(children, _):
            for child in children:
                yield from descendants(child)
        case Repeat(body, _) | Loop(body, _) | Draw(_, _, body):
            yield from descendants(body)
        case Keep(first, rest):
            yield from descendants(first)
            yield from descendants(rest)


def count_value(expression: Expression, values: Mapping[str, int]) -> int:
    """The value of a count, or MAX_TOKENS + 1 if it is more than any sentence can show."""
    if isinstance(expression, tuple):
        left, right = count_value(expression[1], values), count_value(expression[2], values)
        value = left + right if expression[0] == "+" else left * right
        if expression[0] == "^":
            value = left ** min(right, MAX_TOKENS.bit_length())
    else:
        value = values[expression] if isinstance(expression, str) else expression
    return min(value, MAX_TOKENS + 1)
