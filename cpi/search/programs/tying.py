"""Doing without drawn counts that are always 1, or always equal to an earlier one."""

import numpy as np

from cpi.arithmetic import Expression
from cpi.forms.pattern.tree import count_name
from cpi.search.programs.counts import RepeatCount, substituted
from cpi.search.programs.drafts import Item, PartialProgram


def tied(whole: PartialProgram) -> tuple[Item, ...]:
    """The items with fewer drawn counts, which still match each sentence that these matched."""
    rows, meanings = np.ones(len(whole.sentences), bool), dict[str, Expression]()
    free: list[int] = []
    items = []
    for unit, (expression, leasts) in whole.items:
        fresh = []
        for least in leasts:
            variable = len(meanings)
            options: list[tuple[Expression, object]] = [(1, 1)]
            options += [(count_name(k), whole.values[:, other]) for k, other in enumerate(free)]
            for meaning, values in options:
                agreeing = rows & (whole.values[:, variable] == values)
                if np.logical_or.reduceat(agreeing, whole.firsts).all():
                    meanings[count_name(variable)], rows = meaning, agreeing
                    break
            else:
                meanings[count_name(variable)] = count_name(len(free))
                free.append(variable)
                fresh.append(least)
        items.append(Item(unit, RepeatCount(substituted(expression, meanings), tuple(fresh))))
    return tuple(items)
