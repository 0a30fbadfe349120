"""Relearning: a few rules of a draft are dropped, and repairs take their place.

A phrase that is attached in the wrong place gathers patches, none of which can go by itself. With
few word classes a fresh draft is soon grown, so drafts are relearned only where there are many.
"""

from cpi.search.effort import steps
from cpi.search.grammars.circuit import FittedDraft, predicted
from cpi.search.grammars.draft import Draft, tidy
from cpi.search.grammars.neighbours import Neighbourhood, Neighbours, change_key

_MOST_DROPPED = 5
"""Repairs come one at a time, and seldom restore more rules."""


def relearned(space: Neighbourhood, fit: FittedDraft) -> Neighbours:
    """Relearned drafts, the least tried first."""
    draft = fit.draft
    rests = [(change_key(draft, rest), rest) for rest in _omissions(draft)]
    yield steps(len(rests) * len(draft))
    while rests:
        change, rest = least_tried = min(rests, key=lambda each: space.tries[each[0]])
        rests.remove(least_tried)
        space.tries[change] += 1
        yield from _mended(space, tidy(rest), len(draft) - len(rest), fit.fit.floor)


def _omissions(draft: Draft) -> list[Draft]:
    """The draft less all rules with a symbol, or one with a nonterminal, the lightest first."""
    symbols = sorted({symbol for _, body in draft for symbol in body})
    groups = [tuple((h, b) for h, b in draft if symbol in (h, *b)) for symbol in symbols]
    groups += [(rule,) for rule in draft if max(rule[1], default=-1) >= 0]
    small = dict.fromkeys(group for group in groups if len(group) <= _MOST_DROPPED)
    ordered = sorted(small, key=lambda g: round(min(draft[rule] for rule in g) / len(g), 4))
    return [{rule: w for rule, w in draft.items() if rule not in group} for group in ordered]


def _mended(space: Neighbourhood, draft: Draft, most: int, floor: float) -> Neighbours:
    """The draft after up to `most` best repairs, once what it misses costs at most `floor`."""
    for item in space.repaired(draft) if draft and most else ():
        if isinstance(item, dict):
            whole = (yield from predicted(item, space.histogram)).floor <= floor
            yield from [item] if whole else _mended(space, item, most - 1, floor)
            return
        yield item
