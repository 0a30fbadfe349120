"""The audit: checks that run against the shipped code, and the verdicts that they earn.

The public API is the names below.
"""

from proofs.checks.algebra import identity
from proofs.checks.enumeration import exhaustive
from proofs.checks.generation import generated
from proofs.checks.simulation import simulation
from proofs.checks.witnesses import both_ways, witness
from proofs.claims_file import read_dossiers
from proofs.conformance.learner import check_learner, ladder
from proofs.conformance.sampler import check_sampler
from proofs.conformance.scorer import check_scorer
from proofs.registry import paper_dossiers
from proofs.runner import Dossier, Result, audit
from proofs.verdict import Verdict

__all__ = [
    "Dossier",
    "Result",
    "Verdict",
    "audit",
    "both_ways",
    "check_learner",
    "check_sampler",
    "check_scorer",
    "exhaustive",
    "generated",
    "identity",
    "ladder",
    "paper_dossiers",
    "read_dossiers",
    "simulation",
    "witness",
]
