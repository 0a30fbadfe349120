"""The proposer of programs, which imports the compiler only when it starts."""

from cpi.search.proposer import Proposals, Search

_MOST_TOKEN_TYPES = 300
"""With more, outlines are slow to edit, and a grammar is the likelier source."""


def programs(search: Search) -> Proposals:
    """Ever better programs for the sample."""
    if 0 < search.encoded.end <= _MOST_TOKEN_TYPES:
        from cpi.search.programs.annealing import annealed

        yield from annealed(search)
