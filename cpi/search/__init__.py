"""The search: proposers suggest models in floats, and the exact judge picks the winner."""

from cpi.dependence.choice import ChainCertificate
from cpi.search.chains import identify_chain
from cpi.search.engine import Identification
from cpi.search.identification import identify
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
