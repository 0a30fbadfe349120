"""New weights for a model whose form was found on a sample that had lost its rare sentences."""

import numpy as np

from cpi import Grammar, Model, Program
from cpi.search.effort import Work
from cpi.search.grammars.skeleton import weightings
from cpi.search.metering import metered
from cpi.search.noise.rates import log_chances
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.neighbours import Rewritten, with_rows
from cpi.search.weights.snapping import snap
from mdl.codes.stream import common_scale

_NUDGE = 64
"""A weight is changed by one part in this, to show its uses. More makes longer fractions."""
_LEAST_USES = 0.01
"""A row with a weight that has fewer is left as it is, since rounding alone may give that many."""


def reweighted(model: Model, search: Search) -> Proposals:
    """The model with weights that suit the sample. Other families are soon found afresh."""
    if isinstance(model, Grammar):
        yield from weightings(model, search)
    elif isinstance(model, Program):
        yield with_rows(model, (yield from _better_rows(model, search)))


def _better_rows(model: Model, search: Search) -> Work[dict[int, list[int]]]:
    """A weight p has `a` uses, and its row `b` more, if the likelihood bends as p^a·(1 − p)^b."""
    sentences, better = list(search.sample), {}
    logs = log_chances((yield from metered(model, sentences)))
    for place, row in enumerate(Rewritten(model, {}).rows):
        uses = np.zeros(len(row))
        for index in range(len(row) - 1 if all(row) else 0):
            gains, slopes = [], []
            for sign in 1, -1:
                nudged = [n * (_NUDGE + sign * (i == index)) for i, n in enumerate(row)]
                chances = yield from metered(with_rows(model, {place: nudged}), sentences)
                gains.append(search.encoded.counts @ (log_chances(chances) - logs))
                slopes.append(np.log2(np.array([_NUDGE + sign, _NUDGE]) * (sum(row) / sum(nudged))))
            uses[index], others = np.linalg.solve(slopes, gains)
            uses[-1] = others - uses[:index].sum()
        if uses.min() > _LEAST_USES:
            better[place] = common_scale(snap(uses).weights)[0]
    return better
