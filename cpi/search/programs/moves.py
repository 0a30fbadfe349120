"""The items worth trying next, read off the places that a draft has reached."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from cpi.search.encoded import Ints
from cpi.search.programs import counts
from cpi.search.programs.backreferences import backreferences
from cpi.search.programs.counts import RepeatCount
from cpi.search.programs.drafts import ONCE, Item, PartialProgram
from cpi.search.programs.rounds import growing_rounds
from cpi.search.programs.text import Slots, Text
from cpi.search.programs.units import Backreference, SlotPattern, Unit, WordLoop

_PROBES, _ROWS_PER_PROBE = 8, 12
"""The sentences, and the matches of each, from which words and counts are read. More miss fewer."""
_LONGEST_WORD = 6
"""The longest word that an item repeats. A longer one must be a kept string."""
_MOST_UNITS, _TIGHT_COUNTS = 24, 3
"""The patterns tried after a draft, and the arithmetic counts of each. Time grows with both."""


def token_classes(text: Text) -> list[tuple[int, ...]]:
    """Sets of tokens that follow one another freely, and so may be one repeated choice."""
    follows = text.bigrams[:-1, :-1] > 0
    mutual = follows & follows.T
    found = {tuple(np.flatnonzero(row).tolist()) for row in mutual}
    for members in sorted(found):
        if len(members) <= 5:
            subsets = (s for size in (2, 3, 4) for s in combinations(members, size))
            found.update(s for s in subsets if mutual[np.ix_(s, s)].all())
    return sorted(s for s in found if len(s) > 1 and mutual[np.ix_(s, s)].mean() > 0.7)


def moves(
    draft: PartialProgram, classes: list[tuple[int, ...]], seed: int | None
) -> Iterator[tuple[Item, Ints]]:
    """Each item to try, with how often its unit matches on each row.

    An item must suit the seed sentence if there is one, and else every sentence.
    """
    probes = _probes(draft, seed)
    units: list[Unit] = [*_patterns(draft, probes, classes), *backreferences(draft, seed)]
    for unit in [*units, *growing_rounds(draft)]:
        runs = unit.runs(draft.text, draft.marks)
        longest = np.maximum.reduceat(runs, draft.firsts)
        needed = longest if seed is None else runs[probes[0]].max(keepdims=True)
        least, most = needed.min(), needed.max()
        if least and not isinstance(unit, WordLoop):
            yield Item(unit, ONCE), runs
        if isinstance(unit, Backreference) or unit.chooses:
            yield from ((Item(unit, RepeatCount(k)), runs) for k in (2, 3) if k <= least)
        if most and longest.max() > 2:
            tried = [*counts.plain_counts(draft.leasts), *_tight(draft, probes, runs, seed is None)]
            if isinstance(unit, SlotPattern) and not unit.chooses:
                tried += counts.joint_counts(draft.leasts)
            yield from ((Item(unit, count), runs) for count in dict.fromkeys(tried))


def _probes(draft: PartialProgram, seed: int | None) -> list[Ints]:
    """The rows of the seed and of a few sentences from common to rare, furthest matches first."""
    edges = np.append(draft.firsts, len(draft.sentences))
    last = max(1, len(draft.firsts) * 2 // 3)
    chosen = np.unique(np.geomspace(1, last, _PROBES).round().astype(int)) - 1
    spans = [np.arange(edges[index], edges[index + 1]) for index in chosen]
    seeds = [] if seed is None else [np.flatnonzero(draft.sentences == seed)]
    return [rows[np.argsort(-draft.marks[rows, -1], kind="stable")] for rows in seeds + spans]


def _patterns(
    draft: PartialProgram, probes: list[Ints], classes: list[tuple[int, ...]]
) -> list[SlotPattern]:
    """Words and choices that stand where the draft has reached."""
    text, tokens = draft.text, draft.text.data.tokens
    found: dict[Slots, None] = {}
    for rows in probes:
        for row in rows[:4]:
            at, end = draft.marks[row, -1], text.ends[draft.sentences[row]]
            ahead = tuple((token,) for token in tokens[at:end][: 3 * _LONGEST_WORD].tolist())
            found |= dict.fromkeys(_words(ahead))
    found |= {(members,): None for members in classes}
    furthest = np.maximum.reduceat(draft.marks[:, -1], draft.firsts)
    slots: list[tuple[int, ...]] = []
    for _ in range(3):
        furthest = furthest[tokens[furthest] != text.data.end]
        if len(furthest):
            slots.append(tuple(np.unique(tokens[furthest]).tolist()))
            found[tuple(slots)] = None
            furthest = furthest + 1
    return [SlotPattern(slots) for slots in sorted(found, key=len)[:_MOST_UNITS]]


def _words(ahead: Slots) -> Iterator[Slots]:
    """The next token, and each start of what lies ahead that repeats and is no power itself."""
    periods: list[int] = []
    for size in range(1, min(len(ahead), _LONGEST_WORD) + 1):
        repeats = ahead[:size] == ahead[size : 2 * size]
        if size == 1 or (repeats and all(size % period for period in periods)):
            yield ahead[:size]
        if repeats:
            periods.append(size)


def _tight(
    draft: PartialProgram, probes: list[Ints], runs: Ints, everywhere: bool
) -> Iterator[RepeatCount]:
    """The counts that use up a whole run in the most probes with the least left to chance."""
    room = len(draft.leasts) < counts.MOST_VARIABLES
    for fresh in [(), (1,), (0,)] if room else [()]:
        arithmetic = counts.arithmetic(draft.leasts, fresh)
        if not arithmetic.counts:
            continue
        hits, excess = np.zeros((2, len(arithmetic.counts)))
        for rows in probes:
            chosen = rows[np.argsort(runs[rows] == 0, kind="stable")][:_ROWS_PER_PROBE]
            cases = zip(
                map(tuple, draft.values[chosen].tolist()), runs[chosen].tolist(), strict=True
            )
            solved = np.array([arithmetic.solve(*case) for case in cases], float)
            least = np.where(solved < 0, np.inf, solved).min(axis=0)
            # The first probe may be the seed, which outweighs all the others.
            hits += (least < np.inf) * (len(probes) if rows is probes[0] else 1)
            excess += np.where(least < np.inf, least, 0)
        enough = 2 * len(probes) - 1 if everywhere else len(probes) + 1
        ranked = [*np.lexsort((excess, -hits))[:_TIGHT_COUNTS], *arithmetic.multiples]
        yield from (arithmetic.counts[index] for index in ranked if hits[index] >= enough)
