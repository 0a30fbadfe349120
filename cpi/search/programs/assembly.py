"""From items and their weights to a program's tree."""

from collections.abc import Iterator, Sequence

from cpi.forms.pattern import tree
from cpi.forms.pattern.tree import Node
from cpi.search.programs.counts import substituted
from cpi.search.programs.drafts import ONCE, Item, kept_spans
from cpi.search.programs.units import ROUND, Backreference, SlotPattern, WordLoop
from cpi.search.weights.snapping import Weights


def choice(options: Sequence[Node], weights: Weights) -> Node:
    """A choice among the options that have any weight."""
    kept = [(option, weight) for option, weight in zip(options, weights, strict=True) if weight]
    if len(kept) == 1:
        return kept[0][0]
    return tree.Choice(tuple(option for option, _ in kept), tuple(weight for _, weight in kept))


def assemble(items: Sequence[Item], weights: Iterator[Weights], alphabet: Sequence[str]) -> Node:
    """One branch. It takes weights in the order of `PartialProgram.events`."""
    draws = [(next(weights)[0], least) for item in items for least in item.times.fresh]
    spans = kept_spans(items)

    def body(unit: SlotPattern | Backreference) -> Node:
        if isinstance(unit, Backreference):
            relabel = tuple((alphabet[old], alphabet[new]) for old, new in unit.relabel)
            return tree.Reuse(spans.index((unit.first, unit.last)), unit.reverse, relabel)
        slots = [[tree.Word((alphabet[token],)) for token in slot] for slot in unit.slots]
        return tree.chain(choice(s, next(weights)) if len(s) > 1 else s[0] for s in slots)

    def rounds(unit: WordLoop) -> Node:
        words = ((body(SlotPattern(word)), count) for word, count in unit.parts)
        index = {ROUND: tree.count_name(len(draws))}
        return tree.chain(w if c == 1 else tree.Repeat(w, substituted(c, index)) for w, c in words)

    parts: list[Node] = []
    for unit, count in items:
        if isinstance(unit, WordLoop):
            parts.append(tree.Loop(rounds(unit), count.expression))
        else:
            parts.append(body(unit) if count == ONCE else tree.Repeat(body(unit), count.expression))
    for first, last in reversed(spans):
        parts[first:] = [tree.Keep(tree.chain(parts[first:last]), tree.chain(parts[last:]))]
    node = tree.chain(parts)
    for stop, least in reversed(draws):
        node = tree.Draw(stop, least, node)
    return node
