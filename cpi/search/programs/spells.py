"""A spell of annealing, compiled: random edits of an outline, kept by the Metropolis rule."""

from typing import NamedTuple

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.programs import outlines as o
from cpi.search.weights.compiler import compiled, inlined

CHANCE, VALUE, RECOUNT, DELETE, GROUP, REPLACE, APPEND = range(7)
"""The kinds of edit."""
_REMEMBERED = 16_381
"""Outlines whose cost is kept. Most edits near a good one are tried again and again."""
NO_OUTLIER = 2.0**-40
"""The chance that a whole sentence is left to the unigram model. It only keeps costs finite."""
_LUCK = 0.5
"""A trial is dropped once it cannot win even if the sentences left cost a smaller share of their
old bits than the first k did, by this over √k. More misses fewer good edits, in more time."""


@inlined
def _below(number: int) -> int:
    return int(np.random.random() * number)


@inlined
def _end(outline: Ints, row: int) -> int:
    """The first row after those beneath this one."""
    end = row + 1
    while outline[end, o.DEPTH] > outline[row, o.DEPTH]:
        end += 1
    return end


@inlined
def _copy(source: Ints, first: int, last: int, target: Ints, to: int, indent: int) -> int:
    """Write some rows from `to` on, as far as there is room. Returns where they end."""
    for row in range(first, min(last, first + len(target) - to)):
        for column in range(source.shape[1]):
            target[to, column] = source[row, column]
        target[to, o.DEPTH] += indent
        to += 1
    return to


@inlined
def edit(old: Ints, new: Ints, stock: Ints, heads: Ints, edits: Ints) -> None:
    """One random edit. What is new comes from the subtrees in the `stock`, at its `heads`."""
    size, fresh, new[-1, o.DEPTH] = _end(old, o.ROOT), heads[_below(len(heads))], 0
    move = edits[_below(len(edits))] if size > o.ROOT + 1 else APPEND
    row = o.ROOT + 1 + _below(size - o.ROOT - 1)
    if _below(3):  # Deep rows are many, but most gains are near the top.
        while old[row, o.DEPTH] > 1 and _below(4):
            row -= 1
    depth, first, last = old[row, o.DEPTH], o.COUNT, o.REVERSE
    if move <= RECOUNT:  # Overwrite the columns from `first` to `last` of one row.
        if move == CHANCE:  # Of the variable that counts this row, since most are not in use.
            row, first, last = 2 * (old[row, o.COUNT] % o.VARIABLES) + _below(2), o.LEAST, o.SYMBOL
        elif move == VALUE and old[row, o.KIND] == o.COPY and _below(2):
            first = o.REVERSE + _below(old.shape[1] - o.REVERSE)
            last = first + 1 if _below(2) else old.shape[1]
        elif move == VALUE:
            first = o.WEIGHT + _below(o.REVERSE - o.WEIGHT)
            last = first + 1
        _copy(old, 0, size + 1, new, 0, 0)
        for column in range(first, last):
            new[row, column] = stock[fresh, column]
        return
    if move == APPEND:
        row, depth = size, 1
    end = row if move == APPEND else _end(old, row)  # The rows from `row` to here give way.
    to = _copy(old, 0, row, new, 0, 0)
    if move == GROUP:
        while old[end, o.DEPTH] == depth and _below(2):
            end = _end(old, end)
        _copy(stock, fresh, fresh + 1, new, to, depth - 1)
        new[to, o.KIND], new[to, o.NAME] = o.CHAIN, old[row, o.NAME]
        to = _copy(old, row, end, new, to + 1, 1)
    elif move >= REPLACE:
        head = min(to, len(new) - 1)
        to = _copy(stock, fresh, _end(stock, fresh), new, to, depth - 1)
        new[head, o.NAME] = old[row, o.NAME] if move == REPLACE else _below(o.NAMES)
    _copy(old, end, size + 1, new, to, 0)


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
    space: o.Scratch,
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
        model, key = o.linked(trial, space.links, space.weights)
        total, left, place = model, data, key % _REMEMBERED
        if key != current and (keys[place] != key or costs[place] < bar):
            for k in range(len(starts)):
                trend = (total - model) / (data - left) - _LUCK / np.sqrt(k) if left < data else 0.3
                if total + min(trend, 1) * left >= bar:
                    total = np.inf
                    break
                whole, partial, spent = o.matched(trial, space, tokens, rest, starts[k], most[k])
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
                _copy(outline, 0, len(best), best, 0, 0)
        edit(outline, trial, *stock)
        while not _below(4) and not trial[-1, o.DEPTH]:
            spare, trial = trial, spare
            edit(spare, trial, *stock)
        work += 40 + _end(outline, o.ROOT) * outline.shape[1] // 16
