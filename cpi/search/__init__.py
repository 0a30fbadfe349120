"""The search: proposers suggest models in floats, and the exact judge picks the winner.

Proposers take turns by counted steps. Their scores are rounded before they are ranked, against
last-bit differences between machines, though that is no proof. Each proposer uses one core at most,
as does a search with noise or a skeleton. Outside Linux, several jobs need the usual `__main__`
guard. From about 10^17 draws on, rounding blunts the proposers: they may miss a model that fewer
draws would show, or with noise one that the plain search finds. Past 10^20 they see the counts
scaled down, though the exact costs use them all.

Reading the sample, scoring a first model and the certificate finish whatever the time limit, and
compiling does not count against it. A damaged or unwritable cache is a miss. A search with noise
does not put off loading Numba, and starts as a plain search would on what any skeleton derives.
"""

from cpi.dependence.choice import ChainCertificate
from cpi.search.engine import Identification
from cpi.search.identification import identify, identify_chain
from cpi.search.noise.rates import fit_noise
from cpi.search.proposer import Search
from cpi.search.tables import propose_tables

__all__ = [
    "ChainCertificate",
    "Identification",
    "Search",
    "fit_noise",
    "identify",
    "identify_chain",
    "propose_tables",
]
