"""New weights for a model whose form was found on a sample that had lost its rare sentences."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from cpi.distribution import Model
from cpi.families.grammar import Grammar
from cpi.families.program.model import Program
from cpi.families.program.printing import format_program
from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Matcher
from cpi.forms.pattern.rewriting import rewritten
from cpi.search.effort import Work
from cpi.search.encoded import Floats
from cpi.search.grammars.skeleton import skeleton_proposer
from cpi.search.metering import in_pieces
from cpi.search.noise.rates import log_chances
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.snapping import snap

_NUDGE = Fraction(1, 1024)
"""The relative change in a weight that shows its uses. A smaller one makes longer fractions."""


def reweighted(model: Model, search: Search) -> Proposals:
    """The model with weights that suit the sample. Other families are soon found afresh."""
    if isinstance(model, Grammar):
        yield from skeleton_proposer(model)(search)
    elif isinstance(model, Program):
        yield (yield from _Reweighting(model.form.root, search).program())


class _Reweighting:
    """One round of EM, with each weight's uses read off the slope of the likelihood."""

    def __init__(self, root: tree.Node, search: Search) -> None:
        self._root, self._sentences, self._counts = root, list(search.sample), search.encoded.counts

    def program(self) -> Work[Program]:
        logs, changed = (yield from self._logs(self._root, self._root)), dict[int, tree.Node]()
        for node in tree.descendants(self._root):
            if isinstance(node, tree.Draw) and node.stop < 1:
                uses = yield from self._stops_and_goes(node, logs)
                if uses.min() > 0:
                    changed[id(node)] = replace(node, stop=snap(uses).weights[0])
            elif isinstance(node, tree.Choice):
                uses = np.zeros(len(node.weights))
                for index, nudged in enumerate(_each_nudged(node)):
                    gains = (yield from self._logs(node, nudged)) - logs
                    uses[index] = self._counts @ gains / np.log2(float(1 + _NUDGE))
                if uses.min() > 0:
                    changed[id(node)] = replace(node, weights=snap(uses).weights)
        root = rewritten(self._root, lambda node: changed.get(id(node), node))
        return Program(text=format_program(root))

    def _stops_and_goes(self, node: tree.Draw, logs: Floats) -> Work[Floats]:
        """The a and b for which stop^a · (1 − stop)^b changes as the likelihood does."""
        gains, slopes, step = [], [], _NUDGE * min(node.stop, 1 - node.stop)
        for stop in node.stop - step, node.stop + step:
            nudged = yield from self._logs(node, replace(node, stop=stop))
            gains.append(self._counts @ (nudged - logs))
            slopes.append(np.log2([float(stop / node.stop), float((1 - stop) / (1 - node.stop))]))
        return np.linalg.solve(slopes, gains).astype(float)

    def _logs(self, old: tree.Node, new: tree.Node) -> Work[Floats]:
        matcher = Matcher(rewritten(self._root, lambda node: new if node is old else node))
        chances = yield from in_pieces(
            lambda batch: list(map(matcher.probability, batch)), self._sentences, "program"
        )
        return log_chances(chances)


def _each_nudged(node: tree.Choice) -> Iterator[tree.Choice]:
    for index, weight in enumerate(node.weights):
        weights = *node.weights[:index], weight * (1 + _NUDGE), *node.weights[index + 1 :]
        yield replace(node, weights=weights)
