"""The earlier parts of a draft that may be said again, and the relabellings that the text shows."""

from collections.abc import Iterator

import numpy as np

from cpi.search.programs.drafts import ONCE, PartialProgram, kept_spans
from cpi.search.programs.units import Backreference, Relabelling

_LONGEST_SPAN = 3
"""The most items in a kept string that does not begin the branch. Time grows with it."""
_SENTENCES_ALIGNED, _ROWS_ALIGNED = 4, 60
"""The long sentences, and their matches, from which relabellings are read. More see rare tokens."""
_RELABELLINGS = 2
"""How many are tried for each span. Those after the best are seldom more than chance."""


def backreferences(draft: PartialProgram, seed: int | None) -> Iterator[Backreference]:
    """Each span of items that varies: copied, reversed and relabelled."""
    for first, last in _spans(draft):
        items = draft.items[first:last]
        if any(unit.chooses for unit, _ in items):
            for reverse in False, True:
                yield Backreference(first, last, reverse)
                for relabel in _relabellings(draft, Backreference(first, last, reverse), seed):
                    yield Backreference(first, last, reverse, relabel)
        elif any(count != ONCE or isinstance(unit, Backreference) for unit, count in items):
            yield Backreference(first, last)


def _spans(draft: PartialProgram) -> Iterator[tuple[int, int]]:
    """Spans that overlap no other kept span. A new one holds a backreference only at the end."""
    kept = kept_spans(draft.items)
    for first in range(len(draft.items)):
        for last in range(first + 1, len(draft.items) + 1):
            holds = any(isinstance(unit, Backreference) for unit, _ in draft.items[first:last])
            if holds and (first, last) not in kept and not first + 1 < last == len(draft.items):
                continue
            apart = all(last <= start or end <= first for start, end in kept)
            if (first, last) in kept or (apart and (first == 0 or last - first <= _LONGEST_SPAN)):
                yield first, last


def _relabellings(
    draft: PartialProgram, span: Backreference, seed: int | None
) -> list[Relabelling]:
    """Maps of tokens that carry the span onto what follows it, best attested first."""
    attested = sorted(_alignments(draft, span, seed), key=lambda pair: -pair[0])
    found: dict[Relabelling, None] = {}
    for _, first in attested[:_RELABELLINGS]:
        merged = dict(first)
        for _, other in attested[:_SENTENCES_ALIGNED]:
            if all(merged.get(old, new) == new for old, new in other.items()):
                merged |= other
        found[tuple(sorted((old, new) for old, new in merged.items() if old != new))] = None
    return [relabel for relabel in found if relabel]


def _alignments(
    draft: PartialProgram, span: Backreference, seed: int | None
) -> Iterator[tuple[int, dict[int, int]]]:
    """Each consistent map in a few long sentences, with how many tokens it predicted."""
    text, matched = draft.text, draft.sentences[draft.firsts]
    longest = matched[np.argsort(-text.data.lengths[matched], kind="stable")[:_SENTENCES_ALIGNED]]
    size = span.size(draft.marks)
    fits = (size > 2) & (draft.marks[:, -1] + size <= text.ends[draft.sentences])
    rows = np.flatnonzero(fits & (np.isin(draft.sentences, longest) | (draft.sentences == seed)))
    for row in rows[np.argsort(-size[rows], kind="stable")[:_ROWS_ALIGNED]]:
        start, at = draft.marks[row, span.first], draft.marks[row, -1]
        source = text.data.tokens[start : start + size[row]].tolist()
        target = text.data.tokens[at : at + size[row]].tolist()
        pairs = set(zip(source[::-1] if span.reverse else source, target, strict=True))
        if len(mapping := dict(pairs)) == len(pairs):
            yield len(source) - len(pairs), mapping
