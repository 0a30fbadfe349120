"""The prefix code of a grammar. Nonterminals are numbered by first mention, and have no names."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from cpi.distribution import Body, Numbered, Symbol
from cpi.forms.grammar.rules import require_size
from mdl.codes import BitReader, BitWriter


def write_rules(writer: BitWriter, table: Numbered, alphabet: Mapping[str, int]) -> None:
    """For each nonterminal: its number of rules, their right-hand sides, then their weights."""
    known = 1
    for bodies in table:
        writer.gamma(len(bodies))
        for body in bodies:
            writer.natural(len(body))
            for symbol in body:
                if alphabet:
                    writer.flag(isinstance(symbol, str))
                if isinstance(symbol, str):
                    writer.index(alphabet[symbol], len(alphabet))
                else:
                    writer.index(symbol, known + 1)
                    known += symbol == known
        writer.distribution(list(bodies.values()))


def read_rules(reader: BitReader, alphabet: Sequence[str]) -> Numbered:
    """Undo `write_rules`."""
    table: list[dict[Body, Fraction]] = []
    known, size = 1, 0
    while len(table) < known:
        bodies = []
        for _ in range(reader.gamma()):
            length = reader.natural()
            require_size(known, size := size + 1 + length)
            body: list[Symbol] = []
            for _ in range(length):
                if alphabet and reader.flag():
                    body.append(alphabet[reader.index(len(alphabet))])
                else:
                    body.append(reader.index(known + 1))
                    known += body[-1] == known
            bodies.append(tuple(body))
        table.append(dict(zip(bodies, reader.distribution(len(bodies)), strict=True)))
    return table
