"""Prefixes under a program, which are always rational.

Every run ends, and the matcher's partial runs carry their true chances. So a prefix's probability
is the total chance of the runs at the moment when they emit its last token.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from flint import fmpq

from cpi.calculus.prefixes.forecast import Forecast, require_affordable
from cpi.forms.grammar.trie import END
from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Draws, Matcher, Runs
from cpi.sample import Sentence


def program_forecast(root: tree.Node, prefix: Sentence, every: bool) -> Forecast:
    """The forecast, with every following token: they cost nothing more."""
    rows = _EmissionCounter(root, prefix, len(prefix)).rows
    begun = [fmpq(1), *takewhile(bool, (rows[at][token] for at, token in enumerate(prefix)))]
    steps = [after / before for before, after in pairwise(begun)]
    return Forecast(steps, {token: p / begun[-1] for token, p in rows[len(prefix)].items()})


def read_ahead(root: tree.Node, prefix: Sentence, reach: int) -> Iterator[dict[str, fmpq]]:
    """The prefix probability of each token that can follow, and the sentence's own at `END`.

    While only one token can follow, so does the same after that token, up to `reach` tokens in
    all. That takes one pass, where a forecast for each would take a pass for each.
    """
    rows = _EmissionCounter(root, prefix, reach).rows
    for place in range(len(prefix), reach + 1):
        yield rows[place]
        if len(rows[place].keys() - {END}) != 1:
            return


class _EmissionCounter(Matcher):
    """A matcher that adds up what its runs emit along a text, and just past it.

    The text begins as the prefix. Up to `reach` tokens, the first run to pass its end extends it,
    so every run meets the same text.
    """

    def __init__(self, root: tree.Node, prefix: Sentence, reach: int) -> None:
        super().__init__(root)
        self._prefix, self._text, self._reach = prefix, list(prefix), reach
        self.rows: defaultdict[int, defaultdict[str, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
        """For each place, the chance of the text before it and then each token, or `END`."""
        for (end, _, _), chance in self.match(root, {(0, (), ()): fmpq(1)}, ()).items():
            self.rows[end][END] = chance

    def match(self, node: tree.Node, runs: Runs, draws: Draws) -> Runs:
        if not (id(node) in self.token_chances or isinstance(node, tree.Word | tree.Reuse)):
            return super().match(node, runs, draws)
        self.spend(len(runs))
        after: Runs = {}
        for (at, counts, kept), chance in runs.items():
            for tokens, share in self._emissions(node, at, kept, chance):
                if self._emit(tokens, at, share):
                    after[at + len(tokens), counts, kept] = share
        return after

    def _emissions(
        self, node: tree.Node, at: int, kept: tuple[tuple[int, int], ...], chance: fmpq
    ) -> Iterable[tuple[Sentence, fmpq]]:
        if isinstance(node, tree.Word):
            return [(node.tokens, chance)]
        if isinstance(node, tree.Reuse):
            return [(node.applied_to(tuple(self._text[slice(*kept[node.slot])])), chance)]
        chances = self.token_chances[id(node)]
        wanted = self._prefix[at : at + 1] or chances
        return (((token,), chance * chances[token]) for token in wanted if token in chances)

    def _emit(self, tokens: Sentence, at: int, chance: fmpq) -> bool:
        """Whether the text goes on with all these tokens."""
        require_affordable(self._prefix, chance.q.bit_length())
        for place, token in enumerate(tokens, at):
            self.spend(1)
            self.rows[place][token] += chance
            if place == len(self._text) < self._reach:
                self._text.append(token)
            if [token] != self._text[place : place + 1]:
                return False
        return True
