"""Errorful input, which the paper leaves as an open question. The definitions are ours."""

from collections.abc import Callable, Iterator, Set
from fractions import Fraction
from itertools import product

from spec.reference.values import Sentence


def edits(said: Sentence, tokens: Set[str]) -> Iterator[tuple[Sentence, Fraction]]:
    """What one edit may make of a sentence, with its chance. A result may come more than once.

    >>> sorted((x, str(p)) for x, p in edits(("a",), {"a"}))
    [((), '1/3'), (('a',), '1/3'), (('a', 'a'), '1/6'), (('a', 'a'), '1/6')]
    """
    size, third = len(said), Fraction(1, 3)
    inserted = third / (size + 1) / len(tokens)
    for gap, token in product(range(size + 1), tokens):
        yield (*said[:gap], token, *said[gap:]), inserted
    if not said:
        yield said, 2 * third
        return
    deleted, replaced = third / size, third / size / len(tokens)
    for at in range(size):
        if said[at] not in tokens:
            yield said, 2 * deleted
            continue
        yield said[:at] + said[at + 1 :], deleted
        yield from (((*said[:at], token, *said[at + 1 :]), replaced) for token in tokens)


def edited(
    p: Callable[[Sentence], Fraction], heard: Sentence, tokens: Set[str], may_empty: bool = True
) -> Fraction:
    """The chance that a draw from p, edited once, is this sentence.

    Any edit can be undone by another, so the sum is over the sentence's own edits. Unless it
    `may_empty` a sentence, an edit that would do so changes nothing.
    """
    sources = {said for said, _ in edits(heard, tokens)}
    ways = (
        chance * sum(q for x, q in edits(y, tokens) if (x if x or may_empty else y) == heard)
        for y in sources
        if (chance := p(y))
    )
    return sum(ways, Fraction(0))


def stray(heard: Sentence, tokens: Set[str], mean_length: int) -> Fraction:
    """The chance of a sentence that stops or takes a uniform token, again and again.

    >>> stray(("a", "b"), {"a", "b"}, mean_length=1)
    Fraction(1, 32)
    """
    stop = Fraction(1, mean_length + 1)
    return stop * ((1 - stop) / len(tokens)) ** len(heard) * (set(heard) <= tokens)
