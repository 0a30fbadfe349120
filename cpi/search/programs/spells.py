"""The inner loop of annealing, compiled: edit an outline, price it, match it against some draws."""

from typing import NamedTuple

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.programs.edits import below, copy_rows, edit, end_of
from cpi.search.programs.outlines import DEPTH, ROOT, Scratch, linked, matched
from cpi.search.weights.compiler import compiled

_REMEMBERED = 16_381
"""Outlines whose cost is kept. Most edits near a good one are tried again and again."""
NO_OUTLIER = 2.0**-40
"""The chance that a whole sentence is left to the unigram model. It only keeps costs finite."""
_LUCK = 0.5
"""A trial is dropped once it cannot win even if the sentences left cost a smaller share of their
old bits than the first k did, by this over √k. More misses fewer good edits, in more time."""


class Spell(NamedTuple):
    """The terms of a spell of annealing."""

    shortfall: float
    """The chance that a run which fails leaves the rest of its sentence to the unigram model."""
    temperature: float
    """In bits."""
    work: int
    seed: int


@compiled
def anneal(
    best: Ints,
    space: Scratch,
    stock: tuple[Ints, Ints, Ints],
    draws: tuple[Ints, Floats, Ints, Ints, Floats],
    spell: Spell,
) -> None:
    """Take Metropolis steps from an outline, and overwrite it with the best one met.

    The draws are as for `matched`, with their counts.
    """
    np.random.seed(spell.seed)
    tokens, rest, starts, most, counts = draws
    outline, trial, spare = best.copy(), best.copy(), best.copy()
    old, new = np.zeros(len(starts)), np.zeros(len(starts))
    keys, costs = np.zeros(_REMEMBERED, np.int64), np.zeros(_REMEMBERED)
    cost, record, data, current, work = np.inf, np.inf, 0.0, -1, 0
    while work < spell.work:
        bar = cost - spell.temperature * np.log2(np.random.random())
        model, key = linked(trial, space.links, space.weights)
        total, left, place = model, data, key % _REMEMBERED
        if key != current and (keys[place] != key or costs[place] < bar):
            for k in range(len(starts)):
                trend = (total - model) / (data - left) - _LUCK / np.sqrt(k) if left < data else 0.3
                if total + min(trend, 1) * left >= bar:
                    total = np.inf
                    break
                whole, partial, spent = matched(trial, space, tokens, rest, starts[k], most[k])
                chance = whole + spell.shortfall * partial + NO_OUTLIER * rest[starts[k]]
                new[k] = -counts[k] * np.log2(chance + 1e-300)
                total, left, work = total + new[k], left - old[k], work + spent + 10
            keys[place], costs[place] = key, total
            if total < bar:
                cost, current, data, old, new = total, key, total - model, new, old
        if key == current:
            outline, trial = trial, outline
            if cost < record - 1e-6:
                record = cost
                copy_rows(outline, 0, len(best), best, 0, 0)
        edit(outline, trial, *stock)
        while not below(4) and not trial[-1, DEPTH]:
            spare, trial = trial, spare
            edit(spare, trial, *stock)
        work += 40 + end_of(outline, ROOT) * outline.shape[1] // 16
