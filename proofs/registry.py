"""Pairing each of the paper's claims with its checks."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from proofs import evidence
from proofs.check import Check, Shows
from proofs.checks.lean import proved
from proofs.prover.sources import sections
from proofs.runner import Dossier
from spec import CLAIMS

if TYPE_CHECKING:
    from mdl.judgments import Stimulus


def paper_dossiers(stimuli: "Sequence[Stimulus] | None" = None) -> dict[str, Dossier]:
    """Every built-in claim with its checks, by id. `stimuli` is the table to examine, if any.

    >>> from proofs import audit
    >>> print(audit(paper_dossiers()["ceiling-code-is-optimal"]).verdict)
    refuted
    """
    from proofs.evidence.experiment import examination

    checks: dict[str, list[Check]] = {id: [] for id in CLAIMS}
    checks["stimuli-are-well-formed"].append(examination(stimuli))
    for module in pkgutil.iter_modules(evidence.__path__):
        for id, found in import_module(f"{evidence.__name__}.{module.name}").CHECKS.items():
            checks.setdefault(id, []).extend(found)
    for id, shows, says, theorems in sections():
        checks[id].append(proved(Shows(shows), says, *theorems))
    return {
        id: Dossier(claim, sorted(checks[id], key=lambda check: check.deep))
        for id, claim in CLAIMS.items()
    }
