"""Proposing programs: single branches and choices among branches, with ever wider beams."""

from collections.abc import Iterator
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Encoded
from cpi.search.programs.beam import Beam, Branch
from cpi.search.programs.drafts import Item
from cpi.search.programs.fitting import fitted, matched
from cpi.search.programs.text import Text
from cpi.search.proposer import Proposals, Search

_WIDTHS = (2, 4, 6, 10, 16, 24, 40, 64, 100)
"""Each about half as wide again as the last, so the narrow beams waste little before a wide one."""
_FOCUSES = (0.7, 0.3, 0.9)
"""Taken in turn, since a low `focus` suits few broad branches and a high one many narrow ones."""
_MOST_TOKEN_TYPES = 300
"""With more, the tables of pairs of tokens are slow, and a grammar is the likelier source."""
_MOST_BRANCHES = 5
"""A cover that needs more is listing sentences, which a table does better."""
_DRAWS, _TOKENS = 400, 2000
"""The excerpt that a beam sees. A larger one shows rarer structure, and slows every draft."""
_COVERED_TOKENS = 40_000
"""The part of the sample that a cover must match. A branch too rare to show in it is missed."""
_WIDENINGS = 8
"""The variants of a cover that are fitted to the whole sample. Each costs a fit."""


class _Part(NamedTuple):
    """A branch and its variants that reach further, with the sentences that they match."""

    variants: list[Branch]
    sentences: set[int]


def programs(search: Search) -> Proposals:
    """At each width of beam: one branch for everything, then a cover by several."""
    data = search.encoded
    if not 0 < data.end <= _MOST_TOKEN_TYPES:
        return
    tried: set[tuple[Branch, ...]] = set()
    generator = np.random.RandomState(0)

    def fit_once(branches: tuple[Branch, ...]) -> Proposals:
        if branches not in tried:
            tried.add(branches)
            yield from fitted(branches, search)

    excerpt = _excerpt(data)
    for width, focus in zip(_WIDTHS, cycle(_FOCUSES)):
        singles = yield from Beam(excerpt, width).run()
        for branch in singles:
            yield from fit_once((branch,))
        cover = yield from _cover(data, width, focus, generator)
        for parts in (_without_redundant(cover), cover) if cover else ():
            for branches in islice(product(*(part.variants for part in parts)), _WIDENINGS):
                yield from fit_once(branches)


def _excerpt(data: Encoded) -> Text:
    """A few hundred draws, without the longest few, which cost much and show nothing new."""
    cutoff = np.quantile(data.lengths, 0.95, weights=data.counts, method="inverted_cdf")
    short = data.reweighted(np.where(data.lengths <= max(24, cutoff), data.counts, 0))
    return Text(short.thinned(tokens=_TOKENS, draws=_DRAWS))


def _cover(
    data: Encoded, width: int, focus: float, generator: np.random.RandomState
) -> Work[list[_Part]]:
    """A branch for some of the draws, then for those that are left, until none are."""
    data = data.thinned(tokens=_COVERED_TOKENS)
    left, cover = data.counts.copy(), list[_Part]()
    while left.any():
        text = _excerpt(data.reweighted(left))
        # A long sentence shows its branch's structure, and seldom belongs to another branch too.
        appeal = text.data.counts * (text.data.lengths + 1.0) ** 2
        seed = int(generator.choice(len(appeal), p=appeal / appeal.sum()))
        found = yield from Beam(text, width, seed, focus).run()
        if not found or len(cover) == _MOST_BRANCHES:
            return []
        variants: dict[frozenset[int], Branch] = {}
        for variant in _widened(found[0]):
            matches = yield from matched([variant], data)
            if matches is None or (draft := matches.drafts[0]).text.data is not data:
                return []
            variants.setdefault(frozenset(draft.sentences.tolist()), variant)
            left[draft.sentences] = 0
        cover.append(_Part(list(variants.values()), set().union(*variants)))
    return cover


def _without_redundant(cover: list[_Part]) -> list[_Part]:
    """The cover, less each branch whose sentences the others all match."""
    kept = list(cover)
    for part in cover:
        others = [other for other in kept if other is not part]
        if others and part.sentences <= set().union(*(other.sentences for other in others)):
            kept = others
    return kept


def _widened(branch: Branch) -> Iterator[Branch]:
    """The branch, then with counts from 0: its shortest draws may have been lost among others."""
    return product(*(dict.fromkeys([item, _from_zero(item)]) for item in branch))


def _from_zero(item: Item) -> Item:
    return item._replace(times=item.times._replace(fresh=(0,) * len(item.times.fresh)))
