"""Identifying the Markov chain behind a sample."""

from cpi.dependence.choice import ChainCertificate, certify_chain
from cpi.sample import Sample
from cpi.search.tables import propose_tables


def identify_chain(sample: Sample) -> ChainCertificate:
    """The Markov chain over sentences with the least two-part cost found, with its certificate.

    The sample must be made from draws in order, and have at most 256 distinct sentences. If
    independent draws from one table cost no more, the result has order 0.

    >>> result = identify_chain(Sample(["well", "yes", "well", "no"] * 100))
    >>> print(result.chain)
    'no' -> 'well' [1]
    'well' -> 'no' [1/2] | 'yes' [1/2]
    'yes' -> 'well' [1]
    >>> print(result.fit)  # What follows "well" depends on what came before it.
    rejected
    """
    return certify_chain(sample, propose_tables)
