"""The built-in claims, by topic and in the paper's order."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from spec.claims import (
    bias,
    bounds,
    calculus,
    chains,
    code_lengths,
    dependence,
    diagonal,
    experiment,
    families,
    fit,
    gold,
    identification,
    intervals,
    learnability,
    learners,
    noise,
    programs,
)
from spec.claims.claim import Claim

CODE_TOPIC = "Models and the shipped code"
"""A claim of ours under this topic is a check on our own code, and no theorem."""
TOPICS: Mapping[str, Sequence[Claim]] = {
    "Identification": (*diagonal.CLAIMS, *identification.CLAIMS, *bias.CLAIMS, *fit.CLAIMS),
    "Programs": programs.CLAIMS,
    "Texts and draws": gold.CLAIMS,
    CODE_TOPIC: (
        *families.CLAIMS,
        *calculus.CLAIMS,
        *learners.CLAIMS,
        *chains.CLAIMS,
        *intervals.CLAIMS,
    ),
    "The paper's open questions": (*dependence.CLAIMS, *noise.CLAIMS),
    "Code lengths": code_lengths.CLAIMS,
    "Learnability": learnability.CLAIMS,
    "Bounds on learning": bounds.CLAIMS,
    "Experiment": experiment.CLAIMS,
}
CLAIMS: Mapping[str, Claim] = MappingProxyType(
    {claim.id: claim for claims in TOPICS.values() for claim in claims}
)
