"""Right-linear rules as an automaton."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from cpi.distribution import Body, Numbered, Row
from cpi.forms.grammar.normal_form import normal_form

_STOP = ""
"""Ends a rule that has no nonterminal. No real token is empty."""


def right_linear_rows(rules: Numbered) -> Sequence[Row] | None:
    """The automaton of rules that have a nonterminal only at their ends, if they are such rules.

    Each nonterminal is a state, from which its rules branch as a tree. So a table comes out
    deterministic. Rules that lose mass in a unary cycle have no automaton.
    """
    if any(isinstance(s, int) for bodies in rules for body in bodies for s in body[:-1]):
        return None
    ended = [
        {b if b and isinstance(b[-1], int) else (*b, _STOP): p for b, p in bodies.items()}
        for bodies in rules
    ]
    # Each entry holds what is left of some rules after a number of tokens, and their total weight.
    pending = [
        (0, Fraction(1), list(bodies.items()))
        for bodies in normal_form(ended, [Fraction(0)] * len(ended))
    ]
    if any(sum(p for _, p in bodies) != 1 for _, _, bodies in pending):
        return None
    rows: list[Row] = []
    for depth, total, bodies in pending:
        stop, arcs = Fraction(0), []
        branches: defaultdict[str, list[tuple[Body, Fraction]]] = defaultdict(list)
        for body, p in bodies:
            if (token := cast(str, body[depth])) == _STOP:
                stop = p / total
            elif isinstance(target := body[depth + 1], int):
                arcs.append((token, target, p / total))
            else:
                branches[token].append((body, p))
        for token, branch in branches.items():
            weight = sum((p for _, p in branch), Fraction(0))
            arcs.append((token, len(pending), weight / total))
            pending.append((depth + 1, weight, branch))
        rows.append((stop, arcs))
    return rows
