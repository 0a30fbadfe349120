"""The beam search for one branch of a program."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import TypeAlias

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Ints
from cpi.search.programs.backreferences import backreferences
from cpi.search.programs.drafts import ONCE, Item, Overflow, PartialProgram
from cpi.search.programs.moves import moves, token_classes
from cpi.search.programs.scoring import bits_saved
from cpi.search.programs.text import Text
from cpi.search.programs.tying import tied
from cpi.search.programs.units import Unit

Branch: TypeAlias = tuple[Item, ...]
_Signature: TypeAlias = tuple[int, ...]

_Pool: TypeAlias = dict[_Signature, tuple[float, PartialProgram]]
"""Drafts of one size, with their scores."""

_LEAST_SHARE = 0.05
"""A branch must match this share of the draws. Less lets the beam chase single sentences."""
_MOST_ITEMS = 24
"""The longest branch. `_PATIENCE` nearly always ends a search before this does."""
_MOST_ROWS = 20_000
"""Matches of one draft. Those with more are too ambiguous to be worth their time."""
_PATIENCE = 3
"""Items that may be added without the best estimate falling."""
_FINALISTS = 3
"""The beam's estimates are rough, so the best may be any of a few. Each costs a fit."""
_SETBACK = 10
"""The places lost for each near copy. With none, one idea fills the beam. A guess."""
_LEAST_GAIN = 50
"""The bits by which the plain drafts must gain. Less is often luck, and prolongs the search."""


class Beam:
    """Finds item lists that match the draws from end to end.

    With a `seed` sentence, a list must match that one and a fair share of the rest, not all. A
    `focus` of 0 then ranks lists by the bits saved in all, and one of 1 by those saved on a draw.
    """

    def __init__(self, text: Text, width: int, seed: int | None = None, focus: float = 0) -> None:
        self._text, self._width, self._seed, self._focus = text, width, seed, focus
        self._finished: dict[float, PartialProgram] = {}
        self._pools: defaultdict[int, _Pool] = defaultdict(dict)
        self._expanded: set[_Signature] = set()

    def run(self) -> Work[list[Branch]]:
        """The best few lists, after the very best with its needless counts tied."""
        classes, beam = token_classes(self._text), [PartialProgram.empty(self._text)]
        self._finish(beam[0])
        record, plain_record, stalled = inf, inf, 0
        for size in range(1, _MOST_ITEMS + 1):
            for draft in beam:
                yield 3 + len(draft.items) * (1 + len(draft.sentences) / 3000)
                yield from self._extend(draft, moves(draft, classes, self._seed))
                self._prune(size)
                self._prune(size + 1)
            pool = self._pools.pop(size, {})
            self._expanded.update(pool)
            beam = [draft for _, draft in pool.values()]
            best = min((score for score, _ in pool.values()), default=record)
            plain = min((score for score, draft in pool.values() if draft.is_plain), default=inf)
            # Plain drafts gain later than arithmetic ones, so their gains count too.
            stalled = 0 if best < record or plain < plain_record - _LEAST_GAIN else stalled + 1
            record, plain_record = min(record, best), min(plain_record, plain)
            if stalled == _PATIENCE or (stalled and min(self._finished, default=best) <= record):
                break
        best_first = [self._finished[score] for score in sorted(self._finished)[:_FINALISTS]]
        return list(dict.fromkeys([*map(tied, best_first[:1]), *(d.items for d in best_first)]))

    def _extend(self, draft: PartialProgram, items: Iterable[tuple[Item, Ints]]) -> Iterator[float]:
        for item, runs in items:
            try:
                child = draft.extended(item, runs, _MOST_ROWS)
            except Overflow:
                continue
            yield 0.15 + (len(runs) + 3 * len(child.sentences)) / 20_000
            if not self._is_new(child):
                continue
            if self._finish(child) < len(child.sentences):
                self._pools[len(child.items)][_signature(child)] = self._score(child), child
            yield 0.3 + len(child.sentences) / 5000
            if item.unit.chooses and item.times.fresh and isinstance(item.times.expression, str):
                # A drawn string shows its worth only when it is reused, so look one item ahead.
                again = (
                    (Item(e, ONCE), e.runs(self._text, child.marks))
                    for e in backreferences(child, self._seed)
                )
                yield from self._extend(child, again)
                yield len(child.items) * (2 + len(child.sentences) / 3000)

    def _is_new(self, child: PartialProgram) -> bool:
        """Whether it covers enough, and no cheaper draft matches in the same ways."""
        if not self._covers(child) or (key := _signature(child)) in self._expanded:
            return False
        pool = self._pools[len(child.items)]
        return key not in pool or child.model_bits() < pool[key][1].model_bits()

    def _covers(self, draft: PartialProgram) -> bool:
        if self._seed is None:
            return len(draft.firsts) == len(self._text.ends)
        return draft.share >= _LEAST_SHARE and self._seed in draft.sentences

    def _finish(self, draft: PartialProgram) -> int:
        """Record the draft if it could end here. Returns how many of its rows do end."""
        whole = draft.finished()
        if self._covers(whole):
            self._finished.setdefault(self._score(whole), whole)
        return len(whole.sentences)

    def _prune(self, size: int) -> None:
        """Keep the best drafts, the best plain ones, and the best plain one with no choice.

        Arithmetic would crowd out the second kind, and reused strings the third.
        """
        pool, half = self._pools[size], (self._width + 1) // 2
        by_score = sorted(pool, key=lambda key: pool[key][0])
        ranked = _varied(by_score, pool)
        plain = _varied([key for key in by_score if pool[key][1].is_plain], pool)
        literal = [key for key in plain if not any(unit.chooses for unit, _ in pool[key][1].items)]
        self._pools[size] = {key: pool[key] for key in ranked[:half] + plain[:half] + literal[:1]}

    def _score(self, draft: PartialProgram) -> float:
        """Lower is better."""
        saving = bits_saved(draft)
        return round(-saving / float(draft.share**self._focus) if saving > 0 else -saving, 3)


def _varied(ranked: list[_Signature], pool: _Pool) -> list[_Signature]:
    """The ranking, with a draft put back for each better one that differs only in its counts."""
    seen: Counter[tuple[Unit, ...]] = Counter()
    places = {}
    for place, key in enumerate(ranked):
        units = tuple(item.unit for item in pool[key][1].items)
        places[key] = place + _SETBACK * seen[units]
        seen[units] += 1
    return sorted(ranked, key=places.__getitem__)


def _signature(draft: PartialProgram) -> _Signature:
    """Equal for drafts that match in the same ways, in whatever order their items came."""
    reached, chosen = draft.marks[:, -1], [item.unit.chooses for item in draft.items]
    sizes = np.diff(draft.marks.sum(axis=0))[np.array(chosen, bool)].tolist()
    return len(reached), int(reached @ reached), *sizes, -1, *(reached @ draft.values).tolist()
