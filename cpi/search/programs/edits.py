"""Random edits of an outline, compiled."""

import numpy as np

from cpi.search.encoded import Ints
from cpi.search.programs.outlines import (
    CHAIN,
    CHOICE,
    COPY,
    COUNT,
    DEPTH,
    KIND,
    LEAST,
    NAME,
    NAMES,
    REVERSE,
    ROOT,
    SYMBOL,
    VARIABLES,
    WEIGHT,
)
from cpi.search.weights.compiler import compiled

CHANCE, VALUE, RECOUNT, DELETE, GROUP, REPLACE, INSERT, APPEND = range(8)
"""The kinds of edit."""


@compiled
def below(number: int) -> int:
    """A random natural under this one."""
    return int(np.random.random() * number)


@compiled
def end_of(outline: Ints, row: int) -> int:
    """The first row after those beneath this one."""
    end = row + 1
    while outline[end, DEPTH] > outline[row, DEPTH]:
        end += 1
    return end


@compiled
def copy_rows(source: Ints, first: int, last: int, target: Ints, to: int, indent: int) -> int:
    """Write some rows from `to` on, as far as there is room. Returns where they end."""
    for row in range(first, min(last, first + len(target) - to)):
        for column in range(source.shape[1]):
            target[to, column] = source[row, column]
        target[to, DEPTH] += indent
        to += 1
    return to


@compiled
def edit(old: Ints, new: Ints, stock: Ints, heads: Ints, edits: Ints) -> None:
    """One random edit. What is new comes from the subtrees in the `stock`, at its `heads`."""
    size, fresh, new[-1, DEPTH] = end_of(old, ROOT), heads[below(len(heads))], 0
    move = edits[below(len(edits))] if size > ROOT + 1 else APPEND
    row = ROOT + 1 + below(size - ROOT - 1)
    if below(3):  # Deep rows are many, but most gains are near the top.
        while old[row, DEPTH] > 1 and below(4):
            row -= 1
    depth, first, last = old[row, DEPTH], COUNT, REVERSE
    if move <= RECOUNT:  # Overwrite the columns from `first` to `last` of one row.
        if move == CHANCE:  # Of the variable that counts this row, since most are not in use.
            row, first, last = 2 * (old[row, COUNT] % VARIABLES) + below(2), LEAST, SYMBOL
        elif move == VALUE and old[row, KIND] == COPY and below(2):
            first = REVERSE + below(old.shape[1] - REVERSE)
            last = first + 1 if below(2) else old.shape[1]
        elif move == VALUE:
            first = WEIGHT + below(REVERSE - WEIGHT)
            last = first + 1
        copy_rows(old, 0, size + 1, new, 0, 0)
        for column in range(first, last):
            new[row, column] = stock[fresh, column]
        return
    if move == APPEND:
        row, depth = size, 1
    elif move == INSERT and below(2):
        row = end_of(old, row)
    end = row if move >= INSERT else end_of(old, row)  # The rows from `row` to here give way.
    to = copy_rows(old, 0, row, new, 0, 0)
    if move == GROUP:
        while old[end, DEPTH] == depth and below(2):
            end = end_of(old, end)
        copy_rows(stock, fresh, fresh + 1, new, to, depth - 1)
        new[to, KIND], new[to, NAME] = CHAIN, old[row, NAME]
        for column in range(COUNT, REVERSE if below(2) else COUNT):
            new[to, column] = old[ROOT, column]
        to = copy_rows(old, row, end, new, to + 1, 1)
    elif move >= REPLACE:  # Add a subtree, from the stock or from the outline itself.
        source, top, head = stock, heads[below(len(heads))], min(to, len(new) - 1)
        if move == REPLACE and old[row, KIND] == CHOICE and below(4):
            while stock[top, KIND] != COPY:  # A random string may be one that came before.
                top = heads[below(len(heads))]
        elif size > ROOT + 1 and not below(4):
            source, top = old, ROOT + 1 + below(size - ROOT - 1)
        to = copy_rows(source, top, end_of(source, top), new, to, depth - source[top, DEPTH])
        new[head, NAME] = old[row, NAME] if move == REPLACE else below(NAMES)
    copy_rows(old, end, size + 1, new, to, 0)
