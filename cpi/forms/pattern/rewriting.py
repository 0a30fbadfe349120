"""Changing the nodes of a program's syntax tree."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from cpi.forms.pattern import tree


def rewritten(node: tree.Node, change: Callable[[tree.Node], tree.Node]) -> tree.Node:
    """The tree with `change` applied to each node, from the root down."""
    match node := change(node):
        case tree.Chain(parts):
            return tree.Chain(tuple(rewritten(part, change) for part in parts))
        case tree.Choice(options, weights):
            return tree.Choice(tuple(rewritten(option, change) for option in options), weights)
        case tree.Repeat() | tree.Loop() | tree.Draw():
            return replace(node, body=rewritten(node.body, change))
        case tree.Keep(first, rest):
            return tree.Keep(rewritten(first, change), rewritten(rest, change))
    return node


def evened(root: tree.Node, stop: Fraction) -> tree.Node:
    """The tree with equal chances in each choice, and this chance of stopping for each count."""

    def change(node: tree.Node) -> tree.Node:
        if isinstance(node, tree.Choice):
            return replace(node, weights=(Fraction(1, len(node.options)),) * len(node.options))
        return replace(node, stop=stop) if isinstance(node, tree.Draw) else node

    return rewritten(root, change)
