"""The sample over word classes, and which of its sentences a draft is fitted to."""

from collections import Counter
from collections.abc import Collection, Mapping
from heapq import nlargest
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeAlias

from cpi.search.effort import Work, steps

TerminalString: TypeAlias = tuple[int, ...]
"""A sentence of terminals, which are negative: ~0, ~1 and so on."""

LONGEST = 64
"""The most tokens in a sentence that is parsed. The work grows with its cube."""
_MOST_TRIED, _MOST_MISSES = 3000, 20
"""When to stop looking for sentences that fit a budget. They only bound the time that takes."""
_COMMON_SPLITS, _SHORT_SPLITS, _DRAWN, _LONGEST_DRAWN = 2000, 3000, 60, 14
"""The smallest selection. More tells drafts apart better, and slower. From six toy languages."""
_FEW_CLASSES = 14
"""Beyond so many, selections grow with the pairs of classes, since each rule joins some. Among 35
classes the smallest selection hides a phrase that is attached in the wrong place."""
_TRAINING_SPLITS, _BROAD_TRAINING_SPLITS = 8_000_000, 32_000_000
"""The most for final weights, with few classes and with many. More gives surer ones. The first
takes 60 MB, and 0.3 s a pass."""


class Excerpt(NamedTuple):
    """Sentences with all their draws, and a random few of the other draws."""

    words: list[TerminalString]
    drawn: Mapping[TerminalString, int] = {}
    required: Collection[TerminalString] = ()
    """More sentences with all their draws, which a draft must derive whatever that costs."""
    complete: bool = False
    """Whether it has all the sentences seen up to some length, however rare."""


class TerminalSample:
    """Counted sentences over numbered terminals, commonest first."""

    def __init__(self, counts: Mapping[TerminalString, int], terminals: int) -> None:
        ordered = sorted(counts.items(), key=lambda item: (-item[1], len(item[0])))
        self.counts = {word: count for word, count in ordered if len(word) <= LONGEST}
        self.terminals, self.size = terminals, sum(counts.values())
        self.breadth = max(1, terminals / _FEW_CLASSES) ** 2
        """A factor on the size of each selection, and so on the time of each fit."""
        self.tokens = sum(len(word) * count for word, count in counts.items())
        self.empty_share = counts.get((), 0) / self.size
        self.lengths = [0] * (LONGEST + 1)
        for word, count in self.counts.items():
            self.lengths[len(word)] += count

    def commonest(self, splits: float, least: int = 1, short: bool = False) -> list[TerminalString]:
        """Sentences seen `least` times whose substrings have about this many splits in all.

        If they are to be `short`, each token halves a sentence's count. The first that is not empty
        is taken whatever it costs, since growth starts from it.
        """
        chosen: list[TerminalString] = []
        known: set[TerminalString] = set()
        misses = longest = 0
        for word in nlargest(
            _MOST_TRIED, self.counts, lambda w: self.counts[w] / 2 ** (short * len(w))
        ):
            if misses > _MOST_MISSES or (self.counts[word] < least and len(chosen) > 12):
                break
            new = {word[i:j] for j in range(len(word) + 1) for i in range(j)} - known
            # A longer sentence also adds a string of wildcards, which every node derives.
            cost = sum(map(len, new)) - len(new) + 4 + 20 * max(0, len(word) - longest)
            if cost > splits and any(chosen):
                misses += 1
                continue
            chosen.append(word)
            known |= new
            splits, longest = splits - cost, max(longest, len(word))
        return chosen

    def selection(self, scale: float = 2) -> Work[Excerpt]:
        """Common sentences fix the weights, short ones show up false short sentences, and random
        draws of the rest reward general rules. A larger scale sees rarer rules. The 2 is a guess.
        """
        chosen: dict[TerminalString, None] = {}
        scale *= self.breadth
        for splits, short in (_COMMON_SPLITS, False), (_SHORT_SPLITS, True):
            chosen |= dict.fromkeys(self.commonest(scale * splits, short=short))
            yield steps(scale * splits / 4 + len(self.counts) / 3)
        rest = [word for word in self.counts if len(word) <= _LONGEST_DRAWN and word not in chosen]
        counts = [min(self.counts[word], 2**40) for word in rest]
        size = min(int(scale * _DRAWN), sum(counts))
        drawn = Counter(Random(0).sample(rest, size, counts=counts) if rest else ())
        return Excerpt(list(chosen), drawn)

    def training_set(self) -> Excerpt:
        """The common sentences, and all the others up to the greatest length that is affordable."""
        splits = [0] * (LONGEST + 1)
        for word in self.counts:
            splits[len(word)] += len(word) ** 3 // 6 + 10 * len(word)
        most = min(self.breadth * _TRAINING_SPLITS, _BROAD_TRAINING_SPLITS)
        beyond = sum(total <= most for total in accumulate(splits))
        short = sorted(word for word in self.counts if len(word) < beyond)
        return Excerpt(short + self.commonest(5 * _COMMON_SPLITS, least=3), complete=True)
