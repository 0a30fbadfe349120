"""The prefix code of a program: each node's kind, label and children, from the top down."""

from collections.abc import Mapping, Sequence

from cpi.families.next_token.tree import Definitions, Kind, Node, require_small
from mdl.codes import BitReader, BitWriter
from mdl.codes.stream import malformed

_KINDS = list(Kind)
_NUMBERED = {Kind.NUMBER, Kind.VARIABLE, Kind.CONSTANT, Kind.CALL, Kind.FUNCTION}
_ARITY = {kind: kind.value.count("{}") for kind in Kind if "{all}" not in kind.value}
_ARITY[Kind.CHOOSE] = 3


def write_program(writer: BitWriter, program: Definitions, alphabet: Mapping[str, int]) -> None:
    """Write the number of definitions, then each."""

    def write(node: Node) -> None:
        writer.index(_KINDS.index(node.kind), len(_KINDS))
        if node.kind is Kind.TOKEN:
            writer.index(alphabet[node.label], len(alphabet))
        elif node.kind in _NUMBERED:
            writer.natural(node.label)
        if node.kind not in _ARITY:
            writer.natural(len(node.children))
        for child in node.children:
            write(child)

    writer.gamma(len(program))
    for definition in program:
        write(definition)


def read_program(reader: BitReader, alphabet: Sequence[str]) -> Definitions:
    """Undo `write_program`. Other bits may give a tree to which no text parses."""

    def read(depth: int) -> Node:
        require_small(0, depth)
        kind = _KINDS[reader.index(len(_KINDS))]
        # This refuses most strings at once, so that the enumeration does not extend them.
        if (depth == 1) != (kind in (Kind.FUNCTION, Kind.LET)):
            raise malformed("a program is not made of definitions")
        if kind is Kind.TOKEN:
            return Node(kind, (), alphabet[reader.index(len(alphabet))])
        label = reader.natural() if kind in _NUMBERED else 0
        arity = _ARITY[kind] if kind in _ARITY else reader.natural()
        return Node(kind, tuple(read(depth + 1) for _ in range(arity)), label)

    program = tuple(read(1) for _ in range(reader.gamma()))
    require_small(sum(definition.size for definition in program), 0)
    return program
