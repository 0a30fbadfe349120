"""Repairs: new rules for the sentences that a draft misses."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from heapq import nlargest, nsmallest
from itertools import combinations
from random import Random
from typing import TypeAlias

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.grammars.circuit import TRACE, Circuit, predicted
from cpi.search.grammars.draft import Body, Draft, by_head
from cpi.search.grammars.histogram import Histogram, Substrings
from cpi.search.grammars.moves import absorbed, folded, fresh, redundant, swapped, wrapped
from cpi.search.grammars.selection import TerminalString

LACKING_BITS = 8
"""The evidence at which a sentence is worth repairing. Chance gives it once in 1,000 cells."""
_MOST_LACKING, _MOST_READINGS, _MOST_EDITS, _LONGEST_ANCHOR = 8, 5, 24, 3
"""More of each finds rarer repairs, and makes every repair slower. Guesses, not tuned."""

_Chart: TypeAlias = Mapping[TerminalString, Mapping[int, float]]
"""For each substring, the symbols that derive it, with their chances."""
_Gaps: TypeAlias = list[tuple[int, TerminalString, float]]
"""Nonterminals, substrings that would complete a derivation, and the chance of the rest of it."""
_Edit: TypeAlias = tuple[int | Body, Body]
"""A nonterminal or an anchor, and a new alternative for it."""


def repairs(draft: Draft, histogram: Histogram, random: Random) -> Work[list[Draft]]:
    """Drafts with one more way to derive a random few, mostly short, of the sentences that this one
    makes too rare. Those that serve most come first.

    Where a nonterminal would have to derive a gap, it gets a rule for some reading of the gap.
    If the gap differs from one of its rules in only one part, the anchor, then the reading of
    that part may also become an alternative to the anchor in every rule that has it.
    """
    prediction = yield from predicted(draft, histogram)
    errors, words = histogram.errors(prediction), histogram.words
    lacks = (histogram.seen - prediction.expected) / max(prediction.expected.sum(), 1)
    # Among many classes, a sentence seen once is far rarer than its share of the sample, so a
    # repair that gave it that share would be screened out. With few classes the breadth is 1.
    most = 2 / np.where(histogram.seen > 1, 1, histogram.corpus.breadth**2)
    new = fresh(draft := wrapped(draft))
    votes: defaultdict[_Edit, float] = defaultdict(float)
    odds: dict[_Edit, float] = {}
    for place in nsmallest(
        _MOST_LACKING,
        np.flatnonzero(errors > LACKING_BITS).tolist(),
        key=lambda p: random.expovariate(float(errors[p]) ** 1.5 / len(words[p]) ** 2),
    ):
        chart, gaps = yield from _parsed(draft, words[place], histogram.terminals)
        edits = _edits(draft, chart, gaps)
        for edit, unit in edits.items():
            votes[edit] += errors[place] ** 0.5 * min(1, unit / lacks[place]) ** 0.5
            odds[edit] = min(odds.get(edit, most[place]), lacks[place] / unit)
        yield steps(5 * len(chart) + 10 * len(gaps) + 3 * len(edits))
    found: list[Draft] = []
    for edit in nlargest(_MOST_EDITS, votes, lambda e: round(votes[e] / (6 + len(e[1])), 6)):
        site, reading = edit
        if isinstance(site, int):
            found.append(draft | {(site, reading): odds[edit]})
        else:
            wider = swapped(draft, site, new) | {(new, site): 1}
            bodies = dict.fromkeys([reading, folded(reading, site, new)])
            found += [wider | {(new, body): odds[edit]} for body in bodies]
    yield steps(2 * len(draft) * len(found))
    spared = redundant(draft)
    return [absorbed(each, each, spared) for each in found]


def _edits(draft: Draft, chart: _Chart, gaps: _Gaps) -> dict[_Edit, float]:
    """The chance that each edit would add to the sentence's, for each unit of its weight."""

    @cache
    def readings(part: TerminalString) -> list[tuple[Body, float]]:
        found = {
            (symbol, *rest): first * second
            for cut in range(1, len(part) + 1)
            for symbol, first in chart[part[:cut]].items()
            for rest, second in readings(part[cut:])
        }
        return sorted(found.items(), key=lambda r: (len(r[0]), -r[1]))[:_MOST_READINGS] or [((), 1)]

    rows = by_head(draft)
    edits: defaultdict[_Edit, float] = defaultdict(float)
    for head, gap, outside in gaps:
        own = {reading: outside * inside for reading, inside in readings(gap)}
        for body, weight in rows[head].items():
            for i, j, part, around in _alignments(body, gap, chart):
                for reading, inside in readings(part):
                    if j - i == 1 or (body[i] != reading[0] and body[j - 1] != reading[-1]):
                        own[body[:i] + reading + body[j:]] = outside * around * inside
                        if body[i:j] != reading and j - i < len(body):
                            edits[body[i:j], reading] += outside * weight * around * inside
        for body in own.keys() - {*rows[head], (head,)}:
            edits[head, body] += own[body]
    return edits


def _parsed(draft: Draft, word: TerminalString, terminals: int) -> Work[tuple[_Chart, _Gaps]]:
    """The chart, and each nonterminal's outside weight round each substring where it has one.

    Every nonterminal derives a trace of every string, so that the outside pass reaches the gaps.
    """
    table, weights = Substrings([word], terminals), np.array(list(draft.values()), float)
    circuit, size = Circuit(draft, terminals), len(word)
    _, traced = yield from circuit.inside(table, weights, TRACE)
    inside, (_, outside) = traced[0], (yield from circuit.outside(table, weights, traced))
    spans = [word[i - n : i] for n in range(size, 0, -1) for i in range(size, n - 1, -1)]
    rows = dict(zip(spans, table.parts[1].tolist(), strict=False))
    chart = {part: dict.fromkeys(part, 1.0) if len(part) == 1 else {} for part in [(), *rows]}
    inside, outside = (t[[0, *rows.values()], circuit.nonterminals] for t in (inside, outside))
    parts = list(chart)
    for row, head in np.argwhere(inside > TRACE**0.8).tolist():
        chart[parts[row]][head] = float(inside[row, head])
    places = np.argwhere(outside > TRACE**0.8).tolist()
    return chart, [(head, parts[row], float(outside[row, head])) for row, head in places if row]


def _alignments(
    body: Body, gap: TerminalString, chart: _Chart
) -> Iterator[tuple[int, int, TerminalString, float]]:
    """Each anchor body[i:j], a part of the gap, and the chance that the body derives the rest."""
    starts, ends = [{0: 1.0}], [{len(gap): 1.0}]
    for first, last in zip(body[:-1], body[:0:-1], strict=True):
        after = ((a, b) for a in starts[-1] for b in range(a, len(gap)))
        starts.append({b: starts[-1][a] * p for a, b in after if (p := chart[gap[a:b]].get(first))})
        before = ((a, b) for b in ends[-1] for a in range(1, b + 1))
        ends.append({a: ends[-1][b] * p for a, b in before if (p := chart[gap[a:b]].get(last))})
    for i, j in combinations(range(len(body) + 1), 2):
        for a, left in starts[i].items() if j - i <= _LONGEST_ANCHOR else ():
            for b, right in ends[len(body) - j].items():
                if a < b:
                    yield i, j, gap[a:b], left * right
