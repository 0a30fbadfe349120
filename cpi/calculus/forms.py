"""The two forms that the calculus works on: a model as a machine, and as a grammar."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from typing import TypeVar, cast

from cpi.distribution import Body, Distribution, Model, Numbered, Row
from cpi.families.grammar import Grammar
from cpi.families.grammar.rules import named
from cpi.forms.grammar.normal_form import normal_form
from cpi.forms.machine import FiniteState, Machine

_Form = TypeVar("_Form")
_STOP = ""
"""Ends a rule that has no nonterminal. No real token is empty."""


def kept_with_model(
    build: Callable[[Model], _Form | None],
) -> Callable[[Distribution], _Form | None]:
    """Build once for each model, as a cached property would. Other distributions give None."""

    @wraps(build)
    def kept(model: Distribution) -> _Form | None:
        if not isinstance(model, Model):
            return None
        if (key := f"_{build.__name__}") not in vars(model):
            vars(model)[key] = build(model)
        return cast(_Form | None, vars(model)[key])

    return kept


@kept_with_model
def machine_of(model: Model) -> Machine | None:
    """A machine with the model's probabilities, if it has rows or right-linear rules."""
    if isinstance(model, FiniteState):
        return model._machine
    rows = model.automaton_rows()
    if rows is None and (rules := model.grammar_rules()):
        rows = right_linear_rows(rules)
    return Machine(rows) if rows else None


@kept_with_model
def grammar_of(model: Model) -> Grammar | None:
    """A grammar with the model's probabilities, if it has rules."""
    if isinstance(model, Grammar):
        return model
    return Grammar(rules=named(rules)) if (rules := model.grammar_rules()) else None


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
