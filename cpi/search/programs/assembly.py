"""From an outline and its weights to a program's tree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from cpi.arithmetic import Expression
from cpi.forms.pattern import tree
from cpi.forms.pattern.rewriting import rewritten
from cpi.forms.pattern.tree import Node
from cpi.search.encoded import Ints
from cpi.search.programs import outlines as o


def choice(options: Sequence[Node], weights: Sequence[Fraction]) -> Node:
    """A choice among the options that have any weight."""
    kept = [(option, weight) for option, weight in zip(options, weights, strict=True) if weight]
    if len(kept) == 1:
        return kept[0][0]
    return tree.Choice(tuple(option for option, _ in kept), tuple(weight for _, weight in kept))


def assemble(
    outline: Ints, links: Ints, weights: Mapping[int, Fraction], alphabet: Sequence[str]
) -> Node:
    """The tree, given the weight of each row that has one.

    A run of one word is spelled out again if it is relabelled or reversed. That may cost a few
    bits more, but is far plainer to read.
    """
    spelled: dict[int, Node] = {}

    def chain(rows: list[int], operands: list[int], kept: list[int]) -> Node:
        if not rows:
            return tree.Word(())
        first = node(rows[0], operands, kept)
        copies = outline[links[:, o.SOURCE] == rows[0]]
        altered = (
            copies[:, o.REVERSE].any() or (copies[:, o.IMAGES :] != range(len(alphabet))).any()
        )
        run = first.body if isinstance(first, tree.Draw) else first
        if altered and isinstance(run.body if isinstance(run, tree.Repeat) else run, tree.Word):
            spelled[rows[0]] = run
            if isinstance(first, tree.Draw):  # Its count stays in scope, though no row names it.
                rest = chain(rows[1:], [*operands, -1], kept)
                return replace(first, body=tree.chain([run, rest]))
        elif len(copies):
            return tree.Keep(first, chain(rows[1:], operands, [*kept, rows[0]]))
        return tree.chain([first, chain(rows[1:], operands, kept)])

    def body(row: int, operands: list[int], kept: list[int]) -> Node:
        fields = outline[row].tolist()
        below = [each for each in np.flatnonzero(links[:, o.OWNER] == row).tolist() if each > row]
        if fields[o.KIND] == o.TOKEN:
            return tree.Word((alphabet[fields[o.SYMBOL]],))
        if fields[o.KIND] == o.COPY:
            images = zip(alphabet, (alphabet[token] for token in fields[o.IMAGES :]), strict=True)
            pairs = tuple((old, new) for old, new in images if old != new)
            source, reuse = links[row, o.SOURCE], tree.Reuse(0, bool(fields[o.REVERSE]), pairs)
            if source in spelled:
                return rewritten(spelled[source], partial(_altered, reuse))
            return replace(reuse, slot=kept.index(source))
        if fields[o.KIND] == o.CHOICE and below:
            options = [node(each, operands, kept) for each in below]
            return choice(options, [weights[each] for each in below])
        return chain(below, operands, kept)

    def node(row: int, operands: list[int], kept: list[int]) -> Node:
        """The operands and the kept rows are those in scope."""
        bound = [each for each in range(len(o.LEVELS)) if links[row, o.BINDS] >> each & 1]
        drawn = [each for each in bound if each < o.VARIABLES]
        index, times = bound[len(drawn) :], _count(outline[row].tolist(), operands)
        made = body(row, operands + index + drawn, kept)
        for each in reversed(drawn):
            made = tree.Draw(weights[2 * each], int(outline[2 * each, o.LEAST]), made)
        return tree.Loop(made, times) if index else made if times == 1 else tree.Repeat(made, times)

    return node(int(o.ROOT), [], [])


def _altered(reuse: tree.Reuse, node: Node) -> Node:
    return tree.Word(reuse.applied_to(node.tokens)) if isinstance(node, tree.Word) else node


def _count(fields: list[int], operands: list[int]) -> Expression:
    def operand(place: int) -> Expression:
        return place - o.ONE + 1 if place >= o.ONE else tree.count_name(operands.index(place))

    count = operand(fields[o.COUNT])
    for column in range(o.COUNT + 1, o.REVERSE, 2):
        if fields[column]:
            count = tree.OPERATORS[fields[column] - 1], count, operand(fields[column + 1])
    return count
