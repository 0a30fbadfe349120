"""From an outline and its weights to a program's tree."""

from collections import defaultdict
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
    """Those with any weight, in a fixed order. Likeliest first, the weights have a short code."""
    kept = [(option, weight) for option, weight in zip(options, weights, strict=True) if weight]
    kept.sort(key=lambda each: (-each[1], repr(each[0])))
    if len(kept) == 1:
        return kept[0][0]
    return tree.Choice(tuple(option for option, _ in kept), tuple(weight for _, weight in kept))


def assemble(
    outline: Ints, links: Ints, weights: Mapping[int, Fraction], alphabet: Sequence[str]
) -> Node:
    """The tree, given the weight of each row that has one.

    A run of one word is spelled out again if it is relabelled or reversed. That may cost a few
    bits more, but is far plainer to read. Where there are several counts, one that a single part
    needs is drawn in that part, which shortens the names of the others.
    """
    spelled: dict[int, Node] = {}
    left: defaultdict[int, list[int]] = defaultdict(list)
    """The variables that each row's owner has left for it to draw."""

    def parts(row: int) -> list[int]:
        return [each for each in np.flatnonzero(links[:, o.OWNER] == row).tolist() if each > row]

    def needs(row: int, variable: int) -> bool:
        own = (operand for _, operand in _terms(outline[row]))
        return variable in own or any(needs(part, variable) for part in parts(row))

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
        fields, below = outline[row].tolist(), parts(row)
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
        if left[row] and _terms(outline[row]) != [(0, o.ONE)]:
            variable = left[row].pop()
            return drawn([variable], node(row, [*operands, variable], kept))
        bound = [each for each in range(len(o.LEVELS)) if links[row, o.BINDS] >> each & 1]
        index, own = [each for each in bound if each >= o.VARIABLES], list[int]()
        variables = left[row] + [v for v in bound if v < o.VARIABLES and weights[2 * v] < 1]
        for each in variables:
            users = [part for part in parts(row) if needs(part, each)]
            (left[users[0]] if len(users) == 1 < len(operands + variables) else own).append(each)
        made = drawn(own, body(row, operands + index + own, kept))
        times = _count(outline, row, operands)
        return tree.Loop(made, times) if index else made if times == 1 else tree.Repeat(made, times)

    def drawn(variables: list[int], made: Node) -> Node:
        for each in reversed(variables):
            made = tree.Draw(weights[2 * each], int(outline[2 * each, o.LEAST]), made)
        return made

    return node(int(o.ROOT), [], [])


def _altered(reuse: tree.Reuse, node: Node) -> Node:
    return tree.Word(reuse.applied_to(node.tokens)) if isinstance(node, tree.Word) else node


def _count(outline: Ints, row: int, operands: list[int]) -> Expression:
    """A variable that never rises is not among the operands, and stands for its least value."""

    def operand(place: int) -> Expression:
        if place in operands:
            return tree.count_name(operands.index(place))
        return place - o.ONE + 1 if place >= o.ONE else int(outline[2 * place, o.LEAST])

    (_, first), *rest = _terms(outline[row])
    count = operand(first)
    for operator, place in rest:
        count = tree.OPERATORS[operator - 1], count, operand(place)
    return count


def _terms(fields: Ints) -> list[tuple[int, int]]:
    """Each operand of a row's count, after its operator. The first has 0 for that."""
    first, *rest = fields[o.COUNT : o.REVERSE].tolist()
    return [(0, first), *(term for term in zip(rest[::2], rest[1::2], strict=True) if term[0])]
