"""Which claims rest on which, read from their arguments and their Lean proofs."""

import re
from collections.abc import Sequence

from proofs.prover.sources import names_in_proofs
from proofs.registry import paper_dossiers
from spec import CLAIMS, Claim

# An id of one word counts only in backticks, since it may be an ordinary word too.
_ID = re.compile(r"(?<=`)\w+(?=`)|\w+(?:-\w+)+")


def dependencies(claims: Sequence[Claim]) -> dict[str, dict[str, str]]:
    """For each id, those among these claims that it uses, and where: `proof` or `argument`."""
    names, dossiers, ids = names_in_proofs(), paper_dossiers(), {claim.id for claim in claims}
    own = {claim.id for claim in claims if CLAIMS.get(claim.id) is claim}
    theorems = {id: {name for c in dossiers[id].checks for name in c.theorems} for id in own}
    uses = {
        claim.id: {id: "argument" for id in _ID.findall(claim.argument) if id in ids - {claim.id}}
        for claim in claims
    }
    for id, stated in theorems.items():
        borrowed = {name for theorem in stated for name in names.get(theorem, ())} - stated
        uses[id] |= {other: "proof" for other in sorted(own) if borrowed & theorems[other]}
    return uses
