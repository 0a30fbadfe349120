"""The inside–outside algorithm for a sparse grammar, over a table of distinct substrings.

A node is the empty string (0), a terminal, a nonterminal, or a pair of nodes, and every rule leads
from one node to a nonterminal. A row is the empty string (0), a terminal, a wildcard for any one
terminal, or a longer string, which comes after all its parts. Work goes only to the nodes that
derive a row. Unary and empty rules are links between the nodes of one row, and may form cycles.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpi.search.encoded import Floats, Ints
from cpi.search.weights.compiler import compiled

Rules: TypeAlias = tuple[Ints, Ints, Ints, Ints]
"""Each rule's body and head, then each node's left and right part, or 0 if it is no pair."""
Rows: TypeAlias = NDArray[np.int32]
Splits: TypeAlias = tuple[Rows, Rows, Rows]
"""Where each row's splits begin, then each split's left and right row."""
Parts: TypeAlias = tuple[Rows, Rows]
"""Where each string's rows begin, then the rows: its own, and after that those of its parts."""
Chart: TypeAlias = tuple[Floats, Rows, Splits]
"""A line of inside weights for each row that some node derives, then a line of zeros; each row's
line; and the splits of those lines that some pair may have used."""
_Links: TypeAlias = tuple[Ints, Ints, Ints, Floats]

_SETTLED, _MOST_ROUNDS = 1e-13, 1000
"""A cycle is followed until it adds this share, which is near rounding, or for about this long."""


@compiled
def substrings(tokens: Ints, lengths: Ints, wildcard: int) -> tuple[Splits, Parts]:
    """The table for strings that lie end to end, and each one's substrings, longest first."""
    spans = cuts = longest = 0
    for size in lengths:
        spans, cuts = spans + size * (size + 1) // 2 + 1, cuts + size**3 // 6
        longest = max(longest, size)
    extended = np.zeros((spans + wildcard + 1, wildcard + 1), np.int32)
    starts = np.zeros(spans + wildcard + 2, np.int32)
    before, after = np.zeros(cuts, np.int32), np.zeros(cuts, np.int32)
    firsts, listed = np.zeros(len(lengths) + 1, np.int32), np.zeros(spans, np.int32)
    at, rows, offset = np.zeros((longest, longest + 1), np.int32), wildcard + 1, 0
    for string in range(len(lengths)):
        size = lengths[string]
        firsts[string + 1] = firsts[string] + size * (size + 1) // 2 + 1
        place = firsts[string + 1] - 1
        for width in range(1, size + 1):
            for i in range(size - width + 1):
                stem, token = at[i, width - 1], tokens[offset + i + width - 1]
                if stem and not extended[stem, token]:
                    for cut in range(1, width):
                        before[starts[rows] + cut - 1] = at[i, cut]
                        after[starts[rows] + cut - 1] = at[i + cut, width - cut]
                    extended[stem, token], starts[rows + 1] = rows, starts[rows] + width - 1
                    rows += 1
                place -= 1
                at[i, width] = listed[place] = extended[stem, token] if stem else token
        offset += size
    return (starts[: rows + 1], before[: starts[rows]], after[: starts[rows]]), (firsts, listed)


@compiled
def _chains(keys: Ints, gains: Floats, nodes: int) -> tuple[Ints, Ints]:
    """Linked lists of the places that have a gain: the first for each key, and each one's next."""
    first, later = np.full(nodes, -1), np.full(len(keys), -1)
    for place in range(len(keys) - 1, -1, -1):
        if gains[place]:
            later[place], first[keys[place]] = first[keys[place]], place
    return first, later


@compiled
def _links(rules: Rules, weights: Floats, empty: Floats, upwards: np.bool_) -> _Links:
    """The rules, then for each pair a link from either part, if the other may be empty."""
    bodies, heads, left, right = rules
    size = len(bodies) + 2 * len(left)
    lower, upper, gains = np.full(size, 0), np.full(size, 0), np.zeros(size)
    for rule in range(len(bodies)):
        lower[rule], upper[rule], gains[rule] = bodies[rule], heads[rule], weights[rule]
    for node in range(len(left)):
        if left[node]:
            link = len(bodies) + 2 * node
            lower[link], upper[link], gains[link] = left[node], node, empty[right[node]]
            lower[link + 1], upper[link + 1], gains[link + 1] = right[node], node, empty[left[node]]
    first, later = _chains(lower if upwards else upper, gains, len(left))
    return first, later, upper if upwards else lower, gains


@compiled
def _empty_chances(rules: Rules, weights: Floats) -> Floats:
    bodies, heads, left, right = rules
    empty = np.zeros(len(left))
    for _ in range(_MOST_ROUNDS):
        last, empty, growth = empty, np.zeros(len(left)), 0.0
        empty[0] = 1
        for rule in range(len(bodies)):
            empty[heads[rule]] += weights[rule] * last[bodies[rule]]
        for node in range(len(left)):
            if left[node]:
                empty[node] = empty[left[node]] * empty[right[node]]
            growth += empty[node] - last[node]
        if growth < _SETTLED:
            break
    return empty


@compiled
def inside(rules: Rules, weights: Floats, splits: Splits, floor: Floats) -> tuple[Chart, int]:
    """The chance that each node derives each row, and the operations spent.

    The nonterminals that `floor` lists also derive any string but the empty one with that chance.
    Then every row has the line of its own number.
    """
    (_, heads, left, right), (starts, before, after) = rules, splits
    nodes, rows, start = len(left), len(starts) - 1, heads.min()
    table, empty = np.empty((rows + 1, nodes)), _empty_chances(rules, weights)
    first, later, ends, gains = _links(rules, weights, empty, np.bool_(True))
    first_pair, later_pair = _chains(left, left.astype(np.float64), nodes)
    found, sizes = np.empty((rows, nodes), np.int32), np.full(rows, 0)
    pending, queue, work = np.zeros(nodes), np.full(8 * nodes + _MOST_ROUNDS, 0), 0
    lines, begins = np.zeros(rows, np.int32), np.zeros(rows + 2, np.int32)
    ones, others, line, used = np.empty_like(before), np.empty_like(after), 1, 0
    # Sets of symbols, as bits: those that each node or row may go on with, and those in each row.
    # There are 63, to spare the sign. Symbols that share a bit only cost time.
    follows, wants, has = np.full(nodes, 0), np.full(rows, 0), np.full(rows, 0)
    for node in range(nodes):
        table[0, node] = empty[node]
        follows[left[node]] |= 1 << right[node] % 63
    for row in range(1, rows):
        queued = done = 0
        for node in range(1 if row <= start else start, start + len(floor)):
            if node >= start or row in (node, start):
                pending[node] = 1.0 if node < start else floor[node - start]
                queue[queued], queued = node, queued + 1
        for split in range(starts[row], starts[row + 1]):
            if not wants[before[split]] & has[after[split]]:
                continue
            one, other = lines[before[split]], lines[after[split]]
            ones[used], others[used], used = one, other, used + 1
            for item in range(sizes[one]):
                pair, weight = first_pair[found[one, item]], table[one, found[one, item]]
                while pair >= 0:
                    amount = weight * table[other, right[pair]]
                    if amount:
                        if not pending[pair]:
                            queue[queued], queued = pair, queued + 1
                        pending[pair] += amount
                    pair, work = later_pair[pair], work + 1
        if not queued:
            lines[row], used = -1, begins[line]
            continue
        for node in range(nodes):
            table[line, node] = 0
        while done < queued:
            node, done = queue[done], done + 1
            amount, pending[node] = pending[node], 0
            if not table[line, node]:
                found[line, sizes[line]], sizes[line] = node, sizes[line] + (first_pair[node] >= 0)
                wants[row] |= follows[node]
                has[row] |= (not left[node]) << node % 63
            table[line, node] += amount
            link = first[node] if amount > _SETTLED * table[line, node] else -1
            while link >= 0 and queued < len(queue):
                gained = amount * gains[link]
                if gained:
                    if not pending[ends[link]]:
                        queue[queued], queued = ends[link], queued + 1
                    pending[ends[link]] += gained
                link, work = later[link], work + 1
        lines[row], begins[line + 1], line = line, used, line + 1
    for node in range(nodes):
        table[line, node] = 0
    return (table[: line + 1], lines, (begins, ones, others)), work


@compiled
def outside(
    rules: Rules, weights: Floats, chart: Chart, parts: Parts
) -> tuple[Floats, Floats, int]:
    """Each string's gradient in the weights, the last one's outside weights, and the operations."""
    (_, heads, left, right), (firsts, rows) = rules, parts
    table, lines, (starts, before, after) = chart
    nodes, start, work = len(left), heads.min(), 0
    first, later, ends, gains = _links(rules, weights, table[0], np.bool_(False))
    slopes, pending = np.zeros((len(firsts) - 1, len(heads))), np.zeros(table.shape)
    waiting, totals = np.full(len(table), 0), np.zeros(nodes)
    queue = np.full(8 * nodes + _MOST_ROUNDS, 0)
    for line in range(len(slopes)):
        for term in range(firsts[line], firsts[line + 1]):
            row, queued, done = lines[rows[term]], 0, 0
            whole = term == firsts[line]
            if row < 0 or not (waiting[row] or whole):
                continue
            pending[row, start] += whole
            for node in range(start, nodes):
                if pending[row, node]:
                    queue[queued], queued = node, queued + 1
            while done < queued:
                node, done = queue[done], done + 1
                amount, pending[row, node] = pending[row, node], 0
                totals[node] += amount
                link = first[node] if abs(amount) > _SETTLED * abs(totals[node]) else -1
                while link >= 0 and queued < len(queue):
                    end = ends[link]
                    weight = table[row, end]
                    if weight:
                        if link < len(heads):
                            slopes[line, link] += amount * weight
                        elif row:
                            pending[0, left[node] + right[node] - end] += amount * weight
                            waiting[0] = 1
                        if end >= start:
                            if not pending[row, end]:
                                queue[queued], queued = end, queued + 1
                            pending[row, end] += amount * gains[link]
                    link, work = later[link], work + 1
            for done in range(queued):
                node = queue[done]
                amount, totals[node] = totals[node], 0
                if line == len(slopes) - 1:
                    pending[row, node] += amount
                for split in range(starts[row], starts[row + 1] if left[node] and amount else 0):
                    one, other, work = before[split], after[split], work + 1
                    if table[one, left[node]] and table[other, right[node]]:
                        pending[one, left[node]] += amount * table[other, right[node]]
                        pending[other, right[node]] += amount * table[one, left[node]]
                        waiting[one] = waiting[other] = 1
            waiting[row] = 0
    return slopes, pending, work
