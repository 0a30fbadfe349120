"""The prefix code of a program's tree."""

from collections.abc import Mapping, Sequence

from cpi.arithmetic import read_expression, write_expression
from cpi.coding import read_sentence, write_sentence
from cpi.forms.pattern import tree
from cpi.forms.pattern.tree import OPERATORS, Node, count_names
from mdl.codes import BitReader, BitWriter

_KINDS = (
    tree.Word,
    tree.Chain,
    tree.Choice,
    tree.Repeat,
    tree.Loop,
    tree.Draw,
    tree.Keep,
    tree.Reuse,
)


def write_node(
    writer: BitWriter, node: Node, alphabet: Mapping[str, int], counts: int = 0, strings: int = 0
) -> None:
    """Write a node, with this many counts and strings in scope."""

    def write(child: Node, new_counts: int = 0, new_strings: int = 0) -> None:
        write_node(writer, child, alphabet, counts + new_counts, strings + new_strings)

    writer.index(_KINDS.index(type(node)), len(_KINDS))
    match node:
        case tree.Word(tokens):
            write_sentence(writer, tokens, alphabet)
        case tree.Chain(children) | tree.Choice(children, _):
            writer.natural(len(children) - 2)
            for child in children:
                write(child)
            if isinstance(node, tree.Choice):
                writer.distribution(node.weights)
        case tree.Repeat(body, times) | tree.Loop(body, times):
            write_expression(writer, times, count_names(counts), OPERATORS)
            write(body, new_counts=isinstance(node, tree.Loop))
        case tree.Draw(stop, least, body):
            writer.distribution([stop, 1 - stop])
            writer.natural(least)
            write(body, new_counts=1)
        case tree.Keep(first, rest):
            write(first)
            write(rest, new_strings=1)
        case _:
            writer.index(node.slot, strings)
            writer.flag(node.reverse)
            write_sentence(writer, tuple(t for pair in node.relabel for t in pair), alphabet)


def read_node(
    reader: BitReader, alphabet: Sequence[str], counts: int = 0, strings: int = 0
) -> Node:
    """Undo `write_node`."""

    def read(new_counts: int = 0, new_strings: int = 0) -> Node:
        return read_node(reader, alphabet, counts + new_counts, strings + new_strings)

    match kind := _KINDS[reader.index(len(_KINDS))]:
        case tree.Word:
            return tree.Word(read_sentence(reader, alphabet))
        case tree.Chain | tree.Choice:
            children = tuple(read() for _ in range(reader.natural() + 2))
            if kind is tree.Chain:
                return tree.Chain(children)
            return tree.Choice(children, reader.distribution(len(children)))
        case tree.Repeat | tree.Loop:
            times = read_expression(reader, count_names(counts), OPERATORS)
            return tree.Loop(read(1), times) if kind is tree.Loop else tree.Repeat(read(), times)
        case tree.Draw:
            return tree.Draw(reader.distribution(2)[0], reader.natural(), read(new_counts=1))
        case tree.Keep:
            return tree.Keep(read(), read(new_strings=1))
        case _:
            slot, reverse = reader.index(strings), reader.flag()
            tokens = read_sentence(reader, alphabet)
            return tree.Reuse(slot, reverse, tuple(zip(tokens[::2], tokens[1::2], strict=True)))
