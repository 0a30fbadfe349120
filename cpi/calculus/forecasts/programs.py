"""Prefixes under a program, which are always rational.

Every run ends, and the matcher's partial runs carry their true chances. So a prefix's probability
is the total chance of the runs at the moment when they emit its last token.
"""

from collections import defaultdict
from itertools import pairwise, takewhile

from flint import fmpq

from cpi.calculus.forecasts.forecast import Forecast, require_affordable
from cpi.families.grammar.trie import END
from cpi.families.program import tree
from cpi.families.program.matching import Matcher, _Draws, _Runs
from cpi.sample import Sentence
from mdl.rational import to_flint


def program_forecast(root: tree.Node, prefix: Sentence, every: bool) -> Forecast:
    """The forecast, with every following token: they cost nothing more."""
    tally = _EmissionCounter(root, prefix)
    tally.following[END] = to_flint(tally.probability(prefix))
    begun = [fmpq(1), *takewhile(bool, tally.begun)]
    steps = [after / before for before, after in pairwise(begun)]
    return Forecast(steps, {token: p / begun[-1] for token, p in tally.following.items()})


class _EmissionCounter(Matcher):
    """A matcher that adds up what its runs emit along the sentence, and just past it."""

    def __init__(self, root: tree.Node, prefix: Sentence) -> None:
        super().__init__(root)
        self.begun = [fmpq(0)] * len(prefix)
        self.following: defaultdict[str, fmpq] = defaultdict(fmpq)

    def _match(self, node: tree.Node, runs: _Runs, draws: _Draws) -> _Runs:
        text = self._sentence
        for (at, _, kept), chance in runs.items():
            if chances := self._token_chances.get(id(node)):
                for token in chances.keys() & text[at : at + 1] if at < len(text) else chances:
                    self._emit((token,), at, chance * chances[token])
            elif isinstance(node, tree.Word):
                self._emit(node.tokens, at, chance)
            elif isinstance(node, tree.Reuse):
                self._emit(node.applied_to(text[slice(*kept[node.slot])]), at, chance)
        return super()._match(node, runs, draws)

    def _emit(self, tokens: Sentence, at: int, chance: fmpq) -> None:
        require_affordable(self._sentence, chance.q.bit_length())
        for place, token in enumerate(tokens, at):
            self._spend(1)
            if place == len(self.begun):
                self.following[token] += chance
            if (token,) != self._sentence[place : place + 1]:
                return
            self.begun[place] += chance
