"""The built-in claims, by topic and in the paper's order."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from types import MappingProxyType

from spec.claims.claim import STATED, Claim


def _claims_of(*names: str) -> list[Claim]:
    modules = [import_module(f"spec.claims.{name}").__name__ for name in names]
    return [claim for name in modules for claim in STATED if claim.predicate.__module__ == name]


CODE_TOPIC = "Models and the shipped code"
"""A claim of ours under this topic is a check on our own code, and no theorem."""
TOPICS: Mapping[str, Sequence[Claim]] = {
    "Identification": _claims_of("diagonal", "identification", "bias", "fit"),
    "Programs": _claims_of("programs"),
    "Texts and draws": _claims_of("gold"),
    CODE_TOPIC: _claims_of("families", "calculus", "learners", "chains", "intervals"),
    "The paper's open questions": _claims_of("dependence", "noise"),
    "Code lengths": _claims_of("code_lengths"),
    "Learnability": _claims_of("learnability"),
    "Bounds on learning": _claims_of("bounds"),
    "Experiment": _claims_of("experiment"),
}
CLAIMS: Mapping[str, Claim] = MappingProxyType(
    {claim.id: claim for claims in TOPICS.values() for claim in claims}
)
