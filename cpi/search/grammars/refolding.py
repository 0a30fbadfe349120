"""The plainest way to write a distribution that has been found.

Many grammars have the right sentences, but few have simple fractions for weights, and a small
histogram is too noisy to tell which. So a flat form, which has all their freedom, is fitted to the
bulk of the sample. The others are then fitted to the counts that it predicts in a few cells.
"""

from functools import partial
from random import Random

import numpy as np

from cpi.search.effort import Work
from cpi.search.grammars.best_first import BestFirstSearch
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import flattened
from cpi.search.grammars.neighbours import Neighbourhood
from cpi.search.grammars.selection import Excerpt, TerminalSample

_GROWTH = 1.4
"""How many times more rules the flat form may have. More undoes more, and is slow to fold again."""
_PATIENCE_A_RULE = 30
"""The steps without gain after which the search ends. About enough for one draft's neighbours."""


def refolded(draft: Draft, corpus: TerminalSample, bulk: Histogram) -> Work[list[Draft]]:
    """Drafts with about the distribution of this one, the cheapest first."""
    flat = yield from fitted(flattened(draft, _GROWTH), bulk, rounds=3, tolerance=1e-5)
    words, drawn, *_ = yield from corpus.selection(1)
    cells = yield from Histogram(corpus, Excerpt([*words, *drawn])).tabled()
    chances = (yield from predicted(flat.draft, cells)).chances
    # The cells hold less information a draw than the bulk does, so they get more draws.
    same = yield from fitted(flat.draft, cells.redrawn(chances, cells.size), rounds=0)
    ratios = flat.fit.information.diagonal() / np.maximum(same.fit.information.diagonal(), 1e-9)
    histogram = cells.redrawn(
        chances, cells.size * float(np.clip(np.median(ratios), 1, 10).round(2))
    )
    bits = partial(model_bits, terminals=corpus.terminals)
    search = BestFirstSearch(Neighbourhood(histogram, bits, 1e6, Random(0)), blind=False)
    for start in flat.draft, draft:
        yield from search.run((yield from search.seed(start)), _PATIENCE_A_RULE * len(draft))
    return [node.fit.draft for node in sorted(search.nodes, key=lambda node: node.total)]
