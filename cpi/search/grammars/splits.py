"""Splitting a nonterminal in two, where some of its occurrences want other weights."""

from collections.abc import Iterable, Mapping
from math import log

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.grammars.circuit import Circuit
from cpi.search.grammars.draft import Body, Draft, Production, by_head, gathered, substituted
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import Occurrence, fresh, occurrences, unfolded
from cpi.search.weights.fisher import solved

_MOST_RULES = 600
"""The most rules with all the copies. The time for their information grows with its square."""
_MOST_SPLIT, _LEAST_GAIN = 3, 4
"""How many occurrences are split, and the bits that each must promise. Chance gives about one for
each free weight. More splits make a better move and a slower one. Guesses."""


def apart(draft: Draft) -> Draft:
    """The draft with a copy of a nonterminal for each occurrence, or {} if that is too large.

    The start symbol keeps its own, and the others are numbered as the `occurrences`, from 1.
    """
    rows, places = by_head(draft), occurrences(draft)
    symbols = [0, *(rule[1][i] for rule, i in places)]
    if sum(len(rows[symbol]) for symbol in symbols) > _MOST_RULES:
        return {}
    copies = {place: number for number, place in enumerate(places, 1)}
    return {
        (copy, _renamed((symbol, body), copies)): weight
        for copy, symbol in enumerate(symbols)
        for body, weight in rows[symbol].items()
    }


def splits(draft: Draft, histogram: Histogram) -> Work[list[Draft]]:
    """Drafts for the occurrences that gain most: each is written out, or gets its own copy.

    One pass, with all the occurrences apart, tests them all.
    """
    places, new = occurrences(draft), fresh(draft)
    if not places or not (copied := apart(draft)):
        return []
    symbols = [0, *(rule[1][i] for rule, i in places)]
    circuit = Circuit(copied, histogram.terminals)
    fit = yield from circuit.likelihood(histogram, np.array(list(copied.values())))
    blocks = [fit.rows == copy for copy in range(len(symbols))]
    changes = [solved(fit.information[np.ix_(b, b)], 1, fit.gradient[b]) for b in blocks]
    gains = np.round([c @ fit.gradient[b] for c, b in zip(changes, blocks, strict=True)], 3)
    yield steps(10 * len(copied))
    found = []
    for copy in np.argsort(-gains, kind="stable")[:_MOST_SPLIT].tolist():
        symbol = symbols[copy]
        if gains[copy] / (2 * log(2)) < _LEAST_GAIN:
            break
        same = {other: place for other, place in enumerate(places, 1) if symbols[other] == symbol}
        alike = tuple(p for i, p in same.items() if changes[copy] @ fit.gradient[blocks[i]] > 0)
        for group in dict.fromkeys([(same[copy],), alike] if copy else [tuple(same.values())]):
            found += _cloned(draft, symbol, group, new)
        found += [unfolded(draft, same[copy])] if copy else []
    yield steps(5 * len(draft) * len(found))
    return found


def _cloned(draft: Draft, symbol: int, group: Iterable[Occurrence], new: int) -> list[Draft]:
    """With a copy of a nonterminal in these places. It recurs as the old one, or as itself."""
    images = dict.fromkeys(group, new)
    changed = gathered(((rule[0], _renamed(rule, images)), w) for rule, w in draft.items())
    own = by_head(changed)[symbol].items()
    recurring: list[dict[int, Body]] = [{}, {symbol: (new,)}, {new: (symbol,)}]
    return [changed | gathered(((new, substituted(b, r)), w) for b, w in own) for r in recurring]


def _renamed(rule: Production, images: Mapping[Occurrence, int]) -> Body:
    return tuple(images.get((rule, i), symbol) for i, symbol in enumerate(rule[1]))
