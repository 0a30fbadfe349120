"""The proposer of programs, which loads the compiler only if the search looks set to go on."""

from cpi.search.effort import LOADING_STEPS
from cpi.search.patience import patience
from cpi.search.proposer import Proposals, Search

_MOST_TOKEN_TYPES = 300
"""With more, outlines are slow to edit, and a grammar is the likelier source."""
_PAUSE = 1 / 10
"""The part of the loading time after which the quick proposers have mostly had their say."""


def programs(search: Search) -> Proposals:
    """Ever better programs for the sample."""
    if not 0 < search.encoded.end <= _MOST_TOKEN_TYPES:
        return
    yield _PAUSE * search.loading_steps
    if search.best is not None:
        due = patience(search.best, search.best_bits, search.sample, 0, tested=True)
        yield min(due / 3, search.loading_steps) * (due < 2 * LOADING_STEPS)
    from cpi.search.programs.annealing import annealed

    yield from annealed(search)
