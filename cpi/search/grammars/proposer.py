"""The proposer of grammars: which drafts are made exact, and which of those the judge sees."""

from collections.abc import Iterator
from itertools import cycle

from cpi.families.grammar import Grammar
from cpi.search.effort import Work, limited
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import FittedDraft, predicted
from cpi.search.grammars.finalists import Finalists
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import Classes, collapsed, token_counts, word_classes
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.restarts import RestartSearch, restart_search
from cpi.search.grammars.selection import LONGEST, Excerpt
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.snapping import snap

_RANDOM_SPLITS, _GROWTH_SCALE, _CHECK_SCALE = 1500, 2, 5
"""The sizes of the histograms for random starts, for improving grown drafts, and for the final
weights. Each trades speed against evidence. Guesses, not tuned."""
_FEW_TERMINALS, _SMALL_ALPHABET = 8, 16
"""Up to so many classes there are random starts, and up to so many tokens a search without
classes. Each takes time from growth, and seldom helps on more. Guesses."""
_TURN_STEPS, _FIRST_STEPS = 50, 600
"""How long a search runs before its drafts are checked, and before any answer beats none."""
_FIRST_LOOK = 200
"""When a draft that does not fit is first checked. Sooner answers early, and wastes judging."""


def grammars(search: Search) -> Proposals:
    """Ever better grammars for the sample.

    >>> from cpi import Sample
    >>> sample = Sample({("a",) * n + ("b",) * n: 2 ** (12 - n) for n in range(1, 13)})
    >>> print(next(p for p in grammars(Search(sample)) if isinstance(p, Grammar)))
    S -> 'a' 'b' [1/2] | 'a' S 'b' [1/2]
    """
    proposals = _searches(search)
    yield from limited(proposals, _FIRST_STEPS)
    if search.best is None:
        yield from _independent_tokens(search)
    yield from proposals


def _searches(search: Search) -> Proposals:
    if not any(0 < len(sentence) <= LONGEST for sentence in search.sample):
        return
    classes = yield from word_classes(search.encoded)
    yield 1.0
    # Another family's leader may settle the search before it has to load the compiler.
    if search.best is not None and not isinstance(search.best, Grammar):
        yield search.loading_steps
    tokens = [[token] for token in search.encoded.alphabet]
    searches = [_ClassSearch(search, classes).proposals()] if classes else []
    if len(classes) < len(tokens) <= _SMALL_ALPHABET:
        # Tokens can agree at a distance that the test for classes does not see.
        # The more tokens there are, the less a search over them all is worth.
        searches = [*searches * max(3, len(tokens) // 2), _ClassSearch(search, tokens).proposals()]
    while searches:
        for each in searches:
            yield from limited(each, _TURN_STEPS)


def _independent_tokens(search: Search) -> Iterator[Grammar]:
    """A grammar that derives every sentence, so that the search has some answer to reject."""
    counts = token_counts(search.encoded)
    tallies = {(0, (-1, 0)): sum(counts.values()), (0, ()): search.sample.size}
    rules = [rule for rule, tally in tallies.items() if tally]
    weights = snap([tallies[rule] for rule in rules]).weights
    assembler = Assembler([list(counts)] if counts else [], counts)
    if grammar := assembler.grammar({r: (w,) for r, w in zip(rules, weights, strict=True)}):
        yield grammar


class _ClassSearch:
    """The search over one choice of word classes. Its times are in steps of `RestartSearch`."""

    def __init__(self, search: Search, classes: Classes) -> None:
        self._search, self._classes = search, classes
        self._now = 0.0
        self._next_look: dict[RestartSearch, float] = {}

    def proposals(self) -> Proposals:
        """Search in short turns. After each, check a new draft on more of the sample."""
        corpus = yield from collapsed(self._search.sample, self._classes)
        growth = yield from restart_search(corpus, (yield from corpus.selection(_GROWTH_SCALE)))
        searches = [(growth, growth.by_growth())]
        if corpus.terminals <= _FEW_TERMINALS:
            common = Excerpt(corpus.commonest(_RANDOM_SPLITS, least=3))
            restarts = yield from restart_search(corpus, common)
            searches += [(restarts, restarts.at_random())]
        check = yield from Histogram(corpus, (yield from corpus.selection(_CHECK_SCALE))).tabled()
        finalists = Finalists(self._search, self._classes, corpus, check)
        for restarts, work in cycle(searches):
            yield from limited(work, _TURN_STEPS)
            self._now += _TURN_STEPS
            if found := (yield from self._next_draft(restarts)):
                yield from finalists.consider(found.draft, restarts.add_sentences)
            yield from finalists.proposals(self._now)

    def _next_draft(self, restarts: RestartSearch) -> Work[FittedDraft | None]:
        """A new draft at once if it fits, and otherwise at ever longer intervals."""
        best_first, histogram = restarts.best_first, restarts.best_first.space.histogram
        unchecked = sorted(best_first.unchecked, key=lambda node: node.total)[:8]
        near = [node for node in unchecked if node.total <= best_first.least + DETOUR_BITS]
        best_first.unchecked, due = near, self._next_look.get(restarts, _FIRST_LOOK)
        if not near or not (
            self._now >= due or histogram.fits((yield from predicted(near[0].fit.draft, histogram)))
        ):
            return None
        self._next_look[restarts] = max(due, 1.25 * self._now)
        return near.pop(0).fit
