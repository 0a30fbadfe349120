"""The outlines found so far, and the choices among them that code an excerpt best."""

from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.programs.fitting import Likelihood
from cpi.search.programs.spells import NO_OUTLIER
from cpi.search.programs.stock import STOCK_STEPS, Stock

_OUTLIER = 2.0**-2
"""The chance of leaving a sentence to the unigram model, where that is allowed."""
_UNEXPLAINED = 0.02
"""The unigram model's share beside a cover. It takes the sentences that the cover finds rare."""
_MOST_BRANCHES = 5
"""A choice that needs more is listing sentences, which a table does better."""
_BRANCH_BITS = 3
"""About what the code spends on one more option."""
_ADDED_TOKENS, _KEPT = 150, 20
"""When an excerpt is widened. More of either slows what follows. Guesses."""
_TOKENS_A_STEP = 300
"""A slower branch is far more ambiguous than runs allow, and would hold up each choice it is in."""
_ROUNDS = 3
"""Of EM. The pool needs only the order of its outlines."""


class Pool:
    """Every distinct result of annealing, with its chance of each sentence, which may be 0."""

    def __init__(self, data: Encoded, random: Random) -> None:
        self.data, self.stock = data, Stock(data, random)
        self.branches: list[NDArray[np.int16]] = []  # Narrow, since thousands may be kept.
        self.chances, self._bits = np.zeros((0, len(data.counts))), np.zeros(0)
        self._least, self._parts = np.inf, list[Floats]()
        """The cost of the best cover, and what each of its branches adds to each chance."""
        self._seen: set[tuple[float, float]] = set()
        counts = np.bincount(data.tokens, data.weights)
        logs = np.log2(counts[data.tokens] / counts.sum())
        total = np.cumsum(logs)
        ends = np.repeat(total[data.starts + data.lengths], data.lengths + 1)
        self.rest = np.exp2(ends - total + logs)
        """At each position, the unigram model's chance of the rest of the sentence."""
        self._unigram = self.rest[data.starts] + 1e-290

    def add(self, outline: Ints, counts: Floats) -> Work[bool]:
        """Whether it is new, quick and valid, and has a sentence. It is fitted to these counts."""
        likelihood = Likelihood([outline], replace(self.data, counts=counts + 1e-3))
        data_bits, _ = yield from likelihood.fit(_ROUNDS)
        key = round(likelihood.model_bits, 1), round(data_bits, 1)
        is_slow = likelihood.steps > 1 + len(self.data.tokens) / _TOKENS_A_STEP
        if key in self._seen or is_slow or not likelihood.chances.any() or not likelihood.program():
            return False
        self._seen.add(key)
        self.branches.append(outline.astype(np.int16))
        self.chances = np.vstack([self.chances, likelihood.chances])
        self._bits = np.append(self._bits, key[0])
        return True

    def widened(self, lacking: Encoded, random: Random) -> "Work[Pool]":
        """A pool of the best of these branches, whose excerpt has a few of those sentences too."""
        old, new = self.data, lacking.thinned(tokens=_ADDED_TOKENS)
        tokens, lengths = np.append(old.tokens, new.tokens), np.append(old.lengths, new.lengths)
        counts = np.append(old.counts, np.ones_like(new.counts))
        pool = Pool(Encoded(old.alphabet, tokens, lengths, counts), random)
        yield STOCK_STEPS
        costs = self._costs(self.chances, old.counts, _OUTLIER)
        for index in np.argsort(costs, kind="stable")[:_KEPT]:
            yield from pool.add(self.branches[index].astype(np.int64), counts)
        return pool

    def remainder(self, random: Random) -> Floats:
        """The draws that some branches of the best cover leave to the rest, or to none.

        Those of a sentence with several derivations are divided in proportion to their chances.
        """
        counts, parts = self.data.counts, self._parts
        taken = random.sample(parts, random.randint(bool(parts), len(parts)))
        left = np.rint(counts * (1 - sum(taken) / (sum(parts) + _UNEXPLAINED * self._unigram)))
        return left if left.any() else counts

    def cover(self) -> Work[tuple[float, list[Ints]]]:
        """The cost of a choice among the last branch and others, added greedily, and its outlines.

        Outliers are allowed at first, or else a branch that has every sentence would always come.
        The cost is infinite if a sentence is left over.
        """
        counts, chosen, mixed = self.data.counts, [len(self.branches) - 1], self.chances[-1]
        parts = [mixed]
        for outlier in _OUTLIER, NO_OUTLIER:
            cost = -counts @ np.log2(mixed + outlier * self._unigram)
            while len(chosen) < _MOST_BRANCHES:
                shares = ((self.chances > mixed) @ counts / (counts.sum() + 1))[:, None]
                mixtures = shares * self.chances + (1 - shares) * mixed
                costs = self._costs(mixtures, counts, outlier) + _BRANCH_BITS
                yield 0.1 + mixtures.size / 50_000
                if costs[best := int(costs.argmin())] >= cost:
                    break
                chosen.append(best)
                parts = [*(1 - shares[best]) * parts, shares[best] * self.chances[best]]
                mixed, cost = mixtures[best], costs[best] - self._bits[best] - _BRANCH_BITS
        chosen = sorted(set(chosen))  # Choosing a branch again only raises its share.
        cost += (self._bits[chosen] + _BRANCH_BITS).sum()
        if round(cost, 1) < self._least:
            self._least, self._parts = round(cost, 1), parts
        outlines = [self.branches[index].astype(np.int64) for index in chosen]
        return round(cost, 1) if mixed.all() else np.inf, outlines

    def _costs(self, chances: Floats, counts: Floats, outlier: float) -> Floats:
        """Rounded, so that the last bit of a float, which varies by machine, breaks no tie."""
        costs: Floats = self._bits - np.log2(chances + outlier * self._unigram) @ counts
        return costs.round(3)
