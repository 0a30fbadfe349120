"""What an outline costs, compiled: the bits of its code, and its chance of each sentence.

An outline is a program as an array, with a row for each node, in order and indented by depth. Any
row may be repeated, and a copy names the row that it copies. Draws and kept strings have no rows,
so one edit can bring in a new one. A row of depth 0 ends the program. Above `ROOT`, each variable
has two rows, for stopping and for going on.
"""

from typing import NamedTuple, cast

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.weights.compiler import compiled, inlined

DEPTH, KIND, NAME, LEAST, WEIGHT, SYMBOL, COUNT, REVERSE, TARGET, IMAGES = *range(7), 11, 12, 13
"""The columns. A count is an operand, and then twice an operator (0 for none) and an operand. From
`IMAGES` on stands what a copy makes of each token."""
TOKEN, COPY, CHAIN, CHOICE = range(4)
_PLUS, _TIMES, _POWER = range(1, 4)
NAMES = 1000
LEVELS = (0, 0, 0, 0, 1, 2, 0, 1, 2)
"""For each operand, the depth of the row whose rounds each draw it afresh, or which it counts."""
VARIABLES, ONE, _SPANS, _OPEN, _AT, _ROW, _EVENT, _EVENTS, _TRAIL = 6, 12, 17, *range(23, 29)
"""An operand is a place in a run's state: the variables, the rounds at each depth, and 1 to 5. Then
come three kept spans, and a bit for each variable that may yet rise. A row of the stack adds where
to resume, and its last column is apart: the trail of the weights that the run has taken."""
ROOT = cast(int, np.int64(2 * VARIABLES))
"""Numba would compile a kernel once more for a plain constant."""
OWNER, _SIBLING, SOURCE, SLOT, BINDS, _PARTS, _TOTAL, _TOKENS, _OPTIONS = range(9)
"""The columns of the links. `BINDS` has a bit for each operand that the row brings into scope.
`_TOKENS` counts the options that are single tokens, and from `_OPTIONS` on stand their rows."""
_WIDTHS = np.frexp(np.arange(1 << 12))[1]
"""Bit lengths, up to more than the weights of a full outline can add up to."""
_PRIME = 1_000_003
"""For hashing outlines."""
_EVENTS_ALLOWED = 2000
_WRONG_TURN = 2.0**-7
"""The worth of a run that emits a wrong token, beside one that stops short."""


class Scratch(NamedTuple):
    """What `linked` works out about an outline, and room for `matched`."""

    links: Ints
    weights: Floats
    uses: Floats
    stack: Ints
    chances: Floats


def scratch(outline: Ints, events: int = 0) -> Scratch:
    """Room for outlines of this shape, and for runs that take at least so many weights."""
    rows, columns = outline.shape
    links = np.zeros((rows, _OPTIONS + columns - IMAGES + 1), np.int64)
    stack = np.empty((max(events, _EVENTS_ALLOWED) + 2, _TRAIL + 1), np.int64)
    return Scratch(links, np.zeros(rows), np.zeros(rows), stack, np.empty(len(stack)))


@inlined
def linked(outline: Ints, links: Ints, weights: Floats) -> tuple[float, int]:
    """Fill in the links and weights. About the bits of the code, if there is one, and a hash.

    The small numbers of bits mimic the code of programs. An outline has no code if it is too deep,
    fills its last row, offers a token twice in a choice, or names what is out of scope.
    """
    tokens = outline.shape[1] - IMAGES
    links[: ROOT + 1] = 0
    for row in range(ROOT):
        links[row, OWNER] = row - row % 2
        links[row - row % 2, _TOTAL] += outline[row, WEIGHT]
    links[ROOT, OWNER] = ROOT
    bits, key, slots, bound, mentions, row = 0.0, 1, 0, 0, 0, ROOT + 1
    while outline[row, DEPTH]:
        depth, owner, before = outline[row, DEPTH], row - 1, 0
        if depth >= ONE - VARIABLES or row == len(outline) - 1:
            return np.inf, 0
        while outline[owner, DEPTH] >= depth:
            before, owner = owner, links[owner, OWNER]
        for column in range(links.shape[1]):
            links[row, column] = 0
        links[row, OWNER], links[before, _SIBLING] = owner, row
        links[owner, _PARTS] += 1
        links[owner, _TOTAL] += outline[row, WEIGHT]
        option = outline[owner, KIND] == CHOICE
        key = key * _PRIME + (depth * 4 + outline[row, KIND]) * 8 + option * outline[row, WEIGHT]
        once = outline[row, COUNT] == ONE and not outline[row, COUNT + 1] + outline[row, COUNT + 3]
        for column in range(COUNT, COUNT if once else REVERSE, 2):
            operator, operand = outline[row, column - 1] * (column > COUNT), outline[row, column]
            if column > COUNT and not operator:
                continue
            bits, key = bits + (4 if operator else 3), key * _PRIME + 4 * operand + operator
            if operand >= ONE:
                bits += 1 + 2 * _WIDTHS[operand - ONE + 2]
                continue
            if depth <= LEVELS[operand]:
                return np.inf, 0
            scope, mentions = owner, mentions + 1
            while outline[scope, DEPTH] > LEVELS[operand]:
                scope = links[scope, OWNER]
            if not links[scope, BINDS] >> operand & 1:
                links[scope, BINDS] |= 1 << operand
                bound += 1
                if operand < VARIABLES:
                    least, spare = outline[2 * operand, LEAST], links[2 * operand, _TOTAL] - 2
                    bits += 3 + 2 * (least > 0) + 2 * (_WIDTHS[spare + 1] + _WIDTHS[spare])
                    key = key * _PRIME + 64 * spare + 4 * outline[2 * operand, WEIGHT] + least
        if outline[row, KIND] == TOKEN:
            after_token = outline[before, KIND] == TOKEN and outline[before, COUNT] == ONE
            joins = once and after_token and not option  # It lengthens a word, which is cheap.
            bits += _WIDTHS[tokens - 1] + (0.7 if joins else 6)
            key = key * _PRIME + outline[row, SYMBOL]
            links[owner, _PARTS] -= joins
            if once and option:
                if links[owner, _OPTIONS + outline[row, SYMBOL]]:
                    return np.inf, 0
                links[owner, _TOKENS] += 1
                links[owner, _OPTIONS + outline[row, SYMBOL]] = row
        elif outline[row, KIND] == COPY:
            # Of the rows that are over and in scope, it copies the one whose name is nearest.
            source, scope, nearest = ROOT, owner, NAMES
            for other in range(row - 1, ROOT, -1):
                scope = scope if scope < other else links[scope, OWNER]
                gap = (outline[other, NAME] - outline[row, TARGET]) % NAMES
                is_over = links[other, OWNER] == scope and links[other, _SIBLING] > 0
                if is_over and outline[scope, KIND] == CHAIN and gap < nearest:
                    source, nearest = other, gap
            if source == ROOT or (_SPANS + 2 * slots == _OPEN and not links[source, SLOT]):
                return np.inf, 0
            if not links[source, SLOT]:
                bits, slots = bits + 3, slots + 1
                links[source, SLOT] = slots
                links[links[source, OWNER], _PARTS] -= 1
            links[row, SOURCE], outline[row, TARGET], moved = source, outline[source, NAME], 0
            key = key * _PRIME + 2 * source + outline[row, REVERSE]
            for token in range(tokens):
                moved += outline[row, IMAGES + token] != token
                key = key * _PRIME + outline[row, IMAGES + token]
            bits += 3 + _WIDTHS[slots - 1] + 2 * _WIDTHS[2 * moved + 1]
            bits += 2 * moved * _WIDTHS[tokens - 1]
        row += 1
    for each in range(row):
        weights[each] = outline[each, WEIGHT] / max(1, links[links[each, OWNER], _TOTAL])
        parts = links[each, _PARTS]
        if each >= ROOT and outline[each, KIND] >= CHAIN:
            bits += 2 + 2 * _WIDTHS[parts - 1] if parts > 1 else 0.5 if parts else 4
            if outline[each, KIND] == CHOICE and parts > 1:
                spare = links[each, _TOTAL] - parts
                bits += 2 * _WIDTHS[spare + 1] - 1 + 2 * (parts - 1) * _WIDTHS[spare]
    return bits + mentions * (1 + _WIDTHS[max(0, bound - 1)]), key


@inlined
def _count(outline: Ints, row: int, state: Ints) -> int:
    value = int(state[outline[row, COUNT]])
    for column in range(COUNT + 1, REVERSE, 2):
        operator, other = outline[row, column], state[outline[row, column + 1]]
        if operator == _PLUS:
            value += other
        elif operator == _TIMES:
            value *= other
        elif operator == _POWER:
            value = int(min(float(value) ** other, 1e9))
    return value


@inlined
def matched(
    outline: Ints, space: Scratch, tokens: Ints, rest: Floats, start: int, most: int
) -> tuple[float, float, int]:
    """Follow every run on the sentence at `start`, depth first. Counts rise only as far as needed.

    This gives the sentence's chance, that of a run which fails and then the `rest`, and the work
    done. A run that succeeds adds its chance to the uses of its weights. A program that repeats
    nothing, or has a count that does not rise, gets no chance at all. Past `most` work, it gets
    only that of the runs which have succeeded.
    """
    links, weights, uses, stack, chances = space
    state, end = stack[-1], outline.shape[1] - IMAGES
    for place in range(_AT):
        state[place] = max(0, place - ONE + 1) * (place < _SPANS)
    whole, partial, chance = 0.0, 0.0, 1.0
    work, top, events, row, at, entering = 0, 0, 0, ROOT, start, True
    while work < most and events < len(stack) - 2:  # Each push has an event, so `top` fits too.
        rounds, owner = VARIABLES + outline[row, DEPTH], links[row, OWNER]
        span, option = _SPANS + 2 * links[row, SLOT] - 2, outline[owner, KIND] == CHOICE
        # The row whose weight this step takes, and the row at which its alternative goes on.
        event, other, alive, work = -1, 0, True, work + 1
        if entering:
            state[rounds] = 0
            if span >= _SPANS:
                state[span] = at
        if entering and option:  # Take this option, and the next on backtracking.
            event, other = row, links[row, _SIBLING]
        elif state[rounds] < _count(outline, row, state):
            if state[rounds] > at - start:  # More rounds than tokens: it repeats nothing.
                break
            state[rounds] += 1
            if outline[row, KIND] == TOKEN:
                alive = tokens[at] == outline[row, SYMBOL]
                at += alive
            elif outline[row, KIND] == COPY:
                span = _SPANS + 2 * links[links[row, SOURCE], SLOT] - 2
                first, last = state[span], state[span + 1]
                for place in range(first, last):
                    kept = tokens[first + last - 1 - place if outline[row, REVERSE] else place]
                    alive = tokens[at] == outline[row, IMAGES + kept]
                    if not alive:
                        break
                    at += 1
            elif 0 < links[row, _TOKENS] == links[row, _PARTS]:  # The token picks the option.
                alive = links[row, _OPTIONS + tokens[at]] > 0
                if alive:
                    event, at = links[row, _OPTIONS + tokens[at]], at + 1
            elif outline[row + 1, DEPTH] > outline[row, DEPTH]:
                for variable in range(VARIABLES if links[row, BINDS] else 0):
                    if links[row, BINDS] >> variable & 1:
                        state[variable] = outline[2 * variable, LEAST]
                        state[_OPEN] |= 1 << variable
                row, entering = row + 1, True
                continue
        else:  # The count is reached. An open variable in it stops here, and rises on backtracking.
            for column in range(COUNT, REVERSE, 2):
                is_used = column == COUNT or outline[row, column - 1] > 0
                if is_used and state[_OPEN] >> outline[row, column] & 1:
                    event, other = 2 * outline[row, column], row
            if event < 0:  # The row is over.
                if span >= _SPANS:
                    state[span + 1] = at
                if row != ROOT:
                    entering = not option and links[row, _SIBLING] > 0
                    row = links[row, _SIBLING] if entering else owner
                    continue
                alive = False
        entering = False
        if other:  # Save the alternative.
            for place in range(_AT):
                stack[top, place] = state[place]
            stack[top, _AT], stack[top, _ROW], stack[top, _EVENTS] = at, other, events
            stack[top, _EVENT], chances[top] = event + 1 if other == row else -1, chance
            top += 1
            if other == row:
                state[_OPEN] ^= 1 << event // 2
        if not alive:  # The run has ended, so count it and backtrack.
            if row == ROOT and tokens[at] == end:
                whole += chance
                for each in range(events):
                    uses[stack[each, _TRAIL]] += chance
            else:
                partial += chance * rest[at] * (1 if row == ROOT else _WRONG_TURN)
            if not top:
                return whole, partial, work
            top -= 1
            for place in range(_AT):
                state[place] = stack[top, place]
            at, row, events = stack[top, _AT], stack[top, _ROW], stack[top, _EVENTS]
            event, chance, entering = stack[top, _EVENT], chances[top], stack[top, _EVENT] < 0
            if not entering:
                state[event // 2] += 1
                if _count(outline, row, state) <= state[VARIABLES + outline[row, DEPTH]]:
                    break
        if event >= 0:
            stack[events, _TRAIL], chance, events = event, chance * weights[event], events + 1
    return whole * (work >= most), 0.0, work


@compiled
def tallied(
    outline: Ints, space: Scratch, tokens: Ints, starts: Ints, most: Ints
) -> tuple[Floats, Floats, int]:
    """Each sentence's chance, the uses of the weights in each, and the work done."""
    chances, uses, work = np.zeros(len(starts)), np.zeros((len(starts), len(outline))), 0
    rest = np.zeros(len(tokens))  # A run that fails counts for nothing.
    for index in range(len(starts)):
        space.uses[:] = 0
        chances[index], _, spent = matched(outline, space, tokens, rest, starts[index], most[index])
        for row in range(len(outline) if chances[index] else 0):
            uses[index, row] = space.uses[row]
        work += spent
    return chances, uses, work
