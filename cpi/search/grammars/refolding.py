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
from cpi.search.grammars.best_first import BestFirstSearch
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import Draft, model_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.neighbours import DETOUR_BITS, Neighbourhood, Neighbours
from cpi.search.grammars.selection import Excerpt, TerminalSample
from cpi.search.grammars.splits import apart

_PATIENCE_A_RULE = 30
"""The steps without gain after which the search ends. About enough for one draft's neighbours."""


def refolded(draft: Draft, training: Histogram) -> Neighbours:
    """Up to two drafts with about the distribution of this one, which may well cost less."""
    free = yield from fitted(apart(draft) or draft, training, rounds=3, tolerance=1e-5)
    bits = partial(model_bits, terminals=training.terminals)
    histogram = yield from predicted_sample(free.draft, training.corpus)
    limit = bits(draft) + (yield from predicted(draft, training)).misfit + 2 * DETOUR_BITS

    def confirms(new: Draft) -> Work[bool]:
        """Whether it is within two detours of the first draft. One is for its unfitted weights."""
        return bits(new) + (yield from predicted(new, training)).misfit < limit

    space = Neighbourhood(histogram, bits, 1e6, Random(0), confirms=confirms)
    search = BestFirstSearch(space, only_rewriting=True)
    yield from search.run((yield from search.seeded([draft])), _PATIENCE_A_RULE * len(draft))
    ranked = (node.fit.draft for node in sorted(search.nodes, key=lambda node: node.total))
    yield from islice(takewhile(lambda each: each.keys() != draft.keys(), ranked), 2)


def predicted_sample(draft: Draft, corpus: TerminalSample) -> Work[Histogram]:
    """A few cells, with the draft's own counts, that say about as much as the whole sample does.

    The common sentences stand for themselves, and the drawn ones for all the rest, token for token.
    """
    words, drawn, *_ = yield from corpus.selection()
    cells = yield from Histogram(corpus, Excerpt([*words, *drawn])).tabled()
    chances = (yield from predicted(draft, cells)).chances
    rest = corpus.tokens - sum(len(word) * corpus.counts[word] for word in words)
    share = rest / max(sum(len(word) * count for word, count in drawn.items()), 1) / corpus.size
    scales = np.ones(len(chances))
    for place, word in enumerate(cells.words):
        scales[place] = max(share * drawn.get(word, 0) / (chances[place] or 1), 1)
    return cells.redrawn(chances, scales)
