"""The constituents that a likeliest parse can have, found with integers.

Each rule costs its bits in small units, rounded down. The cheapest cost of every symbol and every
beginning of a body is then found for every span, on whole arrays at once. No derivation truly
costs less than that, so whatever is dearer than a known derivation can be left out.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from flint import ctx
from numpy.typing import NDArray

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.expectation import PRECISION, ball_bits
from cpi.distribution import Body
from cpi.forms.graphs import reachable
from cpi.sample import Sentence
from mdl.bits import integer_below

Constituent: TypeAlias = tuple[int, int, int]
"""A nonterminal, and where its text starts and ends."""

UNITS = 1 << 20
"""The units in a bit. With fewer, more derivations seem to tie."""
_NEVER, _DEAREST = 1 << 60, 1 << 40
"""No body is long enough for the second, summed over its symbols, to reach the first."""


class Costs:
    """Lower bounds on the cost of each span, by width, then symbol or prefix, then start."""

    def __init__(self, rules: Sequence[tuple[Fraction, int, Body]], sentence: Sentence) -> None:
        # The first prefix is the empty one. Its last symbol is one that nothing derives.
        self._rows: dict[int | str | None, int] = {None: 0, 0: 1}
        prefixes = {(0, 0): 0}
        ends = []
        with ctx.workprec(PRECISION):
            for p, head, body in rules:
                prefix = 0
                for symbol in body:
                    prefix = prefixes.setdefault((prefix, self._row(symbol)), len(prefixes))
                ends.append((self._row(head), prefix, max(0, integer_below(ball_bits(p) * UNITS))))
        self._tokens = np.array([self._row(token) for token in sentence], int)
        self._parents, self._lasts = np.array(list(prefixes)).T
        self._heads, self._bodies, self._prices = np.array(sorted([(0, 0, _NEVER), *ends])).T
        self._symbols: list[NDArray[np.int64]] = []
        self._prefixes: list[NDArray[np.int64]] = []
        self.cells = len(prefixes) * (len(sentence) + 1) * (len(sentence) + 2) // 2

    def _row(self, symbol: int | str) -> int:
        return self._rows.setdefault(symbol, len(self._rows))

    def fill(self) -> bool:
        """Find every cost, or say False if one is too great to tell from an impossible one.

        Unary and empty rules are applied until they change nothing.
        """
        heads, firsts = np.unique(self._heads, return_index=True)
        for width, starts in enumerate(range(len(self._tokens) + 1, 0, -1)):
            self._symbols.append(symbols := np.full((len(self._rows), starts), _NEVER))
            self._prefixes.append(prefixes := np.full((len(self._parents), starts), _NEVER))
            if width == 0:
                prefixes[0] = 0
            if width == 1:
                symbols[self._tokens, range(starts)] = 0
            cuts: Sequence[int] = range(width + 1)
            while True:
                before = prefixes.copy(), symbols.copy()
                for cut in cuts:
                    joined = self._prefixes[cut][self._parents, :starts]
                    joined += self._symbols[width - cut][self._lasts, cut:]
                    np.minimum(prefixes, joined, out=prefixes)
                derived = np.minimum.reduceat(
                    prefixes[self._bodies] + self._prices[:, None], firsts
                )
                symbols[heads] = np.minimum(symbols[heads], derived)
                if ((symbols > _DEAREST) & (symbols < _NEVER)).any():
                    return False
                if all(map(np.array_equal, before, (prefixes, symbols))):
                    break
                cuts = 0, width
        return True

    def constituents(self, known: Fraction | None, allowance: Allowance) -> set[Constituent]:
        """Those of every derivation as likely as a `known` one, or else of the cheapest here."""
        goal = 1, 0, len(self._tokens)
        if (least := int(self._symbols[-1][1, 0])) == _NEVER:
            return set()
        with ctx.workprec(PRECISION):
            slack = -integer_below(-ball_bits(known) * UNITS) - least if known else 0
        found = {goal}

        def within(item: Constituent) -> Iterator[Constituent]:
            prefix, start, end = item
            parent, last = int(self._parents[prefix]), int(self._lasts[prefix])
            most = self._prefixes[end - start][prefix, start] + slack
            allowance.spend(1 + end - start)
            for cut in range(start, end + 1):
                left = self._prefixes[cut - start][parent, start]
                if left + self._symbols[end - cut][last, cut] <= most:
                    yield parent, start, cut
                    if (last, cut, end) not in found:
                        found.add((last, cut, end))
                        yield from self._whole_bodies(last, cut, end, slack)

        reachable(self._whole_bodies(*goal, slack), within)
        names = list(self._rows)
        return {(name, a, b) for row, a, b in found if isinstance(name := names[row], int)}

    def _whole_bodies(self, row: int, start: int, end: int, slack: int) -> list[Constituent]:
        costs = self._prefixes[end - start][self._bodies, start] + self._prices
        close = (self._heads == row) & (costs <= self._symbols[end - start][row, start] + slack)
        return [(prefix, start, end) for prefix in self._bodies[close].tolist()]
