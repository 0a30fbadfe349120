"""Rewritings of a draft that mostly keep or generalise its language."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import combinations, pairwise, permutations
from typing import TypeAlias

from cpi.search.grammars.draft import (
    Body,
    Draft,
    Production,
    by_head,
    gathered,
    merged,
    nullable,
    substituted,
    tidy,
)

_LONGEST_PATTERN = 10
"""Longer rules seldom derive others, and are slow to match. A guess."""

Occurrence: TypeAlias = tuple[Production, int]
"""A rule, and the place of a nonterminal on its right side."""
_Context: TypeAlias = tuple[int, Body, Body]
"""A nonterminal, and how some of its rules begin and end."""


def generalisations(draft: Draft) -> Iterator[Draft]:
    """The moves for which the rules themselves give evidence. The results need tidying."""
    spared = redundant(draft)
    for kept, gone in combinations(range(fresh(draft)), 2):
        if len(joined := merged(draft, kept, gone)) < len(draft) or (kept, (kept,)) in joined:
            yield absorbed(joined, joined, spared)
    yield from _folds(draft)
    yield from (absorbed(wider, wider, spared) for wider in _lowerings(draft))
    yield from _factorings(draft)
    yield from _at_either_end(_reattachments, draft)


def reshapings(draft: Draft) -> Iterator[Draft]:
    """The moves that write about the same distribution another way. The results need tidying."""
    yield from _at_either_end(_shifts, wrapped(draft))
    yield from _at_either_end(_reattachments, draft)
    yield from _groupings(draft)
    yield from (unfolded(draft, place) for place in occurrences(draft))


def fresh(draft: Draft) -> int:
    """An unused nonterminal."""
    return max(head for head, _ in draft) + 1


def wrapped(draft: Draft) -> Draft:
    """The draft under a new start symbol, so that the old one can change like any other."""
    return merged(draft, fresh(draft), 0) | {(0, (fresh(draft),)): 1}


def with_empty(draft: Draft, share: float) -> list[Draft]:
    """The ways for a tidy draft to give the empty sentence about this share, unless it has one."""
    if not (share and draft) or 0 in nullable(draft):
        return [draft]
    return [each | {(0, ()): share / max(1 - share, 1e-9)} for each in (wrapped(draft), draft)]


def with_any(draft: Draft, terminals: int) -> Draft:
    """The draft with a rare branch for any string at all. The weights only start a fit."""
    string, letter = fresh(draft) + 1, fresh(draft) + 2
    rules = {(0, (string,)): 0.01, (string, (letter, string)): 0.9, (string, ()): 0.1}
    return tidy(wrapped(draft) | rules | {(letter, (~t,)): 1 for t in range(terminals)})


def swapped(draft: Draft, part: Body, head: int) -> Draft:
    """The draft with a nonterminal in place of this part, in all rules but its own."""
    return gathered(
        ((h, b if h == head else folded(b, part, head)), w) for (h, b), w in draft.items()
    )


def folded(body: Body, part: Body, head: int) -> Body:
    """The body with a nonterminal in place of each occurrence of this part."""
    for i in range(len(body) if part[0] in body else 0):
        if body[i : i + len(part)] == part:
            return (*body[:i], head, *folded(body[i + len(part) :], part, head))
    return body


def redundant(draft: Draft) -> set[Production]:
    """The rules that another derives. Their weights may matter, so a move elsewhere spares them."""
    return draft.keys() - absorbed(draft, draft).keys()


def absorbed(
    draft: Draft, keepers: Iterable[Production], spared: Collection[Production] = ()
) -> Draft:
    """The draft less the rules that a keeper derives in one round of rewriting, unless spared."""
    rows, kept = by_head(draft), dict(draft)
    for head, pattern in keepers:
        if not 0 < len(pattern) <= _LONGEST_PATTERN or pattern == (head,) or max(pattern) < 0:
            continue
        first, last = pattern[0], pattern[-1]
        for body in rows[head]:
            if (first < 0 and body[:1] != (first,)) or (last < 0 and body[-1:] != (last,)):
                continue
            both = body != pattern and (head, body) in kept and (head, pattern) in kept
            if both and (head, body) not in spared and _derives(pattern, body, rows):
                kept[head, pattern] += kept.pop((head, body))
    return kept


def _derives(pattern: Body, body: Body, rows: Mapping[int, Mapping[Body, float]]) -> bool:
    """Whether the pattern becomes the body if each nonterminal is rewritten at most once."""
    places = {0}
    for symbol in pattern:
        images = [(symbol,), *rows.get(symbol, ())]
        places = {i + len(b) for i in places for b in images if body[i : i + len(b)] == b}
        if not places:
            return False
    return len(body) in places


def foldings(body: Body, draft: Draft) -> Iterator[Body]:
    """The body, with one occurrence of some rule's right side replaced by its left side.

    An optional phrase is not put next to itself: no single move would lead back from there.
    """
    for head, part in draft:
        for i in range(len(body) - len(part) + 1):
            doubled = not part and head in body[max(i - 1, 0) : i + 1]
            if body[i : i + len(part)] == part and not doubled:
                yield (*body[:i], head, *body[i + len(part) :])


def _folds(draft: Draft) -> Iterator[Draft]:
    """The draft with one rule's body folded, less the rules that the new one then derives."""
    for old in draft:
        for new in ((old[0], body) for body in foldings(old[1], draft) if body != old[:1]):
            yield absorbed(gathered((new if r == old else r, w) for r, w in draft.items()), [new])


def _contexts(draft: Draft) -> dict[_Context, dict[Body, float]]:
    """The middles of a nonterminal's rules that begin and end alike, where there are several."""
    found: defaultdict[_Context, dict[Body, float]] = defaultdict(dict)
    for (head, body), weight in draft.items():
        for i, j in combinations(range(len(body) + 2), 2):
            found[head, body[:i], body[j - 1 :]][body[i : j - 1]] = weight
    return {place: middles for place, middles in found.items() if len(middles) > 1}


def _lowerings(draft: Draft) -> Iterator[Draft]:
    """Where one rule has a nonterminal and another has something else, that becomes its rule."""
    for (head, before, after), middles in _contexts(draft).items():
        for (lone, weight), (middle, extra) in permutations(middles.items(), 2):
            if len(lone) == 1 and lone[0] >= 0 and (before or after):
                wider = draft | {(head, before + lone + after): weight + extra}
                del wider[head, before + middle + after]
                yield gathered([*wider.items(), ((lone[0], middle), extra / weight)])


def _factorings(draft: Draft) -> Iterator[Draft]:
    """A new nonterminal for the middles of rules that begin and end alike, wherever all are."""
    new, contexts = fresh(draft), _contexts(draft)
    for group in {frozenset(m): m for m in contexts.values() if _is_tight(m)}.values():
        places = [place for place, middles in contexts.items() if middles.keys() >= group.keys()]
        if len(places) > 1 or places[0][1:] != ((), ()):
            yield (wider := _factored(draft, group, places))
            for body in filter(None, group):
                wider = swapped(wider, body, new)
            yield wider


def _groupings(draft: Draft) -> Iterator[Draft]:
    """The same for two middles, or for all but the empty one, and for one place alone."""
    contexts = _contexts(draft)
    for place, middles in contexts.items():
        pairs = map(dict, combinations(middles.items(), 2))
        for group in filter(_is_tight, [middles, {b: w for b, w in middles.items() if b}, *pairs]):
            places = [other for other, known in contexts.items() if known.keys() >= group.keys()]
            if place == places[0] and len(places) > 1:
                yield _factored(draft, group, places)
            if place[1:] != ((), ()):
                yield _factored(draft, group, [place])


def _is_tight(middles: Collection[Body]) -> bool:
    """Whether they neither all begin alike nor all end alike."""
    return len({body[:1] for body in middles}) > 1 and len({body[-1:] for body in middles}) > 1


def _factored(draft: Draft, group: Mapping[Body, float], places: Iterable[_Context]) -> Draft:
    new = fresh(draft)
    wider = draft | {(new, body): weight for body, weight in group.items()}
    for head, before, after in places:
        if all((head, before + body + after) in wider for body in group):
            weight = sum(wider.pop((head, before + body + after)) for body in group)
            wider[head, (*before, new, *after)] = weight
    return wider


def _at_either_end(move: Callable[[Draft], Iterator[Draft]], draft: Draft) -> Iterator[Draft]:
    yield from move(draft)
    yield from map(_mirrored, move(_mirrored(draft)))


def _mirrored(draft: Draft) -> Draft:
    return {(head, body[::-1]): weight for (head, body), weight in draft.items()}


def _reattachments(draft: Draft) -> Iterator[Draft]:
    """A phrase attached after a nonterminal goes to all that end it, or before one that follows."""
    for (head, body), weight in draft.items():
        if body[:1] == (head,):
            others = {rule: w for rule, w in draft.items() if rule != (head, body)}
            lasts = {b[-1] for h, b in others if h == head and b and b[-1] >= 0} - {head}
            if lasts:
                yield others | {(last, (last, *body[1:])): weight for last in sorted(lasts)}
            nexts = {y for _, b in others for x, y in pairwise(b) if x == head and y >= 0}
            yield from (others | {(y, (*body[1:], y)): weight} for y in sorted(nexts))


def _shifts(draft: Draft) -> Iterator[Draft]:
    """A symbol moved across the left edge of a nonterminal."""
    for head, row in by_head(draft).items():
        firsts = {body[:1] for body in row} - {(head,)}
        if head and len(firsts) == 1 and (first := firsts.pop()):
            spelled = (
                ((h, substituted(b, {head: (*first, head)})), w) for (h, b), w in draft.items()
            )
            yield gathered(((h, b[h == head :]), w) for (h, b), w in spelled)
        for symbol in sorted(
            {b[i - 1] for _, b in draft for i in range(1, len(b)) if b[i] == head}
        ):
            longer = {(h, (symbol,) * (h == head) + b): w for (h, b), w in draft.items()}
            before = {x for _, b in longer for x, y in pairwise((head, *b)) if y == head}
            if symbol != head and before <= {symbol}:
                yield gathered(((h, _without_before(head, b)), w) for (h, b), w in longer.items())


def _without_before(head: int, body: Body) -> Body:
    return tuple(symbol for i, symbol in enumerate(body) if body[i + 1 : i + 2] != (head,))


def occurrences(draft: Draft) -> list[Occurrence]:
    """Every place where a nonterminal is used."""
    return [(rule, i) for rule in draft for i, symbol in enumerate(rule[1]) if symbol >= 0]


def unfolded(draft: Draft, place: Occurrence) -> Draft:
    """The draft with this occurrence of a nonterminal written out."""
    ((head, body), i), others = place, dict(draft)
    weight, row = others.pop((head, body)), by_head(draft)[body[i]]
    spelled = (((head, body[:i] + b + body[i + 1 :]), weight * w) for b, w in row.items())
    return gathered([*others.items(), *spelled])
