"""The plainest way to write a distribution that has been found.

Many grammars have the right sentences, but few have simple fractions for weights, and a small
histogram is too noisy to tell which. So a free form, with its own weights for each occurrence of a
nonterminal, is fitted to the training set. The others are then fitted to the counts that it
predicts in a few cells. Those hide chance lost to false sentences, so training confirms each gain.
"""

from functools import partial
from itertools import islice, takewhile
from random import Random

import numpy as np

from cpi.search.effort import Work
from cpi.search.grammars.best_first import BestFirstSearch, SearchNode
from cpi.search.grammars.circuit import FittedDraft, fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.neighbours import DETOUR_BITS, Neighbourhood, Neighbours
from cpi.search.grammars.selection import Excerpt
from cpi.search.grammars.splits import apart

_PATIENCE_A_RULE = 30
"""The steps without gain after which the search ends. About enough for one draft's neighbours."""


def refolded(draft: Draft, training: Histogram) -> Neighbours:
    """Up to two drafts with about the distribution of this one, which may well cost less."""
    free = yield from fitted(apart(draft) or draft, training, rounds=3, tolerance=1e-5)
    cells, totals = (yield from predicted_sample(free, training)), list[float]()

    def confirms(node: SearchNode) -> Work[bool]:
        """Whether it is within a detour of the best on the training set, with these weights."""
        misfit = (yield from predicted(node.fit.draft, training)).misfit
        totals.append(node.total - node.fit.misfit + misfit)
        return totals[-1] < min(totals) + DETOUR_BITS

    space = Neighbourhood(cells, partial(model_bits, terminals=cells.terminals), 1e6, Random(0))
    search = BestFirstSearch(space, [Neighbourhood.rewritings], confirms)
    yield from search.run((yield from search.seeded([draft])), _PATIENCE_A_RULE * len(draft))
    ranked = (node.fit.draft for node in sorted(search.nodes, key=lambda node: node.total))
    yield from islice(takewhile(lambda each: each.keys() != draft.keys(), ranked), 2)


def predicted_sample(fit: FittedDraft, training: Histogram) -> Work[Histogram]:
    """A few cells, with the counts of a fit to training, that say about as much as the sample does.

    The common sentences stand for themselves, and the drawn ones for all the rest, token for token.
    An example of each rule keeps a rare one from being pruned.
    """
    corpus, examples = training.corpus, [training.words[place] for place in fit.fit.examples]
    words, drawn, *_ = yield from corpus.selection()
    cells = yield from Histogram(corpus, Excerpt([*words, *drawn, *examples])).tabled()
    chances = (yield from predicted(fit.draft, cells)).chances
    rest = corpus.tokens - sum(len(word) * corpus.counts[word] for word in words)
    share = rest / max(sum(len(word) * count for word, count in drawn.items()), 1) / corpus.size
    scales = np.ones(len(chances))
    for place, word in enumerate(cells.words):
        scales[place] = max(share * drawn.get(word, 0) / (chances[place] or 1), 1)
    return cells.redrawn(chances, scales)
