"""The proposer of grammars: which drafts are made exact, and which of those the judge sees."""

from collections.abc import Iterator
from math import inf

from cpi.families.grammar import Grammar
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import predicted
from cpi.search.grammars.finalists import Finalists
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import Classes, collapsed, token_counts, word_classes
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.restarts import RestartSearch
from cpi.search.grammars.selection import LONGEST
from cpi.search.proposer import Proposals, Search
from cpi.search.scheduler import TURN, Activity, Pause, Task, interleaved
from cpi.search.weights.snapping import snap

_CHECK_SCALE = 5
"""The size of the histogram for checking drafts. It trades speed against evidence. A guess."""
_SMALL_ALPHABET = 16
"""Up to so many tokens there is a search without classes too. It seldom helps on more. A guess."""
_FIRST_STEPS = 600
"""How long the search runs before any answer beats none."""
_STOPGAP_SHARES = 1 / 24, 1 / 5
"""Of checking and of finishing drafts that do not fit. More tells sooner what has been found."""
_REFOLDING_TURN = 1000
"""The steps in which a small grammar is refolded."""


def grammars(search: Search) -> Proposals:
    """Ever better grammars for the sample.

    >>> from cpi import Sample
    >>> sample = Sample({("a",) * n + ("b",) * n: 2 ** (12 - n) for n in range(1, 13)})
    >>> print(next(p for p in grammars(Search(sample)) if isinstance(p, Grammar)))
    S -> 'a' 'b' [1/2] | 'a' S 'b' [1/2]
    """
    fallback = Task(_independent_tokens(search), 1, due=_FIRST_STEPS)
    return interleaved([Task(_searches(search), 1), fallback])


def _searches(search: Search) -> Proposals:
    if not any(0 < len(sentence) <= LONGEST for sentence in search.sample):
        return
    classes = yield from word_classes(search.encoded)
    tokens = [[token] for token in search.encoded.alphabet]
    tasks = [Task(_over_classes(search, classes), 1)] if classes else []
    if len(classes) < len(tokens) <= _SMALL_ALPHABET:
        # Tokens can agree at a distance that the test for classes does not see.
        # The more tokens there are, the less a search over them all is worth.
        tasks.append(Task(_over_classes(search, tokens), 1 / max(3, len(tokens) // 2)))
    yield from interleaved(tasks)


def _independent_tokens(search: Search) -> Iterator[Grammar]:
    """A grammar that derives every sentence, if the search has no answer yet to reject."""
    if search.best is not None:
        return
    counts = token_counts(search.encoded)
    tallies = {(0, (-1, 0)): sum(counts.values()), (0, ()): search.sample.size}
    rules = [rule for rule, tally in tallies.items() if tally]
    weights = snap([tallies[rule] for rule in rules]).weights
    assembler = Assembler([list(counts)] if counts else [], counts)
    if grammar := assembler.priced({r: (w,) for r, w in zip(rules, weights, strict=True)})[0]:
        yield grammar


def _over_classes(search: Search, classes: Classes) -> Proposals:
    """The search over one choice of word classes. Finding drafts has a share of 1."""
    corpus = yield from collapsed(search.sample, classes)
    selection = yield from corpus.selection()
    restarts = RestartSearch((yield from Histogram(corpus, selection).tabled()))
    check = yield from Histogram(corpus, (yield from corpus.selection(_CHECK_SCALE))).tabled()
    finalists = Finalists(search, classes, check, restarts)
    tasks = [Task(restarts.work(), 1), Task(finalists.refolding(), 1, _REFOLDING_TURN)]
    # Among many classes most drafts fit, and each is overtaken while it is being finished.
    shares = {True: (1 / corpus.breadth, 1 / corpus.breadth), False: _STOPGAP_SHARES}
    for fitting, (checking, finishing) in shares.items():
        tasks.append(Task(_checking(restarts, finalists, fitting), checking, inf))
        tasks.append(Task(finalists.finishing(fitting), finishing, inf))
    yield from interleaved(tasks)


def _checking(restarts: RestartSearch, finalists: Finalists, fitting: bool) -> Activity:
    """Try the best new draft on more of the sample: any such draft, or only a `fitting` one."""
    while True:
        yield Pause(TURN if fitting else TURN / 4)
        best_first, histogram = restarts.best_first, restarts.best_first.space.histogram
        unchecked = sorted(best_first.unchecked, key=lambda node: node.total)[:8]
        near = best_first.unchecked = [
            node for node in unchecked if node.total <= best_first.least + DETOUR_BITS
        ]
        if near and (
            not fitting or histogram.fits((yield from predicted(near[0].fit.draft, histogram)))
        ):
            yield from finalists.consider(near.pop(0).fit.draft)
