"""The two rules that make a sentence's probability a finite sum.

Whatever is repeated emits at least one token, and a count rises with each variable in it. So a
sentence bounds every draw that had any effect on it, and the others sum to 1.
"""

from collections.abc import Mapping

from cpi.arithmetic import Expression, format_expression, variables_of
from cpi.forms.pattern import tree
from mdl.errors import InputError


def shortest(node: tree.Node, least: Mapping[str, int], kept: tuple[int, ...] = ()) -> int:
    """The fewest tokens that a node emits, given the least of each variable. Checks the rules."""
    match node:
        case tree.Word(tokens):
            return len(tokens)
        case tree.Chain(parts):
            return sum(shortest(part, least, kept) for part in parts)
        case tree.Choice(options, _):
            return min(shortest(option, least, kept) for option in options)
        case tree.Repeat(body, times) | tree.Loop(body, times):
            if not rises(times, least):
                raise InputError(
                    f"the count {format_expression(times)} does not always rise with its variables",
                    "draw factors and exponents from 1, and the base of a varying power from 2",
                )
            inner = tree.with_count(least, 1) if isinstance(node, tree.Loop) else least
            if not (each := shortest(body, inner, kept)):
                raise InputError("a repeated part can be empty", "make it emit at least one token")
            return each * tree.count_value(times, least)
        case tree.Draw(_, start, body):
            return shortest(body, tree.with_count(least, start), kept)
        case tree.Keep(first, rest):
            size = shortest(first, least, kept)
            return size + shortest(rest, least, (*kept, size))
        case _:
            return kept[node.slot]


def rises(expression: Expression, least: Mapping[str, int]) -> bool:
    """Whether a count is strictly increasing in each of its variables, from their least values."""
    if not isinstance(expression, tuple):
        return True
    operator, left, right = expression
    needs_left, needs_right = {"+": (0, 0), "*": (1, 1), "^": (2, 1)}[operator]
    return (
        (not variables_of(right) or tree.count_value(left, least) >= needs_left)
        and (not variables_of(left) or tree.count_value(right, least) >= needs_right)
        and rises(left, least)
        and rises(right, least)
    )
