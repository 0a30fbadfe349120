"""The random subtrees that edits bring into an outline. Their tokens are read off the sample."""

from collections import Counter
from random import Random

import numpy as np

from cpi.search.encoded import Encoded, Ints
from cpi.search.programs import outlines as o
from cpi.search.programs import spells

_SUBTREES, _ALIGNMENTS, STOCK_STEPS = 1000, 3000, 25.0
"""More of the first two holds rarer ones, and takes more steps before the first run."""
_EITHER = -1
"""Beside the kinds of row: a choice whose two options need not be tokens."""
_KINDS = {o.TOKEN: 7, o.COPY: 7, o.CHAIN: 2, o.CHOICE: 4, _EITHER: 2}
_VARIABLES = {0: 5, 1: 4, 2: 2, 3: 1, 4: 1, 5: 1, 7: 1, 8: 1}
_OPERANDS = _VARIABLES | {o.ONE: 2, o.ONE + 1: 4, o.ONE + 2: 2, o.ONE + 3: 1, o.ONE + 4: 1}
_OPERATORS = {0: 16, 1: 2, 2: 3, 3: 1}
_LEASTS, _WEIGHTS = {0: 1, 1: 4, 2: 1}, {1: 5, 2: 2, 3: 1, 4: 1}
"""How often each value comes up. Those with shorter codes are commoner."""
_EDITS = {spells.CHANCE: 2, spells.VALUE: 4, spells.RECOUNT: 2, spells.DELETE: 1}
_EDITS |= {spells.GROUP: 2, spells.REPLACE: 4, spells.APPEND: 5}
"""How often each edit is tried. Appending is the likeliest to pay, since programs grow that way."""


def blank(rows: int, tokens: int) -> Ints:
    """Rows of depth 0, each a chain that is run once."""
    made = np.zeros((rows, o.IMAGES + tokens), np.int64)
    made[:, [o.KIND, o.LEAST, o.WEIGHT, o.COUNT]] = o.CHAIN, 1, 1, o.ONE
    made[:, o.IMAGES :] = range(tokens)
    return made


class Stock:
    """Tokens, words, choices and copies, each with a count."""

    def __init__(self, data: Encoded, random: Random) -> None:
        self._data, self._random = data, random
        self._sentences = [each[:-1].tolist() for each in np.split(data.tokens, data.starts[1:])]
        self._sentences = [sentence for sentence in self._sentences if sentence]
        self._relabellings = self._aligned()
        subtrees = [self._subtree(kind) for kind in self._drawn(_KINDS)]
        self.rows = np.concatenate([*subtrees, blank(1, data.end)])
        self.heads = np.flatnonzero(self.rows[:, o.DEPTH] == 1)
        self.edits = np.repeat(list(_EDITS), list(_EDITS.values()))
        operators = self._drawn(_OPERATORS)
        alone = self._drawn(_VARIABLES | {o.ONE: 13, o.ONE + 1: 1})
        columns = {
            o.NAME: self._drawn(dict.fromkeys(range(o.NAMES), 1)),
            o.LEAST: self._drawn(_LEASTS),
            o.WEIGHT: self._drawn(_WEIGHTS),
            o.COUNT: np.where(operators, self._drawn(_OPERANDS), alone),
            o.COUNT + 1: operators,
            o.COUNT + 2: self._drawn(_OPERANDS),
            o.COUNT + 3: self._drawn({0: 4, 1: 1, 2: 1}) * (operators > 0),
            o.COUNT + 4: self._drawn(_OPERANDS),
            o.TARGET: self._drawn(dict.fromkeys(range(o.NAMES), 1)),
        }
        for column, values in columns.items():
            self.rows[self.heads, column] = values
        copies = self.heads[self.rows[self.heads, o.KIND] == o.COPY]
        self.rows[copies[::2], o.COUNT : o.REVERSE] = o.ONE, 0, o.ONE, 0, o.ONE

    def _drawn(self, odds: dict[int, int]) -> Ints:
        return np.array(self._random.choices(list(odds), list(odds.values()), k=_SUBTREES))

    def _subtree(self, kind: int) -> Ints:
        random, tokens = self._random, self._data.end
        if kind == _EITHER:
            kinds = random.choices((o.TOKEN, o.CHAIN, o.COPY), (3, 3, 1), k=2)
            rows = np.concatenate([blank(1, tokens), *map(self._subtree, kinds)])
            rows[0, o.KIND] = o.CHOICE
            rows[:, o.DEPTH] += 1
            return rows
        sentence = random.choice(self._sentences)
        ahead, below = sentence[random.randrange(len(sentence)) :], list[int]()
        if kind == o.CHAIN:
            below = ahead[: random.choice((0, 2, 2, 2, 3, 4, 6))]
        elif kind == o.CHOICE:
            below = sorted(set(ahead[: random.randint(2, 4 * tokens)]))
            below = below if len(below) > 1 and random.random() < 0.8 else list(range(tokens))
        rows = blank(1 + len(below), tokens)
        rows[0, [o.DEPTH, o.KIND, o.SYMBOL]] = 1, kind, ahead[0]
        rows[1:, o.DEPTH], rows[1:, o.KIND], rows[1:, o.SYMBOL] = 2, o.TOKEN, below
        rows[0, o.REVERSE] = random.random() < 0.3
        if random.random() < 0.45:
            # One sentence seldom shows a whole map, so others may fill in the rest.
            for reverse, pairs in random.choices(self._relabellings, k=random.choice((1, tokens))):
                rows[0, o.REVERSE] = reverse
                for old, new in pairs:
                    rows[0, o.IMAGES + old] = new
        return rows

    def _aligned(self) -> list[tuple[bool, frozenset[tuple[int, int]]]]:
        """Maps that carry one stretch of a sentence onto a later one, perhaps reversed.

        Each is listed as often as it predicted a token, and is weighed by its size.
        """
        found, random = Counter([(False, frozenset[tuple[int, int]]())]), self._random
        lengths = list(map(len, self._sentences))
        for sentence in random.choices(self._sentences, lengths, k=_ALIGNMENTS):
            first, second = sorted(int(random.random() * len(sentence)) for _ in range(2))
            reverse, images, size = random.random() < 0.3, dict[int, int](), 0
            source = sentence[first::-1] if reverse else sentence[first:second]
            for old, new in zip(source, sentence[second:], strict=False):
                if images.setdefault(old, new) != new:
                    break
                size += 1
            if pairs := frozenset((old, new) for old, new in images.items() if old != new):
                found[reverse, pairs] += (size - len(images)) * len(images) ** 3
        return random.choices(list(found), list(found.values()), k=_SUBTREES)
